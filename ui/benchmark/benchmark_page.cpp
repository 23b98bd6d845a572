#include "ui/benchmark/benchmark_page.hpp"

#include <QSettings>

#include "engine/remote/resuming.hpp"
#include "engine/store/plan_file.hpp"
#include "engine/store/run_store.hpp"
#include "engine/text/units.hpp"
#include "ui/benchmark/method_list.hpp"
#include "ui/results/method_note.hpp"
#include "ui/servers/servers_dialog.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/theme.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

std::vector<Parameters> parameters_of(const bench::Plan& plan) {
    std::vector<Parameters> quads;
    for (const bench::Case& each : expand(plan)) {
        if (each.result.quad) quads.push_back(*each.result.quad);
    }
    return quads;
}

void remember_plan(const std::filesystem::path& path) {
    constexpr qsizetype most_plans = 8;
    QStringList paths = BenchmarkPage::recent_plans();
    paths.prepend(to_qt(path.string()));
    paths.removeDuplicates();
    QSettings().setValue("benchmark/recent_plans", paths.mid(0, most_plans));
}

/// The time that a server will take is not known here.
QString describe_size(const std::vector<Assignment>& parts) {
    std::size_t cases = 0;
    for (const Assignment& part : parts) {
        const std::vector<bench::Case> all = expand(part.order.plan);
        cases += part.server.host.empty() ? std::ranges::count(place(all), false, &bench::Case::is_skipped)
                                          : std::ssize(all);
    }
    const bool is_here = parts.back().server.host.empty();
    return to_qt(format_count(cases, "case") +
                 (is_here ? ",\nabout " + format_wait(expected_seconds(parts.back().order.plan)) : ""));
}

}  // namespace

BenchmarkPage::BenchmarkPage(Worker& worker, const std::filesystem::path& database)
    : worker_(worker), database_(database), controller_(worker, database), servers_(worker, database) {
    controls_ = side_card({title_bar("Experiment", {open_, save_}),
                           {scrolling(form_), 1},
                           row({own_, nullptr}),
                           computers_,
                           server_status_,
                           progress_,
                           row({{status_, 1}, detach_, resume_, run_})});
    setLayout(padded(row({resizable_pair(controls_, panel(column({alert_, notice_, view_})), controls_)})));
    view_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    progress_->setTextVisible(false);
    run_->setMinimumWidth(100);
    in_menus_as(open_, "Open a plan…");
    in_menus_as(save_, "Save the plan…");
    save_->offer_only("Plan", ".json", [this] {
        bench::Plan saved = plan().value_or(bench::Plan());
        const ResultModel& shown = controller_.results();
        if (have_same_cases(saved, shown.run().plan) && saved.figure == shown.run().plan.figure)
            saved.figure = shown.choices();
        return ExportButton::whole([saved] { return store::plan_file_text(saved); });
    });

    connect(save_, &ExportButton::written, this, remember_plan);
    connect(view_, &RunView::enlarged, controls_, &QWidget::setHidden);
    connect(&controller_.results(), &ResultModel::replaced, this, [this] {
        has_started_ = true;
        view_->show_security(parameters_of(controller_.results().run().plan));
    });
    connect(form_, &PlanForm::changed, this, &BenchmarkPage::plan_changed);
    connect(form_->methods(), &MethodList::method_selected, view_->note(), &MethodNote::explain);
    bind_key(run_, Qt::Key_F5, this);
    connect(&controller_, &BenchController::progressed, this, &BenchmarkPage::show_progress);
    connect(&controller_, &BenchController::noticed, this, [this](const QString& text) { show_text(notice_, text); });
    connect(&controller_, &BenchController::finished, this, &BenchmarkPage::show_outcome);
    connect(&worker, &Worker::busy_changed, this, &BenchmarkPage::update_controls);
    connect_servers();
    connect_own_methods();
    plan_changed();
}

void BenchmarkPage::connect_own_methods() {
    connect(own_, &OwnMethods::troubled, this, &BenchmarkPage::show_alert);
    connect(own_, &OwnMethods::run_requested, this, [this] {
        is_restarting_ = controller_.is_running();
        if (is_restarting_ || !worker_.is_busy()) run_or_stop();
    });
    connect(
        &worker_, &Worker::busy_changed, this,
        [this] {
            if (!worker_.is_busy() && std::exchange(is_restarting_, false)) run_or_stop();
        },
        Qt::QueuedConnection);
    for (const auto signal : {&ResultModel::replaced, &ResultModel::changed})
        connect(&controller_.results(), signal, this, [this] { own_->show_outcomes(controller_.results().run()); });
}

