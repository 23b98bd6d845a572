#include "ui/shared/commands.hpp"

#include <QShortcut>

namespace quadlab::ui {

void bind_key(QPushButton* target, const QKeySequence& key, QWidget* scope, Qt::ShortcutContext context) {
    target->setProperty("key", key);
    QObject::connect(new QShortcut(key, scope, nullptr, nullptr, context), &QShortcut::activated, target,
                     &QPushButton::click);
}

QPushButton* in_menus_as(QPushButton* target, const QString& text) {
    target->setProperty("entry", text);
    return target;
}

void add_entry_for(QMenu& menu, QPushButton* target) {
    const QVariant own = target->property("entry");
    const QString text = own.isValid()              ? own.toString()
                         : target->text().isEmpty() ? target->accessibleName()
                                                    : target->text();
    QAction* const action =
        menu.addAction(text + '\t' + target->property("key").value<QKeySequence>().toString(QKeySequence::NativeText));
    action->setToolTip(target->toolTip());
    action->setEnabled(target->isEnabled());
    action->setMenu(target->menu());
    QObject::connect(action, &QAction::triggered, target, &QPushButton::click, Qt::QueuedConnection);
}

}  // namespace quadlab::ui
