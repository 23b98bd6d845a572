#include "ui/shared/system_theme.hpp"

#include <QGuiApplication>
#include <QPalette>
#include <QStyleHints>
#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusReply>
#endif

namespace quadlab::ui {
namespace {

/// The program's own palette takes the place of the desktop's, so only the first call can see that.
bool started_dark() {
    static const bool dark = QGuiApplication::palette().window().color().lightness() < 128;
    return dark;
}

#ifdef QT_DBUS_LIB
constexpr const char* portal = "org.freedesktop.portal.Desktop";
constexpr const char* portal_path = "/org/freedesktop/portal/desktop";
constexpr const char* settings = "org.freedesktop.portal.Settings";
constexpr const char* appearance = "org.freedesktop.appearance";
constexpr const char* colour_scheme = "color-scheme";
#endif

}  // namespace

SystemTheme::SystemTheme() {
    started_dark();
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &SystemTheme::changed);
#endif
#ifdef QT_DBUS_LIB
    // A desktop that has a portal has started it. Starting one could keep the window waiting.
    constexpr int patience_ms = 250;
    QDBusMessage question = QDBusMessage::createMethodCall(portal, portal_path, settings, "Read");
    question.setAutoStartService(false);
    question << appearance << colour_scheme;
    QDBusConnection bus = QDBusConnection::sessionBus();
    if (const QDBusReply<QVariant> reply = bus.call(question, QDBus::Block, patience_ms); reply.isValid())
        take_setting(appearance, colour_scheme, reply.value().value<QDBusVariant>());
    bus.connect(portal, portal_path, settings, "SettingChanged", this,
                SLOT(take_setting(QString, QString, QDBusVariant)));
#endif
}

bool SystemTheme::is_dark() const {
    if (by_portal_) return *by_portal_;
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const Qt::ColorScheme scheme = QGuiApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    return started_dark();
}

#ifdef QT_DBUS_LIB
void SystemTheme::take_setting(const QString& group, const QString& key, const QDBusVariant& value) {
    constexpr unsigned prefers_dark = 1;
    if (group != appearance || key != colour_scheme) return;
    const unsigned preference = value.variant().toUInt();
    // GNOME reports its light look as no preference. So does a dark desktop that knows nothing of this setting.
    by_portal_ = preference == 0 && !by_portal_ ? std::nullopt : std::optional(preference == prefers_dark);
    emit changed();
}
#endif

}  // namespace quadlab::ui
