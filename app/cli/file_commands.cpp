// keygen, encrypt and decrypt.
#include <fmt/format.h>

#include "app/cli/command.hpp"
#include "app/cli/console.hpp"
#include "engine/files/crypt.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/terminal.hpp"

namespace quadlab::cli {
namespace {

using files::Direction;
using files::Secret;
using files::SecretKind;

Secret prompt_passphrase(const char* prompt, const std::stop_token& stop) {
    const std::optional<SecretBytes> line = platform::prompt_hidden(prompt, stop);
    if (!line)
        throw UsageError(
            "no secret was given, and there is no terminal to ask on: use --key-file or --passphrase-file");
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

files::Job make_job(const Call& call, Direction direction) {
    if (call.has("--key-file") && call.has("--passphrase-file"))
        throw UsageError("give --key-file or --passphrase-file, not both");
    const std::filesystem::path input = call.text("IN");
    const auto output = call.has("--output") ? call.text("--output") : files::default_output(input, direction);
    if (!output)
        throw UsageError(fmt::format("'{}' is not of the form NAME.quad, so name the output with -o", input.string()));
    return {.input = input,
            .output = *output,
            .replace = call.has("--force"),
            .secret_file = call.text("--key-file", call.text("--passphrase-file")),
            .secret = [&call](std::optional<SecretKind> needed) { return obtain_secret(call, needed); },
            .execution = call.execution()};
}

ExitCode run_job(const Call& call, Direction direction) {
    files::Job job = make_job(call, direction);
    const bool to_terminal = job.output == platform::standard_stream && platform::stdout_is_terminal();
    if (to_terminal && direction == Direction::encrypt) {
        throw UsageError("encrypted data would garble the terminal: redirect it, or name an output with -o");
    }
    StatusLine line;
    if (!to_terminal) job.progress = [&](const files::Progress& progress) { line.show(to_string(progress)); };
    try {
        if (direction == Direction::decrypt) {
            files::decrypt(job, call.stop);
        } else {
            files::EncryptOptions options{.allow_weak = call.has("--allow-weak")};
            if (call.has("--quad")) options.parameters = parse_parameters(call.text("--quad"));
            files::encrypt(job, options, call.stop);
        }
    } catch (const platform::OutputExists& error) {
        throw Error(std::string(error.what()) + ": use --force to replace it, or -o for another name");
    } catch (const files::WeakParameters& error) {
        throw UsageError(std::string(error.what()) + ". Add --allow-weak to use it anyway");
    }
    line.show("");
    if (job.output != platform::standard_stream && platform::stderr_is_terminal())
        report("wrote " + platform::quoted(job.output));
    return success;
}

ExitCode run_keygen(const Call& call) {
    try {
        files::write_key_file(call.text("--output"), call.stop);
    } catch (const platform::OutputExists& error) {
        throw Error(std::string(error.what()) + ", and keygen never replaces a file");
    }
    return success;
}

std::vector<Option> file_options(const std::string& default_name, const std::vector<Option>& own) {
    std::vector<Option> options{
        {"IN", "FILE", "The input; - is standard input", true},
        {"-o,--output", "FILE", "The output; - is standard output (default: " + default_name + ")"},
        {"--key-file", "FILE", "A key from 'keygen'"},
        {"--passphrase-file", "FILE", "Its first line is the passphrase (default: ask)"},
        {"--force", "", "Replace an existing output, once the new one is complete"}};
    options.insert(options.end(), own.begin(), own.end());
    options.insert(options.end(), {method_option(), device_option(), threads_option()});
    return options;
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
        "Encrypt a file. QUAD is a research cipher and this program is unaudited: use age for real secrets",
        file_options("IN.quad", {{"--quad", "Q,N,R", "2^32,96,96 (default), 2^32,64,64, 2,256,256 or 2,320,320"},
                                 {"--allow-weak", "", "Accept the papers' parameters below 128 bits"}}),
        {"quadlab-cli encrypt notes.txt", "tar c photos | quadlab-cli encrypt - --key-file my.key -o photos.tar.quad"},
        [](const Call& call) { return run_job(call, Direction::encrypt); }};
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