void BenchmarkPage::connect_servers() {
    connect(computers_, &ComputerBar::changed, this, [this] {
        form_->set_computers(computers_->chosen());
        fit_controls();
    });
    when_restyled(this, [this] {
        narrowest_ = controls_->minimumWidth();
        fit_controls();
    });
    connect(&controller_, &BenchController::server_changed, this,
            [this](const std::string& host, const QString& state) {
                server_states_[host] = state;
                QStringList lines;
                for (const auto& [name, line] : server_states_) lines << line;
                show_text(server_status_, lines.join('\n'));
            });
    connect(&controller_, &BenchController::server_failed, this, &BenchmarkPage::show_alert);
    connect(&servers_, &ServerController::collected, this, &BenchmarkPage::run_ended);
    connect(&servers_, &ServerController::said, this, [this](const QString& words, bool is_failure) {
        if (window()->findChild<ServersDialog*>() != nullptr) return;  // The dialog shows it.
        show_text(server_status_, is_failure ? "" : words);
        show_text(alert_, is_failure ? words : "");
    });
}

// The card grows by the servers' columns, so that the methods' names keep their room.
void BenchmarkPage::fit_controls() {
    const int width = narrowest_ + std::min(form_->methods()->width_for_servers(), narrowest_ * 2 / 3);
    if (width == controls_->minimumWidth()) return;
    controls_->setMinimumWidth(width);
    auto* const splitter = qobject_cast<QSplitter*>(controls_->parentWidget());
    splitter->setSizes({width, std::max(1, splitter->width() - width - gap)});
}

void BenchmarkPage::recall_servers(const QStringList& servers) {
    show_text(notice_,
              "That run was measured on " + servers.join(", ") + ". Tick the computers under Run on, and press Run.");
}

void BenchmarkPage::show_alert(const QString& words) {
    const QString before = alert_->isHidden() ? "" : alert_->text();
    if (!before.contains(words)) show_text(alert_, (before + '\n' + words).trimmed());
}

void BenchmarkPage::detach() {
    alert_->hide();
    own_->prepare([this] {
        if (plan() && !worker_.is_busy()) servers_.detach(form_->draft().assignments());
    });
}

QWidget* BenchmarkPage::make_vacancy() {
    QPushButton* const measure = button(
        "Run this plan", "Check and time the ticked methods. The run is kept in History", [this] { run_->click(); });
    return empty_state(
        "benchmark", "No results yet",
        "Choose a plan or set its parameters, and tick the methods to compare. Earlier runs are in History.",
        {measure});
}

QWidget* BenchmarkPage::make_welcome() {
    QPushButton* const own_experiment = button(
        "Set up an experiment", "Choose the parameters and the methods yourself", [this] { end_welcome(); }, "link");
    return empty_state(
        "benchmark", "Welcome to QUAD Lab",
        "QUAD is a cipher that rests on how hard it is to solve quadratic equations.\n"
        "This program measures ways to compute it, teaches how it works, and encrypts files with it and with "
        "ChaCha20-Poly1305.",
        {column(
            {row({button("Compare methods", "Check and time a few methods on this computer. The run is kept in History",
                         [this] { run_->click(); }),
                  button("Learn QUAD", "A course that starts from nothing", [this] { emit course_requested(); }),
                  button("Encrypt files", "Encrypt or decrypt files and folders", [this] { emit files_requested(); })}),
             row({nullptr, own_experiment, nullptr})},
            gap)});
}

void BenchmarkPage::welcome() {
    placeholder_->setCurrentIndex(1);
    controls_->hide();
    view_->show_security({});
}

// History says why a database cannot be read.
void BenchmarkPage::show_last_run() {
    const std::optional<bench::Plan>& chosen = plan();
    if (!chosen) return;
    last_run_query_.run(
        [database = database_, wanted = *chosen] { return store::latest_run_of(wanted, database, false); },
        [this](const std::optional<bench::Run>& run) {
            if (!run || controller_.is_running() || !controller_.results().run().id.empty()) return;
            controller_.results().set_run(*run);
            status_->setText("Last measured on\n" + time_label(run->started));
            update_controls();
        },
        [](const QString& /*message*/) {});
}

void BenchmarkPage::end_welcome() {
    if (!is_welcoming()) return;
    controls_->show();
    run_->setFocus();
    placeholder_->setCurrentIndex(0);
    plan_changed();
}

QStringList BenchmarkPage::recent_plans() { return QSettings().value("benchmark/recent_plans").toStringList(); }

void BenchmarkPage::ask_for_plan() {
    ask_to_open(this, "Open a plan", "Plans (*.json)", [this](const auto& path) { open_plan(path); });
}

void BenchmarkPage::set_plan(const bench::Plan& plan, bool start) {
    end_welcome();
    view_->show_everything();
    notice_->hide();
    bench::Plan repeatable = plan;
    make_repeatable(repeatable);
    if (repeatable.system_file != plan.system_file)
        show_text(notice_,
                  "The system of " + to_qt(plan.system_file) + " is not kept, so this is a random one of its shape.");
    if (!controller_.is_running()) form_->set_plan(repeatable);
    if (start && !worker_.is_busy()) run_or_stop();
}

