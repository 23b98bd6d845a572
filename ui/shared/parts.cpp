#include "ui/shared/parts.hpp"

#include <QApplication>
#include <QHeaderView>
#include <QMessageBox>
#include <QScrollArea>
#include <QSplitter>
#include <QStyle>
#include <QTableView>

#include "ui/shared/theme.hpp"

namespace quadlab::ui {

int text_width(const QString& text) { return QFontMetrics(QApplication::font()).horizontalAdvance(text); }
int line_height() { return QFontMetrics(QApplication::font()).height(); }

void fix_side_width(QWidget* side, int extra) {
    when_restyled(side, [side, extra] { side->setFixedWidth(21 * text_width("nn") - 2 * gap + extra); });
}

bool is_cramped(const QWidget* widget) { return widget->window()->width() < 76 * text_width("nn"); }

void set_role(QWidget* widget, const char* role) {
    if (widget->property("role") == role) return;
    widget->setProperty("role", role);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

void scale_font(QWidget* widget, double factor) {
    when_restyled(widget, [widget, factor] {
        widget->setStyleSheet(QString("font-size: %1pt;").arg(QFontInfo(QApplication::font()).pointSizeF() * factor));
    });
}

QLabel* label(const QString& text, const char* role) {
    auto* const result = new QLabel(text);
    result->setTextFormat(Qt::PlainText);
    result->setProperty("role", role);
    return result;
}

QLabel* paragraph(const QString& text, const char* role) {
    QLabel* const result = label(text, role);
    result->setWordWrap(true);
    return result;
}

void show_text(QLabel* target, const QString& text) {
    target->setText(text);
    target->setVisible(!text.isEmpty());
}

QPushButton* button(const QString& text, const QString& tooltip, const char* role) {
    QPushButton* const result = named(new QPushButton(text), text, tooltip);
    result->setAutoDefault(true);  // Enter presses it too.
    result->setProperty("role", role);
    return result;
}

namespace {

QMessageBox* warning_box(QWidget* parent, const QString& title, const QString& text,
                         QMessageBox::StandardButton way_out) {
    auto* const box = new QMessageBox(QMessageBox::Warning, title, text, way_out, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(way_out);
    box->button(way_out)->setIcon({});
    return box;
}

}  // namespace

void complain(QWidget* parent, const QString& title, const QString& message) {
    warning_box(parent, title, title + ".\n\n" + message, QMessageBox::Ok)->open();
}

void ask_first(QWidget* parent, const QString& title, const QString& question, const QString& action,
               std::function<void()> proceed, const QString& way_out) {
    QMessageBox* const box = warning_box(parent, title, question, QMessageBox::Cancel);
    box->button(QMessageBox::Cancel)->setText(way_out);
    const QPushButton* const confirm = named(box->addButton(action, QMessageBox::DestructiveRole), action, {});
    QObject::connect(box, &QDialog::finished, parent, [box, confirm, proceed = std::move(proceed)] {
        if (box->clickedButton() == confirm) proceed();
    });
    box->open();
}

void ask_which(QWidget* parent, const QString& title, const QString& question, const std::vector<Choice>& choices) {
    QMessageBox* const box = warning_box(parent, title, question, QMessageBox::Cancel);
    for (const Choice& choice : choices) {
        QPushButton* const answer = named(box->addButton(choice.text, QMessageBox::AcceptRole), choice.text, {});
        if (&choice == &choices.front()) box->setDefaultButton(answer);
        QObject::connect(box, &QDialog::finished, parent, [box, answer, proceed = choice.proceed] {
            if (box->clickedButton() == answer) proceed();
        });
    }
    box->open();
}

Card card() {
    auto* const frame = new QFrame;
    frame->setProperty("role", "card");
    auto* const layout = new QVBoxLayout(frame);
    layout->setContentsMargins(gap + 2, gap, gap + 2, gap);
    layout->setSpacing(gap / 2);
    return {frame, layout};
}

QFrame* rule() {
    auto* const frame = new QFrame;
    frame->setProperty("role", "rule");
    return frame;
}

QWidget* resizable_pair(QWidget* left, QWidget* right, QWidget* side) {
    auto* const splitter = new QSplitter;
    splitter->setHandleWidth(gap);
    splitter->setChildrenCollapsible(false);
    for (QWidget* panel : {left, right}) {
        splitter->addWidget(panel);
        splitter->setStretchFactor(splitter->count() - 1, panel == side ? 0 : 1);
    }
    when_restyled(splitter, [=] {
        side->setMaximumWidth(QWIDGETSIZE_MAX);
        const int rest = std::max(1, splitter->width() - side->minimumWidth() - gap);
        splitter->setSizes(side == left ? QList{side->minimumWidth(), rest} : QList{rest, side->minimumWidth()});
    });
    return splitter;
}

QVBoxLayout* tight_column(QWidget* owner) {
    auto* const layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    return layout;
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int stretching) {
    auto* const layout = new QHBoxLayout;
    layout->setSpacing(8);
    for (QWidget* widget : widgets) {
        widget == nullptr ? layout->addStretch(1) : layout->addWidget(widget, layout->count() == stretching ? 1 : 0);
    }
    return layout;
}

QWidget* scrolling(QWidget* content) {
    // Qt loses a resize of hidden content that happens while it delivers an earlier one, and keeps the old layout.
    class Area final : public QScrollArea {
        void showEvent(QShowEvent* /*event*/) override {
            if (QLayout* const layout = widget()->layout()) layout->invalidate();
        }
    };
    auto* const area = new Area;
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    return area;
}

QWidget* empty_state(const QString& icon_name, const QString& title, const QString& advice, QWidget* action) {
    auto* const widget = new QWidget;
    auto* const layout = new QVBoxLayout(widget);
    QLabel* const picture = label({});
    when_restyled(picture, [picture, icon_name] { picture->setPixmap(icon(icon_name, theme().accent).pixmap(48)); });
    QLabel* const heading = label(title, "heading");
    scale_font(heading, 1.2);
    layout->addStretch();
    for (QLabel* part : {picture, heading, paragraph(advice, "muted")}) {
        part->setAlignment(Qt::AlignHCenter);
        layout->addWidget(part);
    }
    if (action != nullptr) {
        layout->addSpacing(gap / 2);
        layout->addWidget(action, 0, Qt::AlignHCenter);
    }
    layout->addStretch();
    return widget;
}

QTableView* table(const QString& name) {
    QTableView* const view = named(new QTableView, name, {});
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->setShowGrid(false);
    view->setTabKeyNavigation(false);
    view->verticalHeader()->hide();
    when_restyled(view, [view] { view->verticalHeader()->setDefaultSectionSize(line_height() + 8); });
    view->horizontalHeader()->setHighlightSections(false);
    return view;
}

}  // namespace quadlab::ui
