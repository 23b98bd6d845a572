// The settings that a release's window stored are still the user's choices.
#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QSpinBox>
#include <QTabBar>

#include "tests/ui/window_test.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::test {
namespace {

class ReleasedSettings : public WindowTest {
protected:
    void start_with(const std::string& release) {
        std::filesystem::create_directories(stored / "quadlab");
        std::filesystem::copy(vector_path("../released/" + release + "/quadlab.conf"), stored / "quadlab");
        window.reset();
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, QString::fromStdString(stored.path()));
        restart();
    }

    ~ReleasedSettings() override {
        window.reset();
        ui::apply_theme(false);
    }

    void open_lesson(int number) const {
        get<QListWidget>("Lessons").setCurrentRow(number - 1);
        EXPECT_TRUE(comes_to_say("Step position", "Step 1 "));
    }

    ScratchFolder stored;
};

TEST_F(ReleasedSettings, EveryPageHasItsChoices) {
    start_with("92bad3d");
    EXPECT_TRUE(ui::theme().dark);
    EXPECT_TRUE(get<QAbstractButton>("Files").isChecked());
    EXPECT_TRUE(get<QAbstractButton>("In a folder").isChecked());
    EXPECT_EQ(get<QLineEdit>("Folder for results").text(), "/media/stick/for a friend");

    click("Benchmark");
    EXPECT_EQ(get<QComboBox>("Field").currentText(), "GF(2)");
    EXPECT_EQ(get<QSpinBox>("n").value(), 300);
    EXPECT_EQ(window->findChild<QComboBox*>("Unit")->currentText(), "B/s");
    for (const QComboBox* box : window->findChildren<QComboBox*>("Plot style")) EXPECT_EQ(box->currentIndex(), 1);

    click("Security");
    EXPECT_EQ(get<QSpinBox>("n").value(), 77);
    EXPECT_EQ(get<QTabBar>("Security views").currentIndex(), 1);

    click("Classroom");
    EXPECT_EQ(get<QSpinBox>("Seed").value(), 17);
    EXPECT_EQ(get<QListWidget>("Lessons").currentRow(), 5);
    EXPECT_EQ(get<QComboBox>("Field").currentText(), "GF(2⁴)");
    EXPECT_EQ(get<QLineEdit>("b").text(), "c");
    open_lesson(1);
    EXPECT_EQ(get<QLineEdit>("Message").text(), "DAWN");
    open_lesson(8);
    EXPECT_EQ(get<QSpinBox>("Threads").value(), 48);
    EXPECT_THAT(QSettings().allKeys(), testing::Contains("lessons/gpu/threads"));
}

TEST_F(ReleasedSettings, ThoseThatCameWithTheMenusAndTheCoursesProgressStay) {
    start_with("0.3.0");
    EXPECT_TRUE(ui::theme().dark);
    EXPECT_TRUE(get<QAbstractButton>("Use a key file").isChecked());
    click("Benchmark");
    EXPECT_TRUE(get<QAbstractButton>("More settings").isChecked());
    EXPECT_EQ(get<QSpinBox>("n").value(), 32);
    click("Security");
    EXPECT_EQ(get<QTabBar>("Security views").currentIndex(), 2);
    click("Classroom");
    EXPECT_TRUE(comes_to_say("Step position", "Step 3 "));
}

}  // namespace
}  // namespace quadlab::test
