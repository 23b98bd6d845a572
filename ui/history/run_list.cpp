#include "ui/history/run_list.hpp"

#include <QPainter>
#include <QShortcut>
#include <QStyledItemDelegate>

#include <set>

#include "engine/report/comparison.hpp"
#include "engine/report/recorded.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

class RunDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {0, 3 * line_height() + gap + 2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(theme().accent) : Qt::NoPen);
        painter->setBrush(option.state.testFlag(QStyle::State_Selected) ? theme().tint : theme().card);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), 6, 6);
        QRect line(option.rect.topLeft() + QPoint(8, gap / 2 + 1), QSize(option.rect.width() - 16, line_height()));
        painter->setFont(option.font);
        painter->setPen(theme().text);
        for (const QString& text : index.data().toString().split('\n')) {
            painter->drawText(line, option.fontMetrics.elidedText(text, Qt::ElideRight, line.width()));
            painter->setPen(theme().muted);
            line.translate(0, line_height());
        }
        painter->restore();
    }
};

}  // namespace

RunList::RunList() {
    filter_->setPlaceholderText("Filter by name, note or machine");
    filter_->setClearButtonEnabled(true);
    list_->setModel(&runs_);
    list_->setItemDelegate(new RunDelegate(this));
    list_->setUniformItemSizes(true);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setLayout(column({filter_, recorded_, no_match_, list_}, gap / 2));
    no_match_->hide();
    setFocusProxy(list_);

    const auto apply_filter = [this] {
        const std::vector<std::string> before = selected();
        runs_.set_filter(filter_->text(), recorded_->isChecked());
        reselect(before, 0);
    };
    connect(filter_, &QLineEdit::textChanged, this, apply_filter);
    connect(recorded_, &QCheckBox::toggled, this, apply_filter);
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunList::selection_changed);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, filter_, qOverload<>(&QWidget::setFocus));
}

void RunList::set_entries(const std::vector<store::RunEntry>& entries, const std::vector<std::string>& wanted,
                          bool follows_newest) {
    if (entries == runs_.all() && wanted.empty()) return;
    std::vector<std::string> ids = selected();
    if (follows_newest && entries.size() > runs_.all().size()) ids = {entries.front().id};
    if (!wanted.empty()) {
        ids = wanted;
        filter_->clear();
        if (std::ranges::any_of(wanted, bench::find_recorded)) show_recorded();
    }
    const int row = list_->currentIndex().row();
    const auto selected_entries = [this] {
        std::vector<store::RunEntry> chosen;
        for (const QModelIndex& index : list_->selectionModel()->selectedIndexes())
            chosen.push_back(runs_.entry(index.row()));
        std::ranges::sort(chosen, {}, &store::RunEntry::id);
        return chosen;
    };
    // What is open stays as the user has arranged it, unless its runs have changed.
    const std::vector<store::RunEntry> before = selected_entries();
    QSignalBlocker quiet(this);
    runs_.set_entries(entries);
    reselect(ids, row);
    quiet.unblock();
    if (before.empty() || !wanted.empty() || selected_entries() != before) emit selection_changed();
}

void RunList::reselect(const std::vector<std::string>& ids, int fallback_row) {
    const std::set<std::string> wanted(ids.begin(), ids.end());
    QItemSelection selection;
    // Runs of neighbours are selected as one range, since Qt is slow with thousands of ranges.
    for (int first = 0, end = 0; first < shown_runs(); first = ++end) {
        while (end < shown_runs() && wanted.contains(runs_.entry(end).id)) ++end;
        if (end > first) selection.select(runs_.index(first), runs_.index(end - 1));
    }
    no_match_->setVisible(shown_runs() == 0);
    if (shown_runs() == 0) {
        emit selection_changed();
        return;
    }
    if (const QModelIndex fallback = runs_.index(std::clamp(fallback_row, 0, shown_runs() - 1)); selection.isEmpty())
        selection.select(fallback, fallback);
    list_->selectionModel()->setCurrentIndex(selection.first().topLeft(), QItemSelectionModel::NoUpdate);
    list_->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

std::vector<std::string> RunList::selected() const {
    QModelIndexList rows = list_->selectionModel()->selectedIndexes();
    std::ranges::sort(rows, std::greater(), &QModelIndex::row);
    std::vector<std::string> ids;
    for (const QModelIndex& index : rows) ids.push_back(runs_.entry(index.row()).id);
    return ids;
}

void RunList::select_partner(const bench::Run& run) {
    setFocus();  // The button that asked is about to be disabled, and would hand the focus to Delete.
    const std::vector<std::string> ids = selected();
    if (ids.size() != 1) return;
    if (shown_runs() < 2) show_recorded();
    const int own = runs_.find(ids.front()).row();
    const auto distance = [&](int row) {
        const bench::Run* const recorded = bench::find_recorded(runs_.entry(row).id);
        const auto matches = recorded == nullptr ? 0 : std::ssize(bench::compare(run, *recorded).matches);
        return std::tuple(row == own, recorded != nullptr, -matches, runs_.entry(row).name != runs_.entry(own).name,
                          row < own, std::abs(row - own));
    };
    int best = own;
    auto least = distance(own);
    for (int row = 0; row < shown_runs(); ++row) {
        if (const auto each = distance(row); each < least) best = row, least = each;
    }
    list_->selectionModel()->select(runs_.index(best), QItemSelectionModel::Select);
}

}  // namespace quadlab::ui
