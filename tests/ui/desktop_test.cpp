// What the window takes from the desktop, which is its darkness, and what it does not, which is its icons.
#include <gmock/gmock.h>

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVirtualObject>
#include <QFileDialog>
#include <QListView>
#include <QToolButton>
#include <QTreeView>

#include "tests/ui/window_test.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::test {
namespace {

/// Answers as xdg-desktop-portal does, with the value inside two variants.
class FakePortal : public QDBusVirtualObject {
public:
    static constexpr unsigned no_preference = 0, dark = 1, light = 2;

    FakePortal() {
        EXPECT_TRUE(bus_.registerVirtualObject(path, this) && bus_.registerService("org.freedesktop.portal.Desktop"));
    }

    void announce(unsigned value, const char* key = "color-scheme") const {
        bus_.send(QDBusMessage::createSignal(path, "org.freedesktop.portal.Settings", "SettingChanged")
                  << "org.freedesktop.appearance" << key << wrapped(value));
    }

    QString introspect(const QString& /*path*/) const override { return {}; }
    bool handleMessage(const QDBusMessage& message, const QDBusConnection& connection) override {
        return message.member() == "Read" &&
               message.arguments() == QVariantList{"org.freedesktop.appearance", "color-scheme"} &&
               connection.send(message.createReply(wrapped(wrapped(dark))));
    }

private:
    static constexpr const char* path = "/org/freedesktop/portal/desktop";
    static QVariant wrapped(const QVariant& value) { return QVariant::fromValue(QDBusVariant(value)); }

    QDBusConnection bus_ = QDBusConnection::sessionBus();
};

using Portal = WindowTest;

TEST_F(Portal, ChoosesTheThemeUntilTheUserDoes) {
    if (!qEnvironmentVariableIsSet("QUADLAB_TEST_OWN_BUS")) GTEST_SKIP() << "ctest gives this test a bus of its own";
    EXPECT_FALSE(ui::theme().dark);
    const FakePortal portal;
    restart();
    EXPECT_TRUE(ui::theme().dark);
    for (const unsigned preference : {FakePortal::no_preference, FakePortal::dark, FakePortal::light}) {
        portal.announce(preference);
        EXPECT_TRUE(eventually([&] { return ui::theme().dark == (preference == FakePortal::dark); })) << preference;
    }

    ui::SystemTheme listener;
    int changes = 0;
    QObject::connect(&listener, &ui::SystemTheme::changed, [&] { ++changes; });
    click("Theme");
    portal.announce(FakePortal::dark, "contrast");
    portal.announce(FakePortal::light);
    ASSERT_TRUE(eventually([&] { return !listener.is_dark(); }));
    EXPECT_EQ(changes, 1);
    EXPECT_TRUE(ui::theme().dark);
}

/// The program draws in one colour, and the icons of Qt and of desktops have many.
bool is_own_drawing(const QIcon& icon) {
    const QImage image = icon.pixmap(24).toImage();
    std::set<QRgb> colours;
    for (int i = 0; i < image.width() * image.height(); ++i) {
        const QColor colour = image.pixelColor(i % image.width(), i / image.width());
        if (colour.alpha() == 255) colours.insert(colour.rgb());
    }
    return colours.size() == 1;
}

TEST_F(WindowTest, TheFileDialogHasTheProgramsOwnIconsAndWholeDates) {
    std::filesystem::create_directory(home / "folder");
    home.write("file.txt", "text");
    ui::ask_to_open(window.get(), "Open", "Text (*.txt)", [](const std::filesystem::path& /*path*/) {});
    auto* const dialog = window->findChild<QFileDialog*>();
    dialog->setDirectory(QString::fromStdString(home.path().string()));
    const QList<QToolButton*> buttons = dialog->findChildren<QToolButton*>();
    EXPECT_EQ(buttons.size(), 6);
    for (const QToolButton* button : buttons)
        EXPECT_TRUE(is_own_drawing(button->icon())) << button->objectName().toStdString();
    const auto* const files = dialog->findChild<QTreeView*>("treeView");
    ASSERT_TRUE(eventually([&] { return files->model()->rowCount(files->rootIndex()) >= 2; }));
    settle_layouts();
    for (int column = 1; column < 4; ++column) {
        const QModelIndex index = files->model()->index(0, column, files->rootIndex());
        EXPECT_GE(files->columnWidth(column), files->sizeHintForIndex(index).width()) << column;
    }
    for (const char* const name : {"sidebar", "listView"}) {
        const auto* const list = dialog->findChild<QListView*>(name);
        ASSERT_TRUE(eventually([&] { return list->model()->rowCount(list->rootIndex()) >= 2; }));
        for (int row = 0; row < 2; ++row) {
            const QModelIndex index = list->model()->index(row, 0, list->rootIndex());
            EXPECT_TRUE(is_own_drawing(index.data(Qt::DecorationRole).value<QIcon>())) << name << row;
        }
    }
}

}  // namespace
}  // namespace quadlab::test
