#include "ui/classroom/classroom_page.hpp"

#include <QApplication>
#include <QMenu>
#include <QSettings>
#include <QShortcut>
#include <QToolTip>

#include <utility>

#include "engine/lessons/lab.hpp"
#include "ui/classroom/handouts.hpp"
#include "ui/classroom/homework_dialog.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/manual.hpp"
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
        return {steps_of(lesson, answers, stop)};
    } catch (const WrongAnswer& error) {
        return {{}, error.question(), with_superscripts(to_qt(error.what())) + "."};
    }
}

}  // namespace

ClassroomPage::ClassroomPage(std::filesystem::path database) : database_(std::move(database)) {
    migrate_stored_answers();
    QWidget* const side = make_side();
    setLayout(padded(row({side, {make_stage(), 1}}, gap)));
    connect(panel_, &QPushButton::toggled, side, &QWidget::setVisible);
    connect(panel_, &QPushButton::toggled, this, &ClassroomPage::show_title);
    side->setVisible(panel_->isChecked());

    connect(lessons_, &QListWidget::currentRowChanged, this, &ClassroomPage::open_lesson);
    connect(seed_, &QSpinBox::valueChanged, this, &ClassroomPage::rework);
    connect(board_, &Board::touched, this,
            [this](const QString& question, const QString& answer) { form().set_answer(question, answer); });
    connect(answer_, &AnswerBar::replied, this, &ClassroomPage::say);
    connect(answer_, &AnswerBar::answered, this, [this](const QString& typed, bool is_right) {
        progress().keep_answer(step_, question_->text(), typed);
        if (is_right) progress().tick(step_);
        lessons_->refresh();
    });
    connect(answer_, &AnswerBar::settled, next_, qOverload<>(&QWidget::setFocus));

    connect(text_, &QLabel::linkActivated, this, [this](const QString& link) { show_manual(this, link); });
    connect(text_, &QLabel::linkHovered, this, [this](const QString& link) {
        QToolTip::showText(QCursor::pos(), plain_tooltip(meaning_of(link)), text_);
    });
    add_keys();
    const int topic = QSettings().value("classroom/lesson", -1).toInt();
    const auto saved =
        std::ranges::find(all_lessons(), topic, [](const Lesson& each) { return static_cast<int>(each.topic); });
    lessons_->setCurrentRow(saved == all_lessons().end() ? 0 : static_cast<int>(saved - all_lessons().begin()));
}

// A presenter's remote control sends the page keys. A box that is being typed in keeps the others for itself.
void ClassroomPage::add_keys() {
    const auto add = [this](const QList<QKeySequence>& keys, QPushButton* target) {
        auto* const shortcut = new QShortcut(this);
        shortcut->setKeys(keys);
        connect(shortcut, &QShortcut::activated, target, &QPushButton::click);
        return shortcut;
    };
    bind_key(back_, Qt::Key_PageUp, this);
    bind_key(next_, Qt::Key_PageDown, this);
    for (QShortcut* shortcut : {add({Qt::Key_Left, Qt::Key_Up, Qt::Key_Backspace}, back_),
                                add({Qt::Key_Right, Qt::Key_Down, Qt::Key_Space}, next_)})
        when_restyled(shortcut, [shortcut] { shortcut->setEnabled(is_presenting()); });
}

QWidget* ClassroomPage::make_side() {
    for (const Lesson& each : all_lessons()) {
        auto* const questions = new QuestionForm(each);
        forms_->addWidget(questions);
        connect(questions, &QuestionForm::changed, this, &ClassroomPage::rework);
    }
    remember(seed_, "classroom/seed");
    step_list_->setMenu(new QMenu(step_list_));
    connect(step_list_->menu(), &QMenu::aboutToShow, this, &ClassroomPage::list_steps);

    QPushButton* const go =
        button("Continue", "Go to the first step that is not done", [this] { go_to_first_gap(); }, "link");
    QPushButton* const again =
        button("Start again", "Forget the ticks and the answers", [this] { start_again(); }, "link");
    QWidget* const numbers = scrolling(forms_);
    // Both scroll, so that a low window still has room for the buttons of the stage.
    for (QWidget* part : std::initializer_list<QWidget*>{lessons_, numbers})
        part->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    QWidget* const side = card({row({go, nullptr, again}),
                                {lessons_, 3},
                                step_list_,
                                rule(),
                                title_bar("Numbers", {label("Seed", "muted"), seed_}),
                                {numbers, 1}});
    when_restyled(side, [side] { side->setFixedWidth(text_width("12   Easy to do, hard to undo ✓") + 5 * gap); });
    return side;
}

