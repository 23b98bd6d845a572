#include "ui/results/result_table.hpp"

#include <QComboBox>
#include <QHeaderView>
#include <QTableView>

#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/theme.hpp"
#include "ui/shared/unit_box.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {

bool RatesFirst::lessThan(const QModelIndex& left, const QModelIndex& right) const {
    const bool left_has_rate = left.data(ResultModel::has_rate_role).toBool();
    if (left_has_rate == right.data(ResultModel::has_rate_role).toBool())
        return QSortFilterProxyModel::lessThan(left, right);
    return left_has_rate == (sortOrder() == Qt::AscendingOrder);
}

ResultTable::ResultTable(ResultModel& model) : model_(model), view_(table("Results")) {
    sorted_.setSourceModel(&model);
    sorted_.setSortRole(ResultModel::sort_role);
    view_->setModel(&sorted_);
    view_->setWordWrap(false);
    view_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    view_->horizontalHeader()->setSortIndicatorClearable(true);
    view_->setSortingEnabled(true);

    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    baseline_part_->setLayout(
        row({label("Speed-up over", "muted"), add_baseline_box(WorkloadKind::mul, "Baseline for products"),
             add_baseline_box(WorkloadKind::quad, "Baseline for QUAD"),
             add_baseline_box(WorkloadKind::scheme, "Baseline for schemes")}));
    baseline_part_->layout()->setContentsMargins({});
    layout->addLayout(row({label("Results", "heading"), nullptr, baseline_part_, unit_box()}));
    layout->addWidget(view_);

    connect(&model, &ResultModel::modelReset, this, &ResultTable::list_baselines);
    connect(&sorted_, &QSortFilterProxyModel::modelReset, this, &ResultTable::arrange);
    connect(&sorted_, &QSortFilterProxyModel::layoutChanged, this, &ResultTable::arrange);
    connect(&sorted_, &QSortFilterProxyModel::dataChanged, this, &ResultTable::arrange);
    connect(&sorted_, &QSortFilterProxyModel::rowsInserted, this, [this](const QModelIndex&, int first) {
        arrange();
        const QModelIndex added = sorted_.index(first, 0);
        if (!view_->currentIndex().isValid() && model_.is_live(sorted_.mapToSource(added).row()))
            view_->scrollTo(added);
    });
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ResultTable::announce_selection);
    connect(&UnitChoice::instance(), &UnitChoice::changed, this, &ResultTable::announce_selection);
    when_restyled(this, [this] { arrange(); });
}

void ResultTable::announce_selection() {
    if (const QModelIndex current = view_->currentIndex(); current.isValid())
        emit selected(model_.run().results.at(sorted_.mapToSource(current).row()));
}

QComboBox* ResultTable::add_baseline_box(WorkloadKind workload, const QString& name) {
    QComboBox* const box = named(new QComboBox, name, name + ": the method that speed-ups are taken over");
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(80);
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, box, workload] { model_.set_baseline(workload, box->currentData().toString().toStdString()); });
    return baselines_[workload] = box;
}

void ResultTable::list_baselines() {
    for (const auto& [workload, box] : baselines_) {
        box->clear();
        box->addItem(std::array{"first product", "first QUAD", "first of each operation"}.at(
            static_cast<std::size_t>(workload)));
        for (const std::string& id : model_.run().plan.methods) {
            const Method* const method = find_method(id);
            if (method == nullptr || method->workload() != workload) continue;
            box->addItem(method_label({.method = id, .device = method->device, .peer = method->peer}), to_qt(id));
        }
        box->setVisible(box->count() > 1);
    }
}

void ResultTable::resizeEvent(QResizeEvent* /*event*/) { arrange(); }

