#include "engine/bench/run.hpp"

#include "engine/platform/host.hpp"

namespace quadlab::bench {
namespace {

Machine describe_machine() {
    Machine machine{.cpu = cpu_device().name,
                    .cpu_detail = cpu_device().detail,
                    .cores = platform::usable_cores(),
                    .megahertz = platform::cpu_megahertz(),
                    .os = platform::operating_system(),
                    .version = QUADLAB_VERSION,
                    .commit = QUADLAB_COMMIT,
                    .compiler = QUADLAB_COMPILER,
                    .build_type = QUADLAB_BUILD_TYPE,
                    .cuda = QUADLAB_CUDA_VERSION};
    for (const Device& card : cuda_devices()) {
        if (card.obstacle.empty()) machine.gpus.push_back(card.name + ", " + card.detail);
    }
    return machine;
}

}  // namespace

std::string to_string(Status status) {
    constexpr std::array names{"measured", "skipped", "wrong", "failed", "cancelled"};
    return names.at(static_cast<std::size_t>(status));
}

const Machine& this_machine() {
    static const Machine machine = describe_machine();
    return machine;
}

std::string_view version() { return QUADLAB_VERSION; }

}  // namespace quadlab::bench
