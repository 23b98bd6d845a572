// scheme: keys, messages and signatures of the public-key schemes.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/command.hpp"
#include "app/cli/console.hpp"
#include "app/cli/exporting.hpp"
#include "app/cli/phases_table.hpp"
#include "engine/platform/core_dumps.hpp"
#include "engine/platform/identity.hpp"
#include "engine/schemes/abc.hpp"
#include "engine/schemes/messages.hpp"
#include "engine/schemes/roundtrip.hpp"
#include "engine/schemes/scheme_files.hpp"
#include "engine/systems/system_file.hpp"

namespace quadlab::cli {
namespace {

using schemes::Scheme;

const Scheme& at_chosen_size(const Call& call, const Scheme* family) {
    if (!call.has(option::size)) return *family;
    return at_size(*family, call.number(option::size, family->other_sizes().front().size, family->size).value_or(0));
}

platform::InputFile open_named(const Call& call, option::Text key) {
    if (std::ranges::count(call.values, platform::standard_stream,
                           [](const auto& each) { return each.first == option::output.name() ? "" : each.second; }) > 1)
        throw UsageError("only one input can be standard input");
    return platform::InputFile(call.text(key), call.stop);
}

std::unique_ptr<schemes::Trapdoor> private_key_of(const Call& call, const Scheme& scheme) {
    platform::InputFile file = open_named(call, option::key_file);
    return read_private_key(file, scheme.family());
}

schemes::PublicKey public_key_of(const Call& call, const Scheme& scheme) {
    if (call.has(option::public_key) == call.has(option::key_file))
        throw UsageError("give either --public-key or --key-file");
    if (call.has(option::key_file)) {
        const auto key = private_key_of(call, scheme);
        return {&key->scheme(), key->public_key()};
    }
    platform::InputFile file = open_named(call, option::public_key);
    return read_public_key(file, scheme.family());
}

SecretBytes message_for(const Call& call, const Scheme& scheme) {
    constexpr std::size_t max_signed_bytes = 64 << 20;
    const std::size_t limit = scheme.signs ? max_signed_bytes : capacity(scheme);
    platform::InputFile file = open_named(call, option::input);
    if (std::optional<SecretBytes> message = file.read_rest(limit)) return std::move(*message);
    throw UsageError(fmt::format("{} is too long: a message for {} has at most {}{}", file.name(), scheme.title,
                                 format_exact_size(limit),
                                 scheme.signs ? "" : ". For files, use 'quadlab-cli encrypt'"));
}

void require_separate_output(const Call& call) {
    for (const option::Text input : {option::input, option::key_file, option::public_key}) {
        if (call.has(input) &&
            platform::writes_over(call.text(option::output, platform::standard_stream), call.text(input)))
            throw UsageError(
                fmt::format("the output would replace '{}', which is read: choose another name", call.text(input)));
    }
}

void scheme_keygen(const Call& call, const Scheme& family) {
    const Scheme& scheme = at_chosen_size(call, &family);
    const std::string name = call.text(option::output);
    if (name == platform::standard_stream) throw UsageError("a key pair is two files, so -o needs a name");
    platform::OutputFile secret(name, {}, call.stop);
    platform::OutputFile open(name + ".pub", {.is_private = false}, call.stop);
    write_system(systems::as_mq_system(write_new_key(scheme, secret)->public_key()), open);
    secret.commit();
    open.commit();
    report(fmt::format("wrote the private key {0}, and the public key {0}.pub", name));
}

void scheme_export(const Call& call, const Scheme& scheme) {
    refuse_other_extension(call.text(option::output), "a system file");
    const auto file = call.output(call.stop);
    write_system(systems::as_mq_system(private_key_of(call, scheme)->public_key()), *file);
    file->commit();
}

void scheme_encrypt(const Call& call, const Scheme& family) {
    const auto [scheme, key] = public_key_of(call, family);
    const ByteVector ciphertext = encrypt(*scheme, key, message_for(call, *scheme));
    finish_export(*call.output(call.stop), schemes::vector_text(key.shape.field, ciphertext));
}

void scheme_decrypt(const Call& call, const Scheme& family) {
    const auto key = private_key_of(call, family);
    const Shape& shape = key->scheme().shape;
    platform::InputFile file = open_named(call, option::input);
    const ByteVector ciphertext = schemes::read_vector(file, shape.field, shape.polynomials, "ciphertext");
    ByteVector message;
    try {
        message = decrypt(*key, ciphertext);
    } catch (const Error& error) {
        throw Error(file.name() + ": " + error.what());
    }
    finish_export(*call.output(call.stop, true), text_of(message));
}

void scheme_sign(const Call& call, const Scheme& scheme) {
    const auto key = private_key_of(call, scheme);
    const ByteVector signature = sign(*key, message_for(call, scheme));
    finish_export(*call.output(call.stop), schemes::vector_text(scheme.shape.field, signature));
}

void scheme_verify(const Call& call, const Scheme& scheme) {
    const System key = public_key_of(call, scheme).system;
    platform::InputFile file = open_named(call, option::signature);
    const ByteVector signature = schemes::read_vector(file, key.shape.field, key.shape.variables, "signature");
    if (!verify(scheme, key, message_for(call, scheme), signature))
        throw Error(file.name() + " is not a signature of this message under this key");
    print("The signature is right.\n");
}

void scheme_roundtrip(const Call& call, const Scheme& family) {
    const Scheme& scheme = at_chosen_size(call, &family);
    const std::size_t count = call.number(option::count, 1, 10'000'000).value_or(1000);
    const auto seed = call.number(option::seed, 0, std::numeric_limits<std::uint32_t>::max());
    schemes::Draw chance =
        seed ? schemes::Draw(crypto::sha256(bytes_of(std::to_string(*seed))), "roundtrip") : schemes::Draw();
    const schemes::KeyPair key(scheme, chance.vector(gf2_8, crypto::key_size));
    const auto [ok, failed, wrong, recovered] = roundtrip(key, count, call.execution().device, chance, call.stop);
    if (call.has(option::json)) {
        print_json({{"ok", ok},
                    {"failed", failed},
                    {"wrong", wrong},
                    {"recovered", recovered},
                    {"warning", schemes::warning(scheme.id)}});
    } else {
        print(fmt::format("ok {}, failed {}, wrong {}\n", ok, failed, wrong));
        if (failed != 0)
            print(fmt::format("{} of the failed messages passed when they were encrypted again.\n", recovered));
    }
    if (wrong != 0) throw Error("some results were wrong, so this computer or this program is faulty");
}

void scheme_phases(const Call& call, const Scheme& family) {
    const Scheme& scheme = at_chosen_size(call, &family);
    call.has(option::json) ? print_json(phases_json(scheme)) : print_phases(scheme);
}

/// Builds the commands of one scheme. Each warns before it starts.
class SchemeMenu {
public:
    explicit SchemeMenu(const Scheme& scheme) : scheme_(scheme) {
        const Option input = option::input("The message, or - for standard input", true);
        const Option key = option::key_file("The private key", true);
        const Option public_key = option::public_key("The public key, a system file");
        const Option either_key = option::key_file("Or the private key");
        add("keygen", "Write a private key, and its public key beside it",
            sized({option::output("The private key; the public one gets .pub added", true)}), "-o my.key",
            scheme_keygen);
        add("export", "Write the public key as a system file", {key, output_option(), force_option},
            "--key-file my.key", scheme_export);
        if (scheme.signs) {
            add("sign", "Sign a message of up to 64 MiB", {input, key, output_option(), force_option},
                "note.txt --key-file my.key -o note.sig", scheme_sign);
            add("verify", "Check a signature", {input, option::signature("From 'sign'", true), public_key, either_key},
                "note.txt --signature note.sig --public-key my.key.pub", scheme_verify);
        } else {
            add("encrypt", fmt::format("Encrypt a message of up to {} bytes", capacity(scheme)),
                {input, public_key, either_key, output_option(), force_option},
                "word.txt --public-key my.key.pub -o word.enc", scheme_encrypt);
            add("decrypt", "Decrypt a message",
                {option::input("The ciphertext, or - for standard input", true), key, output_option(), force_option},
                "word.enc --key-file my.key", scheme_decrypt);
        }
        add("roundtrip", "Send random messages there and back, and count the outcomes",
            sized({option::count("Messages (default: 1000)"),
                   option::seed("Fixes the key and the messages (default: fresh ones)"),
                   option::device("cpu (default), cuda or cuda:N", false, {"cpu", "cuda"}), json_option}),
            "--count 2000", scheme_roundtrip);
        if (&scheme == &schemes::abc_scheme)
            add("phases", "Show the time, memory and field operations of each phase", sized({json_option}), "--size 8",
                scheme_phases);
    }

