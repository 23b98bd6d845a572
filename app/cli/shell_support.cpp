// manual and completion: the commands' own help, for man and for bash.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/command.hpp"
#include "app/cli/console.hpp"
#include "engine/bench/run.hpp"
#include "engine/files/protection.hpp"
#include "engine/platform/terminal.hpp"

namespace quadlab::cli {
namespace {

/// Calls visit(words, command) for each command, parents first.
template <class Visit>
void walk(const Command& command, const std::string& words, const Visit& visit) {
    visit(words, command);
    for (const Command& subcommand : command.subcommands) walk(subcommand, words + " " + subcommand.name, visit);
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char c : text)
        escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : c == '^' ? "\\(ha" : std::string(1, c);
    return escaped + "\n";
}

std::string usage_of(const Option& option) {
    return option.names + (option.names.starts_with('-') && !option.value.empty() ? " " + option.value : "");
}

std::string help_of(const Option& option) { return option.help + (option.required ? " (required)" : ""); }

std::string plain_manual(const Command& root) {
    std::string page;
    walk(root, root.name, [&](const std::string& words, const Command& command) {
        page += words + "\n  " + command.help + "\n";
        for (const Option& option : command.options)
            page += "  " + usage_of(option) + "\n      " + help_of(option) + "\n";
        for (const std::string& example : command.examples) page += command.run ? "  $ " + example + "\n" : "";
        page += "\n";
    });
    return page;
}

std::string manual_page(const Command& root) {
    std::string page = fmt::format(
        ".TH QUADLAB-CLI 1 \"\" \"QUAD Lab {}\"\n.SH NAME\nquadlab-cli \\- benchmark, analyse and use the QUAD stream "
        "cipher\n"
        ".SH SYNOPSIS\n.B quadlab-cli\n.IR COMMAND \" [\" OPTION ]...\n.SH DESCRIPTION\n{}"
        "{}\n.SH "
        "COMMANDS\n.ad l\n",
        bench::version(), roff(root.help), files::what_protects_a_file);
    walk(root, root.name, [&](const std::string& words, const Command& command) {
        if (&command == &root) return;
        page += ".SS " + roff(words) + roff(command.help);
        for (const Option& option : command.options) {
            page += ".TP\n" + roff(usage_of(option)) + roff(help_of(option));
        }
        if (!command.run) return;
        for (const std::string& example : command.examples) page += ".PP\n$ " + roff(example);
    });
    return page +
           ".SH EXIT STATUS\n0 for success, 1 for a failed job, 2 for a wrong call, and 130 after an interrupt.\n"
           ".SH ENVIRONMENT\n.TP\n.B QUADLAB_CPU_DISABLE\nInstruction sets to leave unused, such as avx512,avx2.\n"
           ".SH FILES\n.TP\n.I $XDG_DATA_HOME/quadlab/runs.sqlite\n"
           "The stored runs; under \\(ti/.local/share if the variable is unset.\n"
           ".SH SEE ALSO\n.BR quadlab (1),\n"
           "and the manual in /usr/share/doc/quadlab, or under the prefix that you installed to.\n";
}

/// The words that the option takes, or "/" for a path.
std::string values_of(const Option& option) {
    const bool is_path = option.value == "FILE" || option.value == "FOLDER" || option.value == "PATH";
    return is_path ? "/" : fmt::format("{}", fmt::join(option.choices, " "));
}

/// Arms of a shell's case, for "COMMAND -" (its options), "COMMAND OPTION" (the value) and "COMMAND" (what may follow).
std::string completion_cases(const std::string& words, const Command& command) {
    std::string cases;
    const auto add = [&](std::string_view key, std::string_view choices) {
        cases += fmt::format("        '{}{}') echo '{}' ;;\n", words, key, choices);
    };
    std::string names = command.name == words ? "--help --version" : "--help";
    std::string operands;
    for (const Command& subcommand : command.subcommands) operands += subcommand.name + " ";
    for (const Option& option : command.options) {
        if (!option.names.starts_with('-')) {
            operands = values_of(option);
            continue;
        }
        for (const std::string_view name : split(option.names, ',')) {
            names += fmt::format(" {}", name);
            if (!option.value.empty()) add(fmt::format(" {}", name), values_of(option));
        }
    }
    add(" -", names);
    add("", operands);
    return cases;
}

std::string completion_script(const Command& root) {
    std::string cases;
    walk(root, root.name,
         [&](const std::string& words, const Command& command) { cases += completion_cases(words, command); });
    return fmt::format(R"bash(# Completion for quadlab-cli.
_quadlab_cli_choices() {{
    case $1 in
{}        *) return 1 ;;
    esac
}}

_quadlab_cli() {{
    local words=quadlab-cli word choices previous=$3 listed=
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        [[ $word != -* ]] && _quadlab_cli_choices "$words $word" >/dev/null || break
        words+=" $word"
    done
    # Bash cuts --option=value into three words.
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD-2]}}
    if [[ $2 == -* ]]; then
        choices=$(_quadlab_cli_choices "$words -")
    elif [[ $previous != -?* ]] || ! choices=$(_quadlab_cli_choices "$words $previous"); then
        choices=$(_quadlab_cli_choices "$words")
    fi
    # A file's name is left to the shell.
    [[ $choices != / ]] || return 0
    compopt +o default 2>/dev/null
    # A comma separates the items of a list, unless the choices hold commas themselves.
    [[ $choices == *,* ]] || listed=${{2%"${{2##*,}}"}}
    mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$choices" -- "${{2#"$listed"}}")
}}

complete -o default -F _quadlab_cli quadlab-cli
)bash",
                       cases);
}

}  // namespace

void add_shell_support(Command& root) {
    root.subcommands.push_back({"manual",
                                "Print the manual page: as text on a terminal and on Windows, and otherwise for man",
                                {},
                                {"quadlab-cli manual | man -l -"},
                                [&root](const Call&) {
                                    // Neither a terminal nor Windows can typeset troff.
                                    const bool is_plain = platform::stdout_is_terminal() ||
                                                          platform::display() == platform::Display::built_in;
                                    print(is_plain ? plain_manual(root) : manual_page(root));
                                }});
    root.subcommands.push_back({"completion",
                                "Print the completion script for bash",
                                {},
                                {"source <(quadlab-cli completion)"},
                                [&root](const Call&) { print(completion_script(root)); }});
}

}  // namespace quadlab::cli
