#include "engine/platform/volume.hpp"

#include "engine/platform/windows/win32.hpp"

// These need windows.h first.
#include <winioctl.h>

namespace quadlab::platform {
namespace {

/// Such as C:\ or \\server\share\, in the form that the calls below take.
std::wstring root_of(const std::wstring& path) {
    std::wstring root(path.size() + MAX_PATH, 0);
    GetVolumePathNameW(path.c_str(), root.data(), static_cast<DWORD>(root.size()));
    return root.substr(0, root.find(L'\0'));
}

/// A USB disk calls itself fixed, so its bus is asked for.
bool is_on_removable_bus(const std::wstring& root) {
    const Descriptor drive = open_existing(root.substr(0, root.size() - 1), 0);
    STORAGE_PROPERTY_QUERY query{StorageDeviceProperty, PropertyStandardQuery};
    STORAGE_DEVICE_DESCRIPTOR device{};
    DWORD size = 0;
    return DeviceIoControl(handle_of(drive), IOCTL_STORAGE_QUERY_PROPERTY, &query, sizeof query, &device, sizeof device,
                           &size, nullptr) != 0 &&
           (device.BusType == BusTypeUsb || device.BusType == BusTypeSd);
}

}  // namespace

Volume volume_of(const Descriptor& file) {
    Volume volume;
    std::array<wchar_t, MAX_PATH + 1> system{};
    GetVolumeInformationByHandleW(handle_of(file), nullptr, 0, nullptr, nullptr, nullptr, system.data(), MAX_PATH);
    volume.is_fat = std::wstring_view(system.data()).starts_with(L"FAT");

    std::wstring path(GetFinalPathNameByHandleW(handle_of(file), nullptr, 0, FILE_NAME_OPENED), 0);
    path.resize(
        GetFinalPathNameByHandleW(handle_of(file), path.data(), static_cast<DWORD>(path.size()), FILE_NAME_OPENED));
    ULARGE_INTEGER free{};
    if (!path.empty() &&
        GetDiskFreeSpaceExW(path.substr(0, path.rfind(L'\\') + 1).c_str(), &free, nullptr, nullptr) != 0)
        volume.free_bytes = free.QuadPart;
    return volume;
}

bool is_on_network_drive(const std::filesystem::path& path) {
    return GetDriveTypeW(root_of(extended_path(path)).c_str()) == DRIVE_REMOTE;
}

bool is_on_removable_drive(const std::filesystem::path& path) {
    const std::wstring root = root_of(extended_path(path));
    return GetDriveTypeW(root.c_str()) == DRIVE_REMOVABLE || is_on_removable_bus(root);
}

}  // namespace quadlab::platform
