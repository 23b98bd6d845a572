// The light and the dark look. resources/style.qss holds the shapes.
#pragma once

#include <QColor>
#include <QIcon>

#include <array>

namespace quadlab::ui {

struct Theme {
    bool dark = false;
    QColor window, card, text, muted;
    /// Separators, and the stronger outline of controls.
    QColor line, edge;
    /// For fills, for text, and for a selection's background.
    QColor accent, accent_text, tint;
    QColor danger;
    /// The first is the accent. Plots also vary markers and dashes.
    std::array<QColor, 6> series;
};

const Theme& theme();
void apply_theme(bool dark);

/// A drawing of resources/icons, in one colour.
QIcon icon(const QString& name, const QColor& colour);

}  // namespace quadlab::ui
