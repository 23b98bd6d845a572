// What to measure. The window and the CLI both make a Plan.
#pragma once

#include "engine/bench/statistics.hpp"
#include "engine/bench/sweep.hpp"
#include "engine/methods/placement.hpp"
#include "engine/quad/parameters.hpp"
#include "engine/schemes/scheme.hpp"

namespace quadlab::bench {

inline constexpr std::size_t max_streams = 65536;
inline constexpr std::size_t max_name_bytes = 200;
inline constexpr std::size_t max_note_bytes = 4000;
/// A case is skipped if one step of all its streams would take longer.
inline constexpr double max_step_seconds = 10;

/// A case is skipped if its file is expected to take longer.
inline constexpr double max_file_seconds = 60;
inline constexpr std::size_t max_file_bytes = 256 << 20;

/// Stands for a method in a case that leaves the choice to the engine. It is in no list.
inline constexpr Method automatic{
    .id = "auto", .title = "Automatic choice", .any_modulus = true, .constant_time = true};

struct Plan {
    std::string name;
    /// The user's own words, on the plan or on the run that it made.
    std::string note;
    /// Ids of any workload. Multiplications are over GF(2^32).
    std::vector<std::string> methods;
    Parameters quad;
    /// The ids of those that the schemes' methods are measured on. Empty for the four main ones.
    std::vector<std::string> schemes;
    DeviceChoice device;
    /// 0 for every core that the process may use.
    std::size_t threads = 0;
    /// 0 gives each method the count that suits it.
    std::size_t streams = 0;
    Grid grid;
    WordSize word_size = WordSize::bits64;
    std::optional<Sweep> sweep;
    /// The id of a PublishedTable. Its rows are then the cases, and give their parameters, word size and grid.
    std::string table;
    /// Each case of the table goes on until it has done the paper's amount of work.
    bool full_size = false;
    std::uint64_t seed = 1;
    StoppingRule stopping_rule;

    bool sweeps(Axis axis) const { return sweep && sweep->axis == axis; }
};

/// Throws a UsageError that states the limit.
void require_short(std::string_view name, std::string_view note);

bool has_workload(const Plan& plan, WorkloadKind workload);

/// The ids of the schemes that its cases are on.
std::vector<std::string> measured_schemes(const Plan& plan);

bool uses_word_size(const Plan& plan);

/// The plan's parameters without the one that is swept, such as "QUAD(2^32,64,r)".
std::string describe_family(const Plan& plan);

/// What the plan measures, such as "QUAD(2^32,64,64) against streams".
std::string default_name(const Plan& plan);

/// One method at one point of a plan.
struct Case {
    Placement placement;
    /// For QUAD's methods.
    std::optional<Parameters> quad;
    /// For the schemes' methods, other than the peers.
    const schemes::Scheme* scheme = nullptr;
    /// Zero for a multiplication and a scheme.
    std::size_t streams = 0;
    std::optional<std::size_t> sweep_value;

    /// The least work to time.
    double bits = 0;
    /// Zero unless a round is a whole file.
    std::size_t file_bytes = 0;
    /// Where a file may be encrypted.
    DeviceChoice allowed_devices;

    std::size_t busy_threads() const { return streams != 0 ? placement.threads_for(streams) : placement.threads; }
};

/// The cases in the order in which they start: every method at one sweep value, then the next value.
/// Throws a UsageError if the plan is not valid.
std::vector<Case> list_cases(const Plan& plan);

/// Why a case will be skipped; empty if it will run.
std::string obstacle(const Case& job);

/// A guess at the time of one file.
double expected_file_seconds(const Case& job);

/// A guess, for showing before a run.
double expected_seconds(const Plan& plan);

}  // namespace quadlab::bench
