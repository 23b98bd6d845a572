#include "ui/classroom/sketch.hpp"

#include <QApplication>
#include <QFontDatabase>

#include <cmath>

#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

constexpr double text_pixels = 18;
constexpr double caption_gap = 10;

QColor colour_of(Ink ink) {
    switch (ink) {
        case Ink::mark: return theme().mark;
        case Ink::text: return theme().text;
        case Ink::muted:
        case Ink::none: return theme().muted;
        default: return theme().series.at(static_cast<std::size_t>(ink));
    }
}

/// Opaque, since not every viewer of SVG and PDF blends.
QColor faded(Ink ink, float strength) {
    const QColor colour = colour_of(ink);
    const QColor paper = theme().card;
    return QColor::fromRgbF(std::lerp(paper.redF(), colour.redF(), strength),
                            std::lerp(paper.greenF(), colour.greenF(), strength),
                            std::lerp(paper.blueF(), colour.blueF(), strength));
}

/// Whole multiples of 1, 2 or 5 times a power of ten, about six of them.
std::vector<double> round_ticks(const ChartAxis& axis) {
    const double span = axis.upper - axis.lower;
    double step = std::max(1.0, std::pow(10, std::floor(std::log10(span / 8))));
    for (const double factor : {2.0, 2.5, 2.0}) step *= span / step > 8 ? factor : 1;
    std::vector<double> ticks;
    for (auto i = static_cast<int>(std::ceil(axis.lower / step)); i * step <= axis.upper; ++i)
        ticks.push_back(i * step);
    return ticks;
}

}  // namespace

Tile value_cell(std::uint64_t value, Ink ink) { return {ink, value != 0, QString::number(value, 16)}; }

Spot spot_of(const QRectF& grid, std::size_t rows, std::size_t columns, std::size_t row, std::size_t column) {
    const QSizeF size(grid.width() / static_cast<double>(columns), grid.height() / static_cast<double>(rows));
    const QPointF corner =
        grid.topLeft() + QPointF(static_cast<double>(column) * size.width(), static_cast<double>(row) * size.height());
    return {row,
            column,
            {corner, size},
            {grid.left(), corner.y(), grid.width(), size.height()},
            {corner.x(), grid.top(), size.width(), grid.height()}};
}

Sketch::Sketch(QPainter& painter, std::optional<QPointF> pointer) : painter_(painter), pointer_(pointer) {
    painter_.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
}

std::optional<Spot> Sketch::pointed(const QRectF& grid, std::size_t rows, std::size_t columns) {
    if (grids_.empty() || grids_.back().area != grid) grids_.push_back({grid, rows, columns});
    if (!pointer_ || !grid.contains(*pointer_)) return std::nullopt;
    const auto index = [](double share, std::size_t count) {
        return std::min(count - 1, static_cast<std::size_t>(share * static_cast<double>(count)));
    };
    const QPointF offset = *pointer_ - grid.topLeft();
    return spot_of(grid, rows, columns, index(offset.y() / grid.height(), rows),
                   index(offset.x() / grid.width(), columns));
}

void Sketch::touchable(const QRectF& grid, std::size_t rows, std::size_t columns, const QString& question,
                       const std::function<QString(const Spot&)>& answer) {
    if (const std::optional<Spot> spot = pointed(grid, rows, columns)) {
        frame(spot->cell, Ink::text);
        touch_ = {question, answer(*spot)};
    }
}

QRectF Sketch::cover(const QRectF& area) {
    extent_ |= area;
    return area;
}

void Sketch::set_text_size(double pixels) {
    QFont font = QApplication::font();
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(qRound(pixels));
    painter_.setFont(font);
}

void Sketch::draw_cell(const QRectF& area, const Tile& cell) {
    if (cell.ink == Ink::none) return;
    const double size = std::min(area.width(), area.height());
    const double inset = size < 9 ? 0.3 : 1;
    painter_.fillRect(area.adjusted(inset, inset, -inset, -inset), faded(cell.ink, cell.filled ? 1 : 0.13F));
    if (size < 16) return;
    painter_.setPen(cell.filled ? theme().card : theme().muted);
    painter_.drawText(area, Qt::AlignCenter | Qt::TextDontClip, cell.text);
}

QRectF Sketch::cells(QPointF corner, QSizeF cell, std::size_t rows, std::size_t columns, const CellAt& at) {
    const double across = rows * columns != 0 && at(0, 0).text.size() > 1 ? 0.85 * cell.width() : cell.width();
    set_text_size(std::clamp(0.62 * std::min(across, cell.height()), 1.0, 24.0));
    const auto offset = [&](std::size_t row, std::size_t column) {
        return corner + QPointF(static_cast<double>(column) * cell.width(), static_cast<double>(row) * cell.height());
    };
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const QRectF area(offset(row, column), cell);
            const Tile tile = at(row, column);
            draw_cell(area, tile);
            if (pointer_ && area.contains(*pointer_)) pointed_text_ = tile.text;
        }
    }
    return cover({corner, offset(rows, columns)});
}

QRectF Sketch::bits(QPointF corner, double cell, std::uint64_t value, std::size_t count, Ink ink) {
    return cells(corner, {cell, cell}, 1, count,
                 [&](std::size_t /*row*/, std::size_t column) { return bit_cell(value, count - 1 - column, ink); });
}

