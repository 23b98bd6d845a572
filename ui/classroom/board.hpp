// Shows a lesson's step, as large as it fits, and makes pictures of steps.
#pragma once

#include <QWidget>

#include "ui/classroom/lesson.hpp"
#include "ui/shared/drawing.hpp"

namespace quadlab::ui {

class Board : public QWidget {
public:
    Board();

    void set_step(Step step);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Step step_;
};

/// The steps below one another, each with its title and text.
Drawing handout(const QString& lesson, Steps steps);

}  // namespace quadlab::ui
