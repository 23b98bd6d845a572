// Whether the desktop prefers dark windows.
#pragma once

#include <QObject>
#ifdef QT_DBUS_LIB
#include <QDBusVariant>
#endif

#include <optional>

namespace quadlab::ui {

/// On Linux the desktop's portal is asked first, because Qt before 6.5 never asks it, and later ones not always.
class SystemTheme : public QObject {
    Q_OBJECT

public:
    /// It is made before the first apply_theme().
    SystemTheme();

    bool is_dark() const;

signals:
    void changed();

#ifdef QT_DBUS_LIB
private slots:
    void take_setting(const QString& group, const QString& key, const QDBusVariant& value);
#endif

private:
    /// Empty until a portal has answered.
    std::optional<bool> by_portal_;
};

}  // namespace quadlab::ui
