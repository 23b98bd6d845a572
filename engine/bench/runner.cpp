#include "engine/bench/runner.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "engine/bench/workload.hpp"
#include "engine/methods/conformance.hpp"
#include "engine/platform/work.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"

namespace quadlab::bench {
namespace {

/// Long enough to hide starting threads and reading the clock.
constexpr double sample_seconds = 0.025;

Result describe(const Case& job) {
    const Method& method = *job.placement.method;
    return {.method = std::string(method.id),
            .workload = method.workload(),
            .device = method.device,
            .device_name = job.placement.device.name,
            .quad = job.quad,
            .sweep_value = job.sweep_value,
            .threads = job.busy_threads(),
            .streams = job.streams != 0 ? std::optional(job.streams) : std::nullopt,
            .word_size = method.has_word_size ? std::optional(job.placement.device.word_size) : std::nullopt,
            .constant_time = method.constant_time,
            .peer = method.peer};
}

Result without_rate(Result result, Status status, std::string reason) {
    result.status = status;
    result.reason = std::move(reason);
    return result;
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

void take_samples(Workload& work, const StoppingRule& rule, double least_bits, Result& result,
                  const std::function<void(const Result&)>& progress, const std::stop_token& stop) {
    const std::size_t rounds = warm_up(work, stop);
    const double bits = work.bits_per_round() * static_cast<double>(rounds);
    std::vector<double> kernel_rates;
    double timed_bits = 0;
    for (const Timer total; timed_bits < least_bits || !rule.satisfied_by(result.samples, total.seconds());) {
        const Timer timer;
        const KernelSeconds kernel_seconds = work.run(rounds, stop);
        result.samples.push_back(bits / timer.seconds());
        result.timed_bits = timed_bits += bits;
        if (kernel_seconds > 0) kernel_rates.push_back(bits / kernel_seconds);
        if (progress) progress(result);
    }

    const double rate = median(result.samples);
    const std::optional<double> end_to_end = work.end_to_end_seconds(stop);
    result.end_to_end_rate = end_to_end ? work.bits_per_round() / *end_to_end : rate;
    if (!kernel_rates.empty()) result.kernel_rate = median(kernel_rates);
    if (const Machine& machine = this_machine(); machine.megahertz && result.device == DeviceKind::cpu) {
        const auto cores = static_cast<double>(std::min(result.threads, machine.cores));
        result.cycles_per_byte = *machine.megahertz * 1e6 * cores / (rate / 8);
    }
}

std::optional<Limit> measure_limit(const Case& job, const std::optional<Demand>& demand, const std::stop_token& stop) {
    if (!demand) return std::nullopt;
    const auto ceiling = measure_ceiling(job.placement.device, demand->resource, job.busy_threads(), stop);
    if (!ceiling) return std::nullopt;
    const auto bits = static_cast<double>(job.quad ? job.quad->shape().output_bits() : gf2_32.bits);
    return Limit{demand->resource, ceiling->per_second, ceiling->per_second / demand->amount * bits};
}

Run start_run(const Plan& plan) {
    std::array<std::uint8_t, 8> id{};
    crypto::fill_random(id);
    return {.id = std::string(text_of(to_hex(id))),
            .started = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
            .plan = plan,
            .machine = this_machine()};
}

}  // namespace

Result measure(const Case& job, const Plan& plan, const std::function<void(const Result&)>& progress,
               const std::stop_token& stop) {
    Result result = describe(job);
    if (const std::string reason = obstacle(job); !reason.empty()) return without_rate(result, Status::skipped, reason);
    try {
        if (progress) progress(result);
        const std::unique_ptr<Workload> work = load_workload(job, plan.seed);

        result.table_bytes = work->loaded().table_bytes();
        result.setup_seconds = work->setup_seconds();
        work->check(stop);
        result.threads = work->busy_threads().value_or(result.threads);
        result.path = work->loaded().path();
        if (job.quad && job.quad->reduce != 0 && !job.placement.method->skips_dropped_terms)
            result.path += ", no terms skipped";
        if (const double seconds = work->seconds_per_round(stop); job.file_bytes == 0 && seconds > max_step_seconds) {
            return without_rate(result, Status::skipped,
                                fmt::format("a step would take about {}, over the limit of {} s", format_wait(seconds),
                                            max_step_seconds));
        }
        take_samples(*work, plan.stopping_rule, job.bits, result, progress, stop);
        result.limit = measure_limit(job, work->loaded().demand(), stop);
        return result;
    } catch (const Cancelled&) {
        return without_rate(result, Status::cancelled, "stopped before it finished");
    } catch (const TooLarge& error) {
        return without_rate(result, Status::skipped, error.what());
    } catch (const WrongOutput& error) {
        return without_rate(result, Status::wrong, error.what());
    } catch (const std::bad_alloc&) {
        return without_rate(result, Status::failed, "out of memory");
    } catch (const std::exception& error) {
        return without_rate(result, Status::failed, error.what());
    }
}

Run run_plan(const Plan& plan, std::span<RunSink* const> sinks, const std::stop_token& stop) {
    const std::vector<Case> cases = list_cases(plan);
    Run run = start_run(plan);
    for (RunSink* sink : sinks) sink->run_started(run, cases.size());
    const auto progress = [&](const Result& partial) {
        for (RunSink* sink : sinks) sink->case_progressed(partial);
    };
    for (const Case& job : cases) {
        if (stop.stop_requested()) break;
        run.results.push_back(measure(job, plan, progress, stop));
        for (RunSink* sink : sinks) sink->case_finished(run);
    }
    run.complete = run.results.size() == cases.size() && run.results.back().status != Status::cancelled;
    for (RunSink* sink : sinks) sink->run_finished(run);
    return run;
}

}  // namespace quadlab::bench
