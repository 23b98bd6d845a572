#include "ui/shared/parts.hpp"

#include <QApplication>
#include <QHeaderView>
#include <QMessageBox>
#include <QScrollArea>
#include <QStyle>

#include "ui/shared/copying.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/theme.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {

int text_width(const QString& text) { return QFontMetrics(QApplication::font()).horizontalAdvance(text); }
int line_height() { return QFontMetrics(QApplication::font()).height(); }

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

QLabel* readout(const QString& name, const char* role) { return named(paragraph({}, role), name, {}); }

QLabel* alert(const QString& name, const char* role) {
    QLabel* const result = readout(name, role);
    result->hide();
    return result;
}

void show_text(QLabel* target, const QString& text) {
    target->setText(text);
    target->setVisible(!text.isEmpty());
}

QPushButton* button(const QString& text, const QString& tooltip, const std::function<void()>& action,
                    const char* role) {
    QPushButton* const result = named(new QPushButton(text), text, tooltip);
    result->setAutoDefault(true);  // Enter presses it too.
    result->setProperty("role", role);
    if (action) QObject::connect(result, &QPushButton::clicked, result, action);
    return result;
}

QComboBox* combo_box(const QString& name, const QString& tooltip, const QStringList& entries) {
    QComboBox* const box = named(new QComboBox, name, tooltip);
    box->addItems(entries);
    return box;
}

QSpinBox* spin_box(const QString& name, const QString& tooltip, int least, int most) {
    QSpinBox* const box = named(new QSpinBox, name, tooltip);
    box->setRange(least, most);
    return box;
}

QComboBox* unit_box() {
    QComboBox* const box =
        combo_box("Unit", "The unit of every rate. An op is a product, a step of one stream, or a scheme's operation");
    for (const RateUnit& unit : rate_units) box->addItem(to_qt(unit.name));
    const auto follow = [box] { box->setCurrentText(to_qt(shown_unit().name)); };
    follow();
    QObject::connect(&UnitChoice::instance(), &UnitChoice::changed, box, follow);
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [](int index) { UnitChoice::instance().choose(rate_units.at(index)); });
    return box;
}

namespace {

QMessageBox* warning_box(QWidget* parent, const QString& title, const QString& text,
                         QMessageBox::StandardButton way_out) {
    auto* const box = new QMessageBox(QMessageBox::Warning, title, text, way_out, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(way_out);
    return box;
}

QBoxLayout* filled(QBoxLayout* box, Items items, int spacing) {
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const auto& [widget, layout, stretch] : items) {
        if (widget != nullptr) box->addWidget(widget, stretch);
        if (layout != nullptr) box->addLayout(layout, stretch);
        if (widget == nullptr && layout == nullptr) box->addStretch(stretch);
    }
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

QBoxLayout* row(Items items, int spacing) { return filled(new QHBoxLayout, items, spacing); }
QBoxLayout* column(Items items, int spacing) { return filled(new QVBoxLayout, items, spacing); }

QLayout* padded(QLayout* layout) {
    layout->setContentsMargins(gap, gap, gap, gap);
    return layout;
}

QBoxLayout* title_bar(const QString& title, Items controls) {
    return filled(row({label(title, "heading"), nullptr}), controls, 8);
}

QWidget* panel(QLayout* layout) {
    auto* const widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QFrame* card(Items items) {
    auto* const frame = new QFrame;
    frame->setProperty("role", "card");
    filled(new QVBoxLayout(frame), items, gap / 2)->setContentsMargins(gap + 2, gap, gap + 2, gap);
    return frame;
}

QFrame* side_card(Items items, int extra_width) {
    QFrame* const side = card(items);
    when_restyled(side, [=] { side->setFixedWidth(21 * text_width("nn") - 2 * gap + extra_width); });
    return side;
}

QFrame* rule() {
    auto* const frame = new QFrame;
    frame->setProperty("role", "rule");
    return frame;
}

QStackedWidget* stack(std::initializer_list<QWidget*> pages) {
    auto* const stacked = new QStackedWidget;
    for (QWidget* page : pages) stacked->addWidget(page);
    return stacked;
}

QSplitter* split_pair(Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& shares) {
    auto* const splitter = new QSplitter(orientation);
    splitter->setHandleWidth(gap);
    for (QWidget* part : {first, second}) splitter->addWidget(part);
    splitter->setSizes(shares);
    return splitter;
}

QWidget* resizable_pair(QWidget* left, QWidget* right, QWidget* side) {
    QSplitter* const splitter = split_pair(Qt::Horizontal, left, right, {1, 1});
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(side == left ? 1 : 0, 1);
    when_restyled(splitter, [=] {
        side->setMaximumWidth(QWIDGETSIZE_MAX);
        const int rest = std::max(1, splitter->width() - side->minimumWidth() - gap);
        splitter->setSizes(side == left ? QList{side->minimumWidth(), rest} : QList{rest, side->minimumWidth()});
    });
    return splitter;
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

void take_spare_height(QWidget* widget, int least_lines) {
    // Beside a paragraph, Qt would forget the least height of a widget whose own wish is ignored.
    for (QWidget* part : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (part->inherits("QAbstractScrollArea") || part->inherits("QCustomPlot"))
            part->setSizePolicy(part->sizePolicy().horizontalPolicy(), QSizePolicy::Ignored);
    }
    when_restyled(widget, [=] { widget->setMinimumHeight(least_lines * line_height()); });
}

QWidget* empty_state(const QString& icon_name, const QString& title, const QString& advice, Items actions) {
    QLabel* const picture = label({});
    when_restyled(picture, [picture, icon_name] { picture->setPixmap(icon(icon_name, theme().accent).pixmap(48)); });
    QLabel* const heading = label(title, "heading");
    scale_font(heading, 1.2);
    QLabel* const words = paragraph(advice, "muted");
    for (QLabel* part : {picture, heading, words}) part->setAlignment(Qt::AlignHCenter);
    QLayout* const buttons = padded(row({nullptr, row(actions), nullptr}));
    return panel(padded(column({nullptr, picture, heading, words, buttons, nullptr}, gap / 2)));
}

QWidget* brief_empty_state(QLabel* words, QPushButton* action) {
    words->setAlignment(Qt::AlignCenter);
    return panel(column({nullptr, words, row({nullptr, action, nullptr}), nullptr}));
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
    offer_copying(view);
    return view;
}

}  // namespace quadlab::ui
