#include "ui/shared/text_table.hpp"

#include <QHeaderView>
#include <QTableView>

#include "ui/shared/parts.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {

TextTable::TextTable(const QString& name, const QStringList& headings) : view_(table(name)) {
    for (const QString& heading : headings) {
        const bool numbers = heading.startsWith('>');
        auto* const item = new QStandardItem(heading.mid(numbers ? 1 : 0));
        item->setTextAlignment((numbers ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
        model_.setHorizontalHeaderItem(model_.columnCount(), item);
    }
    view_->setModel(&model_);
    view_->setWordWrap(false);
    view_->setEditTriggers(QAbstractItemView::NoEditTriggers);

    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(view_);
    when_restyled(this, [this] { arrange(); });
    for (const auto signal : {&QTableView::clicked, &QTableView::activated}) {
        connect(view_, signal, this, [this](const QModelIndex& index) { emit row_chosen(index.row()); });
    }
}

void TextTable::set_rows(const std::vector<QStringList>& rows) {
    model_.setRowCount(static_cast<int>(rows.size()));
    for (int line = 0; line < model_.rowCount(); ++line) {
        for (int column = 0; column < model_.columnCount(); ++column) {
            auto* const item = new QStandardItem(rows[line].value(column));
            item->setTextAlignment(model_.horizontalHeaderItem(column)->textAlignment());
            model_.setItem(line, column, item);
        }
    }
    arrange();
}

void TextTable::show_lines(int lines) {
    lines_ = lines;
    arrange();
}

void TextTable::fit_height() {
    if (lines_ == 0) return;
    setFixedHeight(view_->horizontalHeader()->sizeHint().height() +
                   lines_ * view_->verticalHeader()->defaultSectionSize() + 2 * view_->frameWidth());
}

void TextTable::scroll_to_end() { view_->scrollToBottom(); }

void TextTable::resizeEvent(QResizeEvent* /*event*/) { arrange(); }

void TextTable::arrange() {
    constexpr int scroll_bar = 12;
    fit_height();
    view_->resizeColumnsToContents();
    const int share = (width() - scroll_bar - view_->horizontalHeader()->length()) / model_.columnCount();
    for (int column = 0; column < model_.columnCount(); ++column)
        view_->setColumnWidth(column, view_->columnWidth(column) + std::max(0, share));
}

}  // namespace quadlab::ui
