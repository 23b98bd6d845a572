#include "tests/ui/clipping.hpp"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QStyleOption>
#include <qcustomplot.h>

namespace quadlab::test {
namespace {

class Inspection {
public:
    void look_at(QWidget& widget) {
        name_ = (widget.objectName().isEmpty() ? widget.metaObject()->className() : widget.objectName()).toStdString();
        if (widget.layout() != nullptr) look_for_overlaps(widget);
        if (const auto* const label = qobject_cast<QLabel*>(&widget)) look_at_label(*label);
        if (const auto* const box = qobject_cast<QComboBox*>(&widget)) look_at_box(*box);
        if (const auto* const table = qobject_cast<QTableView*>(&widget)) look_at_table(*table);
        if (auto* const plot = qobject_cast<QCustomPlot*>(&widget)) look_at_plot(*plot);
        if (const auto* const area = qobject_cast<QAbstractScrollArea*>(&widget);
            area != nullptr && !area->inherits("QPlainTextEdit"))
            require(area->horizontalScrollBar()->maximum() == 0, "it scrolls sideways");
        if (const auto* const edit = qobject_cast<QLineEdit*>(&widget); edit != nullptr && edit->text().isEmpty())
            require(edit->fontMetrics().horizontalAdvance(edit->placeholderText()) + 16 <= edit->width(),
                    edit->placeholderText());
        if (widget.inherits("QPushButton") || widget.inherits("QCheckBox") || widget.inherits("QRadioButton"))
            require(widget.width() >= widget.minimumSizeHint().width(), widget.property("text").toString());
    }

    std::vector<std::string> found;

private:
    void require(bool fits, const QString& text) {
        if (!fits) found.push_back(name_ + ": " + text.toStdString());
    }

    void look_for_overlaps(const QWidget& parent) {
        QList<QWidget*> parts = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        parts.removeIf([](const QWidget* part) { return !part->isVisible() || part->isWindow(); });
        for (qsizetype i = 0; i < parts.size(); ++i) {
            for (qsizetype j = 0; j < i; ++j) {
                require(!parts[i]->geometry().adjusted(1, 1, -1, -1).intersects(parts[j]->geometry()),
                        QString("%1 overlaps %2")
                            .arg(parts[i]->metaObject()->className(), parts[j]->metaObject()->className()));
            }
        }
    }

    void look_at_label(const QLabel& label) {
        if (label.text().isEmpty()) return;
        require(label.wordWrap() ? label.height() >= label.heightForWidth(label.width())
                                 : label.width() >= label.sizeHint().width(),
                label.text());
    }

    void look_at_box(const QComboBox& box) {
        QStyleOptionComboBox option;
        option.initFrom(&box);
        const QRect field =
            box.style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, &box);
        require(box.fontMetrics().horizontalAdvance(box.currentText()) <= field.width(), box.currentText());
    }

    void look_at_table(const QTableView& table) {
        constexpr int padding = 12;
        const QAbstractItemModel& model = *table.model();
        for (int column = 0; column < model.columnCount(); ++column) {
            if (table.isColumnHidden(column)) continue;
            const auto require_room = [&](const QVariant& value) {
                require(table.fontMetrics().horizontalAdvance(value.toString()) + padding <= table.columnWidth(column),
                        value.toString());
            };
            require_room(model.headerData(column, Qt::Horizontal));
            for (int row = 0; row < model.rowCount(); ++row) {
                const QModelIndex cell = model.index(row, column);
                if ((cell.data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0) require_room(cell.data());
            }
        }
    }

    void look_at_axis(const QCPAxis& axis, const QRect& bounds) {
        const bool is_level = axis.orientation() == Qt::Horizontal;
        const auto require_room = [&](const QString& text, const QFont& font, double middle) {
            const double half = QFontMetrics(font).size(0, text).width() / 2.0 - 1;
            require(middle - half >= 0 && middle + half <= (is_level ? bounds.width() : bounds.height()), text);
        };
        const QPoint centre = axis.axisRect()->rect().center();
        require_room(axis.label(), axis.labelFont(), is_level ? centre.x() : centre.y());
        for (int i = 0; is_level && axis.tickLabels() && i < axis.tickVectorLabels().size(); ++i) {
            if (axis.range().contains(axis.tickVector().at(i)))
                require_room(axis.tickVectorLabels().at(i), axis.tickLabelFont(),
                             axis.coordToPixel(axis.tickVector().at(i)));
        }
    }

    void look_at_plot(QCustomPlot& plot) {
        plot.replot();
        const QRect bounds = plot.rect();
        for (const QCPAxisRect* rect : plot.axisRects()) {
            for (const QCPAxis::AxisType side : {QCPAxis::atBottom, QCPAxis::atLeft})
                look_at_axis(*rect->axis(side), bounds);
        }
        for (const QCPLayoutElement* element : plot.plotLayout()->elements(true)) {
            if (element == nullptr || !element->realVisibility() || element->outerRect().isEmpty()) continue;
            require(bounds.adjusted(-2, -2, 2, 2).contains(element->outerRect()), element->metaObject()->className());
        }
        for (int i = 0; i < plot.itemCount(); ++i) {
            const auto* const text = qobject_cast<QCPItemText*>(plot.item(i));
            if (text == nullptr || !text->visible()) continue;
            const QRectF room = (text->clipToAxisRect() ? text->clipAxisRect()->rect() : bounds).adjusted(-3, -3, 3, 3);
            require(room.contains(QRectF(text->topLeft->pixelPosition(), text->bottomRight->pixelPosition())),
                    text->text());
        }
    }

    std::string name_;
};

}  // namespace

std::vector<std::string> clipped_parts(const QWidget& window) {
    Inspection inspection;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->isVisible()) inspection.look_at(*widget);
    }
    return inspection.found;
}

}  // namespace quadlab::test