QWidget* ClassroomPage::make_stage() {
    in_menus_as(panel_, "Show or hide the lessons")->setCheckable(true);
    panel_->setChecked(true);
    scale_font(title_, 1.35);
    text_->setAlignment(Qt::AlignTop);
    text_->setTextFormat(Qt::RichText);
    text_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    question_->setContentsMargins(0, 2 * gap, 0, gap);
    invitation_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    invitation_->setAlignment(Qt::AlignCenter);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    when_restyled(this, [this] {
        // On a projector, the board gets the whole width.
        if (std::exchange(presenting_, is_presenting()) != is_presenting()) panel_->setChecked(!presenting_);
        fit_text();
        text_->setText(with_glossary_links(said_));
    });

    QLayout* const buttons = row({panel_, export_, measure_, lab_, nullptr, back_, next_});
    return card(
        {row({{title_, 1}, position_}), {board_, 1}, question_, invitation_, answer_, text_, {filler_, 1}, buttons});
}

// The words grow with the picture. The caption has a least height, so that the board keeps its size from step to step.
void ClassroomPage::fit_text() {
    const double growth = std::clamp(std::min(width() / 76.0, height() / 45.0) / line_height(), 1.0, 1.7);
    // A short question has the projector's screen to itself.
    const bool is_short = is_presenting() && question_->text().size() < 200 && question_->text().count('\n') < 2;
    for (const auto& [words, factor] :
         {std::pair{text_, 1.12}, {question_, is_short ? 2.3 : 1.45}, {invitation_, 1.0}}) {
        const QString style =
            QString("font-size: %1pt;")
                .arg(qRound(2 * QFontInfo(QApplication::font()).pointSizeF() * factor * growth) / 2.0);
        if (words->styleSheet() != style) words->setStyleSheet(style);
    }
    text_->setMinimumHeight(filler_->isHidden() ? qRound(4 * line_height() * growth) : 0);
}

void ClassroomPage::resizeEvent(QResizeEvent* /*event*/) { fit_text(); }

ExportButton* ClassroomPage::make_export_button() {
    auto* const save =
        new ExportButton("Export", "Save this step, this lesson, handouts for the whole course, or homework",
                         [this] { return lesson().title; });
    connect(save->menu()->addAction("Handouts for the course…"), &QAction::triggered, this, [this] {
        ask_for_folder(this, "Choose a folder for the slides, the worksheet and the answers",
                       [this](const std::filesystem::path& folder) { save_handouts(folder); });
    });
    connect(save->menu()->addAction("Homework…"), &QAction::triggered, this,
            [this] { (new HomeworkDialog(this))->open(); });
    save->offer_picture("This step", [this] { return slides(lesson().title + ": ", {steps_.at(step_)}); });
    save->offer_picture("Whole lesson", [this] {
        const bool has_stages = std::ranges::any_of(steps_, [](const Step& step) { return step.stages > 1; });
        return slides(lesson().title + ": ",
                      has_stages ? steps_of(lesson(), answers_of(forms_->currentIndex()), {}) : steps_);
    });
    connect(save, &ExportButton::saved, next_, qOverload<>(&QWidget::setFocus));
    return save;
}

