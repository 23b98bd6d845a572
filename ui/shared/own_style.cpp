#include "ui/shared/own_style.hpp"

#include <QFileDialog>
#include <QHeaderView>
#include <QPainter>
#include <QTreeView>

#include <map>

#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

/// Widgets keep these icons through a change of theme, so their grey suits both. Each is drawn once, since a folder may
/// list thousands of files.
QIcon grey_icon(QStyle::StandardPixmap which) {
    static const auto icons = [] {
        std::map<QStyle::StandardPixmap, QIcon> drawn;
        for (const auto& [each, name] : {std::pair(QStyle::SP_ArrowBack, "back"),
                                         {QStyle::SP_ArrowForward, "forward"},
                                         {QStyle::SP_FileDialogToParent, "parent"},
                                         {QStyle::SP_FileDialogNewFolder, "new-folder"},
                                         {QStyle::SP_FileDialogListView, "names"},
                                         {QStyle::SP_FileDialogDetailedView, "details"},
                                         {QStyle::SP_ComputerIcon, "computer"},
                                         {QStyle::SP_DriveHDIcon, "drive"},
                                         {QStyle::SP_DirIcon, "folder"},
                                         {QStyle::SP_FileIcon, "file"},
                                         {QStyle::SP_LineEditClearButton, "clear"}})
            drawn[each] = icon(name, 0x7B8396);
        return drawn;
    }();
    const auto found = icons.find(which);
    return found == icons.end() ? QIcon() : found->second;
}

}  // namespace

QIcon OwnStyle::standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const {
    if (which == SP_MessageBoxWarning || which == SP_MessageBoxCritical) return icon("warning", theme().series.at(1));
    const QIcon own = grey_icon(which);
    return own.isNull() ? QProxyStyle::standardIcon(which, option, widget) : own;
}

int OwnStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                        QStyleHintReturn* answer) const {
    return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, answer);
}

void OwnStyle::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    auto* const dialog = qobject_cast<QFileDialog*>(widget);
    const auto* const files = dialog != nullptr ? dialog->findChild<QTreeView*>("treeView") : nullptr;
    if (files == nullptr) return;
    dialog->setIconProvider(&file_icons_);
    // Qt's own widths cut the sizes and the dates.
    dialog->setMinimumWidth(dialog->fontMetrics().averageCharWidth() * 115);
    files->header()->setStretchLastSection(false);
    files->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    files->header()->setSectionResizeMode(0, QHeaderView::Stretch);
}

void OwnStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                             const QWidget* widget) const {
    if (element != PE_FrameFocusRect) return QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (!option->state.testFlag(State_KeyboardFocusChange)) return;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(theme().accent_text);
    painter->setBrush(Qt::NoBrush);
    painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    painter->restore();
}

QIcon OwnStyle::FileIcons::icon(IconType type) const {
    return grey_icon(type == Computer ? SP_ComputerIcon
                     : type == Drive  ? SP_DriveHDIcon
                     : type == File   ? SP_FileIcon
                                      : SP_DirIcon);
}

QIcon OwnStyle::FileIcons::icon(const QFileInfo& file) const {
    return icon(file.isRoot() ? Drive : file.isDir() ? Folder : File);
}

}  // namespace quadlab::ui
