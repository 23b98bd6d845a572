// The course, a step at a time. Any change of a number works the lesson out again, and stays at the step.
#pragma once

#include "ui/classroom/answer_bar.hpp"
#include "ui/classroom/board.hpp"
#include "ui/classroom/course.hpp"
#include "ui/classroom/lesson.hpp"
#include "ui/classroom/lesson_list.hpp"
#include "ui/classroom/progress.hpp"
#include "ui/classroom/question_form.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/latest_query.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class ClassroomPage : public QWidget {
    Q_OBJECT

public:
    explicit ClassroomPage(std::filesystem::path database);

signals:
    void plan_requested(const bench::Plan& plan, bool start);
    /// The student's file is to be measured with that plan.
    void lab_requested(const bench::Plan& plan);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* make_side();
    QWidget* make_stage();
    ExportButton* make_export_button();
    const Lesson& lesson() const { return all_lessons().at(forms_->currentIndex()); }
    QuestionForm& form() const { return *static_cast<QuestionForm*>(forms_->currentWidget()); }
    Answers answers_of(int lesson) const;
    void add_keys();
    void save_handouts(const std::filesystem::path& folder);
    LessonProgress progress() const { return LessonProgress(lesson()); }
    /// Any step past the lesson's last stands for that one.
    void go_to(int lesson, std::size_t step);
    void open_lesson(int index);
    void rework();
    void say(const QString& words, const char* role = "");
    void turn_to(std::size_t index, std::size_t stage = 0);
    void show_step();
    void show_title();
    void list_steps();
    void fit_text();
    void go_back();
    void go_on();
    void go_to_first_gap();
    void start_again();
    void measure();

    std::filesystem::path database_;
    LessonList* lessons_ = new LessonList;
    QPushButton* step_list_ = button("Steps of this lesson", "Go to any step. A tick marks those that are done");
    QStackedWidget* forms_ = new QStackedWidget;
    QSpinBox* seed_ =
        spin_box("Seed", "The seed fills in every number that you leave empty. The same seed gives the same lesson", 1,
                 max_seed);
    QLabel* title_ = named(label({}, "heading"), "Step title", {});
    QLabel* position_ = named(label({}, "muted"), "Step position", {});
    Board* board_ = new Board;
    QLabel* question_ = readout("Exercise");
    /// It takes the board's room below an exercise.
    QWidget* filler_ = new QWidget;
    QLabel* text_ = readout("Step text");
    QLabel* invitation_ = named(label({}, "good"), "Step invitation", {});
    AnswerBar* answer_ = new AnswerBar;
    QPushButton* measure_ = button(
        "Measure it", "Put this lesson's claims about speed to the test, on the Benchmark page", [this] { measure(); });
    QPushButton* lab_ =
        button("Open the lab", "Edit your multiplication and measure it. The Benchmark page has the whole ranking",
               [this] { measure(); });
    QPushButton* panel_ = named(button("Lessons", {}), "Side panel", "Show or hide the lessons and their numbers");
    QPushButton* back_ = button("Back", "The step before (Page Up)", [this] { go_back(); });
    QPushButton* next_ = button("Next", "The next step (Page Down)", [this] { go_on(); }, "primary");
    ExportButton* export_ = make_export_button();
    Steps steps_;
    std::size_t step_ = 0;
    std::size_t stage_ = 0;
    /// Where the lesson that opens next starts, if not where it was left.
    std::optional<std::size_t> first_step_;
    bool presenting_ = false;
    /// The steps are those of earlier numbers.
    bool has_mistake_ = false;
    QString said_;
    LatestQuery query_;
    Errands handouts_;
};

}  // namespace quadlab::ui
