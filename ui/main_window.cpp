#include "ui/main_window.hpp"

#include <QApplication>
#include <QButtonGroup>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolButton>

#include "engine/bench/json.hpp"
#include "ui/pages/benchmark_page.hpp"
#include "ui/pages/files_page.hpp"
#include "ui/pages/history_page.hpp"
#include "ui/pages/security_page.hpp"
#include "ui/widgets/parts.hpp"
#include "ui/widgets/theme.hpp"

namespace quadlab::ui {
namespace {

QToolButton* side_button(const QString& text, const QString& tooltip) {
    QToolButton* const result = named(new QToolButton, text, tooltip);
    result->setText(text);
    result->setProperty("role", "page");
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
    : pages_(new QStackedWidget),
      page_buttons_(new QButtonGroup(this)),
      benchmark_(new BenchmarkPage(worker_, database)),
      history_(new HistoryPage(database)),
      files_(new FilesPage(worker_)),
      security_(new SecurityPage(worker_, database)) {
    setWindowTitle("QUAD Lab");
    setWindowIcon(icon("quadlab", {}));
    setAcceptDrops(true);
    auto* const centre = new QWidget;
    centre->setLayout(row({make_side_bar(), scrolling(pages_)}, 1));
    centre->layout()->setContentsMargins({});
    centre->layout()->setSpacing(0);
    setCentralWidget(centre);

    connect(benchmark_, &BenchmarkPage::run_ended, history_, &HistoryPage::reload);
    connect(benchmark_, &BenchmarkPage::case_ended, security_, &SecurityPage::reload_rates);
    connect(history_, &HistoryPage::benchmark_requested, this, [this] { show_page(benchmark_); });
    connect(history_, &HistoryPage::plan_requested, this, [this](const bench::Plan& plan) {
        benchmark_->set_plan(plan);
        show_page(benchmark_);
    });
    restore_settings();
    if (pages_->currentWidget() == benchmark_) benchmark_->focus_run_button();
}

// The pages use the worker, and its job uses the pages: first the job ends, then the pages, then the worker.
MainWindow::~MainWindow() {
    worker_.stop_and_wait();
    delete takeCentralWidget();
}

QWidget* MainWindow::make_side_bar() {
    auto* const bar = new QFrame;
    bar->setProperty("role", "sidebar");
    bar->setFixedWidth(fontMetrics().horizontalAdvance("Benchmark") + 2 * gap + 8);
    auto* const layout = new QVBoxLayout(bar);
    layout->setContentsMargins(6, gap + 4, 7, gap);
    QLabel* const logo = label({});
    logo->setPixmap(windowIcon().pixmap(36));
    layout->addWidget(logo, 0, Qt::AlignHCenter);
    layout->addSpacing(gap);

    const auto add_page = [&](QWidget* page, const QString& name, const QString& purpose) {
        const int index = pages_->addWidget(page);
        const QString shortcut = QString("Ctrl+%1").arg(index + 1);
        QToolButton* const tab = side_button(name, purpose + " (" + shortcut + ")");
        tab->setCheckable(true);
        tab->setShortcut(shortcut);
        page_buttons_->addButton(tab, index);
        layout->addWidget(tab);
    };
    add_page(benchmark_, "Benchmark", "Measure and compare methods");
    add_page(history_, "History", "Reopen a stored run");
    add_page(files_, "Files", "Encrypt and decrypt files");
    add_page(security_, "Security", "Estimate, compare and attack parameters");
    connect(page_buttons_, &QButtonGroup::idToggled, this, [this](int index, bool checked) {
        if (checked) pages_->setCurrentIndex(index);
    });

    theme_button_ = side_button("Theme", "Switch between light and dark");
    connect(theme_button_, &QToolButton::clicked, this, [this] {
        set_dark(!theme().dark);
        QSettings().setValue("dark", theme().dark);
    });
    layout->addStretch();
    layout->addWidget(theme_button_);
    return bar;
}

void MainWindow::show_page(QWidget* page) { page_buttons_->button(pages_->indexOf(page))->setChecked(true); }

void MainWindow::set_dark(bool dark) {
    apply_theme(dark);
    theme_button_->setIcon(icon("theme", theme().muted));
    for (QAbstractButton* tab : page_buttons_->buttons()) {
        const QString name = tab->text().toLower();
        QIcon picture = icon(name, theme().muted);
        picture.addPixmap(icon(name, theme().accent_text).pixmap(24), QIcon::Normal, QIcon::On);
        tab->setIcon(picture);
    }
}

void MainWindow::restore_settings() {
    const QSettings settings;
    set_dark(settings.value("dark", QApplication::palette().window().color().lightness() < 128).toBool());
    if (!restoreGeometry(settings.value("geometry").toByteArray())) {
        const QSize wanted(1280, 720);
        const QSize room = screen()->availableSize();
        resize(wanted.boundedTo(room));
        if (room.width() <= wanted.width() || room.height() <= wanted.height() + 40)
            setWindowState(Qt::WindowMaximized);
    }
    show_page(pages_->widget(std::clamp(settings.value("page").toInt(), 0, pages_->count() - 1)));
    try {
        if (settings.contains("plan"))
            benchmark_->set_plan(bench::parse_plan(settings.value("plan").toString().toStdString()));
    } catch (const Error& error) {
        qWarning("The saved benchmark settings were ignored: %s", error.what());
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    worker_.stop();
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("page", pages_->currentIndex());
    if (const auto& plan = benchmark_->plan()) settings.setValue("plan", to_qt(to_json_text(*plan)));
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
    for (const std::filesystem::path& path : local_files(*event->mimeData())) {
        security_->shows_systems() ? security_->open_system(path) : open_file(path);
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

}  // namespace quadlab::ui
