// Every method that this computer can run, on each instruction set that gives it other code.
#include <set>

#include "engine/quad/public_system.hpp"
#include "tests/kernels/conformance.hpp"

namespace quadlab::test {
namespace {

std::string path_of(const Placement& placement) {
    const Method& method = *placement.method;
    if (method.multiplier != nullptr) return std::string(method.multiplier(placement.device, gf2_32)->path());
    return std::string(method.evaluator(placement.device, public_system({gf2_32, 1, 1}, SystemName::s))->path());
}

}  // namespace

std::vector<Subject> subjects() {
    const CpuFeatures all = cpu_device().features;
    std::vector<Subject> list;
    for (const Method* method : all_methods()) {
        std::set<std::string> paths;
        for (const CpuFeatures features : {all, CpuFeatures{.pclmul = all.pclmul}, CpuFeatures{}}) {
            Placement placement = place(*method, {}, 2);
            placement.device.features = features;
            if (!obstacle(*method, placement.device).empty()) continue;
            if (const auto [path, is_new] = paths.insert(path_of(placement)); is_new)
                list.push_back({placement, *path});
        }
    }
    return list;
}

}  // namespace quadlab::test
