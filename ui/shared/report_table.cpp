#include "ui/shared/report_table.hpp"

#include <QHeaderView>
#include <QScrollBar>

#include "ui/shared/labels.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

constexpr int number_role = Qt::UserRole;
constexpr int cell_padding = 14;

int width_of_heading(const Heading& heading) { return text_width(to_qt(heading.title)) + cell_padding + 6; }

/// Keeps the cells without a number at the end, in either order.
class NumbersFirst final : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

private:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override {
        const QVariant a = left.data(number_role);
        const QVariant b = right.data(number_role);
        if (a.isValid() != b.isValid()) return a.isValid() == (sortOrder() == Qt::AscendingOrder);
        return a != b ? a.toDouble() < b.toDouble() : QSortFilterProxyModel::lessThan(left, right);
    }
};

}  // namespace

class ReportTable::Model final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const Table& table() const { return table_; }

    void set_table(Table table) {
        beginResetModel();
        table_ = std::move(table);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Cell& cell = table_.rows.at(index.row()).at(index.column());
        if (role == Qt::DisplayRole) return cell.text == "-" ? "–" : with_superscripts(to_qt(cell.text));
        if (role == Qt::ToolTipRole && !table_.columns[index.column()].is_number && cell.text.size() > 12)
            return plain_tooltip(with_superscripts(to_qt(cell.text)));
        if (role == number_role && cell.number) return *cell.number;
        return role == Qt::TextAlignmentRole ? headerData(index.column(), Qt::Horizontal, role) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) return {};
        const Heading& heading = table_.columns[section];
        if (role == Qt::DisplayRole) return to_qt(heading.title);
        if (role == Qt::ToolTipRole) return to_qt(heading.help);
        if (role != Qt::TextAlignmentRole) return {};
        return ((heading.is_number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    }

private:
    Table table_;
};

ReportTable::ReportTable(const QString& name, std::vector<std::string_view> expendable)
    : model_(new Model(this)), sorted_(new NumbersFirst(this)), view_(table(name)), expendable_(std::move(expendable)) {
    sorted_->setSourceModel(model_);
    view_->setModel(sorted_);
    view_->setWordWrap(false);
    view_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    view_->horizontalHeader()->setSortIndicatorClearable(true);
    view_->setSortingEnabled(true);
    skipped_->setObjectName("Skipped cases");
    skipped_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setLayout(column({view_, skipped_}, 2));
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ReportTable::selection_changed);
    when_restyled(this, [this] { arrange(); });
}

void ReportTable::set_table(Table table) {
    const int across = view_->horizontalScrollBar()->value();
    const int down = view_->verticalScrollBar()->value();
    // The sorting follows its column, and ends if that goes.
    const QHeaderView& header = *view_->horizontalHeader();
    int sorted_by = header.sortIndicatorSection();
    if (sorted_by >= 0 && sorted_by < std::ssize(contents().columns)) {
        const auto found = std::ranges::find(table.columns, contents().columns[sorted_by].title, &Heading::title);
        sorted_by = found == table.columns.end() ? -1 : static_cast<int>(found - table.columns.begin());
    }
    model_->set_table(std::move(table));
    if (sorted_by != header.sortIndicatorSection()) view_->sortByColumn(sorted_by, header.sortIndicatorOrder());
    arrange();
    view_->doItemsLayout();
    view_->horizontalScrollBar()->setValue(across);
    view_->verticalScrollBar()->setValue(down);
    emit selection_changed();
}

const Table& ReportTable::contents() const { return model_->table(); }

std::vector<std::size_t> ReportTable::order() const {
    std::vector<std::size_t> rows(contents().rows.size());
    for (int line = 0; line < std::ssize(rows); ++line)
        rows[line] = sorted_->mapToSource(sorted_->index(line, 0)).row();
    return rows;
}

void ReportTable::show_lines(int lines) {
    lines_ = lines;
    arrange();
}

std::optional<std::size_t> ReportTable::selected_row() const {
    // A table that gets the focus makes its first row the current one, which the user has not chosen.
    const QModelIndexList chosen = view_->selectionModel()->selectedRows();
    return chosen.isEmpty() ? std::nullopt : std::optional<std::size_t>(sorted_->mapToSource(chosen.front()).row());
}

void ReportTable::select_row(std::optional<std::size_t> row) {
    view_->setAutoScroll(false);
    view_->setCurrentIndex(row ? sorted_->mapFromSource(model_->index(static_cast<int>(*row), 0)) : QModelIndex());
    view_->setAutoScroll(true);
}

void ReportTable::scroll_to(std::size_t row) {
    view_->scrollTo(sorted_->mapFromSource(model_->index(static_cast<int>(row), 0)));
}

int ReportTable::squeeze(std::vector<int>& widths, int spare, std::span<const std::string_view> expendable) const {
    const std::vector<Heading>& columns = contents().columns;
    const auto shorten = [&](std::size_t column, int letters) {
        if (spare >= 0 || column >= columns.size() || columns[column].is_number) return;
        const int least = std::max(letters * text_width("n"), width_of_heading(columns[column]));
        const int cut = std::clamp(widths[column] - least, 0, -spare);
        widths[column] -= cut, spare += cut;
    };
    const auto shorten_last_first = [&](int letters) {
        for (std::size_t column = columns.size(); column-- > Table::key_columns;) shorten(column, letters);
    };
    shorten_last_first(14);
    for (const std::string_view id : expendable) {
        const auto found = std::ranges::find(columns, id, &Heading::id);
        if (spare < 0 && found != columns.end()) spare += std::exchange(widths[found - columns.begin()], 0);
    }
    shorten_last_first(9);
    for (const int letters : {12, 7}) {
        for (std::size_t column = 0; column < Table::key_columns; ++column) shorten(column, letters);
    }
    return spare;
}

void ReportTable::arrange() {
    constexpr int scroll_bar = 12;
    if (lines_ != 0) {
        setFixedHeight(view_->horizontalHeader()->sizeHint().height() +
                       lines_ * view_->verticalHeader()->defaultSectionSize() + 2 * view_->frameWidth());
    }
    const Table& shown = contents();
    std::vector<int> widths;
    int spare = width() - scroll_bar;
    for (std::size_t column = 0; column < shown.columns.size(); ++column) {
        // Only the longest cells are measured, since a table may have thousands of rows.
        int widest = width_of_heading(shown.columns[column]) - cell_padding;
        std::size_t longest = 0;
        for (const std::vector<Cell>& row : shown.rows) longest = std::max(longest, text_columns(row[column].text));
        int measured = 0;
        for (const std::vector<Cell>& row : shown.rows) {
            if (text_columns(row[column].text) + 4 > longest && ++measured <= 200)
                widest = std::max(widest, text_width(with_superscripts(to_qt(row[column].text))));
        }
        spare -= widths.emplace_back(widest + cell_padding);
    }
    if (expendable_) spare = squeeze(widths, spare, *expendable_);
    const auto count = static_cast<int>(std::ssize(widths) - std::ranges::count(widths, 0));
    for (int column = 0; column < std::ssize(widths); ++column) {
        view_->setColumnHidden(column, widths[column] == 0);
        if (widths[column] != 0) view_->setColumnWidth(column, widths[column] + std::max(0, spare) / count);
    }
    const QString note = to_qt(shown.skipped).left(2000).simplified();
    show_text(skipped_, skipped_->fontMetrics().elidedText(note, Qt::ElideRight, width()));
    skipped_->setToolTip(plain_tooltip(note));
}

}  // namespace quadlab::ui
