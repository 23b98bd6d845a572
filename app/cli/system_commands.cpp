// mq: system files.
#include "app/cli/command.hpp"
#include "engine/quad/public_system.hpp"
#include "engine/systems/system_file.hpp"

namespace quadlab::cli {
namespace {

ExitCode run_export(const Call& call) {
    const Parameters parameters = call.parameters();
    const System system = call.has("--random") ? random_system(parameters) : public_system(parameters, SystemName::s);
    const auto file = call.output(call.stop);
    systems::write_system(system, *file);
    file->commit();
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
         output_option(),
         force_option()},
        {"quadlab-cli mq export --quad 2^8,4,4", "quadlab-cli mq export --quad 2,128,128 --random -o mine.txt"},
        run_export};
    return {.name = "mq", .help = "Work with system files", .examples = save.examples, .subcommands = {save}};
}

}  // namespace quadlab::cli
