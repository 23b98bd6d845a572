#include "ui/shared/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QPointer>
#include <QSvgRenderer>

#include <utility>

#include "ui/shared/own_style.hpp"

namespace quadlab::ui {
namespace {

const Theme light_theme{.dark = false,
                        .window = 0xF2F4F8,
                        .card = 0xFFFFFF,
                        .text = 0x1B2030,
                        .muted = 0x626A7E,
                        .line = 0xE3E6EE,
                        .edge = 0xC3C9D6,
                        .accent = 0x3F5BD8,
                        .accent_text = 0x3450CC,
                        .tint = 0xE7EBFC,
                        .danger = 0xBE2F2F,
                        .mark = 0xB03FA6,
                        .series = {0x3F5BD8, 0xDC770E, 0x0E8C78, 0x661A6E, 0x262A33, 0xA01E1E}};

const Theme dark_theme{.dark = true,
                       .window = 0x14161D,
                       .card = 0x1E212B,
                       .text = 0xE6E8EF,
                       .muted = 0x9BA2B5,
                       .line = 0x2E3240,
                       .edge = 0x474D60,
                       .accent = 0x4F6AE4,
                       .accent_text = 0x9BADFF,
                       .tint = 0x29304F,
                       .danger = 0xFF8A80,
                       .mark = 0xDB84D3,
                       .series = {0x6F88F5, 0xF8B24F, 0x2FBDA5, 0xE9CEFF, 0xF3F3EC, 0xDB4B44}};

const Theme monochrome_theme{.window = 0xFFFFFF,
                             .card = 0xFFFFFF,
                             .text = Qt::black,
                             .muted = 0x303030,
                             .line = 0xDDDDDD,
                             .edge = 0x808080,
                             .mark = 0x484848,
                             .series = {0x707070, 0x2A2A2A, 0x929292, Qt::black, 0xB0B0B0, 0x4C4C4C}};

const Theme* current = &light_theme;
std::optional<double> enlarged;

std::vector<std::pair<QPointer<QObject>, std::function<void()>>> restylers;

QByteArray resource(const QString& name) {
    QFile file(":/" + name);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

QPalette make_palette(const Theme& colours) {
    QPalette palette(colours.card, colours.window);
    palette.setColor(QPalette::Base, colours.card);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colours.accent_text);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.muted);
    }
    return palette;
}

}  // namespace

const Theme& theme() { return *current; }

PaperColours::PaperColours(bool monochrome)
    : on_screen_(std::exchange(current, monochrome ? &monochrome_theme : &light_theme)) {}
PaperColours::~PaperColours() { current = on_screen_; }

void when_restyled(QObject* owner, const std::function<void()>& restyle) {
    std::erase_if(restylers, [](const auto& entry) { return entry.first.isNull(); });
    restylers.emplace_back(owner, restyle);
    restyle();
}

void when_presenting_changes(QObject* owner, const std::function<void()>& follow) {
    when_restyled(owner, [follow, was = std::make_shared<bool>(false)] {
        if (std::exchange(*was, is_presenting()) != is_presenting()) follow();
    });
}

bool is_presenting() { return enlarged.has_value(); }

void apply_theme(bool dark, std::optional<double> enlargement) {
    enlarged = enlargement;
    static const QFont usual = QApplication::font();
    current = dark ? &dark_theme : &light_theme;
    const Theme& t = *current;
    QString sheet = resource("style.qss");
    // A name comes before any other that starts it.
    for (const auto& [name, colour] :
         std::initializer_list<std::pair<const char*, QColor>>{{"@window", t.window},
                                                               {"@card", t.card},
                                                               {"@text", t.text},
                                                               {"@muted", t.muted},
                                                               {"@line", t.line},
                                                               {"@edge", t.edge},
                                                               {"@accentText", t.accent_text},
                                                               {"@accent", t.accent},
                                                               {"@tint", t.tint},
                                                               {"@danger", t.danger}}) {
        sheet.replace(name, colour.name());
    }
    if (qApp->styleSheet().isEmpty()) QApplication::setStyle(new OwnStyle);
    // Qt replaces a style sheet by polishing each widget once for each of its ancestors. Removing it first is quicker.
    qApp->setStyleSheet({});
    QApplication::setPalette(make_palette(t));
    QFont font = usual;
    font.setPointSizeF(QFontInfo(usual).pointSizeF() * enlargement.value_or(1));
    QApplication::setFont(font);
    // Widgets under a style sheet take their font from it, and keep the last size that it gave.
    qApp->setStyleSheet(sheet + QString("* { font-size: %1pt; }").arg(font.pointSizeF()));
    for (const auto& [owner, restyle] : std::vector(restylers)) {
        if (!owner.isNull()) restyle();
    }
}

QIcon icon(const QString& name, const QColor& colour) {
    QSvgRenderer renderer(resource("icons/" + name + ".svg").replace("currentColor", colour.name().toLatin1()));
    QIcon result;
    for (const int size : {16, 24, 32, 48, 96}) {
        QPixmap pixmap(size, size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        renderer.render(&painter);
        painter.end();
        result.addPixmap(pixmap);
    }
    return result;
}

}  // namespace quadlab::ui