void BenchmarkPage::open_plan(const std::filesystem::path& path) {
    open_query_.run(
        [path] {
            require_no_stream(path);
            platform::InputFile file(path);
            return store::read_plan_file(file);
        },
        [this, path](const bench::Plan& plan) {
            remember_plan(path);
            alert_->hide();
            set_plan(plan);
            if (plan.figure && !plan.figure->unit.empty())
                UnitChoice::instance().choose(parse_rate_unit(plan.figure->unit));
        },
        [this](const QString& message) { show_text(alert_, message); });
}

void BenchmarkPage::plan_changed() {
    const std::optional<bench::Plan>& chosen = plan();
    // Once there is a plot, the estimate beside it is that plot's.
    if (controller_.results().run().id.empty() && !is_welcoming())
        view_->show_security(chosen ? parameters_of(*chosen) : std::vector{form_->draft().current().base.quad});
    view_->show_warnings(chosen.value_or(bench::Plan()));
    status_->setText(chosen ? describe_size(form_->draft().assignments()) : QString());
    update_controls();
}

void BenchmarkPage::run_or_stop() {
    end_welcome();
    if (controller_.is_running() || servers_.is_working()) {
        worker_.stop();
        status_->setText("Stopping…");
        return;
    }
    alert_->hide();
    own_->prepare([this] { start_run(); });
}

void BenchmarkPage::start_run() {
    const std::optional<bench::Plan>& chosen = plan();
    if (!chosen || worker_.is_busy()) return;
    show_start();
    controller_.start(*chosen, form_->draft().assignments());
}

void BenchmarkPage::resume(const bench::Run& run) {
    if (worker_.is_busy()) return show_alert("Another job is running. Resume this run once that has ended.");
    alert_->hide();
    set_plan(run.plan);
    own_->prepare([this, run] { start_resumed(run); });
}

// Only servers that the user has ticked are connected to.
void BenchmarkPage::start_resumed(bench::Run run) try {
    if (worker_.is_busy()) return;
    remote::take_permits(run, form_->draft().files());
    std::vector<Assignment> assignments;
    for (const std::string& host : remote::hosts_of(run)) {
        const std::vector<KnownServer>& ticked = form_->draft().computers().servers;
        const auto found = std::ranges::find(ticked, host, &KnownServer::host);
        if (!host.empty() && found == ticked.end())
            throw Error("that run was measured on " + host + ". Tick it under Run on, and resume the run again");
        assignments.push_back({host.empty() ? remote::Server() : ServerList::address(host, found->launcher),
                               remote::order_to_finish(run, host)});
    }
    show_start();
    controller_.resume(std::move(run), std::move(assignments));
} catch (const Error& error) {
    show_alert(sentence(error.what()));
}

void BenchmarkPage::show_start() {
    progress_->reset();
    notice_->hide();
    server_status_->hide();
    server_states_.clear();
    has_started_ = false;
    status_->setText("Starting…");
}

void BenchmarkPage::show_progress(int finished_cases, int cases) {
    progress_->setRange(0, cases);
    if (finished_cases > progress_->value()) emit case_ended();
    progress_->setValue(finished_cases);
    status_->setText(QString("Measuring in turns.\n%1 of %2 cases done").arg(finished_cases).arg(cases));
}

void BenchmarkPage::show_outcome(bool complete, const QString& problem) {
    notice_->hide();
    if (!problem.isEmpty()) show_alert(problem);
    if (complete) server_status_->hide();
    const bool is_kept = has_started_ && problem.isEmpty();
    status_->setText(QString(complete ? "Finished." : "Stopped.") + (is_kept ? "\nKept in History." : ""));
    update_controls();
    emit run_ended();
}

void BenchmarkPage::update_controls() {
    const bool running = controller_.is_running() || servers_.is_working();
    const bool blocked = worker_.is_busy() && !running;
    form_->setEnabled(!running);
    open_->setEnabled(!running);
    own_->setEnabled(!running);
    save_->setEnabled(plan().has_value());
    computers_->setEnabled(!running);
    const bench::Run& shown = controller_.results().run();
    const bool can_resume = !running && !shown.id.empty() && remote::why_not_resumable(shown).empty() && plan() &&
                            have_same_cases(*plan(), shown.plan);
    resume_->setVisible(can_resume);
    resume_->setEnabled(!blocked);
    detach_->setVisible(!running && !can_resume && !form_->draft().computers().servers.empty());
    detach_->setEnabled(!blocked && plan() && !form_->draft().assignments().back().server.host.empty());
    progress_->setVisible(controller_.is_running());
    run_->setText(running ? "Stop" : blocked ? "Another job is running" : "Run");
    run_->setAccessibleName(run_->text());
    run_->setIcon(icon(running ? "stop" : "run", Qt::white));
    run_->setEnabled(running || (plan() && !blocked));
}

}  // namespace quadlab::ui
