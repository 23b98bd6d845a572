// Shows a lesson's step, as large as it fits, and lets the pointer touch it.
#pragma once

#include <QWidget>

#include "ui/classroom/lesson.hpp"

namespace quadlab::ui {

class Board : public QWidget {
    Q_OBJECT

public:
    Board();

    void set_step(Step step);
    /// From the canvas to the widget.
    QTransform placement() const;

signals:
    void touched(const QString& question, const QString& answer);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// Returns what a click at the pointer would do.
    std::optional<Touch> draw_on(QPaintDevice& device) const;

    Step step_;
    std::optional<QPointF> pointer_;
};

}  // namespace quadlab::ui
