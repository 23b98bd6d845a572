#include "ui/shared/drawing.hpp"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QTextDocument>
#include <QUrl>

#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

/// Layouts measure their text for the screen, so a picture must have its resolution.
int screen_resolution() { return QImage(1, 1, QImage::Format_RGB32).logicalDpiX(); }

QImage rasterise(const Drawing& drawing, double scale) {
    scale = std::min(scale, 16'000.0 / drawing.size.height());
    QImage image(drawing.size * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(Qt::white);
    drawing.paint(image);
    return image;
}

QByteArray written_by(const std::function<void(QIODevice&)>& write) {
    QBuffer buffer;
    buffer.open(QBuffer::WriteOnly);
    write(buffer);
    return buffer.data();
}

}  // namespace

QByteArray to_png(const Drawing& drawing) {
    return written_by([&](QIODevice& output) { rasterise(drawing, 2).save(&output, "PNG"); });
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
        drawing.paint(writer);
    });
}

QByteArray to_pdf_report(const Table& table, const Drawing& plot) {
    return written_by([&](QIODevice& output) {
        QPdfWriter writer(&output);
        writer.setResolution(screen_resolution());
        writer.setPageSize(QPageSize(QPageSize::A4));
        constexpr std::size_t upright_columns = 9;
        if (table.columns.size() > upright_columns) writer.setPageOrientation(QPageLayout::Landscape);
        writer.setPageMargins({18, 18, 18, 18}, QPageLayout::Millimeter);
        writer.setTitle(to_qt(table.title));
        const QSize page(writer.width(), writer.height());
        // A short table shares the first page with the plot.
        constexpr std::size_t short_table_rows = 12;
        const int percent = table.rows.size() <= short_table_rows ? 48 : 80;
        const QSize picture = plot.size.scaled(page.width() - 10, page.height() * percent / 100, Qt::KeepAspectRatio);

        QTextDocument document;
        document.setPageSize(page);
        document.addResource(QTextDocument::ImageResource, QUrl("plot"), rasterise(plot, 3));
        document.setDefaultStyleSheet(
            "h2, p, td, th { color: black; } p, td, th { font-size: 7.5pt; } td, th { padding: 2px 4px; } "
            "th { background-color: #e7ebfc; }");
        document.setHtml(QString("<h2>%1</h2><p><img src=plot width=%2 height=%3></p><p></p>%4")
                             .arg(with_superscripts(to_qt(table.title)).toHtmlEscaped(),
                                  QString::number(picture.width()), QString::number(picture.height()),
                                  with_superscripts(to_qt(to_html(table)))));
        document.print(&writer);
    });
}

}  // namespace quadlab::ui
