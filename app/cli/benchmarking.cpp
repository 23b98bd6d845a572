#include "app/cli/benchmarking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/console.hpp"
#include "engine/bench/runner.hpp"
#include "engine/store/run_store.hpp"
#include "engine/text/units.hpp"

namespace quadlab::cli {
namespace {

class ProgressSink final : public bench::RunSink {
public:
    void run_started(const bench::Run& /*run*/, std::size_t cases) override { cases_ = cases; }
    void case_finished(const bench::Run& run) override { finished_ = run.results.size(); }
    void run_finished(const bench::Run& /*run*/) override { line_.show(""); }

    void case_progressed(const bench::Result& partial) override {
        const auto summary = partial.summary();
        line_.show(fmt::format("[{}/{}] {}: {}", finished_ + 1, cases_, partial.method,
                               summary ? format_rate(summary->median) : "checking"));
    }

private:
    StatusLine line_;
    std::size_t cases_ = 0;
    std::size_t finished_ = 0;
};

}  // namespace

StoredRun run_and_store(const bench::Plan& plan, const Call& call) {
    store::StoreSink stored(call.database());
    ProgressSink progress;
    bench::Run run = bench::run_plan(plan, std::array<bench::RunSink*, 2>{&stored, &progress}, call.stop);
    return {std::move(run), stored.failure()};
}

void print_skipped(const bench::Run& run) {
    std::map<std::string, std::vector<std::string_view>> by_reason;
    for (const bench::Result& result : run.results) {
        if (result.status != bench::Status::skipped) continue;
        auto& ids = by_reason[result.reason];
        if (std::ranges::count(ids, result.method) == 0) ids.emplace_back(result.method);
    }
    if (!by_reason.empty()) print("\n");
    for (const auto& [reason, ids] : by_reason)
        print_wrapped(fmt::format("Skipped ({}): {}", reason, fmt::join(ids, ", ")));
}

bool report_failures(const StoredRun& stored, bool by_name) {
    using enum bench::Status;
    bool any = !stored.failure.empty();
    if (any) report("the run was not stored in full: " + stored.failure);
    for (const bench::Result& result : stored.run.results) {
        if (result.status == measured || result.status == cancelled || (result.status == skipped && !by_name)) continue;
        report(fmt::format("{} was not measured: {}", result.method, result.reason));
        any = true;
    }
    return any;
}

}  // namespace quadlab::cli
