// A button is also a command, with a key and an entry in menus.
#pragma once

#include <QMenu>
#include <QPushButton>

namespace quadlab::ui {

/// The key clicks the button while `scope` is visible, or has the focus as `context` asks. The Actions menu shows it.
void bind_key(QPushButton* target, const QKeySequence& key, QWidget* scope,
              Qt::ShortcutContext context = Qt::WindowShortcut);
/// What a menu calls a button whose own text needs its place on the page to be understood.
QPushButton* in_menus_as(QPushButton* target, const QString& text);
/// An entry that stands for the button as it is now.
void add_entry_for(QMenu& menu, QPushButton* target);

}  // namespace quadlab::ui