void ClassroomPage::save_handouts(const std::filesystem::path& folder) {
    std::vector<Answers> answers(lessons_->count());
    for (int i = 0; i < lessons_->count(); ++i) answers[i] = answers_of(i);
    const auto fail = [this](const QString& message) { complain(this, "No handouts were saved", message); };
    // Only the window's thread may draw, since the theme is its own.
    handouts_.run(
        [answers] { return whole_course(answers, {}); },
        [this, folder, fail, seed = answers.front().seed](const Steps& course) {
            handouts_.run(
                [folder, files = draw_handouts(course, seed)] { return write_handouts(files, folder), true; },
                [this](bool /*written*/) { emit export_->saved("slides.pdf, worksheet.pdf and answers.pdf"); }, fail);
        },
        fail);
}

Answers ClassroomPage::answers_of(int lesson) const {
    Answers answers = static_cast<QuestionForm*>(forms_->widget(lesson))->answers(seed_->value());
    answers.database = database_;
    return answers;
}

// A run may have been added that a lesson shows.
void ClassroomPage::showEvent(QShowEvent* /*event*/) {
    if (steps_.empty() || lesson().measurement) rework();
    next_->setFocus();
}

void ClassroomPage::measure() {
    if (lesson().topic != lessons::Topic::lab)
        return emit plan_requested(lesson().measurement.value_or(bench::Plan()), true);
    emit lab_requested(
        lessons::lab_plan(answers_of(forms_->currentIndex()).texts.at("name").simplified().left(48).toStdString()));
}

void ClassroomPage::go_to(int lesson, std::size_t step) {
    first_step_ = step;
    lesson == lessons_->currentRow() ? open_lesson(lesson) : lessons_->setCurrentRow(lesson);
}

void ClassroomPage::open_lesson(int index) {
    forms_->setCurrentIndex(index);
    QSettings().setValue("classroom/lesson", static_cast<int>(lesson().topic));
    measure_->setVisible(lesson().measurement.has_value());
    lab_->setVisible(lesson().topic == lessons::Topic::lab);
    steps_.clear();
    step_ = std::exchange(first_step_, std::nullopt).value_or(progress().step());
    stage_ = 0;
    show_step();
    say("Working it out…");
    rework();
}

// The old picture stays until the new one is ready, and also while a number is wrong.
void ClassroomPage::rework() {
    if (!isVisible()) return steps_.clear();
    const auto show = [this](const Prepared& prepared) {
        form().show_mistake(prepared.question, prepared.mistake);
        has_mistake_ = prepared.steps.empty();
        if (!prepared.steps.empty()) {
            steps_ = prepared.steps;
            step_ = std::min(step_, steps_.size() - 1);
            return show_step();
        }
        if (export_->hasFocus()) next_->setFocus();
        export_->setEnabled(false);
        say(prepared.mistake + " Put that right, and the lesson goes on.", "error");
    };
    Answers answers = answers_of(forms_->currentIndex());
    answers.stage = stage_;
    query_.run(
        [&chosen = lesson(), answers](const std::stop_token& stop) { return prepare_lesson(chosen, answers, stop); },
        show, [show](const QString& message) { show({.mistake = message}); });
}

void ClassroomPage::say(const QString& words, const char* role) {
    set_role(text_, role);
    text_->setMargin(std::string_view(role).empty() ? 0 : gap / 2);
    text_->setText(with_glossary_links(said_ = words));
    text_->setFocusPolicy(text_->text().contains("<a href") ? Qt::TabFocus : Qt::NoFocus);
}

void ClassroomPage::turn_to(std::size_t index, std::size_t stage) {
    if (index >= steps_.size() || has_mistake_) return;
    step_ = index;
    std::exchange(stage_, stage) != stage ? rework() : show_step();
    if (steps_[index].exercise) answer_->setFocus();
}

void ClassroomPage::show_title() {
    const QString step = steps_.empty() ? "" : steps_.at(step_).title;
    const QString name = QString("%1. %2").arg(forms_->currentIndex() + 1).arg(lesson().title);
    title_->setText(step.isEmpty() ? name : panel_->isChecked() ? step : name + ": " + step);
}

