// keygen, encrypt, decrypt and verify: the commands that take a secret.
#include <fmt/format.h>

#include "app/cli/command.hpp"
#include "app/cli/console.hpp"
#include "engine/files/crypt.hpp"
#include "engine/files/suite_rate.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/terminal.hpp"
#include "engine/security/estimate.hpp"
#include "engine/text/units.hpp"

namespace quadlab::cli {
namespace {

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

Secret obtain_secret(const Call& call, std::optional<SecretKind> needed) {
    if (call.has("--key-file")) return files::read_key_file(call.text("--key-file"), call.stop);
    if (call.has("--passphrase-file")) return files::read_passphrase_file(call.text("--passphrase-file"), call.stop);
    if (needed == SecretKind::key)
        throw UsageError(fmt::format("'{}' needs a key file: use --key-file", call.text("IN")));
    Secret secret = prompt_passphrase("Passphrase: ", call.stop);
    if (!needed && !crypto::equal(secret.bytes, prompt_passphrase("Passphrase again: ", call.stop).bytes)) {
        throw Error("the two passphrases differ");
    }
    return secret;
}

/// Opening or reading it may wait for another process.
bool may_wait(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
}

/// The job shows its progress and its notices through `line`.
files::Job make_job(const Call& call, const std::filesystem::path& output, StatusLine& line) {
    if (call.has("--key-file") && call.has("--passphrase-file")) {
        throw UsageError("give --key-file or --passphrase-file, not both");
    }
    const std::filesystem::path input = call.text("IN");
    // The secret is asked for last, when the header has said which kind it is. A pipe could put that off for ever.
    const bool waits = input == platform::standard_stream || may_wait(input) || may_wait(output);
    if (waits && !call.has("--key-file") && !call.has("--passphrase-file") && !platform::has_terminal())
        throw UsageError(no_secret);
    return {.input = input,
            .output = output,
            .replace = call.has("--force"),
            .secret_file = call.text("--key-file", call.text("--passphrase-file")),
            .secret = [&call](std::optional<SecretKind> needed) { return obtain_secret(call, needed); },
            .execution = call.execution(),
            .progress = [&line](const files::Progress& progress) { line.show(to_string(progress)); },
            .notify =
                [&line](const std::string& notice) {
                    line.show("");
                    report(notice);
                }};
}

std::filesystem::path output_of(const Call& call, Direction direction) {
    if (call.has("--output")) return call.text("--output");
    if (const auto output = files::default_output(call.text("IN"), direction)) return *output;
    throw UsageError(fmt::format("'{}' is not of the form NAME.quad, so name the output with -o", call.text("IN")));
}

/// Returns what to tell someone who chose the suite.
std::string encrypt_as_called(const Call& call, files::Job job) {
    files::EncryptOptions options{.allow_weak = call.has("--allow-weak")};
    if (call.has("--quad")) options.parameters = parse_parameters(call.text("--quad"));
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

ExitCode run_job(const Call& call, Direction direction) {
    StatusLine line;
    files::Job job = make_job(call, output_of(call, direction), line);
    if (job.output == platform::standard_stream && platform::stdout_is_terminal()) {
        if (direction == Direction::encrypt) {
            throw UsageError("encrypted data would garble the terminal: redirect it, or name an output with -o");
        }
        job.progress = nullptr;
    }
    std::string remark;
    try {
        if (direction == Direction::decrypt) {
            files::decrypt(job, call.stop);
        } else {
            remark = encrypt_as_called(call, job);
        }
    } catch (const platform::OutputExists& error) {
        throw Error(std::string(error.what()) + ": use --force to replace it, or -o for another name");
    } catch (const files::WeakParameters& error) {
        throw UsageError(std::string(error.what()) + ". Add --allow-weak to use it anyway");
    }
    line.show("");
    if (job.output != platform::standard_stream && platform::stderr_is_terminal())
        report("wrote " + platform::quoted(job.output) + remark);
    return success;
}

ExitCode run_verify(const Call& call) {
    StatusLine line;
    const files::Job job = make_job(call, {}, line);
    const std::uint64_t size = files::verify(job, call.stop);
    line.show("");
    const std::string name = job.input == platform::standard_stream ? "standard input" : platform::quoted(job.input);
    print(fmt::format("{} is intact, and holds {}\n", name, format_count(size, "byte")));
    return success;
}

ExitCode run_keygen(const Call& call) {
    try {
        files::write_key_file(call.text("--output"), call.stop);
    } catch (const platform::OutputExists& error) {
        throw Error(std::string(error.what()) + ", and keygen never replaces a file");
    }
    if (platform::stderr_is_terminal()) report("keep a copy of the key: without it, nobody can get the files back");
    return success;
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

std::vector<Option> secret_options(const std::vector<Option>& own) {
    std::vector<Option> options{{"IN", "FILE", "The input; - is standard input", true},
                                {"--key-file", "FILE", "A key from 'keygen'"},
                                {"--passphrase-file", "FILE", "Its first line is the passphrase (default: ask)"}};
    options.insert(options.end(), own.begin(), own.end());
    options.insert(options.end(), {constant_time_method_option(), device_option(), threads_option()});
    return options;
}

std::vector<Option> file_options(const std::string& default_name, std::vector<Option> own) {
    own.insert(own.begin(),
               {{"-o,--output", "FILE", "The output; - is standard output (default: " + default_name + ")"},
                {"--force", "", "Replace an existing output, once the new one is complete"}});
    return secret_options(own);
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
        "Encrypt one file. QUAD is a research cipher and this program is unaudited: use age for real secrets",
        file_options("IN.quad", {suite_option(), {"--allow-weak", "", "Accept the papers' parameters below 128 bits"}}),
        {"quadlab-cli encrypt notes.txt", "tar c photos | quadlab-cli encrypt - --key-file my.key -o photos.tar.quad"},
        [](const Call& call) { return run_job(call, Direction::encrypt); }};
}

Command verify_command() {
    return {"verify",
            "Check that an encrypted file is intact and opens with a secret, without writing anything",
            secret_options({}),
            {"quadlab-cli verify notes.txt.quad", "quadlab-cli verify photos.tar.quad --key-file my.key"},
            run_verify};
}

Command decrypt_command() {
    return {
        "decrypt",
        "Decrypt a file",
        file_options("IN without .quad", {}),
        {"quadlab-cli decrypt notes.txt.quad", "quadlab-cli decrypt photos.tar.quad --key-file my.key -o - | tar t"},
        [](const Call& call) { return run_job(call, Direction::decrypt); }};
}

}  // namespace quadlab::cli