void ResultTable::choose_columns() {
    const std::vector<bench::Result>& results = model_.run().results;
    const bool has_gpu =
        std::ranges::any_of(results, [](const bench::Result& result) { return result.kernel_rate.has_value(); });
    view_->setColumnHidden(ResultModel::kernel_rate, !has_gpu);
    view_->setColumnHidden(ResultModel::transfer_rate, !has_gpu);

    // The papers' figures take the room of the columns that matter least beside them.
    const bool published = model_.has_publications();
    for (const int column : {ResultModel::published, ResultModel::published_on, ResultModel::over_published})
        view_->setColumnHidden(column, !published);
    for (const int column : {ResultModel::speed_up, ResultModel::cycles, ResultModel::constant_time})
        view_->setColumnHidden(column, published);
    const bool files = model_.run().plan.sweeps(bench::Axis::size);
    view_->setColumnHidden(ResultModel::of_ceiling, published || files);
    view_->setColumnHidden(ResultModel::tables, files);
    const bool table = !model_.run().plan.table.empty();
    const auto many = [&](const auto member) {
        return std::ranges::any_of(results, [&](const bench::Result& result) { return result.*member > 1U; });
    };
    view_->setColumnHidden(ResultModel::threads, (table || published) && !many(&bench::Result::threads));
    view_->setColumnHidden(ResultModel::streams,
                           (table || published || has_workload(model_.run().plan, WorkloadKind::scheme)) &&
                               !many(&bench::Result::streams));
    baseline_part_->setVisible(!published);
    bool flagged = false;
    for (int line = 0; line < sorted_.rowCount() && !flagged; ++line)
        flagged = !sorted_.index(line, ResultModel::flags).data().toString().isEmpty();
    view_->setColumnHidden(ResultModel::flags, !flagged);
}

// A row without a rate spreads its reason over the columns of numbers, so those are sized without it.
void ResultTable::arrange() {
    choose_columns();
    view_->clearSpans();
    std::array<int, ResultModel::column_count> widths{};
    const auto fit = [&](int column, const QVariant& text) {
        widths.at(column) = std::max(widths.at(column), text_width(text.toString()) + 14);
    };
    for (int column = 0; column < ResultModel::column_count; ++column) {
        fit(column, model_.headerData(column, Qt::Horizontal, Qt::DisplayRole));
    }
    fit(ResultModel::rate, "88.8 Mbit/s");
    fit(ResultModel::tables, "8.88 MiB");
    for (int line = 0; line < sorted_.rowCount(); ++line) {
        const bool has_rate = sorted_.index(line, 0).data(ResultModel::has_rate_role).toBool();
        if (!has_rate) view_->setSpan(line, ResultModel::rate, 1, ResultModel::column_count - ResultModel::rate);
        const int columns = has_rate ? ResultModel::column_count : ResultModel::rate;
        for (int column = 0; column < columns; ++column) fit(column, sorted_.index(line, column).data());
    }

    constexpr int scroll_bar = 10;
    int spare = width() - scroll_bar;
    for (int column = 0; column < ResultModel::column_count; ++column)
        spare -= view_->isColumnHidden(column) ? 0 : widths.at(column);
    // In a narrow table, figures that the method's note repeats give way first, and then the names.
    for (const int column : {ResultModel::cycles, ResultModel::tables, ResultModel::of_ceiling,
                             ResultModel::constant_time, ResultModel::threads, ResultModel::streams}) {
        const bench::Plan& plan = model_.run().plan;
        const bool is_swept = (column == ResultModel::threads && plan.sweeps(bench::Axis::threads)) ||
                              (column == ResultModel::streams && plan.sweeps(bench::Axis::streams));
        if (spare >= 0 || is_swept || view_->isColumnHidden(column)) continue;
        view_->hideColumn(column);
        spare += widths.at(column);
    }
    widths[ResultModel::method] += std::clamp(spare, -widths[ResultModel::method] / 3, 0);
    const int shown = ResultModel::column_count - view_->horizontalHeader()->hiddenSectionCount();
    for (int column = 0; column < ResultModel::column_count; ++column) {
        view_->setColumnWidth(column, widths.at(column) + std::max(0, spare) / shown);
    }
}

}  // namespace quadlab::ui
