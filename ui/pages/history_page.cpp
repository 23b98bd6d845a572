#include "ui/pages/history_page.hpp"

#include <QFileDialog>
#include <QListView>
#include <QStackedWidget>

#include "engine/store/exchange.hpp"
#include "ui/widgets/parts.hpp"
#include "ui/widgets/run_view.hpp"

namespace quadlab::ui {
namespace {

QString describe(const bench::Run& run) {
    const bench::Machine& machine = run.machine;
    std::string text = machine.cpu + ", " + machine.cpu_detail + "\n";
    for (const std::string& gpu : machine.gpus) text += gpu + "\n";
    text += machine.os + "\nQUAD Lab " + machine.version + " " + machine.commit + "\n" + machine.build_type + ", " +
            machine.compiler;
    if (!machine.cuda.empty()) text += ", CUDA " + machine.cuda;
    return to_qt(text + "\nRun " + run.id);
}

}  // namespace

HistoryPage::HistoryPage(std::filesystem::path database)
    : database_(std::move(database)),
      alert_(named(paragraph({}, "alert"), "History alert", {})),
      pages_(new QStackedWidget),
      list_(named(new QListView, "Stored runs", {})),
      details_(named(paragraph({}, "muted"), "Machine and build", {})),
      view_(new RunView(results_, empty_state("history", "Select a run", "Its plot and results appear here."))) {
    pages_->addWidget(make_empty_page());
    pages_->addWidget(make_browser());
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins(gap, gap, gap, gap);
    layout->addWidget(alert_);
    layout->addWidget(pages_, 1);
    alert_->hide();

    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        if (current.isValid()) open(runs_.entries().at(current.row()).id);
    });
    connect(view_, &RunView::result_selected, this, [this](const bench::Result& result) {
        if (result.quad) view_->show_security(result.quad);
    });
}

QWidget* HistoryPage::make_import_button() {
    QPushButton* const choose = button("Import…", "Add runs from a JSON file of quadlab-cli, such as a GPU server's");
    connect(choose, &QPushButton::clicked, this, [this] {
        const QString name = QFileDialog::getOpenFileName(this, "Import runs", {}, "Runs (*.json);;All files (*)");
        if (!name.isEmpty()) import_file(to_path(name));
    });
    return choose;
}

void HistoryPage::import_file(const std::filesystem::path& path) {
    import_query_.run(
        [path, database = database_] {
            if (std::error_code ignored; std::filesystem::is_other(path, ignored))
                throw Error("a pipe or a device cannot be imported here");
            platform::InputFile file(path);
            const std::vector<bench::Run> runs = store::read_runs(file);
            if (runs.empty()) throw Error(file.name() + " holds no runs");
            store::RunStore(database).import_runs(runs);
            return runs.front().id;
        },
        [this](const std::string& id) {
            wanted_ = id;
            reload();
        },
        [this](const QString& message) { show_text(alert_, message); });
}

QWidget* HistoryPage::make_empty_page() {
    QPushButton* const go = button("Go to Benchmark", "Open the Benchmark page", "primary");
    connect(go, &QPushButton::clicked, this, &HistoryPage::benchmark_requested);
    auto* const actions = new QWidget;
    actions->setLayout(row({go, make_import_button()}));
    const Card page = card();
    page.layout->addWidget(empty_state(
        "history", "No runs yet", "Every benchmark is kept here, from this window and from quadlab-cli.", actions));
    return page.frame;
}

QWidget* HistoryPage::make_browser() {
    list_->setProperty("role", "runs");
    list_->setModel(&runs_);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    details_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* const again = button("Set up again", "Put this run's plan on the Benchmark page");
    connect(again, &QPushButton::clicked, this, [this] {
        if (!results_.run().id.empty()) emit plan_requested(results_.run().plan);
    });

    const Card side = card();
    side.frame->setFixedWidth(side_width(this));
    side.layout->addLayout(row({label("Runs", "heading"), nullptr, make_import_button()}));
    side.layout->addWidget(list_, 1);
    side.layout->addWidget(rule());
    side.layout->addWidget(label("Machine and build", "heading"));
    side.layout->addWidget(details_);
    side.layout->addWidget(again);

    auto* const browser = new QWidget;
    browser->setLayout(row({side.frame, view_}, 1));
    browser->layout()->setContentsMargins({});
    browser->layout()->setSpacing(gap);
    return browser;
}

void HistoryPage::showEvent(QShowEvent* /*event*/) { reload(); }

void HistoryPage::reload() {
    list_query_.run([path = database_] { return store::list_runs(path); },
                    [this](const std::vector<store::RunEntry>& entries) { show_entries(entries); },
                    [this](const QString& message) { show_text(alert_, message); });
}

void HistoryPage::show_entries(const std::vector<store::RunEntry>& entries) {
    // The open run stays open, unless there is a new one.
    const bool grew = entries.size() != runs_.entries().size();
    int current = grew ? 0 : std::max(0, list_->currentIndex().row());
    if (const auto wanted = std::ranges::find(entries, std::exchange(wanted_, {}), &store::RunEntry::id);
        wanted != entries.end()) {
        current = static_cast<int>(wanted - entries.begin());
    }
    alert_->hide();
    runs_.set_entries(entries);
    pages_->setCurrentIndex(entries.empty() ? 0 : 1);
    list_->setCurrentIndex(runs_.index(current));
}

void HistoryPage::open(const std::string& id) {
    run_query_.run([path = database_, id] { return store::RunStore(path).load(id); },
                   [this](const bench::Run& run) { show_run(run); },
                   [this](const QString& message) {
                       show_run({});
                       show_text(alert_, message);
                   });
}

void HistoryPage::show_run(const bench::Run& run) {
    alert_->hide();
    results_.set_run(run);
    details_->setText(run.id.empty() ? QString() : describe(run));
    view_->show_security(has_workload(run.plan, WorkloadKind::quad) ? std::optional(run.plan.quad) : std::nullopt);
}

}  // namespace quadlab::ui