void ClassroomPage::list_steps() {
    QMenu& menu = *step_list_->menu();
    menu.clear();
    const QString ticks = progress().ticks();
    for (int place = 0; place < std::ssize(steps_); ++place) {
        const QString text = QString("%1. %2\t%3")
                                 .arg(place + 1)
                                 .arg(QString(steps_[place].title).replace('&', "&&"),
                                      ticks.mid(place, 1) == LessonProgress::ticked ? "✓" : "");
        QAction* const entry = menu.addAction(text, this, [this, place] { turn_to(place); });
        if (std::cmp_equal(place, step_)) menu.setDefaultAction(entry);
    }
}

void ClassroomPage::show_step() {
    const Step step = steps_.empty() ? Step() : steps_.at(step_);
    const bool has_stages_left = stage_ + 1 < step.stages;
    const bool has_next_lesson = lessons_->currentRow() + 1 < lessons_->count();
    const bool is_start = step_ == 0 && lessons_->currentRow() == 0;
    // The focus would otherwise pass from a control that goes away to its neighbour, which may be Back.
    if ((is_start && back_->hasFocus()) || (steps_.empty() && export_->hasFocus()) ||
        (board_->hasFocus() && step.invitation.isEmpty()) || (!step.exercise && answer_->isAncestorOf(focusWidget())))
        next_->setFocus();
    if (!steps_.empty()) progress().visit(step_, steps_.size());
    if (!steps_.empty() && !step.exercise && !has_stages_left) progress().tick(step_);
    lessons_->refresh();
    show_title();
    position_->setText(steps_.empty() ? "" : QString("Step %1 of %2").arg(step_ + 1).arg(steps_.size()));
    say(step.text);
    invitation_->setText(step.invitation.isEmpty() ? "" : step.invitation + " Or use Tab and the arrow keys.");
    for (QWidget* part : std::initializer_list<QWidget*>{board_, invitation_}) part->setVisible(!step.exercise);
    filler_->setVisible(step.exercise.has_value());
    show_text(question_, step.exercise ? to_qt(step.exercise->question) : "");
    fit_text();
    answer_->set_exercise(step.exercise, progress().answer(step_, question_->text()));
    board_->set_step(step);
    next_->setText(has_stages_left              ? step.next_stage
                   : step_ + 1 != steps_.size() ? "Next"
                   : has_next_lesson            ? "Next lesson"
                                                : "Back to lesson 1");
    next_->setAccessibleName(next_->text());
    back_->setEnabled(!is_start);
    export_->setEnabled(!steps_.empty());
}

void ClassroomPage::go_back() {
    if (stage_ != 0) return turn_to(step_, stage_ - 1);
    if (step_ != 0 && !steps_.empty()) return turn_to(step_ - 1);
    if (lessons_->currentRow() != 0) go_to(lessons_->currentRow() - 1, std::numeric_limits<int>::max());
}

void ClassroomPage::go_on() {
    if (steps_.empty()) return;
    if (stage_ + 1 < steps_.at(step_).stages) return turn_to(step_, stage_ + 1);
    if (step_ + 1 < steps_.size()) return turn_to(step_ + 1);
    go_to((lessons_->currentRow() + 1) % lessons_->count(), 0);
}

void ClassroomPage::go_to_first_gap() {
    for (int index = 0; index < lessons_->count(); ++index) {
        const LessonProgress each(all_lessons().at(index));
        if (each.is_complete()) continue;
        const QString ticks = each.ticks();
        return go_to(index, std::ranges::find_if(ticks, [](QChar tick) { return tick != LessonProgress::ticked; }) -
                                ticks.begin());
    }
    say("You have done every step of the course.", "notice");
}

void ClassroomPage::start_again() {
    const auto this_lesson = [this] {
        progress().forget();
        go_to(lessons_->currentRow(), 0);
    };
    const auto whole_course = [this] {
        for (const Lesson& each : all_lessons()) LessonProgress(each).forget();
        go_to(0, 0);
    };
    ask_which(this, "Start again", "This forgets the ticks, and the answers to the exercises. Your numbers stay.",
              {{"This lesson", this_lesson}, {"The whole course", whole_course}});
}

}  // namespace quadlab::ui
