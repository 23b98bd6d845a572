// keygen, encrypt, decrypt and verify: the commands that take a secret.
#include <fmt/format.h>

#include <set>

#include "app/cli/command.hpp"
#include "app/cli/console.hpp"
#include "engine/files/crypt.hpp"
#include "engine/files/suite_rate.hpp"
#include "engine/platform/identity.hpp"
#include "engine/platform/output_folder.hpp"
#include "engine/platform/terminal.hpp"
#include "engine/security/estimate.hpp"
#include "engine/text/units.hpp"

namespace quadlab::cli {
namespace {

namespace fs = std::filesystem;

using files::Direction;
using files::Secret;
using files::SecretKind;

constexpr const char* no_secret =
    "no secret was given, and there is no terminal to ask on: use --key-file or --passphrase-file";

Secret prompt_passphrase(const char* prompt, const std::stop_token& stop) {
    const std::optional<SecretBytes> line = platform::prompt_hidden(prompt, stop);
    if (!line) throw UsageError(no_secret);
    return files::passphrase_secret(*line);
}

/// The one secret of a call, which is read or asked for when a job first needs it.
class SecretSource {
public:
    explicit SecretSource(const Call& call) : call_(call) {
        if (call.has("--key-file") && call.has("--passphrase-file"))
            throw UsageError("give --key-file or --passphrase-file, not both");
    }

    fs::path file() const { return call_.text("--key-file", call_.text("--passphrase-file")); }
    bool must_ask() const { return !call_.has("--key-file") && !call_.has("--passphrase-file"); }
    /// Then no other job could succeed either.
    bool has_failed() const { return was_sought_ && !secret_; }

    Secret obtain(const fs::path& input, std::optional<SecretKind> needed) {
        if (needed == SecretKind::key && must_ask())
            throw UsageError(platform::quoted(input) + " needs a key file: use --key-file");
        if (needed == SecretKind::passphrase && call_.has("--key-file") && !files::is_key_file(file()) &&
            fs::is_regular_file(file()))
            throw Error(platform::quoted(input) + " needs a passphrase, not a key file: use --passphrase-file");
        was_sought_ = true;
        if (!secret_) secret_ = read_or_ask(!needed);
        return *secret_;
    }

private:
    Secret read_or_ask(bool twice) const {
        if (call_.has("--key-file")) return files::read_key_file(file(), call_.stop);
        if (call_.has("--passphrase-file")) return files::read_passphrase_file(file(), call_.stop);
        Secret secret = prompt_passphrase("Passphrase: ", call_.stop);
        if (twice && !crypto::equal(secret.bytes, prompt_passphrase("Passphrase again: ", call_.stop).bytes))
            throw Error("the two passphrases differ");
        return secret;
    }

