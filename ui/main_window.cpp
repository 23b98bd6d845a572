#include "ui/main_window.hpp"

#include <QApplication>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QShortcut>

#include "engine/bench/json.hpp"
#include "ui/preferences_dialog.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/manual.hpp"
#include "ui/shared/theme.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

QToolButton* side_button(const char* picture, const QString& text, const QString& tooltip) {
    QToolButton* const result = named(new QToolButton, text, tooltip);
    result->setText(text);
    result->setProperty("role", "page");
    result->setProperty("picture", picture);
    result->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    result->setIconSize({24, 24});
    result->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return result;
}

/// Through the URL's bytes, which survive a name that is not UTF-8.
std::vector<std::filesystem::path> local_files(const QMimeData& data) {
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths.emplace_back(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
    }
    return paths;
}

}  // namespace

MainWindow::MainWindow(const std::filesystem::path& database)
    : benchmark_(new BenchmarkPage(worker_, database)),
      history_(new HistoryPage(database)),
      security_(new SecurityPage(worker_, database)),
      classroom_(new ClassroomPage(database)) {
    setWindowTitle("QUAD Lab");
    setWindowIcon(icon("quadlab", {}));
    setAcceptDrops(true);
    ExportButton::protect(database);
    UnitChoice::instance().restore();
    setCentralWidget(panel(row({make_side_bar(), {pages_, 1}}, 0)));
    make_menus();
    connect(&system_theme_, &SystemTheme::changed, this, &MainWindow::follow_theme_choice);

    connect_pages();
    // Windows may end the process straight after this signal, when the user logs off.
    connect(qApp, &QCoreApplication::aboutToQuit, this, [this] { worker_.stop_and_wait(); });
    restore_settings();
    page_buttons_->checkedButton()->setFocus();
    if (pages_->currentWidget()->isAncestorOf(benchmark_)) benchmark_->focus_run_button();
}

void MainWindow::connect_pages() {
    connect(benchmark_, &BenchmarkPage::run_ended, history_, &HistoryPage::reload);
    connect(benchmark_, &BenchmarkPage::case_ended, security_, &SecurityPage::reload_rates);
    connect(history_, &HistoryPage::benchmark_requested, this, [this] { show_page(benchmark_); });
    const auto take_plan = [this](const bench::Plan& plan, bool start) {
        benchmark_->set_plan(plan, start);
        show_page(benchmark_);
    };
    connect(history_, &HistoryPage::plan_requested, this, take_plan);
    connect(history_, &HistoryPage::resume_requested, this, [this](const bench::Run& run) {
        show_page(benchmark_);
        benchmark_->resume(run);
    });
    connect(history_, &HistoryPage::solver_requested, this, [this](bool for_toys) {
        security_->show_solver(for_toys);
        show_page(security_);
    });
    connect(history_, &HistoryPage::servers_named, benchmark_, &BenchmarkPage::recall_servers);
    connect(security_, &SecurityPage::plan_requested, this, take_plan);
    connect(classroom_, &ClassroomPage::plan_requested, this, take_plan);
    connect(classroom_, &ClassroomPage::lab_requested, this, [this](const bench::Plan& plan) {
        if (worker_.is_busy()) return complain(this, "Another job is running", "Open the lab once it has ended.");
        // The lesson stays in view, since the editor shows the rank.
        benchmark_->set_plan(plan);
        benchmark_->own_methods().take_up("lab");
    });
    connect(benchmark_, &BenchmarkPage::course_requested, this, [this] { show_page(classroom_); });
    connect(benchmark_, &BenchmarkPage::files_requested, this, [this] { show_page(files_); });
}

// The pages use the worker, and its job uses the pages: first the job ends, then the pages, then the worker.
MainWindow::~MainWindow() {
    worker_.stop_and_wait();
    delete takeCentralWidget();
}

QWidget* MainWindow::make_side_bar() {
    side_bar_->setProperty("role", "sidebar");
    side_bar_->setMinimumHeight(400);  // A low window shows the icons alone.
    auto* const layout = new QVBoxLayout(side_bar_);
    layout->setContentsMargins(6, gap + 4, 7, gap);
    QLabel* const logo = label({});
    logo->setPixmap(windowIcon().pixmap(36));
    layout->addWidget(logo, 0, Qt::AlignHCenter);
    layout->addSpacing(gap);

    const auto add_page = [&](QWidget* page, const char* picture, const QString& name, const QString& purpose) {
        const int index = pages_->addWidget(scrolling(page));
        const QString shortcut = QString("Ctrl+%1").arg(index + 1);
        QToolButton* const tab = side_button(picture, name, purpose + " (" + shortcut + ")");
        tab->setCheckable(true);
        tab->setShortcut(shortcut);
        page_buttons_->addButton(tab, index);
        layout->addWidget(tab);
    };
    add_page(benchmark_, "benchmark", "Benchmark", "Measure and compare methods");
    add_page(history_, "history", "History", "Reopen, compare and export stored runs");
    add_page(files_, "files", "Files", "Encrypt and decrypt files");
    add_page(security_, "security", "Security", "Estimate, compare and attack parameters");
    add_page(classroom_, "classroom", "Classroom", "A course on QUAD, from the beginning");
    connect(page_buttons_, &QButtonGroup::idToggled, this, [this](int index, bool checked) {
        if (!checked) return;
        pages_->setCurrentIndex(index);
        // Otherwise two pages would look chosen.
        if (page_buttons_->buttons().contains(focusWidget())) page_buttons_->button(index)->setFocus();
    });
    layout->addStretch();
    add_window_buttons(*layout);
    return side_bar_;
}

