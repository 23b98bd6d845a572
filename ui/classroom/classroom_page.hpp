// The course, a step at a time. Any change of a number works the lesson out again, and stays at the step.
#pragma once

#include <QListWidget>

#include "ui/classroom/answer_bar.hpp"
#include "ui/classroom/board.hpp"
#include "ui/classroom/course.hpp"
#include "ui/classroom/lesson.hpp"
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

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_side();
    QWidget* make_stage(QWidget* side);
    ExportButton* make_export_button();
    const Lesson& lesson() const { return all_lessons().at(forms_->currentIndex()); }
    QuestionForm& form() const { return *static_cast<QuestionForm*>(forms_->currentWidget()); }
    Answers answers_of(int lesson) const;
    void add_keys();
    void save_handouts(const std::filesystem::path& folder);
    void open_lesson(int index);
    void rework();
    void say(const QString& words);
    void show_step(std::size_t index);
    void go_back();
    void go_on();

    std::filesystem::path database_;
    QListWidget* lessons_ = named(new QListWidget, "Lessons", "Choose a lesson");
    QStackedWidget* forms_ = new QStackedWidget;
    QSpinBox* seed_ =
        spin_box("Seed", "Gives every number that you leave empty. The same seed gives the same lesson", 1, max_seed);
    QLabel* title_ = named(label({}, "heading"), "Step title", {});
    QLabel* position_ = named(label({}, "muted"), "Step position", {});
    Board* board_ = new Board;
    QLabel* text_ = readout("Step text");
    QLabel* invitation_ = named(label({}, "good"), "Step invitation", {});
    AnswerBar* answer_ = new AnswerBar;
    QPushButton* measure_ =
        button("Measure it", "Put this lesson's claims about speed to the test, on the Benchmark page",
               [this] { emit plan_requested(lesson().measurement.value_or(bench::Plan()), true); });
    QPushButton* back_ = button("Back", "The step before (Page Up)", [this] { go_back(); });
    QPushButton* next_ = button("Next", "The next step (Page Down)", [this] { go_on(); }, "primary");
    ExportButton* export_ = make_export_button();
    Steps steps_;
    std::size_t step_ = 0;
    /// The lesson that opens next starts at its last step.
    bool going_back_ = false;
    bool presenting_ = false;
    QString said_;
    LatestQuery query_;
    Errands handouts_;
};

}  // namespace quadlab::ui
