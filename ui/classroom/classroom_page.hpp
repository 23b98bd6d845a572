// The course, a step at a time. Any change of a number works the lesson out again, and stays at the step.
#pragma once

#include <QWidget>

#include "ui/classroom/lesson.hpp"
#include "ui/shared/latest_query.hpp"

class QLabel;
class QListWidget;
class QPushButton;
class QSpinBox;
class QStackedWidget;

namespace quadlab::ui {

class AnswerBar;
class Board;
class ExportButton;
class QuestionForm;

class ClassroomPage : public QWidget {
    Q_OBJECT

public:
    explicit ClassroomPage(std::filesystem::path database);

signals:
    void measurement_requested(const bench::Plan& plan);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_side();
    QWidget* make_stage(QWidget* side);
    ExportButton* make_export_button();
    const Lesson& lesson() const;
    QuestionForm& form() const;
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
    QListWidget* lessons_;
    QStackedWidget* forms_;
    QSpinBox* seed_;
    QLabel* title_;
    QLabel* position_;
    Board* board_;
    QLabel* text_;
    QLabel* invitation_;
    AnswerBar* answer_;
    QPushButton* measure_;
    QPushButton* back_;
    QPushButton* next_;
    ExportButton* export_ = nullptr;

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
