#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/cli/benchmarking.hpp"
#include "app/cli/console.hpp"
#include "app/cli/exporting.hpp"
#include "app/cli/system_input.hpp"
#include "engine/remote/detached.hpp"
#include "engine/schemes/scheme.hpp"
#include "engine/store/plan_file.hpp"
#include "engine/systems/quadratic_map.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::cli {
namespace {

using bench::Experiment;
using bench::Setting;

/// An experiment's own axis takes a list, so its option is a plural: --sizes.
std::string option_name(const Setting& setting) {
    return fmt::format("--{}{}", setting.id, setting.place == Setting::Place::sweep ? "s" : "");
}

/// Without a list, the plan gets every method that the device allows, for a computer to choose among.
remote::Order with_methods(const Call& call, const Experiment& experiment, bench::Plan plan) {
    using enum remote::Order::Methods;
    const std::string list = call.text(option::method);
    if (list == bench::automatic_id && experiment.measures_automatic_choice)
        throw UsageError("the automatic choice is always measured: --method names the methods to put beside it");
    const MethodFiles files = call.method_files();
    const bool is_listed = !list.empty() && list != "all";
    if (is_listed) {
        plan.methods = names_of(split(list, ','), [&](std::string_view id) {
            return find_file(files, id) ? id : require_method(id, experiment.workload, plan.device).id;
        });
    } else {
        plan.methods = method_ids(experiment.workload);
        std::erase_if(plan.methods,
                      [&](const std::string& id) { return !plan.device.allows(require_method(id).device); });
    }
    for (const MethodFilePointer& file : files) plan.add_file(file);
    select(experiment, plan);
    return {plan, is_listed ? listed : list.empty() ? usual : all};
}

void read_maps(const Call& call, bench::Plan& plan) {
    if (call.has(option::file) == call.has(option::shapes)) throw UsageError("give either a system's file or --shape");
    if (call.has(option::shapes)) {
        if (call.has(option::field) || call.has(option::generator))
            throw UsageError("--field and --generator need a file: a shape names its own field");
        std::ranges::transform(call.list(option::shapes), std::back_inserter(plan.shapes), systems::parse_map_shape);
        return;
    }
    if (call.has(option::save_plan))
        throw UsageError("a plan file cannot hold a system: give --shape instead, for a random system of that size");
    const systems::MqSystem system = read_named_system(call, option::file, systems::read_system);
    const std::string name = call.text(option::file);
    plan.system = std::make_shared<const System>(systems::over_own_field(system));
    plan.shapes = {plan.system->shape};
    plan.system_file =
        name == platform::standard_stream ? "Standard input" : std::filesystem::path(name).filename().string();
    if (system.field.packing != plan.system->shape.field)
        report(fmt::format("its field, {}, is mapped onto {}", field_text(system.field),
                           systems::field_text({plan.system->shape.field})));
}

void read_settings(const Call& call, const Experiment& experiment, bench::Plan& plan) {
    bench::Axes axes;
    for (const std::string& sweep : call.list(option::sweep)) {
        const std::vector<std::string_view> sides = split(sweep, '=');
        if (sides.size() != 2) throw UsageError("--sweep takes AXIS=VALUES, such as threads=1,2,4 or n=16..64:8");
        axes.emplace_back(bench::parse_sweep(sides[0], sides[1]));
    }
    plan.variation = axes;
    for (const std::string_view id : experiment.settings) {
        const Setting& setting = bench::require_setting(id);
        const std::string name = option_name(setting);
        const option::Text given{name};
        if (id == experiment.axis) {
            plan.variation = bench::Axes{bench::parse_sweep(id, call.text(given, setting.example))};
        } else if (call.has(given) && (setting.zero.empty() || call.text(given) != setting.zero)) {
            if (plan.sweeps(id)) throw UsageError(fmt::format("give --{0} or --sweep {0}=..., not both", id));
            const std::size_t value = setting.parse(call.text(given));
            if (setting.choices.empty()) setting.require_in_range(value);
            setting.set(plan.base, value);
        }
    }
}

remote::Order make_order(const Call& call, const Experiment& experiment) {
    bench::Plan plan{.base = {call.has(option::quad) ? parse_parameters(call.text(option::quad))
                                                     : experiment.default_quad.value_or(Parameters{})},
                     .device = parse_device_choice(call.text(option::device, "auto"))};
    plan.seed = call.number(option::seed, 0, std::numeric_limits<std::uint32_t>::max()).value_or(plan.seed);
    read_settings(call, experiment, plan);
    if (call.has(option::scheme)) {
        plan.schemes = names_of(call.pieces(option::scheme, ','),
                                [](std::string_view id) { return schemes::require_scheme(id).id; });
    }
    if (experiment.has_shapes) read_maps(call, plan);
    require_runnable(plan.base.quad);
    remote::Order order = with_methods(call, experiment, plan);
    if (call.has(option::host)) return order;
    plan = resolve(order);
    plan.name = default_name(plan);
    for (const Setting& setting : bench::all_settings()) {
        if ((call.has(option::Text{option_name(setting)}) || plan.sweeps(setting.id)) && !affects(setting, plan))
            report(option_name(setting) + " has no effect on the chosen methods");
    }
    return {plan};
}

remote::Order load_plan(const Call& call) {
    platform::InputFile file(call.text(option::file), call.stop);
    bench::Plan plan = store::read_plan_file(file);
    const std::vector<const Experiment*> experiments = experiments_of(plan);
    for (const MethodFilePointer& own : call.method_files()) plan.add_file(own);
    if (experiments.size() == 1) select(*experiments.front(), plan);
    return {plan};
}

void detach_run(const Call& call, const remote::Order& order, std::span<remote::Computer> computers) {
    if (computers.size() != 1 || computers[0].host().empty())
        throw UsageError("--detach needs one --host, which is a server");
    if (call.has(option::output) || call.has(option::format))
        throw UsageError("--detach returns before there are results: export them after 'runs fetch'");
    const remote::DetachedRun run = detach(computers[0], order, call.stop);
    call.has(option::json) ? print_json({{"id", run.id}, {"host", computers[0].host()}, {"job", run.job}})
                           : print(fmt::format("Run {} is detached, as {}.\n", run.id, run.job));
    report("to collect it, use: quadlab-cli runs fetch --host " + computers[0].host() +
           (call.has(option::server_cli) ? ", with the same --server-cli" : ""));
}

void save_plan(const Call& call, const bench::Plan& plan) {
    if (call.has(option::host)) throw UsageError("a plan names no server: give --host when you run it");
    if (call.has(option::output)) throw UsageError("--save-plan runs nothing, so there are no results for --output");
    refuse_other_extension(call.text(option::save_plan), "a plan, in JSON", bench::Format::json);
    const Call saving = call.with(option::output, call.text(option::save_plan));
    finish_export(*open_export(saving, call.stop), store::plan_file_text(plan));
}

void run_bench(const Call& call, remote::Order order, bool names_methods) {
    bench::Plan& plan = order.plan;
    std::vector<remote::Computer> computers = chosen_computers(call);
    if (!trim(call.text(option::name)).empty()) plan.name = call.text(option::name);
    plan.note = call.text(option::note, plan.note);
    if (const auto seconds = call.amount(option::case_seconds, "a time above 0 and up to 600, such as 0.2", 600))
        plan.stopping_rule.min_seconds = plan.stopping_rule.max_seconds = *seconds;
    chosen_view(call);
    expand(plan);  // A wrong call creates no database.
    if (call.has(option::save_plan)) return save_plan(call, plan);
    if (call.has(option::detach)) return detach_run(call, order, computers);
    measure_and_print(call, names_methods, [&] {
        StoredRun stored = run_and_store(order, computers, call, call.stop);
        computers.clear();
        return stored;
    });
}

std::vector<Option> with_run_options(std::vector<Option> own) {
    own.insert(own.end(),
               {option::name("The run's name (default: what it measures)"), option::note("A note to keep with the run"),
                option::case_seconds("The time of each case's samples (default: 0.5 to 1.2, by their noise)"),
                option::output("Also write the results to this file"),
                format_option("by the file's extension, or json"), force_option, database_option, json_option});
    own = with_host_options(with_view_options(own), true);
    own.push_back(
        option::detach("Leave the run to the server, through sbatch, and collect it later with 'runs fetch'"));
    return own;
}

std::vector<Option> setting_options(const Experiment& experiment) {
    std::vector<Option> options;
    if (experiment.has("n")) {
        Option& quad = options.emplace_back(quad_option(!experiment.default_quad));
        if (experiment.default_quad) quad.help += fmt::format(" (default: {})", to_string(*experiment.default_quad));
    }
    if (experiment.has_shapes) {
        options = {option::file("A system file over one of QUAD's fields, with any modulus"),
                   option::shapes("A random system of N variables and M polynomials instead. It may repeat"),
                   system_field_option(), system_generator_option()};
    }
    if (experiment.workload == WorkloadKind::scheme) {
        options.push_back(option::scheme(schemes::scheme_spellings() + " (default: the papers' four)", false,
                                         names_of(schemes::all_schemes(), &schemes::Scheme::id)));
    }
    for (const std::string_view id : experiment.settings) {
        const Setting& setting = bench::require_setting(id);
        if (setting.place == Setting::Place::quad) continue;
        const auto spell = [&](std::size_t value) {
            return value == 0 ? std::string(setting.zero) : setting.format(value);
        };
        const bool is_list = id == experiment.axis;
        options.push_back(
            {option_name(setting), is_list ? "N,..." : "N",
             fmt::format("{} (default: {})", setting.help, is_list ? setting.example : spell(setting.default_value())),
             false, names_of(setting.choices, spell)});
    }
    if (experiment.axis.empty()) {
        options.push_back(
            option::sweep(fmt::format("Repeat for each value of one of {}. A value may be a range: 16..64:8, or "
                                      "1..1024*2. Up to three sweeps make a grid",
                                      fmt::join(experiment.settings, ", "))));
    }
    return options;
}

Command experiment_command(const Experiment& experiment) {
    std::vector<std::string> methods = method_ids(experiment.workload);
    methods.emplace_back("all");
    std::vector<Option> options = setting_options(experiment);
    options.insert(
        options.end(),
        {option::method(fmt::format("See 'methods' (default: {})", experiment.default_methods_help), false, methods)
             .taking("ID,...|all"),
         device_option(), option::seed("Seeds the inputs (default: 1)"),
         option::save_plan("Write the plan for 'bench plan' or the window, and run nothing")});
    if (experiment.takes_method_files) options.push_back(method_file_option);
    const auto example = [&](std::string_view arguments) {
        return fmt::format("quadlab-cli bench {} {}", experiment.id, arguments);
    };
    return {std::string(experiment.id), std::string(experiment.help), with_run_options(options),
            names_of(experiment.examples, example), [&experiment](const Call& call) {
                const bool takes_all = experiment.workload == WorkloadKind::scheme || experiment.has_shapes;
                run_bench(call, make_order(call, experiment),
                          call.text(option::method, takes_all ? "all" : "") != "all");
            }};
}

Command plan_command() {
    return {"plan",
            "Run a plan from a file",
            with_run_options(
                {option::file("From --save-plan or the window, or the JSON of one run", true), method_file_option}),
            {"quadlab-cli bench plan my-plan.json -o results.csv"},
            [](const Call& call) { return run_bench(call, load_plan(call), false); }};
}

}  // namespace

Command bench_command() {
    Command command{.name = "bench", .help = "Measure methods, and store the run"};
    for (const Experiment* experiment : bench::all_experiments())
        command.examples.push_back(command.subcommands.emplace_back(experiment_command(*experiment)).examples.front());
    command.subcommands.insert(command.subcommands.end(), {plan_command(), ceilings_command()});
    return command;
}

}  // namespace quadlab::cli
