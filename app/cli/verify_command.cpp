#include <fmt/format.h>

#include "app/cli/file_jobs.hpp"
#include "engine/files/verify.hpp"
#include "engine/text/units.hpp"

namespace quadlab::cli {
namespace {

void verify_input(const Call& call, const std::filesystem::path& input, SecretSource& secret,
                  files::BatchSweep& batch) {
    StatusLine line;
    files::Job job = make_job(call, input, {}, secret, line);
    job.batch = &batch;
    const std::vector<std::string> originals = call.list(option::against);
    if (call.has(option::bundle)) {
        job.bundle.assign(originals.begin(), originals.end());
    } else if (!originals.empty()) {
        job.original = originals.front();
    }
    const files::Verified verified = files::verify(job, call.stop);
    line.show("");
    const auto name = [](const std::filesystem::path& path) {
        return path.empty()                        ? "the originals"
               : path == platform::standard_stream ? "standard input"
                                                   : platform::quoted(path);
    };
    report_left_out(job.original, verified.left_out);
    print(fmt::format("{} is intact, and holds {}{}{}\n", name(job.input),
                      verified.content == files::Content::folder ? "a folder of " : "",
                      format_count(verified.bytes, "byte"),
                      originals.empty() ? "" : ": it matches " + name(job.original) + " in " + verified.compared));
    mention_older_format(verified);
}

/// One failure does not stop the rest.
void run_verify(const Call& call) {
    if (call.has(option::against) && call.operands.size() > 1) throw UsageError("--against goes with one input");
    if (std::ranges::count(call.list(option::against), "") != 0) throw UsageError("--against is empty");
    if (call.has(option::bundle) && !call.has(option::against)) throw UsageError("--bundle goes with --against");
    if (call.list(option::against).size() > 1 && !call.has(option::bundle))
        throw UsageError("only a bundle has several originals: add --bundle");
    if (call.has(option::exclude) && !call.has(option::against))
        throw UsageError("--exclude goes with --against FOLDER");
    SecretSource secret(call);
    files::BatchSweep batch{{call.operands.begin(), call.operands.end()}};
    bool failed = false;
    for (const std::string& input : call.operands) {
        try {
            verify_input(call, input, secret, batch);
        } catch (const Error& error) {
            if (call.operands.size() == 1 || secret.has_failed()) throw;
            report(with_advice(error));
            failed = true;
        }
    }
    if (failed) throw ReportedFailure();
}

}  // namespace

Command verify_command() {
    return {"verify",
            "Check that encrypted files are intact and open with a secret, without writing anything",
            secret_options(
                option::inputs("The encrypted files; - is standard input", true),
                {option::against("Also check that it holds exactly this file or folder"),
                 option::bundle("The file is a bundle, and each --against names one of its inputs"), exclude_option()}),
            {"quadlab-cli verify notes.txt.quad", "quadlab-cli verify photos.quad --against photos --key-file my.key"},
            run_verify};
}

}  // namespace quadlab::cli
