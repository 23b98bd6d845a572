// Fuzzes the importer and the plan reader. Whatever they accept must go through every output, and come back the same.
#include "engine/store/exchange.hpp"
#include "engine/store/plan_file.hpp"
#include "tests/fuzz/support.hpp"

namespace quadlab::fuzz {
namespace {

std::vector<bench::Run> try_runs(Bytes contents) try {
    const MemoryFile file(contents);
    platform::InputFile input(file.path());
    std::vector<bench::Run> runs;
    store::read_runs(input, [&](const bench::Run& run) { runs.push_back(run); });
    return runs;
} catch (const Error&) {
    return {};
}

std::optional<bench::Plan> try_plan(std::string_view text) try {
    return store::read_plan_text(text);
} catch (const Error&) {
    return std::nullopt;
}

void read_run_file(Bytes contents) {
    const std::vector<bench::Run> runs = try_runs(contents);
    for (const bench::FormatNames& names : bench::all_formats) {
        if (runs.empty()) break;
        const std::string text = export_runs(runs, names.format, {.published = true, .details = true}) +
                                 export_comparison(compare(runs.front(), runs.back()), names.format);
        require(text.find('\x1B') == std::string::npos);
    }
    const std::string json = export_runs(runs, bench::Format::json);
    require(try_runs(bytes_of(json)).size() == runs.size());

    if (const std::optional<bench::Plan> plan = try_plan(text_of(contents))) {
        const std::string text = store::plan_file_text(*plan);
        require(store::plan_file_text(try_plan(text).value_or(bench::Plan())) == text);
    }
}

}  // namespace
}  // namespace quadlab::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    quadlab::fuzz::read_run_file({data, size});
    return 0;
}
