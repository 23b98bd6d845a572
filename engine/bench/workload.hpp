// A case with its tables and inputs loaded, ready to be timed.
#pragma once

#include <stop_token>

#include "engine/bench/plan.hpp"

namespace quadlab::bench {

class Workload {
public:
    Workload() = default;
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;
    virtual ~Workload() = default;

    virtual const Loaded& loaded() const = 0;
    /// Empty if the rounds include it.
    virtual std::optional<double> setup_seconds() const = 0;

    /// Roughly, its tables, inputs and outputs on the host and the device.
    virtual std::size_t held_bytes() const { return 0; }

    /// A round is one pass over the operands, one step of every stream, a batch for each thread, or one file.
    virtual double bits_per_round() const = 0;
    /// For a scheme.
    virtual std::optional<std::size_t> operation_bits() const { return std::nullopt; }
    /// The most rounds that one call of run() may be given.
    virtual std::size_t max_rounds() const { return std::size_t{1} << 24; }

    /// Compares the output with the reference's. Throws WrongOutput.
    virtual void check(const std::stop_token& stop) = 0;

    /// After the check, the threads that had work, where the case could not know them.
    virtual std::optional<std::size_t> busy_threads() const { return std::nullopt; }

    /// A forecast, which must come quickly even if a round takes hours.
    virtual double seconds_per_round(const std::stop_token& stop);

    /// Whether the check has shown that one round fills a sample of that length, so that no warm-up is needed.
    virtual bool is_warm(double /*seconds*/) const { return false; }

    virtual KernelSeconds run(std::size_t rounds, const std::stop_token& stop) = 0;

    /// The time of a round with its conversions and transfers; empty if run() includes them.
    virtual std::optional<double> end_to_end_seconds(const std::stop_token& /*stop*/) { return std::nullopt; }
};

std::unique_ptr<Workload> load_workload(const Case& job, std::uint64_t seed);

}  // namespace quadlab::bench
