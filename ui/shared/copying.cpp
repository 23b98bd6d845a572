#include "ui/shared/copying.hpp"

#include <QApplication>
#include <QClipboard>
#include <QRegularExpression>
#include <QToolTip>

namespace quadlab::ui {
namespace {

QString action_id(Copyable kind) { return kind == Copyable::table ? "copy-table" : "copy-plot"; }

/// A spreadsheet would take some texts for formulas.
QString as_cell(const QVariant& value) {
    static const QRegularExpression formula("^[=+@\"-]");
    const QString text = value.toString().simplified();
    return text.contains(formula) ? '\'' + text : text;
}

void copy_rows(const QAbstractItemModel& model, const QList<int>& rows) {
    QString text;
    for (const int row : rows) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells << as_cell(row < 0 ? model.headerData(column, Qt::Horizontal) : model.index(row, column).data());
        text += cells.join('\t') + '\n';
    }
    QApplication::clipboard()->setText(text);
}

/// `copy` returns whether there was anything to copy.
QAction* add_context_action(QWidget* widget, const QString& text, const std::function<bool()>& copy) {
    auto* const action = new QAction(text, widget);
    QObject::connect(action, &QAction::triggered, widget, [widget, copy] {
        constexpr int milliseconds = 1200;
        if (copy())
            QToolTip::showText(widget->mapToGlobal(widget->rect().center()), "Copied", widget, {}, milliseconds);
    });
    widget->addAction(action);
    widget->setContextMenuPolicy(Qt::ActionsContextMenu);
    return action;
}

}  // namespace

void offer_copying(QTableView* table) {
    QAction* const selection = add_context_action(table, "Copy the selected rows", [table] {
        QList<int> rows;
        for (const QModelIndex& index : table->selectionModel()->selectedRows()) rows << index.row();
        std::ranges::sort(rows);
        if (!rows.isEmpty()) copy_rows(*table->model(), rows);
        return !rows.isEmpty();
    });
    selection->setShortcut(QKeySequence::Copy);
    selection->setShortcutContext(Qt::WidgetShortcut);
    add_context_action(table, "Copy the table", [table] {
        QList<int> rows;
        for (int row = -1; row < table->model()->rowCount(); ++row) rows << row;
        copy_rows(*table->model(), rows);
        return true;
    })->setObjectName(action_id(Copyable::table));
}

void offer_copying_picture(QWidget* plot) {
    add_context_action(plot, "Copy the plot", [plot] {
        QApplication::clipboard()->setPixmap(plot->grab());
        return true;
    })->setObjectName(action_id(Copyable::plot));
}

QAction* copy_action_in(const QWidget& page, Copyable kind) {
    const auto claim = [](const QAction* action) {
        const auto* const owner = qobject_cast<const QWidget*>(action->parent());
        return std::tuple(owner->isVisible(), owner->hasFocus(), owner->width() * owner->height());
    };
    const QList<QAction*> actions = page.findChildren<QAction*>(action_id(kind));
    const auto best = std::ranges::max_element(actions, {}, claim);
    return best != actions.end() && std::get<0>(claim(*best)) ? *best : nullptr;
}

}  // namespace quadlab::ui
