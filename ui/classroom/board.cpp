#include "ui/classroom/board.hpp"

#include <QPagedPaintDevice>

#include "ui/shared/parts.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {

Board::Board() {
    named(this, "Board", {});
    setMinimumSize(360, 180);
}

void Board::set_step(Step step) {
    step_ = std::move(step);
    setAccessibleDescription(step_.text);
    update();
}

void Board::paintEvent(QPaintEvent* /*event*/) {
    if (!step_.draw) return;
    const QSizeF fitted = canvas.scaled(size(), Qt::KeepAspectRatio);
    QPainter painter(this);
    painter.translate((width() - fitted.width()) / 2, (height() - fitted.height()) / 2);
    painter.scale(fitted.width() / canvas.width(), fitted.width() / canvas.width());
    Sketch sketch(painter);
    step_.draw(sketch);
}

Drawing handout(const QString& lesson, Steps steps) {
    constexpr int margin = 30;
    constexpr int heading = 50;
    constexpr int caption = 100;
    const QSize panel = canvas.toSize() + QSize(2 * margin, heading + caption + margin);
    const auto pages = static_cast<int>(steps.size());
    const QSize whole(panel.width(), panel.height() * pages);
    return {whole,
            [=, steps = std::move(steps)](QPaintDevice& device) {
                QPainter painter(&device);
                painter.fillRect(QRect({}, whole), theme().card);
                painter.translate(margin, margin + heading);
                for (const Step& step : steps) {
                    Sketch sketch(painter);
                    step.draw(sketch);
                    sketch.text({0, -heading}, lesson + ": " + step.title, Ink::text, Qt::AlignLeft | Qt::AlignTop,
                                1.35);
                    sketch.paragraph({0, canvas.height() + 12, canvas.width(), caption}, step.text);
                    if (&step == &steps.back()) break;
                    auto* const paper = dynamic_cast<QPagedPaintDevice*>(&device);
                    if (paper == nullptr || !paper->newPage()) painter.translate(0, panel.height());
                }
            },
            pages};
}

}  // namespace quadlab::ui
