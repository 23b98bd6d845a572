#include "ui/results/result_table.hpp"

#include <QActionGroup>
#include <QMenu>

#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

/// A baseline's entry has a method's id as its data, or this, or nothing for the usual baseline.
constexpr const char* first_value = "=first-value";

/// Few rows are recorded, so a word among the flags takes less room than a column that names their card.
void flag_recorded_rows(Table& table) {
    const auto place_of = [&](std::string_view id) {
        return std::ranges::find(table.columns, id, &Heading::id) - table.columns.begin();
    };
    const auto recorded = place_of("recorded-on");
    if (recorded == std::ssize(table.columns)) return;
    const auto flags = place_of("flags");
    if (flags == std::ssize(table.columns)) table.columns.push_back({.title = "Flags", .id = "flags"});
    table.columns[flags].help =
        "Reasons to doubt the rate. A recorded rate was not measured here. Select the row to read more";
    for (std::vector<Cell>& row : table.rows) {
        row.resize(table.columns.size());
        std::string& words = row[flags].text;
        if (!row[recorded].text.empty()) words.insert(0, words.empty() ? "recorded" : "recorded, ");
        row.erase(row.begin() + recorded);
    }
    table.columns.erase(table.columns.begin() + recorded);
}

std::vector<std::string_view> least_needed_first(const Table& table) {
    std::vector<std::string_view> ids{"id",         "ok",           "of-ceiling",    "interval",
                                      "const-time", "published-on", "kernels-alone", "end-to-end",
                                      "spread",     "threads",      "streams",       "ratio"};
    // The plot's heading says what every row has measured.
    const auto work_of = [](const std::vector<Cell>& row) -> const std::string& { return row.at(1).text; };
    if (std::ranges::adjacent_find(table.rows, std::not_equal_to(), work_of) == table.rows.end())
        ids.emplace_back("work");
    return ids;
}

}  // namespace

ResultTable::ResultTable(ResultModel& model) : model_(model) {
    QLayout* const tools = title_bar("Results", {baseline_, make_column_button(), unit_box()});
    setLayout(column({tools, table_}, 2));

    connect(&model, &ResultModel::replaced, this, [this] {
        table_->select_row({});
        list_baselines();
        refresh();
        table_->scroll_to(0);
    });
    connect(&model, &ResultModel::changed, this, &ResultTable::refresh);
    connect(table_, &ReportTable::selection_changed, this, &ResultTable::announce_selection);
}

QWidget* ResultTable::make_column_button() {
    QPushButton* const choose = button("Columns", "Choose the columns of this table, and of its exports");
    auto* const menu = new QMenu(choose);
    choose->setMenu(menu);
    const auto set_columns = [this](const std::vector<std::string_view>& ids, bool details) {
        model_.change_view([&](bench::View& view) { view.columns = ids, view.details = details; });
    };
    connect(menu->addAction("The usual ones"), &QAction::triggered, this, [=] { set_columns({}, false); });
    connect(menu->addAction("With details"), &QAction::triggered, this, [=] { set_columns({}, true); });
    connect(menu->addAction("For a paper"), &QAction::triggered, this, [this, set_columns] {
        std::vector<std::string_view> ids{"rate", "spread", "speed-up", "interval"};
        if (model_.shows_published()) ids.insert(ids.end(), {"published", "ratio"});
        set_columns(ids, false);
    });
    menu->addSeparator();
    for (const bench::Column* column : bench::optional_columns()) {
        const std::string_view id = column->heading.id;
        QAction* const action = menu->addAction(to_qt(column->heading.title));
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action,
                [this, action, id] { action->setChecked(std::ranges::count(shown_ids_, id) != 0); });
        connect(action, &QAction::triggered, this, [this, set_columns, id] {
            std::vector<std::string_view> ids = shown_ids_;
            if (std::erase(ids, id) == 0) ids.push_back(id);
            set_columns(ids, false);
        });
    }
    return choose;
}

std::vector<std::size_t> ResultTable::order() const {
    std::vector<std::size_t> positions = table_->order();
    for (std::size_t& line : positions) line = positions_.at(line);
    return positions == positions_ ? std::vector<std::size_t>() : positions;
}