    const Call& call_;
    std::optional<Secret> secret_;
    bool was_sought_ = false;
};

/// Opening or reading it may wait for another process.
bool may_wait(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

/// The job shows its progress and its notices through `line`.
files::Job make_job(const Call& call, const fs::path& input, const fs::path& output, SecretSource& secret,
                    StatusLine& line) {
    // The secret is asked for last, when the header has said which kind it is. A pipe could put that off for ever.
    const bool waits = input == platform::standard_stream || may_wait(input) || may_wait(output);
    if (waits && secret.must_ask() && !platform::has_terminal()) throw UsageError(no_secret);
    return {.input = input,
            .output = output,
            .replace = call.has("--force"),
            .secret_file = secret.file(),
            .secret = [&secret, input](std::optional<SecretKind> needed) { return secret.obtain(input, needed); },
            .execution = call.execution(),
            .progress = [&line](const files::Progress& progress) { line.show(to_string(progress)); },
            .notify =
                [&line](const std::string& notice) {
                    line.show("");
                    report(notice);
                }};
}

fs::path output_of(const Call& call, const fs::path& input, Direction direction) {
    if (call.has("--output")) return call.text("--output");
    const std::optional<fs::path> output = files::default_output(input, direction);
    if (!output)
        throw UsageError(platform::quoted(input) + " is not of the form NAME.quad, so name the output with -o");
    return call.has("--output-dir") ? call.text("--output-dir") / output->filename() : *output;
}

files::EncryptOptions encrypt_options(const Call& call) try {
    files::EncryptOptions options{.allow_weak = call.has("--allow-weak")};
    if (call.has("--quad")) options.parameters = parse_parameters(call.text("--quad"));
    files::require_writable(options);
    return options;
} catch (const files::WeakParameters& error) {
    throw UsageError(std::string(error.what()) + ". Add --allow-weak to use it anyway");
}

void mention_weakness(const files::Opened& opened) {
    if (const std::optional<std::string> words = files::weakness(opened.parameters)) report(*words);
}

/// Returns what to tell someone who chose the suite.
std::string encrypt_as_called(const Call& call, files::Job job) {
    const files::EncryptOptions options = encrypt_options(call);
    double rate = 0;
    job.progress = [&rate, show = job.progress](const files::Progress& progress) {
        if (progress.seconds > 0) rate = static_cast<double>(progress.done) / progress.seconds;
        show(progress);
    };
    files::encrypt(job, options, call.stop);
    if (!call.has("--quad") || !platform::stderr_is_terminal()) return {};
    return fmt::format(" at {}, with {}: at most {:.1f} bits of security", files::format_suite_rate(rate),
                       describe(options.parameters), security::estimate(options.parameters).bits);
}

void run_job(const Call& call, Direction direction, const fs::path& input, SecretSource& secret) {
    StatusLine line;
    files::Job job = make_job(call, input, output_of(call, input, direction), secret, line);
    if (job.output == platform::standard_stream && platform::stdout_is_terminal()) job.progress = nullptr;
    const char* const elsewhere = call.has("--output-dir") ? "another --output-dir" : "-o for another name";
    std::string remark;
    files::Opened opened;
    try {
        if (direction == Direction::decrypt) {
            opened = files::decrypt(job, call.stop);
        } else {
            remark = encrypt_as_called(call, job);
        }
    } catch (const platform::FolderExists& error) {
        throw Error(fmt::format("{}: use {}", error.what(), elsewhere));
    } catch (const platform::OutputExists& error) {
        throw Error(fmt::format("{}: use --force to replace it, or {}", error.what(), elsewhere));
    }
    line.show("");
    if (job.output != platform::standard_stream && platform::stderr_is_terminal())
        report("wrote " + platform::quoted(job.output) + remark);
    mention_weakness(opened);
}

void check_batch(const Call& call, Direction direction) {
    if (call.has("--output")) throw UsageError("give -o or --output-dir, not both");
    if (std::ranges::count(call.operands, platform::standard_stream) != 0)
        throw UsageError("standard input has no name to use in --output-dir: name its output with -o");
    if (direction == Direction::encrypt) encrypt_options(call);
    require_device(call.execution().device);
    if (const fs::path folder = call.text("--output-dir"); !platform::is_folder(folder))
        throw Error("--output-dir " + platform::quoted(folder) +
                    (platform::id_of(folder) ? " is not a folder" : " does not exist"));
}

/// One failure does not stop the rest.
void run_batch(const Call& call, Direction direction, SecretSource& secret) {
    check_batch(call, direction);
    // Not even --force lets a result replace one of the inputs, or another result.
    std::set<std::optional<platform::FileId>> kept;
    for (const std::string& input : call.operands) kept.insert(platform::id_of(input));
    std::size_t failures = 0;
    for (const std::string& input : call.operands) {
        try {
            const fs::path output = output_of(call, input, direction);
            if (const auto id = platform::id_of(output); id && kept.contains(id)) {
                throw Error(fmt::format("{} was skipped: its output {} is another input, or the result of one",
                                        platform::quoted(input), platform::quoted(output)));
            }
            run_job(call, direction, input, secret);
            kept.insert(platform::id_of(output));
        } catch (const std::exception& error) {
            throw_if_stopped(call.stop);
            if (secret.has_failed()) throw;
            report(reason_for(error));
            ++failures;
        }
    }
    if (const std::size_t count = call.operands.size();
        count > 1 && (failures != 0 || platform::stderr_is_terminal())) {
        report(fmt::format("{} {} of {} inputs{}", direction == Direction::encrypt ? "encrypted" : "decrypted",
                           count - failures, count, failures == 0 ? "" : fmt::format("; {} failed", failures)));
    }
    if (failures != 0) throw ReportedFailure();
}

void run_jobs(const Call& call, Direction direction) {
    SecretSource secret(call);
    if (call.has("--output-dir")) return run_batch(call, direction, secret);
    if (call.operands.size() > 1) {
        throw UsageError(fmt::format("{} is a second input: several need --output-dir, and one output is named with -o",
                                     platform::quoted(call.operands[1])));
    }
    run_job(call, direction, call.operands.front(), secret);
}

void verify_input(const Call& call, const fs::path& input, SecretSource& secret) {
    StatusLine line;
    files::Job job = make_job(call, input, {}, secret, line);
    job.original = call.text("--against");
    if (call.has("--against") && job.original.empty()) throw UsageError("--against is empty");
    const files::Opened opened = files::verify(job, call.stop);
    line.show("");
    const auto name = [](const fs::path& path) {
        return path == platform::standard_stream ? "standard input" : platform::quoted(path);
    };
    print(fmt::format("{} is intact, and holds {}{}{}\n", name(job.input),
                      opened.content == files::Content::folder ? "a folder of " : "",
                      format_count(opened.bytes, "byte"),
                      job.original.empty() ? "" : ": it matches " + name(job.original)));
}

/// One failure does not stop the rest.
void run_verify(const Call& call) {
    if (call.has("--against") && call.operands.size() > 1) throw UsageError("--against goes with one input");
    SecretSource secret(call);
    bool failed = false;
    for (const std::string& input : call.operands) {
        try {
            verify_input(call, input, secret);
        } catch (const Error& error) {
            if (call.operands.size() == 1 || secret.has_failed()) throw;
            report(error.what());
            failed = true;
        }
    }
    if (failed) throw ReportedFailure();
}

void run_keygen(const Call& call) {
    try {
        files::write_key_file(call.text("--output"), call.stop);
    } catch (const platform::OutputExists& error) {
        throw Error(std::string(error.what()) + ", and keygen never replaces a file");
    }
    if (platform::stderr_is_terminal()) report("keep a copy of the key: without it, nobody can get the files back");
}

Option constant_time_method_option() {
    Option option = method_option(WorkloadKind::quad);
    option.help = "A constant-time one from 'methods' (default: the fastest that suits the job)";
    std::erase_if(option.choices, [](const std::string& id) { return !find_method(id)->constant_time; });
    return option;
}

Option suite_option() {
    return {"--quad", "Q,N,R",
            fmt::format("One from 'suites', which shows their security and rate (default: {})",
                        to_string(files::suites.front().parameters)),
            false, names_of(files::suites, [](const files::Suite& suite) { return to_string(suite.parameters); })};
}

std::vector<Option> secret_options(const Option& input, const std::vector<Option>& own) {
    std::vector<Option> options{input,
                                {"--key-file", "FILE", "A key from 'keygen'"},
                                {"--passphrase-file", "FILE", "Its first line is the passphrase (default: ask)"}};
    options.insert(options.end(), own.begin(), own.end());
    options.insert(options.end(), {constant_time_method_option(), device_option, threads_option});
    return options;
}

std::vector<Option> file_options(const std::string& default_name, std::vector<Option> own) {
    own.insert(own.begin(),
               {{"-o,--output", "FILE", "The output; - is standard output (default: " + default_name + ")"},
                {"--output-dir", "FOLDER", "Put the outputs there, under their default names"},
                {"--force", "", "Replace an existing file, once the new one is complete"}});
    return secret_options({"IN...", "FILE", "The input; - is standard input. Several need --output-dir", true}, own);
}

}  // namespace

Command keygen_command() {
    return {"keygen",
            "Write a new key file",
            {{"-o,--output", "FILE", "The key file, which must not exist", true}},
            {"quadlab-cli keygen -o my.key"},
            run_keygen};
}

Command encrypt_command() {
    return {
        "encrypt",
        "Encrypt files or folders. QUAD is a research cipher and this program is unaudited: use age for real secrets",
        file_options("IN.quad", {suite_option(), {"--allow-weak", "", "Accept the papers' parameters below 128 bits"}}),
        {"quadlab-cli encrypt notes.txt",
         "quadlab-cli encrypt photos videos --key-file my.key --output-dir /media/stick"},
        [](const Call& call) { return run_jobs(call, Direction::encrypt); }};
}

Command verify_command() {
    return {"verify",
            "Check that encrypted files are intact and open with a secret, without writing anything",
            secret_options({"IN...", "FILE", "The encrypted files; - is standard input", true},
                           {{"--against", "FILE", "Also check that it holds exactly this file or folder"}}),
            {"quadlab-cli verify notes.txt.quad", "quadlab-cli verify photos.quad --against photos --key-file my.key"},
            run_verify};
}

Command decrypt_command() {
    return {"decrypt",
            "Decrypt files or folders",
            file_options("IN without .quad", {}),
            {"quadlab-cli decrypt notes.txt.quad", "quadlab-cli decrypt photos.quad --key-file my.key -o - | tar t"},
            [](const Call& call) { return run_jobs(call, Direction::decrypt); }};
}

}  // namespace quadlab::cli
