// Qt's Fusion style, with the program's drawings in place of Qt's or the desktop's icons, and a flat mark of the focus.
#pragma once

#include <QAbstractFileIconProvider>
#include <QProxyStyle>

namespace quadlab::ui {

class OwnStyle final : public QProxyStyle {
public:
    OwnStyle() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override;
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    using QProxyStyle::polish;
    void polish(QWidget* widget) override;

private:
    /// For Qt's file dialog, which appears where the desktop offers none.
    struct FileIcons final : QAbstractFileIconProvider {
        QIcon icon(IconType type) const override;
        QIcon icon(const QFileInfo& file) const override;
    };

    FileIcons file_icons_;
};

}  // namespace quadlab::ui