void MainWindow::add_window_buttons(QLayout& layout) {
    present_button_ =
        side_button("present", "Present", "Fill the screen and enlarge the text, for a projector (F9). Esc goes back");
    present_button_->setCheckable(true);
    present_button_->setShortcut(Qt::Key_F9);
    theme_button_ = side_button("theme", "Theme", "Switch between light and dark");
    connect(present_button_, &QToolButton::clicked, this, &MainWindow::set_presenting);
    auto* const leave = new QShortcut(Qt::Key_Escape, this, [this] { set_presenting(false); });
    leave->setEnabled(false);
    connect(present_button_, &QToolButton::toggled, leave, &QShortcut::setEnabled);
    help_button_ = side_button("help", "Help", "The manual for this page, the glossary, and About (F1)");
    help_button_->setShortcut(Qt::Key_F1);
    connect(help_button_, &QToolButton::clicked, this, [this] {
        constexpr std::array places{"window.md#benchmark", "window.md#history", "window.md#files", "window.md#security",
                                    "classroom.md"};
        show_manual(this, places.at(pages_->currentIndex()));
    });
    connect(theme_button_, &QToolButton::clicked, this, [this] {
        choose_darkness(!theme().dark);
        follow_theme_choice();
    });
    for (QToolButton* each : {present_button_, theme_button_, help_button_}) layout.addWidget(each);
}

void MainWindow::follow_theme_choice() { set_dark(chosen_darkness().value_or(system_theme_.is_dark())); }

void MainWindow::show_page(QWidget* page) {
    for (int i = 0; i < pages_->count(); ++i) {
        if (pages_->widget(i)->isAncestorOf(page)) page_buttons_->button(i)->setChecked(true);
    }
}

void MainWindow::set_presenting(bool presenting) {
    present_button_->setChecked(presenting);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
    set_dark(theme().dark);
    QSettings().setValue("presenting", presenting);
}

// No larger than lets every page fit.
std::optional<double> MainWindow::wanted_enlargement() const {
    if (!present_button_->isChecked()) return std::nullopt;
    return width() >= 1800 ? 1.9 : width() >= 1260 ? 1.35 : width() >= 1100 ? 1.15 : 1.0;
}

void MainWindow::set_dark(bool dark) {
    apply_theme(dark, enlargement_ = wanted_enlargement());
    menuBar()->setVisible(!is_presenting());
    for (QToolButton* tab : side_bar_->findChildren<QToolButton*>()) {
        const QString name = tab->property("picture").toString();
        QIcon picture = icon(name, theme().muted);
        picture.addPixmap(icon(name, theme().accent_text).pixmap(24), QIcon::Normal, QIcon::On);
        tab->setIcon(picture);
    }
    fit_side_bar();
}

void MainWindow::fit_side_bar() {
    const bool cramped = is_cramped(this) || height() < 44 * line_height();
    side_bar_->setFixedWidth((cramped ? 24 : text_width("Benchmark")) + 2 * gap + 8);
    for (QToolButton* tab : side_bar_->findChildren<QToolButton*>())
        tab->setToolButtonStyle(cramped ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextUnderIcon);
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/) {
    enlargement_ == wanted_enlargement() ? fit_side_bar() : set_dark(theme().dark);
}

void MainWindow::restore_settings() {
    const QSettings settings;
    present_button_->setChecked(settings.value("presenting").toBool());
    follow_theme_choice();
    if (!settings.contains("page")) benchmark_->welcome();
    if (!restoreGeometry(settings.value("geometry").toByteArray())) {
        const QSize wanted(1280, 720);
        const QSize room = screen()->availableSize();
        resize(wanted.boundedTo(room));
        if (room.width() <= wanted.width() || room.height() <= wanted.height() + 40)
            setWindowState(Qt::WindowMaximized);
    }
    page_buttons_->button(std::clamp(settings.value("page").toInt(), 0, pages_->count() - 1))->setChecked(true);
    try {
        if (settings.contains("plan"))
            benchmark_->set_plan(bench::parse_plan(settings.value("plan").toString().toStdString()));
    } catch (const Error& error) {
        qWarning("The saved benchmark settings were ignored: %s", error.what());
    }
    benchmark_->own_methods().restore();
    if (settings.contains("page")) benchmark_->show_last_run();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // A benchmark keeps what it has measured, so only an editor and the Files page ask.
    if (!benchmark_->own_methods().close_editors([this] { close(); })) return event->ignore();
    if (files_->would_lose_something() && !may_drop_files_) {
        event->ignore();
        show_page(files_);
        files_->ask_before_quitting([this] {
            may_drop_files_ = true;
            close();
        });
        return;
    }
    worker_.stop();
    benchmark_->own_methods().remember();
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("page", pages_->currentIndex());
    if (const auto plan = benchmark_->plan_to_keep()) settings.setValue("plan", to_qt(to_json_text(*plan)));
    event->accept();
}

void MainWindow::open_file(const std::filesystem::path& path) {
    show_page(files_);
    files_->add_file(path);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // Always a copy: after a move, the file manager would delete the original.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!local_files(*event->mimeData()).empty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    const std::vector<std::filesystem::path> paths = local_files(*event->mimeData());
    const auto is_json = [](const std::filesystem::path& path) { return bench::extension_of(path) == ".json"; };
    if (history_->isVisible() && std::ranges::any_of(paths, is_json)) {
        history_->import_files(paths);
    } else {
        for (const std::filesystem::path& path : paths)
            security_->shows_systems() ? security_->open_system(path) : open_file(path);
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

}  // namespace quadlab::ui