QRectF Sketch::text(QPointF anchor, const QString& words, Ink ink, Qt::Alignment side, double size) {
    set_text_size(text_pixels * size);
    QRectF area({}, QFontMetricsF(painter_.font()).size(0, words));
    area.moveCenter(anchor);
    if (side.testFlag(Qt::AlignLeft)) area.moveLeft(anchor.x());
    if (side.testFlag(Qt::AlignRight)) area.moveRight(anchor.x());
    if (side.testFlag(Qt::AlignTop)) area.moveTop(anchor.y());
    if (side.testFlag(Qt::AlignBottom)) area.moveBottom(anchor.y());
    const Qt::Alignment across = side & Qt::AlignHorizontal_Mask;
    painter_.setPen(colour_of(ink));
    painter_.drawText(area, (across != 0 ? across : Qt::AlignHCenter).toInt() | Qt::TextDontClip, words);
    return cover(area);
}

void Sketch::paragraph(const QRectF& area, const QString& words, double size) {
    set_text_size(text_pixels * size);
    painter_.setPen(colour_of(Ink::text));
    QRectF used;
    painter_.drawText(area, Qt::TextWordWrap | Qt::TextDontClip, words, &used);
    cover(used);
}

QRectF Sketch::code(QPointF corner, const QString& lines) {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(qRound(1.4 * text_pixels));
    painter_.setFont(font);
    painter_.setPen(colour_of(Ink::text));
    const QRectF area(corner, QFontMetricsF(font).size(0, lines));
    painter_.drawText(area, Qt::AlignLeft | Qt::TextDontClip, lines);
    return cover(area);
}

QRectF Sketch::box(const QRectF& area, const QString& words, Ink ink) {
    painter_.setPen(QPen(colour_of(ink), 1.5));
    painter_.setBrush(faded(ink, 0.13F));
    painter_.drawRoundedRect(area, 8, 8);
    text(area.center(), words);
    return cover(area);
}

QRectF Sketch::image(const QRectF& area, const QImage& picture) {
    painter_.drawImage(area, picture);
    line(QPolygonF(area), Ink::muted, 1);
    return area;
}

void Sketch::left_of(const QRectF& area, const QString& words, Ink ink) {
    text({area.left() - caption_gap, area.center().y()}, words, ink, Qt::AlignRight);
}

void Sketch::right_of(const QRectF& area, const QString& words, Ink ink) {
    text({area.right() + caption_gap, area.center().y()}, words, ink, Qt::AlignLeft);
}

void Sketch::above(const QRectF& area, const QString& words, Ink ink) {
    text({area.center().x(), area.top() - caption_gap / 2}, words, ink, Qt::AlignBottom);
}

void Sketch::below(const QRectF& area, const QString& words, Ink ink) {
    text({area.center().x(), area.bottom() + caption_gap / 2}, words, ink, Qt::AlignTop);
}

void Sketch::frame(const QRectF& area, Ink ink) { line(QPolygonF(area), ink, 2.5); }

void Sketch::line(const QPolygonF& points, Ink ink, double width, Qt::PenStyle style) {
    painter_.setPen(QPen(colour_of(ink), width, style, Qt::RoundCap, Qt::RoundJoin));
    painter_.drawPolyline(points);
    cover(points.boundingRect());
}

void Sketch::arrow(const QPolygonF& points, Ink ink, double width) {
    line(points, ink, width);
    QLineF barb(points.last(), points.at(points.size() - 2));
    barb.setLength(6 + 2 * width);
    const double angle = barb.angle();
    line({QLineF::fromPolar(barb.length(), angle - 28).p2() + barb.p1(), barb.p1(),
          QLineF::fromPolar(barb.length(), angle + 28).p2() + barb.p1()},
         ink, width);
}

void Sketch::chart(const QRectF& area, const Chart& chart) {
    const auto place = [&](double x, double y) {
        return QPointF(std::lerp(area.left(), area.right(), (x - chart.x.lower) / (chart.x.upper - chart.x.lower)),
                       std::lerp(area.bottom(), area.top(), (y - chart.y.lower) / (chart.y.upper - chart.y.lower)));
    };
    const auto across = [&](double y) { return QPolygonF({place(chart.x.lower, y), place(chart.x.upper, y)}); };
    for (const double y : round_ticks(chart.y)) {
        line(across(y), Ink::muted, 0.3);
        text(place(chart.x.lower, y) - QPointF(caption_gap, 0), QString::number(y), Ink::muted, Qt::AlignRight, 0.9);
    }
    for (const double x : round_ticks(chart.x))
        text(place(x, chart.y.lower) + QPointF(0, 4), QString::number(x), Ink::muted, Qt::AlignTop, 0.9);
    for (const double y : chart.y.guides) line(across(y), Ink::text, 1.5, Qt::DotLine);
    text({area.center().x(), area.bottom() + 28}, chart.x.label, Ink::muted, Qt::AlignTop);
    text(area.topLeft() - QPointF(0, 14), chart.y.label, Ink::muted, Qt::AlignLeft | Qt::AlignBottom);

    for (const ChartSeries& series : chart.series) {
        const auto ink = static_cast<Ink>(series.colour);
        QPolygonF points;
        for (const ChartPoint& point : series.data) points << place(point.x, point.y);
        line(points, ink, 2.5, series.look == ChartSeries::dashed_line ? Qt::DashLine : Qt::SolidLine);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colour_of(ink));
        for (const QPointF point : series.look == ChartSeries::dashed_line ? QPolygonF() : points)
            painter_.drawEllipse(point, 5, 5);
        text(points.last() + QPointF(14, 0), series.name, ink, Qt::AlignLeft);
    }
}

}  // namespace quadlab::ui
