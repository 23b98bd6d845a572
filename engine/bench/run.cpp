#include "engine/bench/run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/platform/host.hpp"

namespace quadlab::bench {
namespace {

struct FlagNames {
    const char* id;
    const char* title;
    const char* explanation;
};

constexpr double noisy_error = 0.02;
constexpr std::size_t enough_samples = 3;

constexpr std::array<FlagNames, 7> flag_names{{
    {"noisy", "noisy", "the median is uncertain by more than 2%: close other programs, or give each case more time"},
    {"few_samples", "few samples", "there are fewer than three samples, so the noise is unknown"},
    {"unfinished", "unfinished", "the run ended before the case had all its samples"},
    {"throttled", "throttled", "heat, a power limit or a CPU quota slowed the device"},
    {"debug_build", "debug build", "the build is not optimised, so the rate is far too low"},
    {"single_figure", "single figure", "the rate was recorded without its samples, so its noise is unknown"},
    {"own_threads", "own threads", "the method started threads of its own, and used more cores than Threads says"},
}};

Machine with_gpus(Machine machine) {
    for (const Device& card : all_accelerators()) {
        if (card.unavailable.empty() && !card.is_cpu_type) machine.gpus.push_back(card.name + ", " + card.detail);
    }
    return machine;
}

}  // namespace

std::string to_string(Status status) {
    constexpr std::array names{"measured", "skipped", "wrong", "failed", "cancelled"};
    return names.at(static_cast<std::size_t>(status));
}

std::string to_string(Flag flag) { return flag_names.at(static_cast<std::size_t>(flag)).id; }

std::string title(Flag flag) { return flag_names.at(static_cast<std::size_t>(flag)).title; }

std::string_view explanation(Flag flag) { return flag_names.at(static_cast<std::size_t>(flag)).explanation; }

std::string describe(Grid grid) {
    if (grid == Grid{}) return {};
    return fmt::format("{} of {}", grid.blocks == 0 ? "blocks" : fmt::format("{} blocks", grid.blocks), grid.threads);
}

RateUnit Result::unit(const RateUnit& chosen) const {
    if (chosen.kind == RateUnit::Kind::rate) return unit_for(operation_bits, chosen);
    const std::size_t bits =
        quad ? quad->shape().output_bits() : operation_bits.value_or(workload == WorkloadKind::mul ? gf2_32.bits : 0);
    RateUnit cost = chosen;
    cost.bits = chosen.kind == RateUnit::Kind::time
                    ? static_cast<double>(bits)
                    : cycles_per_byte.value_or(0) * summary().value_or(Summary{}).median;
    return cost;
}

std::string Result::path() const {
    if (implementation.empty()) return fmt::to_string(fmt::join(methods_used, ", then "));
    return implementation + (grid == Grid{} ? "" : ", " + describe(grid)) +
           (ignores_reduction ? ", no terms skipped" : "");
}

std::vector<Flag> Result::flags() const {
    const std::optional<Summary> rates = summary();
    std::vector<Flag> raised;
    if (!rates) return raised;
    if (single_figure) {
        raised.push_back(Flag::single_figure);
    } else if (samples.size() < enough_samples) {
        raised.push_back(Flag::few_samples);
    } else if (rates->noise > noisy_error) {
        raised.push_back(Flag::noisy);
    }
    if (unfinished) raised.push_back(Flag::unfinished);
    if (throttled) raised.push_back(Flag::throttled);
    if (debug_build) raised.push_back(Flag::debug_build);
    const auto exceeds_its_cores = [](const Turn& turn) { return turn.cpu_share > 1.2; };
    if (is_users(method) && device == DeviceKind::cpu &&
        2 * std::ranges::count_if(turns, exceeds_its_cores) > std::ssize(turns))
        raised.push_back(Flag::own_threads);
    return raised;
}

const Machine& this_cpu() {
    static const Machine machine{.cpu = cpu_device().name,
                                 .cpu_detail = cpu_device().detail,
                                 .cpu_model = platform::cpu_model(),
                                 .cores = platform::usable_cores(),
                                 .megahertz = platform::cpu_megahertz(),
                                 .os = platform::operating_system(),
                                 .version = QUADLAB_VERSION,
                                 .commit = QUADLAB_COMMIT,
                                 .compiler = QUADLAB_COMPILER,
                                 .build_type = QUADLAB_BUILD_TYPE,
                                 .cuda = QUADLAB_CUDA_VERSION};
    return machine;
}

const Machine& this_machine() {
    static const Machine machine = with_gpus(this_cpu());
    return machine;
}

std::string_view version() { return QUADLAB_VERSION; }

}  // namespace quadlab::bench
