#include "ui/classroom/classroom_page.hpp"

#include <QListWidget>
#include <QSettings>
#include <QShortcut>
#include <QSpinBox>
#include <QStackedWidget>

#include <utility>

#include "ui/classroom/board.hpp"
#include "ui/classroom/question_form.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/preferences.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

/// The steps, or the question at fault and why.
struct Prepared {
    Steps steps;
    QString question;
    QString mistake;
};

Prepared prepare_lesson(const Lesson& lesson, const Answers& answers, const std::stop_token& stop) {
    try {
        return {lesson.prepare(answers, stop)};
    } catch (const WrongAnswer& error) {
        return {{}, error.question(), with_superscripts(to_qt(error.what())) + "."};
    }
}

}  // namespace

ClassroomPage::ClassroomPage()
    : lessons_(named(new QListWidget, "Lessons", "Choose a lesson")),
      forms_(new QStackedWidget),
      seed_(
          named(new QSpinBox, "Seed", "Gives every number that you leave empty. The same seed gives the same lesson")),
      title_(named(label({}, "heading"), "Step title", {})),
      position_(named(label({}, "muted"), "Step position", {})),
      board_(new Board),
      text_(named(paragraph({}), "Step text", {})),
      back_(button("Back", "The step before (Page Up)")),
      next_(button("Next", "The next step (Page Down)", "primary")) {
    QWidget* const side = make_side();
    setLayout(row({side, make_stage(side)}, 1));
    layout()->setContentsMargins(gap, gap, gap, gap);
    layout()->setSpacing(gap);

    connect(lessons_, &QListWidget::currentRowChanged, this, [this](int index) {
        forms_->setCurrentIndex(index);
        QSettings().setValue("classroom/lesson", index);
        restart();
    });
    connect(seed_, &QSpinBox::valueChanged, this, &ClassroomPage::restart);
    connect(back_, &QPushButton::clicked, this, &ClassroomPage::go_back);
    connect(next_, &QPushButton::clicked, this, &ClassroomPage::go_on);
    // A presenter's remote control sends these keys.
    connect(new QShortcut(Qt::Key_PageUp, this), &QShortcut::activated, back_, &QPushButton::click);
    connect(new QShortcut(Qt::Key_PageDown, this), &QShortcut::activated, next_, &QPushButton::click);
    lessons_->setCurrentRow(std::clamp(QSettings().value("classroom/lesson").toInt(), 0, lessons_->count() - 1));
}

QWidget* ClassroomPage::make_side() {
    for (const Lesson& each : all_lessons()) {
        lessons_->addItem(QString("%1   %2").arg(lessons_->count() + 1).arg(each.title));
        auto* const questions = new QuestionForm(each);
        forms_->addWidget(questions);
        connect(questions, &QuestionForm::changed, this, &ClassroomPage::restart);
    }
    lessons_->setProperty("role", "lessons");
    lessons_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    seed_->setRange(1, 999'999);
    remember(seed_, "classroom/seed");

    const Card side = card();
    side.layout->addWidget(label("Lessons", "heading"));
    side.layout->addWidget(lessons_);
    side.layout->addWidget(rule());
    side.layout->addLayout(row({label("Numbers", "heading"), nullptr, label("Seed", "muted"), seed_}));
    side.layout->addWidget(scrolling(forms_), 1);
    when_restyled(this, [this, frame = side.frame] {
        frame->setFixedWidth(text_width("8   One product, five ways") + 5 * gap);
        lessons_->setFixedHeight(lessons_->count() * (line_height() + 10) + 2);
        for (int i = 0; i < lessons_->count(); ++i) lessons_->item(i)->setSizeHint({0, line_height() + 10});
    });
    return side.frame;
}

QWidget* ClassroomPage::make_stage(QWidget* side) {
    QPushButton* const panel = named(button("Lessons", {}), "Side panel", "Show or hide the lessons and their numbers");
    panel->setCheckable(true);
    panel->setChecked(true);
    connect(panel, &QPushButton::toggled, side, &QWidget::setVisible);
    // On a projector, the board gets the whole width.
    when_restyled(panel, [this, panel] {
        if (std::exchange(presenting_, is_presenting()) != is_presenting()) panel->setChecked(!presenting_);
    });
    export_ = make_export_button();
    scale_font(title_, 1.35);
    scale_font(text_, 1.12);
    text_->setAlignment(Qt::AlignTop);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    // The board keeps its size from step to step.
    when_restyled(this, [this] { text_->setMinimumHeight(7 * line_height() / 2); });

    const Card stage = card();
    stage.layout->addLayout(row({title_, position_}, 0));
    stage.layout->addWidget(board_, 1);
    stage.layout->addWidget(text_);
    stage.layout->addLayout(row({panel, export_, nullptr, back_, next_}));
    return stage.frame;
}

QPushButton* ClassroomPage::make_export_button() {
    auto* const save = new ExportButton("Export", "Save this step, or the whole lesson, as a picture",
                                        [this] { return lesson().title; });
    save->offer_picture("This step", [this] { return handout(lesson().title, {steps_.at(step_)}); });
    save->offer_picture("Whole lesson", [this] { return handout(lesson().title, steps_); });
    return save;
}

const Lesson& ClassroomPage::lesson() const { return all_lessons().at(forms_->currentIndex()); }
QuestionForm& ClassroomPage::form() const { return *static_cast<QuestionForm*>(forms_->currentWidget()); }

void ClassroomPage::showEvent(QShowEvent* /*event*/) {
    if (steps_.empty()) restart();
    next_->setFocus();
}

void ClassroomPage::restart() {
    steps_.clear();
    show_step(0);
    if (!isVisible()) return;
    text_->setText("Working it out…");
    const auto show = [this, at_end = std::exchange(going_back_, false)](const Prepared& prepared) {
        steps_ = prepared.steps;
        form().show_mistake(prepared.question, prepared.mistake);
        show_step(at_end && !steps_.empty() ? steps_.size() - 1 : 0);
        if (steps_.empty()) text_->setText(prepared.mistake + " Put that right, and the lesson starts again.");
    };
    query_.run([&chosen = lesson(), answers = form().answers(seed_->value())](
                   const std::stop_token& stop) { return prepare_lesson(chosen, answers, stop); },
               show, [show](const QString& message) { show({.mistake = message}); });
}

void ClassroomPage::show_step(std::size_t index) {
    step_ = index;
    const Step step = steps_.empty() ? Step{lesson().title} : steps_.at(index);
    const bool is_last = index + 1 == steps_.size();
    const bool has_next_lesson = lessons_->currentRow() + 1 < lessons_->count();
    title_->setText(step.title);
    position_->setText(steps_.empty() ? "" : QString("Step %1 of %2").arg(index + 1).arg(steps_.size()));
    text_->setText(step.text);
    board_->set_step(step);
    next_->setText(!is_last ? "Next" : has_next_lesson ? "Next lesson" : "Start again");
    const bool is_start = index == 0 && lessons_->currentRow() == 0;
    if (is_start && back_->hasFocus()) next_->setFocus();
    back_->setEnabled(!is_start);
    export_->setEnabled(!steps_.empty());
}

void ClassroomPage::go_back() {
    going_back_ = step_ == 0;
    going_back_ ? lessons_->setCurrentRow(lessons_->currentRow() - 1) : show_step(step_ - 1);
}

void ClassroomPage::go_on() {
    if (steps_.empty()) return;
    if (step_ + 1 < steps_.size()) {
        show_step(step_ + 1);
    } else {
        lessons_->setCurrentRow((lessons_->currentRow() + 1) % lessons_->count());
    }
}

}  // namespace quadlab::ui
