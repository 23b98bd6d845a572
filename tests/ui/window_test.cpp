#include "tests/ui/window_test.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTabBar>
#include <QTextBrowser>

#include "ui/shared/theme.hpp"

namespace quadlab::test {

WindowTest::WindowTest() {
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, QString::fromStdString(home.path()));
    // The window has been used before, and shows every setting.
    QSettings().setValue("page", 0);
    QSettings().setValue("benchmark/more", true);
    restart();
}

void WindowTest::restart() {
    if (window) window->close();
    window.reset();
    window = std::make_unique<ui::MainWindow>(home / "runs.sqlite");
    window->showNormal();
    window->resize(1280, 720);
    EXPECT_TRUE(QTest::qWaitForWindowExposed(window.get()));
}

void WindowTest::click(const QString& name) const {
    auto& button = get<QAbstractButton>(name);
    EXPECT_TRUE(button.isEnabled()) << name.toStdString();
    QApplication::processEvents();
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
}

void WindowTest::type(const QString& name, const QString& text) const {
    auto& field = get<QWidget>(name);
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
}

void WindowTest::choose(const QString& name, const QString& entry) const {
    auto& box = get<QComboBox>(name);
    const int steps = box.findText(entry) - box.currentIndex();
    for (int i = 0; i < std::abs(steps) && box.currentText() != entry; ++i)
        QTest::keyClick(&box, steps > 0 ? Qt::Key_Down : Qt::Key_Up);
    EXPECT_EQ(box.currentText().toStdString(), entry.toStdString());
}

void WindowTest::pick_file(const std::filesystem::path& path) const {
    auto& dialog = get<QFileDialog>("QFileDialog");
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(path));
    static_cast<QDialog&>(dialog).accept();
}

void WindowTest::trigger(const QString& button, const QString& entry) const {
    for (QAction* action : get<QPushButton>(button).menu()->findChildren<QAction*>()) {
        if (action->text() == entry) return action->trigger();
    }
}

std::string WindowTest::exported(const QString& entry, const std::string& file_name, const QString& button) const {
    trigger(button, entry + "…");
    pick_file(home / file_name);
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(home / file_name); }));
    return read_file(home / file_name);
}

std::string WindowTest::text(const QString& label) const {
    const auto* const widget = find<QLabel>(label);
    return widget == nullptr ? "" : widget->text().toStdString();
}

std::vector<std::string> WindowTest::column(const QString& view, int number) const {
    std::vector<std::string> cells;
    const auto* const widget = find<QAbstractItemView>(view);
    for (int row = 0; widget != nullptr && row < widget->model()->rowCount(); ++row) {
        cells.push_back(widget->model()->index(row, number).data().toString().toStdString());
    }
    return cells;
}

QStringList WindowTest::headings(const QString& view) const {
    QStringList titles;
    const auto* const widget = find<QAbstractItemView>(view);
    for (int i = 0; widget != nullptr && i < widget->model()->columnCount(); ++i)
        titles << widget->model()->headerData(i, Qt::Horizontal).toString();
    return titles;
}

std::vector<std::string> WindowTest::column(const QString& view, const QString& heading) const {
    const auto number = static_cast<int>(headings(view).indexOf(heading));
    return number < 0 ? std::vector<std::string>() : column(view, number);
}

