#include "engine/platform/opencl_host.hpp"

#include "engine/platform/windows/win32.hpp"

namespace quadlab::platform {

opencl::Host open_opencl_loader() {
    // A graphics driver installs the loader in System32. No other folder is searched.
    auto* const loader = LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
    return {[loader](const char* name) {
                return loader == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(loader, name));
            },
            [] {
                return "Install the graphics driver from the GPU's maker (Intel, AMD or NVIDIA), which includes OpenCL";
            }};
}

}  // namespace quadlab::platform
