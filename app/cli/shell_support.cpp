// manual and completion: the commands' own help, for man and for bash.
#include <fmt/format.h>

#include "app/cli/command.hpp"
#include "app/cli/console.hpp"
#include "engine/text/parse.hpp"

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

std::string manual_page(const Command& root) {
    std::string page = fmt::format(
        ".TH QUADLAB-CLI 1 \"\" \"QUAD Lab {}\"\n.SH NAME\nquadlab-cli \\- benchmark, analyse and use the QUAD stream "
        "cipher\n"
        ".SH SYNOPSIS\n.B quadlab-cli\n.IR COMMAND \" [\" OPTION ]...\n.SH DESCRIPTION\n{}"
        "QUAD is a research cipher, and this program is unaudited. For real secrets, use age or GnuPG.\n.SH "
        "COMMANDS\n.ad l\n",
        bench::version(), roff(root.help));
    walk(root, root.name, [&](const std::string& words, const Command& command) {
        if (&command == &root) return;
        page += ".SS " + roff(words) + roff(command.help);
        for (const Option& option : command.options) {
            const bool has_value = option.names.starts_with('-') && !option.value.empty();
            page += ".TP\n" + roff(option.names + (has_value ? " " + option.value : "")) +
                    roff(option.help + (option.required ? " (required)" : ""));
        }
        if (!command.run) return;
        for (const std::string& example : command.examples) page += ".PP\n$ " + roff(example);
    });
    return page +
           ".SH EXIT STATUS\n0 for success, 1 for a failed job, 2 for a wrong call, and 130 after an interrupt.\n"
           ".SH SEE ALSO\n.BR quadlab (1),\nand the manual in share/doc/quadlab.\n";
}

std::string completion_script(const Command& root) {
    std::string cases;
    walk(root, root.name, [&](const std::string& words, const Command& command) {
        std::string choices;
        for (const Command& subcommand : command.subcommands) choices += subcommand.name + " ";
        for (const Option& option : command.options) {
            if (option.names.starts_with('-')) choices += fmt::format("{} ", fmt::join(split(option.names, ','), " "));
        }
        cases += fmt::format("        '{}') echo '{}--help' ;;\n", words, choices);
    });
    std::vector<std::string_view> methods;
    for (const Method* method : all_methods()) methods.push_back(method->id);
    return fmt::format(R"bash(# Completion for quadlab-cli.
_quadlab_cli_choices() {{
    case $1 in
{}        *) return 1 ;;
    esac
}}

_quadlab_cli() {{
    local words=quadlab-cli word choices
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        _quadlab_cli_choices "$words $word" >/dev/null || break
        words+=" $word"
    done
    choices=$(_quadlab_cli_choices "$words")
    case $3 in
        --method | methods) choices='{}' ;;
        --device) choices='auto cpu cuda' ;;
        --format) choices='json csv markdown latex' ;;
        --scheme) choices='abc rainbow sflash pmi+' ;;
        # A file's name is left to the shell.
        *) [[ $2 == -* || $choices != -* ]] || return 0 ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2")
}}

complete -o default -F _quadlab_cli quadlab-cli
)bash",
                       cases, fmt::join(methods, " "));
}

}  // namespace

void add_shell_support(Command& root) {
    root.subcommands.push_back(
        {"manual", "Print the manual page", {}, {"quadlab-cli manual | man -l -"}, [&root](const Call&) {
             return print(manual_page(root)), success;
         }});
    root.subcommands.push_back({"completion",
                                "Print the completion script for bash",
                                {},
                                {"source <(quadlab-cli completion)"},
                                [&root](const Call&) { return print(completion_script(root)), success; }});
}

}  // namespace quadlab::cli