void ResultTable::announce_selection() {
    if (const auto line = table_->selected_row()) emit selected(model_.shown_run().results.at(positions_.at(*line)));
}

void ResultTable::take_baselines() {
    model_.change_view([this](bench::View& view) {
        view.baselines.clear();
        view.over_first_value = false;
        for (const QAction* entry : baseline_->menu()->findChildren<QAction*>()) {
            if (!entry->isChecked() || !entry->data().isValid()) continue;
            if (entry->data() == first_value) {
                view.over_first_value = true;
            } else {
                view.baselines.push_back(entry->data().toString().toStdString());
            }
        }
    });
}

void ResultTable::add_baselines(QMenu& menu, WorkloadKind workload) {
    const bench::Plan& plan = model_.run().plan;
    auto* const group = new QActionGroup(&menu);
    connect(group, &QActionGroup::triggered, this, &ResultTable::take_baselines);
    const auto add = [&](QString text, const QVariant& value) {
        QAction* const entry = group->addAction(menu.addAction(text.replace('&', "&&")));
        entry->setData(value);
        entry->setCheckable(true);
        return entry;
    };
    add(!plan.method_files.empty()         ? "The fastest built-in method"
        : workload == WorkloadKind::scheme ? "The first method of each operation"
                                           : "The first method",
        {})
        ->setChecked(true);
    if (plan.is_swept()) add("The sweep's first value", first_value)->setChecked(model_.view().over_first_value);
    connect(&menu, &QMenu::aboutToShow, this, [this, group] {
        for (QAction* entry : group->actions()) {
            const auto is_its_rate = [&](const bench::Result& result) {
                return entry->data() == to_qt(result.method) && result.summary();
            };
            entry->setVisible(!entry->data().isValid() || entry->data() == first_value ||
                              std::ranges::any_of(model_.shown_run().results, is_its_rate));
        }
    });
    menu.addSeparator();
    for (const std::string& id : plan.methods) {
        const Method* const method = plan.method(id, workload);
        if (method == nullptr || method->workload() != workload) continue;
        add((method->device == DeviceKind::cpu ? "" : to_qt(backend(method->device).title) + ": ") +
                to_qt(method->title),
            to_qt(id));
    }
}

void ResultTable::list_baselines() {
    if (QMenu* const former = baseline_->menu()) former->deleteLater();
    auto* const menu = new QMenu(baseline_);
    baseline_->setMenu(menu);
    const auto is_measured = [this](WorkloadKind workload) { return has_workload(model_.run().plan, workload); };
    const bool is_mixed = std::ranges::count_if(all_workloads, is_measured) > 1;
    for (const WorkloadKind workload : all_workloads) {
        constexpr std::array titles{"For products", "For QUAD", "For schemes"};
        if (is_measured(workload))
            add_baselines(is_mixed ? *menu->addMenu(titles.at(static_cast<std::size_t>(workload))) : *menu, workload);
    }
}

void ResultTable::refresh() {
    const std::optional<std::size_t> line = table_->selected_row();
    const std::vector<std::size_t> before = std::exchange(positions_, shown_positions(model_.shown_run()));
    Table table = tabulate(model_.shown_run(), model_.view());
    shown_ids_.clear();
    for (const Heading& heading : table.columns) shown_ids_.push_back(heading.id);
    const bool is_usual = model_.view().columns.empty() && !model_.view().details;
    if (is_usual) flag_recorded_rows(table);
    table_->set_expendable(is_usual ? std::optional(least_needed_first(table)) : std::nullopt);
    table_->set_table(std::move(table));
    // The selection follows its result. Without one, the table follows the newest result, and ends at its top.
    const auto followed = line ? std::ranges::find(positions_, before.at(*line)) : std::ranges::max_element(positions_);
    if (followed == positions_.end()) return;
    if (line) table_->select_row(followed - positions_.begin());
    if (!line && model_.view().live && positions_.size() > before.size())
        table_->scroll_to(followed - positions_.begin());
    if (!line && std::exchange(was_live_, model_.view().live) && !was_live_) table_->scroll_to(0);
}

}  // namespace quadlab::ui
