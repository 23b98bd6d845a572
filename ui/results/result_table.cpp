#include "ui/results/result_table.hpp"

#include <QCheckBox>
#include <QComboBox>

#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"
#include "ui/shared/unit_box.hpp"

namespace quadlab::ui {

ResultTable::ResultTable(ResultModel& model) : model_(model), table_(new ReportTable("Results")) {
    QCheckBox* const details = named(new QCheckBox("Details"), "Details",
                                     "Add the cycles, the size and set-up time of the tables, and the code that ran");
    QVBoxLayout* const layout = tight_column(this);
    layout->setSpacing(2);
    layout->addLayout(row({label("Results", "heading"), nullptr, label("Speed-up over", "muted"),
                           add_baseline_box(WorkloadKind::mul, "Baseline for products"),
                           add_baseline_box(WorkloadKind::quad, "Baseline for QUAD"),
                           add_baseline_box(WorkloadKind::scheme, "Baseline for schemes"), details, unit_box()}));
    layout->addWidget(table_);

    connect(details, &QCheckBox::toggled, this,
            [this](bool shown) { model_.change_view([&](bench::View& view) { view.details = shown; }); });
    connect(&model, &ResultModel::replaced, this, [this] {
        table_->select_row({});
        list_baselines();
        refresh();
    });
    connect(&model, &ResultModel::changed, this, &ResultTable::refresh);
    connect(table_, &ReportTable::selection_changed, this, &ResultTable::announce_selection);
}

void ResultTable::announce_selection() {
    if (const auto line = table_->selected_row()) emit selected(model_.shown_run().results.at(positions_.at(*line)));
}

QComboBox* ResultTable::add_baseline_box(WorkloadKind workload, const QString& name) {
    QComboBox* const box = named(new QComboBox, name, name + ": the method that speed-ups are taken over");
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(105);
    connect(box, &QComboBox::currentIndexChanged, this, [this] {
        model_.change_view([this](bench::View& view) {
            view.baselines.clear();
            for (const auto& [kind, each] : baselines_) {
                if (each->currentIndex() > 0) view.baselines.push_back(each->currentData().toString().toStdString());
            }
        });
    });
    return baselines_[workload] = box;
}

void ResultTable::list_baselines() {
    for (const auto& [workload, box] : baselines_) {
        const QSignalBlocker quiet(box);
        box->clear();
        box->addItem(std::array{"first product", "first QUAD", "first of each operation"}.at(
            static_cast<std::size_t>(workload)));
        for (const std::string& id : model_.run().plan.methods) {
            const Method* const method = find_method(id);
            if (method == nullptr || method->workload() != workload) continue;
            box->addItem((method->device == DeviceKind::cpu ? "" : to_qt(backend(method->device).title) + ": ") +
                             to_qt(method->title),
                         to_qt(id));
        }
        box->setVisible(box->count() > 1);
    }
}

void ResultTable::refresh() {
    const std::optional<std::size_t> line = table_->selected_row();
    const std::vector<std::size_t> before = std::exchange(positions_, shown_positions(model_.shown_run()));
    table_->set_table(tabulate(model_.shown_run(), model_.view()));
    // The selection follows its result. Without one, the table follows the newest result, and ends at its top.
    const auto followed = line ? std::ranges::find(positions_, before.at(*line)) : std::ranges::max_element(positions_);
    if (followed == positions_.end()) return;
    if (line) table_->select_row(followed - positions_.begin());
    if (!line && model_.view().live && positions_.size() > before.size())
        table_->scroll_to(followed - positions_.begin());
    if (!line && std::exchange(was_live_, model_.view().live) && !was_live_) table_->scroll_to(0);
}

}  // namespace quadlab::ui