namespace {

TEST_F(WindowTest, KeepsItsSettingsAcrossARestart) {
    const bool was_dark = ui::theme().dark;
    choose("Field", "GF(2)");
    type("n", "300");
    click("Theme");
    click("Security");
    type("n", "77");
    click("Files");
    ui::apply_theme(was_dark);
    restart();
    EXPECT_NE(ui::theme().dark, was_dark);
    EXPECT_TRUE(get<QAbstractButton>("Files").isChecked());
    click("Benchmark");
    EXPECT_EQ(get<QSpinBox>("n").value(), 300);
    click("Security");
    EXPECT_EQ(get<QSpinBox>("n").value(), 77);
}

void trigger_in_bar(const QMainWindow& window, const QString& text) {
    for (QAction* action : window.actions()) {
        if (action->text().remove('&').section('\t', 0, 0) == text) return action->trigger();
    }
    ADD_FAILURE() << text.toStdString();
}

QAction* entry_of_actions(const QMainWindow& window, const QString& text) {
    const QList<QAction*> titles = window.menuBar()->actions();
    QMenu* const menu = (*std::ranges::find(titles, "&Actions", &QAction::text))->menu();
    emit menu->aboutToShow();
    const QList<QAction*> entries = menu->actions();
    const auto found = std::ranges::find(entries, text, &QAction::text);
    return found == entries.end() ? nullptr : *found;
}

TEST_F(WindowTest, TheActionsMenuFollowsThePage) {
    EXPECT_EQ(entry_of_actions(*window, "Generate a passphrase\t"), nullptr);
    click("Files");
    ASSERT_NE(entry_of_actions(*window, "Generate a passphrase\t"), nullptr);
    EXPECT_FALSE(entry_of_actions(*window, "Verify\t")->isEnabled());
    entry_of_actions(*window, "Generate a passphrase\t")->trigger();
    EXPECT_TRUE(eventually([&] { return !get<QLineEdit>("Passphrase").text().isEmpty(); }));
}

TEST_F(WindowTest, ARestartBringsBackTheLastRunTheScaleAndTheKindOfSecret) {
    click("Open…");
    pick_file(home.write("plan.json", R"({"methods": ["mul-reference", "mul-clmul"], "max_seconds": 0})"));
    ASSERT_TRUE(comes_to_say("Run status", "2 cases"));
    click("Run");
    ASSERT_TRUE(comes_to_say("Run status", "Finished"));
    const std::vector<std::string> rates = column("Results", "Rate");
    const auto log = [&] {
        const QList<QCheckBox*> boxes = window->findChildren<QCheckBox*>();
        return *std::ranges::find_if(boxes,
                                     [](const QCheckBox* box) { return box->isVisible() && box->text() == "Log"; });
    };
    log()->click();
    const bool is_log = log()->isChecked();
    click("Files");
    click("Use a key file");
    click("Benchmark");
    restart();
    ASSERT_TRUE(comes_to_say("Run status", "Last measured"));
    EXPECT_EQ(column("Results", "Rate"), rates);
    EXPECT_EQ(log()->isChecked(), is_log);
    click("Files");
    EXPECT_TRUE(get<QAbstractButton>("Use a key file").isChecked());
}

TEST_F(WindowTest, TheFirstStartOffersAChoiceAndThenAShortForm) {
    window.reset();
    QSettings().clear();
    restart();
    EXPECT_EQ(find<QComboBox>("Plan"), nullptr);
    EXPECT_EQ(text("Security estimate"), "");
    click("Set up an experiment");
    EXPECT_NE(find<QSpinBox>("n"), nullptr);
    EXPECT_EQ(find<QSpinBox>("Threads"), nullptr);

    const auto plan =
        home.write("a&b.json", R"({"name": "=1+1", "methods": ["mul-reference"], "threads": 1, "max_seconds": 0})");
    trigger_in_bar(*window, "Open a plan…");
    pick_file(plan);
    ASSERT_TRUE(eventually([&] { return find<QSpinBox>("Threads") != nullptr; }));
    EXPECT_THAT(ui::BenchmarkPage::recent_plans(), testing::ElementsAre(QString::fromStdString(plan)));

    QAction* const run = entry_of_actions(*window, "Run\tF5");
    ASSERT_NE(run, nullptr);
    run->trigger();
    ASSERT_TRUE(comes_to_say("Run status", "Finished"));
    trigger_in_bar(*window, "Copy the table");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
                testing::ContainsRegex("^Method\tWork\t.*\nReference\tProducts\t"));
    trigger_in_bar(*window, "Copy the plot");
    EXPECT_EQ(QApplication::clipboard()->pixmap().deviceIndependentSize(), get<QWidget>("Throughput plot").size());

    settle_layouts();
    const auto place_of_table = [&] {
        const auto& table = get<QTableView>("Results");
        return QRect(table.mapTo(window.get(), QPoint()), table.size());
    };
    const QRect place = place_of_table();
    get<QTableView>("Results").selectRow(0);
    settle_layouts();
    EXPECT_NE(text("Method note"), "");
    EXPECT_EQ(place_of_table(), place);
    click("Close the note");
    EXPECT_EQ(text("Method note"), "");
    click("Present");
    EXPECT_EQ(find<QTableView>("Results"), nullptr);
    click("Present");
    trigger_in_bar(*window, "Quit");
    EXPECT_FALSE(window->isVisible());
}

TEST_F(WindowTest, TheManualIsSearchedAndTheThemeCanFollowTheSystemAgain) {
    trigger_in_bar(*window, "Search the manual…");
    type("Search the manual", "MOODLE homework");
    EXPECT_THAT(column("Sections found", 0).at(0), testing::StartsWith("The classroom: Homework"));
    QTest::keyClick(&get<QLineEdit>("Search the manual"), Qt::Key_Return);
    EXPECT_EQ(get<QTextBrowser>("Manual page").textCursor().selectedText(), "Homework");

    const bool by_system = ui::theme().dark;
    click("Theme");
    trigger_in_bar(*window, "Preferences…");
    choose("Theme choice", "As the system");
    EXPECT_EQ(ui::theme().dark, by_system);
    EXPECT_FALSE(QSettings().contains("dark"));
}

TEST_F(WindowTest, TakesStoredChoicesAndPassesOverThoseThatAreNotInTheList) {
    // The values are text, as they are when they come from the file.
    for (const auto& [key, value] : {std::pair{"files/in_folder", "true"},
                                     {"classroom/seed", "17"},
                                     {"security/tab", "9"},
                                     {"classroom/One product, five ways/Field", "9"}})
        QSettings().setValue(key, value);
    restart();
    EXPECT_TRUE(window->findChild<QAbstractButton*>("In a folder")->isChecked());
    EXPECT_EQ(window->findChild<QSpinBox*>("Seed")->value(), 17);
    EXPECT_EQ(window->findChild<QTabBar*>("Security views")->currentIndex(), 0);
    for (const QComboBox* box : window->findChildren<QComboBox*>("Field")) EXPECT_NE(box->currentText(), "");
}

}  // namespace
}  // namespace quadlab::test

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    // Set QUADLAB_TEST_PLATFORM=xcb to watch.
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QUADLAB_TEST_PLATFORM", "offscreen").toUtf8());
    // The desktop of whoever runs the tests must not choose their theme.
    if (!qEnvironmentVariableIsSet("QUADLAB_TEST_OWN_BUS")) qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("quadlab");
    QApplication::setApplicationName("quadlab");
    return RUN_ALL_TESTS();
}
