#include "ui/shared/security_gauge.hpp"

#include <QPainter>

#include "ui/shared/parts.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {

SecurityGauge::SecurityGauge() {
    when_restyled(this, [this] { setFixedHeight(line_height() + 14); });
}

void SecurityGauge::set_bits(double bits, bool weak) {
    bits_ = bits;
    weak_ = weak;
    update();
}

void SecurityGauge::paintEvent(QPaintEvent* /*event*/) {
    constexpr double full_bits = 256;
    const auto position = [&](double bits) { return width() * std::min(bits, full_bits) / full_bits; };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().line);
    painter.drawRoundedRect(QRectF(0, 3, width(), 6), 3, 3);
    painter.setBrush(weak_ ? theme().danger : theme().accent);
    painter.drawRoundedRect(QRectF(0, 3, position(bits_), 6), 3, 3);

    painter.setPen(theme().muted);
    for (const int level : {80, 128}) {
        const double x = std::floor(position(level)) + 0.5;
        painter.drawLine(QPointF(x, 0), QPointF(x, 12));
        painter.drawText(QRectF(x - 30, 0, 60, height()), Qt::AlignHCenter | Qt::AlignBottom, QString::number(level));
    }
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom, "0");
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, QString::number(full_bits));
}

}  // namespace quadlab::ui
