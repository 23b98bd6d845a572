// The light and the dark look. resources/style.qss holds the shapes.
#pragma once

#include <QColor>
#include <QIcon>

#include <array>
#include <functional>
#include <optional>

namespace quadlab::ui {

struct Theme {
    bool dark = false;
    QColor window, card, text, muted;
    /// Separators, and the stronger outline of controls.
    QColor line, edge;
    /// The accent colours for fills, for text, and for a selection's background.
    QColor accent, accent_text, tint;
    QColor danger;
    /// What a lesson's picture points out.
    QColor mark;
    /// Each has a lightness of its own, so they stay apart in grey and with deuteranopia. Plots also vary markers and
    /// dashes.
    std::array<QColor, 6> series;
};

const Theme& theme();
/// The presentation mode enlarges the text.
void apply_theme(bool dark, std::optional<double> enlargement = {});
bool is_presenting();

/// Calls `restyle` now, and after each apply_theme() while the owner lives.
void when_restyled(QObject* owner, const std::function<void()>& restyle);

/// Calls `follow` after each apply_theme() that enters or leaves the presentation mode, while the owner lives. It also
/// calls it now, if that mode is on.
void when_presenting_changes(QObject* owner, const std::function<void()>& follow);

/// While it lives, theme() is the light one or one of greys, since pictures end up on paper.
class PaperColours {
public:
    explicit PaperColours(bool monochrome = false);
    PaperColours(const PaperColours&) = delete;
    PaperColours& operator=(const PaperColours&) = delete;
    ~PaperColours();

private:
    const Theme* on_screen_;
};

/// A drawing of resources/icons, in one colour.
QIcon icon(const QString& name, const QColor& colour);

}  // namespace quadlab::ui
