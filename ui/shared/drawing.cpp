#include "ui/shared/drawing.hpp"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QPicture>
#include <QStringEncoder>
#include <QSvgGenerator>
#include <QTextBlock>
#include <QTextDocument>

#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

/// Layouts measure their text for the screen, so a picture must have its resolution.
int screen_resolution() { return QImage(1, 1, QImage::Format_RGB32).logicalDpiX(); }

QByteArray written_by(const std::function<void(QIODevice&)>& write) {
    QBuffer buffer;
    buffer.open(QBuffer::WriteOnly);
    write(buffer);
    return buffer.data();
}

constexpr QStringView pdf_creator = u"QUAD Lab";

void set_up_a4(QPdfWriter& writer, const QString& title) {
    writer.setResolution(screen_resolution());
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({18, 18, 18, 18}, QPageLayout::Millimeter);
    writer.setTitle(title);
    writer.setCreator(pdf_creator.toString());
}

/// The page without the line for its number.
QSizeF body_of(const QPdfWriter& writer) {
    return QSize(writer.width(), writer.height() - qRound(6 * pixels_per_millimetre()));
}

void paint_pages(QTextDocument& document, QPdfWriter& writer, QPainter& painter) {
    const QSizeF size = body_of(writer);
    const double footer = writer.height() - size.height();
    const QSizeF laid_out = document.pageSize();
    QFont small = painter.font();
    small.setPointSizeF(7.5);
    for (int page = 0; page < document.pageCount(); ++page) {
        if (page != 0) writer.newPage();
        painter.save();
        painter.scale(size.width() / laid_out.width(), size.width() / laid_out.width());
        painter.translate(0, -page * laid_out.height());
        document.drawContents(&painter, QRectF(QPointF(0, page * laid_out.height()), laid_out));
        painter.restore();
        painter.setFont(small);
        painter.drawText(QRectF(0, size.height(), size.width(), footer), Qt::AlignHCenter | Qt::AlignBottom,
                         QString("%1 of %2").arg(page + 1).arg(document.pageCount()));
    }
}

}  // namespace

double pixels_per_millimetre() { return screen_resolution() / 25.4; }

QImage rasterise(const Drawing& drawing, double scale) {
    scale = std::min({scale, 16'000.0 / drawing.size.height(), 8'000.0 / drawing.size.width()});
    // A painter ignores a pixel ratio under 1, so a smaller image is shrunk from a whole one.
    const double painted = std::max(1.0, scale);
    QImage image(drawing.size * painted, QImage::Format_RGB32);
    image.setDevicePixelRatio(painted);
    image.fill(Qt::white);
    drawing.paint(image);
    image = image.scaled(drawing.size * scale, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    image.setDevicePixelRatio(scale);
    return image;
}

QByteArray to_png(const Drawing& drawing) {
    constexpr double dots_per_inch = 300;
    QImage image = rasterise(drawing, dots_per_inch / screen_resolution());
    const int dots_per_metre = qRound(1000 * pixels_per_millimetre() * image.devicePixelRatio());
    image.setDotsPerMeterX(dots_per_metre);
    image.setDotsPerMeterY(dots_per_metre);
    return written_by([&](QIODevice& output) { image.save(&output, "PNG"); });
}

QByteArray to_svg(const Drawing& drawing) {
    return written_by([&](QIODevice& output) {
        QSvgGenerator generator;
        generator.setOutputDevice(&output);
        generator.setResolution(screen_resolution());
        generator.setSize(drawing.size);
        generator.setViewBox(QRect({}, drawing.size));
        generator.setTitle("QUAD Lab");
        drawing.paint(generator);
    });
}

QByteArray to_pdf(const Drawing& drawing) {
    return written_by([&](QIODevice& output) {
        QPdfWriter writer(&output);
        writer.setResolution(screen_resolution());
        const QSizeF page(drawing.size.width(), static_cast<double>(drawing.size.height()) / drawing.pages);
        writer.setPageSize(QPageSize(page / screen_resolution(), QPageSize::Inch, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        writer.setCreator(pdf_creator.toString());
        drawing.paint(writer);
    });
}

QByteArray to_pdf_document(const QString& title, const QString& html) {
    return written_by([&](QIODevice& output) {
        QPdfWriter writer(&output);
        set_up_a4(writer, title);
        QTextDocument document;
        document.setPageSize(body_of(writer));
        QFont font = document.defaultFont();
        font.setPointSizeF(10);
        font.setHintingPreference(QFont::PreferNoHinting);
        document.setDefaultFont(font);
        document.setDefaultStyleSheet("h1, h3, p, td { color: black; }");
        document.setHtml(html);
        QPainter painter(&writer);
        paint_pages(document, writer, painter);
    });
}

bool is_own_pdf(const QByteArray& start) {
    return start.startsWith("%PDF") && start.contains(QByteArray(QStringEncoder(QStringEncoder::Utf16BE)(pdf_creator)));
}

QByteArray to_pdf_report(const Table& table, const std::function<Drawing(QSizeF)>& draw) {
    return written_by([&](QIODevice& output) {
        QPdfWriter writer(&output);
        set_up_a4(writer, to_qt(table.title));
        constexpr std::size_t upright_columns = 9;
        if (table.columns.size() > upright_columns) writer.setPageOrientation(QPageLayout::Landscape);
        const QSizeF page = body_of(writer);
        // A short table shares the first page with the plot.
        constexpr std::size_t short_table_rows = 12;
        const Drawing plot =
            draw(QSizeF(page.width(), page.height() * (table.rows.size() <= short_table_rows ? 0.45 : 0.8)) /
                 pixels_per_millimetre());
        const double scale = std::min(1.0, 0.8 * page.height() / plot.size.height());

        // The second paragraph is one blank line, which keeps the plot's place free.
        QTextDocument document;
        document.setDefaultStyleSheet(
            "h2, p, td, th { color: black; } p, td, th { font-size: 7.5pt; } td, th { padding: 2px 4px; white-space: "
            "nowrap; } "
            "th { background-color: #e7ebfc; }");
        const auto fill = [&](double enlargement) {
            document.setPageSize(page * enlargement);
            document.setHtml(QString("<h2>%1</h2><p style='line-height: %2px'>&nbsp;</p>%3")
                                 .arg(with_superscripts(to_qt(table.title)).toHtmlEscaped(),
                                      QString::number(qRound(enlargement * scale * plot.size.height())),
                                      with_superscripts(to_qt(to_html(table)))));
        };
        fill(1);
        // No row wraps, so a table that is too wide is laid out on a larger page, and scaled down.
        const double enlargement = std::max(1.0, document.size().width() / page.width());
        if (enlargement > 1) fill(enlargement);
        QPicture picture;
        plot.paint(picture);
        QPainter painter(&writer);
        painter.save();
        painter.translate(
            0, document.documentLayout()->blockBoundingRect(document.firstBlock()).bottom() / enlargement + 4);
        painter.scale(scale, scale);
        painter.drawPicture(0, 0, picture);
        painter.restore();
        paint_pages(document, writer, painter);
    });
}

}  // namespace quadlab::ui
