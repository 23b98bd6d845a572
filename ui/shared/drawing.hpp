// Anything that can be painted, as the bytes of a picture file.
#pragma once

#include <QImage>

#include <functional>

#include "engine/report/table.hpp"

namespace quadlab::ui {

struct Drawing {
    /// In the screen's logical pixels.
    QSize size;
    std::function<void(QPaintDevice&)> paint;
    /// On a device that has pages, it cuts its height into this many.
    int pages = 1;
};

double pixels_per_millimetre();

/// `scale` is the image's pixels for each of the drawing's.
QImage rasterise(const Drawing& drawing, double scale);

QByteArray to_png(const Drawing& drawing);
QByteArray to_svg(const Drawing& drawing);
QByteArray to_pdf(const Drawing& drawing);

/// Numbered A4 pages with the table's title, the plot, and then the table. `draw` gets the plot's room in millimetres.
QByteArray to_pdf_report(const Table& table, const std::function<Drawing(QSizeF)>& draw);

/// Numbered A4 pages of rich text.
QByteArray to_pdf_document(const QString& title, const QString& html);

/// Whether these first bytes are those of a PDF that this program wrote.
bool is_own_pdf(const QByteArray& start);

}  // namespace quadlab::ui
