#include "ui/classroom/board.hpp"

#include <QMouseEvent>
#include <QPicture>

#include "ui/shared/parts.hpp"

namespace quadlab::ui {

Board::Board() {
    named(this, "Board", {});
    setMinimumSize(360, 180);
    setMouseTracking(true);
}

void Board::set_step(Step step) {
    step_ = std::move(step);
    setAccessibleDescription(step_.exercise ? QString::fromStdString(step_.exercise->question) : step_.text);
    update();
}

QTransform Board::placement() const {
    const QSizeF fitted = canvas.scaled(size(), Qt::KeepAspectRatio);
    const double scale = fitted.width() / canvas.width();
    return QTransform::fromTranslate((width() - fitted.width()) / 2, (height() - fitted.height()) / 2)
        .scale(scale, scale);
}

std::optional<Touch> Board::draw_on(QPaintDevice& device) const {
    if (!step_.draw) return std::nullopt;
    QPainter painter(&device);
    painter.setTransform(placement());
    Sketch sketch(painter, pointer_ ? std::optional(placement().inverted().map(*pointer_)) : std::nullopt);
    step_.draw(sketch);
    return sketch.touch();
}

void Board::paintEvent(QPaintEvent* /*event*/) { setCursor(draw_on(*this) ? Qt::PointingHandCursor : Qt::ArrowCursor); }

void Board::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (!step_.invitation.isEmpty()) update();
}

void Board::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
    QPicture unseen;
    if (const std::optional<Touch> touch = draw_on(unseen); touch && event->button() == Qt::LeftButton)
        emit touched(touch->question, touch->answer);
}

void Board::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

}  // namespace quadlab::ui