    Command command() const {
        return {.name = std::string(scheme_.id),
                .help = std::string(schemes::warning(scheme_.id)),
                .examples = {commands_[0].examples[0], commands_[2].examples[0], commands_[3].examples[0]},
                .subcommands = commands_};
    }

private:
    std::vector<Option> sized(std::vector<Option> options) const {
        if (scheme_.size != 0)
            options.push_back(option::size(fmt::format("The matrices' size, from {0} to {1} (default: {1})",
                                                       scheme_.other_sizes().front().size, scheme_.size)));
        return options;
    }

    void add(const char* name, std::string help, std::vector<Option> options, const char* example,
             void (*run)(const Call&, const Scheme&)) {
        commands_.push_back({name,
                             std::move(help),
                             std::move(options),
                             {fmt::format("quadlab-cli scheme {} {} {}", scheme_.id, name, example)},
                             [run, scheme = &scheme_](const Call& call) {
                                 report(fmt::format("for study only. {}", schemes::warning(scheme->id)));
                                 platform::forbid_core_dumps();
                                 require_separate_output(call);
                                 run(call, *scheme);
                             }});
    }

    const Scheme& scheme_;
    std::vector<Command> commands_;
};

}  // namespace

Command scheme_command() {
    Command command{.name = "scheme", .help = "Try the papers' public-key schemes. None is fit to protect anything"};
    for (const Scheme& scheme : schemes::main_schemes()) command.subcommands.push_back(SchemeMenu(scheme).command());
    command.examples = command.subcommands.front().examples;
    return command;
}

}  // namespace quadlab::cli
