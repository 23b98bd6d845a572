// The kinds of measurement, and how a plan becomes their cases.
#pragma once

#include "engine/bench/workload.hpp"

namespace quadlab::bench {

struct Experiment;

/// A case is skipped if one step of all its streams would take longer.
inline constexpr double max_step_seconds = 10;
/// The most cases at one value of a sweep, or in a plan without a sweep.
inline constexpr std::size_t max_cases_per_value = 1000;

/// One method at one point of a plan.
struct Case {
    const Experiment* experiment = nullptr;
    /// The plan with the value of its sweep, or the row of its paper's table, filled in.
    std::shared_ptr<const Plan> plan;
    /// The method is null where the engine chooses one.
    Placement placement;
    /// The least work to time.
    double bits = 0;
    /// What is known of the result before measuring.
    Result result;

    bool is_skipped() const { return result.status == Status::skipped; }
    void skip(std::string reason) {
        result.status = Status::skipped;
        result.reason = std::move(reason);
    }
    /// Skips the case if its method does not work over the plan's field.
    void skip_if_unsupported() {
        if (!supports(*placement.method, plan->quad.field))
            skip("it does not work over GF(" + to_string(plan->quad.field) + ")");
    }
};

/// The fastest constant-time method for the plan's field and streams.
std::vector<std::string> fastest_method(const Experiment& experiment, const Plan& plan);

/// A constant descriptor. Each is a subcommand of `bench`, and an entry of the window's form.
struct Experiment {
    /// Permanent: scripts and plan files refer to it.
    std::string_view id;
    std::string_view title;
    std::string_view help;
    /// Arguments for the command's help.
    std::span<const std::string_view> examples;
    /// The experiment takes the methods of this workload.
    WorkloadKind workload = WorkloadKind::quad;
    /// The ids of its settings.
    std::span<const std::string_view> settings;
    /// The setting that the experiment always sweeps, if there is one. Sweeping it implies the experiment.
    std::string_view axis;
    /// The unit is operations a second, instead of bits.
    bool counts_operations = false;
    /// Each point of a plan starts with a case that leaves the method to the engine.
    bool measures_automatic_choice = false;

    /// What the command takes where the user names no parameters, and no methods.
    std::optional<Parameters> default_quad;
    std::string_view default_methods_help = "the fastest";
    std::vector<std::string> (*default_methods)(const Experiment&, const Plan&) = fastest_method;

    /// What a plan measures, and what a result does, in words.
    std::string (*name)(const Plan&) = nullptr;
    std::string (*work)(const Result&) = nullptr;
    /// Completes a case that has its plan and placement, as one case or several. Throws a UsageError for a bad plan.
    std::vector<Case> (*complete)(Case) = nullptr;
    /// A guess at the time that a case takes, given the time that its samples should take.
    double (*expected_seconds)(const Case&, double sampling) = [](const Case&, double sampling) { return sampling; };
    /// Throws TooLarge for a case that should be skipped.
    std::unique_ptr<Workload> (*load)(const Case&) = nullptr;

    bool has(std::string_view setting) const;
    bool can_sweep(std::string_view setting) const { return axis.empty() ? has(setting) : setting == axis; }
};

/// engine/experiments/list.cpp defines the list.
std::span<const Experiment* const> all_experiments();

/// The experiment that measures the plan's methods of that workload.
const Experiment& experiment_of(const Plan& plan, WorkloadKind workload);
std::vector<const Experiment*> experiments_of(const Plan& plan);
/// Names the experiment in the plan, unless the plan implies it.
void select(const Experiment& experiment, Plan& plan);

/// What the plan measures, such as "QUAD(2^32,64,64) against streams".
std::string default_name(const Plan& plan);

/// The cases in the order in which they start: every method at one sweep value, then the next value.
/// Throws a UsageError if the plan is not valid.
std::vector<Case> list_cases(const Plan& plan);

/// A guess, for showing before a run.
double expected_seconds(const Plan& plan);

}  // namespace quadlab::bench
