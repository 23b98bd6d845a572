#include "engine/remote/server.hpp"

#include <fmt/format.h>

#include "engine/bench/json_fields.hpp"
#include "engine/bench/run.hpp"
#include "engine/platform/host.hpp"
#include "engine/remote/server_cli.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::remote {
namespace {

// ssh starts `sh`, whatever the user's own shell is, and these lines go to its input. Each is sent only after the one
// before has answered, since sh may read ahead. They hold nothing but a hash and a size.
constexpr const char* ask_about_host =
    R"sh(d="${{XDG_CACHE_HOME:-$HOME/.cache}}/quadlab/programs"; p="$d/quadlab-cli-{}"; )sh"
    R"sh(printf '\n{{"quadlab":"host","system":"%s","processor":"%s","glibc":"%s","has_copy":%s,"has_own":%s}}\n' )sh"
    R"sh("$(uname -s)" "$(uname -m)" "$(getconf GNU_LIBC_VERSION 2>/dev/null)" )sh"
    R"sh("$(test -x "$p" && echo true || echo false)" "$(command -v quadlab-cli >/dev/null && echo true || echo false)")sh"
    "\n";

// After a failure the shell must end, or it would read the rest of the program as commands. Servers often share a home,
// so another may have brought the same copy meanwhile. That one stays, since it may be running and must find its own
// file. Builds that have not been used for a month are removed.
constexpr const char* receive_program =
    R"sh(mkdir -p "$d" && chmod 700 "$d" && echo '{{"quadlab":"ready"}}' && head -c {} >"$p.$$" && )sh"
    R"sh(test "$(sha256sum <"$p.$$")" = "{}  -" && chmod 700 "$p.$$" || {{ rm -f "$p.$$"; exit 1; }}; )sh"
    R"sh(test -e "$p" && ! test -x "$p" && rm -f "$p"; mv -n "$p.$$" "$p"; rm -f "$p.$$"; test -e "$p" || exit 1; )sh"
    R"sh(find "$d" -type f -mtime +30 -delete; echo '{{"quadlab":"copied"}}')sh"
    "\n";

/// The log level keeps a login banner out of the errors.
platform::Command ssh_command(const Server& server) {
    platform::Command command{
        .shell_text = platform::environment("QUADLAB_SSH_COMMAND"),
        .arguments = {"-T", "-o", "RemoteCommand=none", "-o", "LogLevel=ERROR", "--", server.host, "sh"},
        .shares_terminal = server.askpass.empty()};
    if (command.shell_text.empty()) command.arguments.insert(command.arguments.begin(), "ssh");
    if (!server.askpass.empty())
        command.environment = {
            {"SSH_ASKPASS", server.askpass.string()}, {"SSH_ASKPASS_REQUIRE", "force"}, {askpass_variable, "1"}};
    return command;
}

void copy_program(Peer& ssh, const ServerCli& cli, const std::stop_token& stop) try {
    ssh.link().send_bytes(bytes_of(fmt::format(receive_program, cli.contents.size(), cli.hash)), stop);
    ssh.expect("ready", stop);
    ssh.link().send_bytes(cli.contents, stop);
    ssh.expect("copied", stop);
} catch (const Ended& error) {
    throw Error(fmt::format("the program could not be copied to the cache there: {}", error.what()));
}

void expect_own_release(Peer& ssh, const std::stop_token& stop) {
    Json hello;
    try {
        hello = ssh.expect("hello", stop);
    } catch (const Ended& error) {
        throw NoServerCli(fmt::format("the program did not start there: {}", error.what()));
    }
    const bench::Fields fields(hello, "hello");
    if (fields.at("protocol") != protocol || fields.text("version") != bench::version()) {
        throw NoServerCli(fmt::format("the program there is from another build, of QUAD Lab {}, and this is {}",
                                      without_controls(fields.text("version")), bench::version()));
    }
}

}  // namespace

std::string_view describe(Stage stage) {
    constexpr std::array words{"connecting", "copying the program", "waiting in the queue", "measuring", "solving"};
    return words.at(static_cast<std::size_t>(stage));
}

void require_valid(const Server& server) {
    const auto is_plain = [](char c) {
        return (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || (c >= '0' && c <= '9') ||
               std::string_view("._-@:/[]%+").find(c) != std::string_view::npos;
    };
    const std::string& host = server.host;
    if (host.empty() || host.size() > 255 || host.starts_with('-') || !std::ranges::all_of(host, is_plain)) {
        throw UsageError(fmt::format(
            "'{}' is not an SSH name, such as gpu01 or me@gpu01.example.org. A port or a key goes in ~/.ssh/config",
            without_controls(host.substr(0, 80))));
    }
    if (host == local_host) throw UsageError("the name 'local' stands for this computer");
    if (server.launcher.size() > 2000 || server.launcher != without_controls(server.launcher, "\t"))
        throw UsageError("a launcher is one line of up to 2,000 bytes");
}

std::unique_ptr<Peer> connect(const Server& server, const TellStage& tell, const std::stop_token& stop) {
    require_valid(server);
    const std::filesystem::path path = server.cli.empty() ? find_server_cli() : server.cli;
    const std::optional<ServerCli> cli = path.empty() ? std::nullopt : std::optional(ServerCli(path));
    tell(Stage::connecting);
    auto ssh = std::make_unique<Peer>(ssh_command(server), "the connection");
    ssh->link().send_bytes(bytes_of(fmt::format(ask_about_host, cli ? cli->hash.substr(0, 16) : "")), stop);
    const Json answer = ssh->expect("host", stop);
    const bench::Fields host(answer, "host");
    if (!cli && !host.flag("has_own"))
        throw NoServerCli("there is no program to copy there, and no quadlab-cli on its path");
    if (cli) cli->require_suited(host.text("system"), host.text("processor"), host.text("glibc"));
    if (cli && !host.flag("has_copy")) {
        tell(Stage::copying);
        copy_program(*ssh, *cli, stop);
    }
    ssh->link().send_bytes(
        bytes_of(cli ? "touch \"$p\"; exec \"$p\" worker relay\n" : "exec quadlab-cli worker relay\n"), stop);
    expect_own_release(*ssh, stop);
    ssh->forget_words();
    ssh->link().start_beating();
    return ssh;
}

}  // namespace quadlab::remote
