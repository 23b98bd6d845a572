// Small pieces that every page is made of. A role picks a look from resources/style.qss.
#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include <functional>

class QTableView;

namespace quadlab::ui {

inline constexpr int gap = 12;

/// Measures in the application's font, which the presentation mode enlarges.
int text_width(const QString& text);
int line_height();

/// Gives a page's column of controls its width, which follows the font.
void fix_side_width(QWidget* side, int extra = 0);
/// Whether the window is too narrow, for its font, to hold three columns.
bool is_cramped(const QWidget* widget);

void set_role(QWidget* widget, const char* role);
void scale_font(QWidget* widget, double factor);

/// Names a control for screen readers and for tests, and gives it a tooltip. A label's name would replace its text for
/// a screen reader, so it becomes the label's description.
template <class Widget>
Widget* named(Widget* widget, const QString& name, const QString& tooltip) {
    widget->setObjectName(name);
    if constexpr (std::is_base_of_v<QLabel, Widget>) {
        widget->setAccessibleDescription(name);
    } else {
        widget->setAccessibleName(name);
    }
    widget->setToolTip(tooltip);
    return widget;
}

/// Always plain text, so that no file name is taken for markup.
QLabel* label(const QString& text, const char* role = "");
/// A label that wraps.
QLabel* paragraph(const QString& text, const char* role = "");
/// Sets a label's text, and hides it while there is none.
void show_text(QLabel* target, const QString& text);

QPushButton* button(const QString& text, const QString& tooltip, const char* role = "");

/// A message box that does not block.
void complain(QWidget* parent, const QString& title, const QString& message);
/// Asks before a step that the user may regret. The default is the way out, and `action` calls `proceed`.
void ask_first(QWidget* parent, const QString& title, const QString& question, const QString& action,
               std::function<void()> proceed, const QString& way_out = "Cancel");

/// A question with several answers beside Cancel. The first is the default.
struct Choice {
    QString text;
    std::function<void()> proceed;
};
void ask_which(QWidget* parent, const QString& title, const QString& question, const std::vector<Choice>& choices);

struct Card {
    QFrame* frame;
    QVBoxLayout* layout;
};
Card card();
QFrame* rule();

/// Widgets side by side. The one at `stretching` takes the spare width; a null entry is empty space that does.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int stretching = -1);

/// Two panels with a handle between them. `side` starts at its minimum width, and the other takes the spare width.
QWidget* resizable_pair(QWidget* left, QWidget* right, QWidget* side);

/// A column without margins, as the layout of a part of a form.
QVBoxLayout* tight_column(QWidget* owner);

/// Lets content scroll when the window is too small for it.
QWidget* scrolling(QWidget* content);

/// What an empty area shows: what to do next.
QWidget* empty_state(const QString& icon_name, const QString& title, const QString& advice, QWidget* action = nullptr);

/// Rows that are selected whole, without a grid or row numbers.
QTableView* table(const QString& name);

}  // namespace quadlab::ui
