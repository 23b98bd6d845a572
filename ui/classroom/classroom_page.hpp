// Short lessons, a step at a time. Any change of a number works the lesson out again, from its first step.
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

class Board;
class QuestionForm;

class ClassroomPage : public QWidget {
    Q_OBJECT

public:
    ClassroomPage();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_side();
    QWidget* make_stage(QWidget* side);
    QPushButton* make_export_button();
    const Lesson& lesson() const;
    QuestionForm& form() const;
    void restart();
    void show_step(std::size_t index);
    void go_back();
    void go_on();

    QListWidget* lessons_;
    QStackedWidget* forms_;
    QSpinBox* seed_;
    QLabel* title_;
    QLabel* position_;
    Board* board_;
    QLabel* text_;
    QPushButton* back_;
    QPushButton* next_;
    QPushButton* export_ = nullptr;

    Steps steps_;
    std::size_t step_ = 0;
    /// The lesson that opens next starts at its last step.
    bool going_back_ = false;
    bool presenting_ = false;
    LatestQuery query_;
};

}  // namespace quadlab::ui
