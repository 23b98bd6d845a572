// What to measure. The window and the CLI both make a Plan.
#pragma once

#include "engine/bench/setting.hpp"
#include "engine/bench/statistics.hpp"
#include "engine/methods/placement.hpp"
#include "engine/quad/parameters.hpp"
#include "engine/schemes/scheme.hpp"

namespace quadlab::bench {

inline constexpr std::size_t max_streams = 65536;
inline constexpr std::size_t max_points = 256;
inline constexpr std::size_t max_name_bytes = 200;
inline constexpr std::size_t max_note_bytes = 4000;

struct Plan {
    std::string name;
    /// The user's own words, on the plan or on the run that it made.
    std::string note;
    /// An Experiment's id. It is empty wherever the methods and the sweep imply the experiments.
    std::string experiment;
    /// Ids of any workload. Multiplications are over GF(2^32).
    std::vector<std::string> methods;
    Parameters quad;
    /// If there are any, each is measured in the place of `quad`, by the first of the methods that works over its
    /// field.
    std::vector<Parameters> points;
    /// The ids of the schemes to measure. Empty for the four main ones.
    std::vector<std::string> schemes;
    DeviceChoice device;
    /// While `device` is automatic, the devices to use where a backend has several.
    std::vector<DeviceChoice> cards;
    /// 0 for every core that the process may use.
    std::size_t threads = 0;
    /// 0 gives each method the count that suits it.
    std::size_t streams = 0;
    Grid grid;
    WordSize word_size = WordSize::bits64;
    /// Only a sweep sets it.
    std::size_t file_bytes = 0;
    std::optional<Sweep> sweep;
    /// The id of a PublishedTable. Its rows are then the cases, and give their parameters, word size and grid.
    std::string table;
    /// Each case of the table goes on until it has done the paper's amount of work.
    bool full_size = false;
    std::uint64_t seed = 1;
    StoppingRule stopping_rule;

    DeviceChoice choice_for(DeviceKind kind) const {
        const auto card = std::ranges::find(cards, kind, &DeviceChoice::kind);
        return device.kind || card == cards.end() ? device : *card;
    }
    bool sweeps(std::string_view axis) const { return sweep && sweep->axis == axis; }
};

/// Throws a UsageError that states the limit.
void require_short(std::string_view name, std::string_view note);

bool has_workload(const Plan& plan, WorkloadKind workload);

/// The ids of the schemes that the plan's cases are on.
std::vector<std::string> measured_schemes(const Plan& plan);

/// Whether the setting changes anything for one of the plan's methods.
bool affects(const Setting& setting, const Plan& plan);

/// The plan's parameters without the one that is swept, such as "QUAD(2^32,64,r)".
std::string describe_family(const Plan& plan);

}  // namespace quadlab::bench
