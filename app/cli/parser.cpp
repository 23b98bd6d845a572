#include <CLI/CLI.hpp>

#include "app/cli/command.hpp"
#include "engine/bench/run.hpp"
#include "engine/platform/terminal.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::cli {
namespace {

std::string name_of(const Option& option) { return std::string(last_name(option.names)); }

void declare(CLI::App& app, const Command& command) {
    for (const Option& option : command.options) {
        if (option.value.empty()) {
            app.add_flag(option.names, option.help)->disable_flag_override();
        } else if (option.names.ends_with("...")) {
            app.add_option(name_of(option), option.help)
                ->type_name(option.value)
                ->expected(option.required ? 1 : 0, -1)
                ->required(option.required)
                ->allow_extra_args();
        } else {
            app.add_option(option.names, option.help)->type_name(option.value)->required(option.required)->take_all();
        }
    }
    std::string footer = command.examples.empty() ? "" : "Examples:";
    for (const std::string& example : command.examples) footer += "\n  " + example;
    app.footer(footer);
    app.require_subcommand(0, 1);
    for (const Command& subcommand : command.subcommands) {
        declare(*app.add_subcommand(subcommand.name, subcommand.help), subcommand);
    }
}

/// CLI11 takes "[a,b]" for a list, though it may be a file's name. A NUL after it, which no argument can hold, prevents
/// that. The arguments come out last first, as CLI11 wants them.
std::vector<std::string> guarded_arguments(int argc, char** argv) {
    std::vector<std::string> arguments;
    for (int i = argc - 1; i > 0; --i) {
        std::string& argument = arguments.emplace_back(argv[i]);
        // People on Windows ask for help so, and no file there can have that name.
        if (argument == "/?" && platform::display() == platform::Display::built_in) argument = "--help";
        if (argument.starts_with('[') && argument.ends_with(']')) argument += '\0';
    }
    return arguments;
}

std::string unguarded(const std::string& argument) { return argument.substr(0, argument.find('\0')); }

ExitCode run_parsed(const CLI::App& app, const Command& command, Call call, const std::string& words) {
    for (const Option& option : command.options) {
        const CLI::Option& given = *app.get_option(name_of(option));
        if (option.names.ends_with("...")) {
            call.operands = names_of(given.results(), unguarded);
            continue;
        }
        if (given.count() > 1 && !option.value.empty() && !option.repeats)
            throw UsageError(name_of(option) + " is given more than once");
        // CLI11 takes whatever follows for the value, even if the value was forgotten.
        for (const std::string& value : given.results()) {
            if (option.names.starts_with('-') && value.starts_with("--") &&
                std::ranges::count(command.options, value, name_of) != 0)
                throw UsageError(name_of(option) + " needs a value, and " + value + " is an option");
        }
        if (given.count() != 0) call.values[name_of(option)] = unguarded(given.results().back());
        if (option.repeats) call.lists[name_of(option)] = names_of(given.results(), unguarded);
    }
    if (command.run) {
        command.run(call);
        return success;
    }
    for (const Command& subcommand : command.subcommands) {
        const CLI::App& chosen = *app.get_subcommand(subcommand.name);
        if (chosen.parsed()) return run_parsed(chosen, subcommand, std::move(call), words + command.name + " ");
    }
    std::cerr << app.help(words.substr(0, words.size() - 1));
    return wrong_call;
}

}  // namespace

ExitCode dispatch(const Command& root, int argc, char** argv, const std::stop_token& stop) {
    CLI::App app(root.help, root.name);
    app.allow_windows_style_options(false);  // A path may start with a slash on Windows too.
    app.set_version_flag("--version", "QUAD Lab " + std::string(bench::version()), "Print the version and exit");
    app.get_formatter()->column_width(28);
    declare(app, root);
    try {
        app.parse(guarded_arguments(argc, argv));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return success;
    } catch (const CLI::ExtrasError&) {
        const char* const kind = app.get_subcommands().empty() ? "command" : "argument";
        throw UsageError(std::string("unknown ") + kind + " '" + unguarded(app.remaining(true).front()) +
                         "' (see --help)");
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::string(error.what()) + " (see --help)");
    }
    return run_parsed(app, root, {.stop = stop}, "");
}

}  // namespace quadlab::cli
