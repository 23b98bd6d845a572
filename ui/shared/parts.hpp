// Small pieces that every page is made of. A role picks a look from resources/style.qss.
#pragma once

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QSplitter>
#include <QStackedWidget>
#include <QTableView>

#include <functional>

namespace quadlab::ui {

inline constexpr int gap = 12;

/// Measures in the application's font, which the presentation mode enlarges.
int text_width(const QString& text);
int line_height();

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
/// A named paragraph, whose text comes later.
QLabel* readout(const QString& name, const char* role = "");
/// A readout that is hidden until show_text() gives it text.
QLabel* alert(const QString& name, const char* role = "alert");
/// Sets a label's text, and hides it while there is none.
void show_text(QLabel* target, const QString& text);

QPushButton* button(const QString& text, const QString& tooltip, const std::function<void()>& action = {},
                    const char* role = "");
QComboBox* combo_box(const QString& name, const QString& tooltip, const QStringList& entries = {});
QSpinBox* spin_box(const QString& name, const QString& tooltip, int least, int most);
/// A control for the window's unit.
QComboBox* unit_box();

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

/// A widget or a layout, with its share of the spare room. A null item is empty space that stretches.
struct Item {
    Item(QWidget* part, int share = 0) : widget(part), stretch(share) {}
    Item(QLayout* part, int share = 0) : layout(part), stretch(share) {}
    Item(std::nullptr_t) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 1;
};
using Items = std::initializer_list<Item>;

/// Rows and columns have no margins, unless they are padded.
QBoxLayout* row(Items items, int spacing = 8);
QBoxLayout* column(Items items, int spacing = 8);
QLayout* padded(QLayout* layout);
/// A heading, with its controls at the far end.
QBoxLayout* title_bar(const QString& title, Items controls);
/// A plain widget around a layout.
QWidget* panel(QLayout* layout);
/// A column in a frame.
QFrame* card(Items items);
/// A page's card of controls. Its width follows the font.
QFrame* side_card(Items items, int extra_width = 0);
QFrame* rule();
QStackedWidget* stack(std::initializer_list<QWidget*> pages);

/// Two panels with a handle between them.
QSplitter* split_pair(Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& shares);
/// `side` starts at its minimum width, and the other panel takes the spare width.
QWidget* resizable_pair(QWidget* left, QWidget* right, QWidget* side);

/// Lets content scroll when the window is too small for it.
QWidget* scrolling(QWidget* content);

/// A widget around a table or a plot asks for that many lines of text, in place of its own wish, and takes what else is
/// left.
void take_spare_height(QWidget* widget, int least_lines);

/// What an empty area shows: what to do next.
QWidget* empty_state(const QString& icon_name, const QString& title, const QString& advice, Items actions = {});

/// The same for a small area: one sentence in its middle, above a button.
QWidget* brief_empty_state(QLabel* words, QPushButton* action);

/// Rows that are selected whole, without a grid or row numbers.
QTableView* table(const QString& name);

}  // namespace quadlab::ui
