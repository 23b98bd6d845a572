#include "engine/bench/measurement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/methods/conformance.hpp"
#include "engine/platform/throttling.hpp"
#include "engine/platform/work.hpp"
#include "engine/text/units.hpp"

namespace quadlab::bench {
namespace {

/// Long enough to hide starting threads and reading the clock.
constexpr double sample_seconds = 0.025;
/// Several samples, since the first of a turn finds the caches cold.
constexpr double turn_seconds = 0.1;

std::string_view operation_of(const Case& job) {
    const Method& method = *job.placement.method;
    if (method.has<DecrypterFactory>()) return "decrypt";
    if (method.has<VerifierFactory>()) return "verify";
    return job.scheme != nullptr ? job.scheme->public_operation() : "";
}

Result blank_result(const Case& job) {
    const Method& method = *job.placement.method;
    return {.method = std::string(method.id),
            .workload = method.workload(),
            .device = method.device,
            .device_name = job.placement.device.name,
            .quad = job.quad,
            .scheme = std::string(job.scheme != nullptr ? job.scheme->id : ""),
            .operation = std::string(operation_of(job)),
            .sweep_value = job.sweep_value,
            .threads = job.busy_threads(),
            .streams = job.streams != 0 ? std::optional(job.streams) : std::nullopt,
            .word_size = method.has_word_size ? std::optional(job.placement.device.word_size) : std::nullopt,
            .constant_time = method.constant_time,
            .peer = method.peer,
            .unfinished = true,
            .debug_build = !this_machine().is_optimised()};
}

/// Finds the rounds that fill a sample. Untimed: this is also the warm-up.
std::size_t warm_up(Workload& work, const std::stop_token& stop) {
    if (work.is_warm(sample_seconds)) return 1;
    // Threads can share out several steps more evenly than one.
    constexpr std::size_t least_rounds = 8;
    for (std::size_t rounds = 1;; rounds *= 2) {
        const Timer timer;
        work.run(rounds, stop);
        if ((timer.seconds() >= sample_seconds && (rounds >= least_rounds || timer.seconds() >= 4 * sample_seconds)) ||
            2 * rounds > work.max_rounds())
            return rounds;
    }
}

double median(std::span<const double> rates) { return summarise(rates).value_or(Summary{}).median; }

std::optional<Limit> measure_limit(const Case& job, const std::optional<Demand>& demand, const std::stop_token& stop) {
    if (!demand) return std::nullopt;
    const auto ceiling = measure_ceiling(job.placement.device, demand->resource, job.busy_threads(), stop);
    if (!ceiling) return std::nullopt;
    const auto bits = static_cast<double>(job.quad                ? job.quad->shape().output_bits()
                                          : job.scheme != nullptr ? job.scheme->shape.state_bits()
                                                                  : gf2_32.bits);
    return Limit{demand->resource, ceiling->per_second, ceiling->per_second / demand->amount * bits};
}

}  // namespace

Measurement::Measurement(const Case& job, const Plan& plan) : job_(job), plan_(plan), result_(blank_result(job)) {
    if (std::string reason = obstacle(job); !reason.empty()) give_up(Status::skipped, std::move(reason));
}

void Measurement::take_turn(const std::stop_token& stop) {
    try {
        if (!work_) prepare(stop);
        take_samples(stop);
        if (has_enough()) conclude(stop);
    } catch (const Cancelled&) {
        if (result_.samples.empty()) give_up(Status::cancelled, "stopped before it finished");
    } catch (const TooLarge& error) {
        give_up(Status::skipped, error.what());
    } catch (const WrongOutput& error) {
        give_up(Status::wrong, error.what());
    } catch (const std::bad_alloc&) {
        give_up(Status::failed, "out of memory");
    } catch (const std::exception& error) {
        give_up(Status::failed, error.what());
    }
}

void Measurement::prepare(const std::stop_token& stop) {
    work_ = load_workload(job_, plan_.seed);
    result_.table_bytes = work_->loaded().table_bytes();
    result_.setup_seconds = work_->setup_seconds();
    result_.operation_bits = work_->operation_bits();
    work_->check(stop);
    result_.threads = work_->busy_threads().value_or(result_.threads);
    result_.path = work_->loaded().implementation();
    if (job_.quad && job_.quad->reduce != 0 && !job_.placement.method->skips_dropped_terms)
        result_.path += ", no terms skipped";
    if (const double seconds = work_->seconds_per_round(stop); job_.file_bytes == 0 && seconds > max_step_seconds) {
        throw TooLarge(
            fmt::format("a step would take about {}, over the limit of {} s", format_wait(seconds), max_step_seconds));
    }
    rounds_per_sample_ = warm_up(*work_, stop);
}

bool Measurement::has_enough() const {
    return result_.timed_bits.value_or(0) >= job_.bits &&
           plan_.stopping_rule.satisfied_by(result_.samples, sampled_seconds_);
}

void Measurement::take_samples(const std::stop_token& stop) {
    const double bits = work_->bits_per_round() * static_cast<double>(rounds_per_sample_);
    // A long case takes longer turns, since each ends with storing all its samples.
    const double end = sampled_seconds_ + std::max(turn_seconds, sampled_seconds_ / 16);
    const platform::ThrottleWatch watch(job_.placement.device);
    do {
        const Timer timer;
        const KernelSeconds kernel_seconds = work_->run(rounds_per_sample_, stop);
        const double seconds = timer.seconds();
        sampled_seconds_ += seconds;
        result_.samples.push_back(bits / seconds);
        result_.timed_bits = result_.timed_bits.value_or(0) + bits;
        if (kernel_seconds > 0) kernel_rates_.push_back(bits / kernel_seconds);
    } while (sampled_seconds_ < end && !has_enough());
    result_.throttled = result_.throttled || watch.saw_throttling();
    if (!kernel_rates_.empty()) result_.kernel_rate = median(kernel_rates_);
}

void Measurement::conclude(const std::stop_token& stop) {
    const double rate = median(result_.samples);
    const std::optional<double> end_to_end = work_->end_to_end_seconds(stop);
    result_.end_to_end_rate = end_to_end ? work_->bits_per_round() / *end_to_end : rate;
    if (const Machine& machine = this_machine(); machine.megahertz && result_.device == DeviceKind::cpu) {
        const auto cores = static_cast<double>(std::min(result_.threads, machine.cores));
        result_.cycles_per_byte = *machine.megahertz * 1e6 * cores / (rate / 8);
    }
    result_.limit = measure_limit(job_, work_->loaded().demand(), stop);
    result_.unfinished = false;
    work_.reset();
}

void Measurement::give_up(Status status, std::string reason) {
    result_.status = status;
    result_.reason = std::move(reason);
    result_.unfinished = false;
    work_.reset();
}

}  // namespace quadlab::bench
