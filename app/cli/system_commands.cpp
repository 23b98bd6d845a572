// mq: system files.
#include "app/cli/command.hpp"
#include "engine/quad/public_system.hpp"
#include "engine/systems/system_file.hpp"

namespace quadlab::cli {
namespace {

ExitCode run_export(const Call& call) {
    const Parameters parameters = call.parameters();
    const System system = call.has("--random") ? random_system(parameters) : public_system(parameters, SystemName::s);
    try {
        platform::OutputFile file(call.text("--output", platform::standard_stream),
                                  {.replace = call.has("--force"), .is_private = false}, call.stop);
        systems::write_system(system, file);
        file.commit();
    } catch (const platform::OutputExists& error) {
        throw Error(std::string(error.what()) + ": use --force to replace it, or -o for another name");
    }
    return success;
}

}  // namespace

Command mq_command() {
    const Command save{
        "export",
        "Write QUAD's system S as a system file",
        {quad_option(),
         reduce_option(),
         {"--random", "", "Take truly random coefficients from the operating system instead"},
         {"-o,--output", "FILE", "The output (default: standard output)"},
         {"--force", "", "Replace an existing output"}},
        {"quadlab-cli mq export --quad 2^8,4,4", "quadlab-cli mq export --quad 2,128,128 --random -o mine.txt"},
        run_export};
    return {.name = "mq", .help = "Work with system files", .examples = save.examples, .subcommands = {save}};
}

}  // namespace quadlab::cli
