// The window's menu bar.
#include <QMenuBar>

#include "ui/classroom/homework_dialog.hpp"
#include "ui/main_window.hpp"
#include "ui/preferences_dialog.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/copying.hpp"
#include "ui/shared/manual.hpp"

namespace quadlab::ui {
namespace {

/// An entry for each button that the page shows, card by card.
void list_buttons(QMenu& menu, const QWidget& page) {
    QList<QPushButton*> buttons = page.findChildren<QPushButton*>();
    buttons.removeIf([&](const QPushButton* each) { return !each->isVisible() || each->window() != page.window(); });
    const auto corner_of_card = [&](const QWidget* part) {
        while (part != &page && part->property("role") != "card") part = part->parentWidget();
        const QPoint corner = part->mapTo(&page, QPoint());
        return std::pair(corner.x(), corner.y());
    };
    std::ranges::stable_sort(buttons, {}, [&](const QPushButton* each) {
        const QPoint middle = each->mapTo(&page, each->rect().center());
        return std::tuple(corner_of_card(each), middle.y() / line_height(), middle.x());
    });
    menu.clear();
    for (const QPushButton* last = nullptr; QPushButton* const each : buttons) {
        if (last != nullptr && corner_of_card(last) != corner_of_card(each)) menu.addSeparator();
        last = each;
        add_entry_for(menu, each);
    }
}

}  // namespace

// The window holds each action too, so that its shortcut works while Present hides the bar.
QAction* MainWindow::add_command(QMenu* menu, const QString& text, const QKeySequence& keys,
                                 const std::function<void()>& command) {
    QAction* const action = menu->addAction(text, this, command);
    action->setShortcut(keys);
    addAction(action);
    return action;
}

void MainWindow::make_file_menu() {
    QMenu* const menu = menuBar()->addMenu("&File");
    const auto on = [this](QWidget* page, const std::function<void()>& command) {
        return [=, this] { show_page(page), command(); };
    };
    QAction* const open =
        add_command(menu, "&Open a plan…", QKeySequence::Open, on(benchmark_, [this] { benchmark_->ask_for_plan(); }));
    QMenu* const recent = menu->addMenu("&Recent plans");
    QAction* const save =
        add_command(menu, "&Save the plan…", QKeySequence::Save, on(benchmark_, [this] { benchmark_->save_plan(); }));
    add_command(menu, "&Import runs…", Qt::CTRL | Qt::Key_I, on(history_, [this] { history_->ask_for_runs(); }));
    menu->addSeparator();
    add_command(menu, "&Encrypt or decrypt files…", Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                on(files_, [this] { files_->ask_for_inputs(false); }));
    add_command(menu, "Encrypt a &folder…", {}, on(files_, [this] { files_->ask_for_inputs(true); }));
    menu->addSeparator();
    add_command(menu, "&Homework…", {}, [this] { (new HomeworkDialog(this))->open(); });
    menu->addSeparator();
    add_command(menu, "&Quit", Qt::CTRL | Qt::Key_Q, [this] { close(); });

    connect(&worker_, &Worker::busy_changed, this, [=, this] {
        for (QAction* action : {open, save, recent->menuAction()}) action->setEnabled(!worker_.is_busy());
    });
    connect(recent, &QMenu::aboutToShow, this, [=, this] {
        recent->clear();
        for (const QString& path : BenchmarkPage::recent_plans())
            recent->addAction(QString(path).replace('&', "&&"), this,
                              on(benchmark_, [this, path] { benchmark_->open_plan(to_path(path)); }));
        if (recent->isEmpty()) recent->addAction("None yet")->setEnabled(false);
    });
}

void MainWindow::make_edit_menu() {
    QMenu* const menu = menuBar()->addMenu("&Edit");
    for (const auto& [kind, text] :
         {std::pair{Copyable::table, "Copy the &table"}, {Copyable::plot, "Copy the p&lot"}}) {
        const auto target = [this, wanted = kind] { return copy_action_in(*pages_, wanted); };
        QAction* const action = add_command(menu, text, {}, [target] {
            if (QAction* const copy = target()) copy->trigger();
        });
        connect(menu, &QMenu::aboutToShow, action, [=] { action->setEnabled(target() != nullptr); });
    }
    menu->addSeparator();
    add_command(menu, "&Preferences…", Qt::CTRL | Qt::Key_Comma,
                [this] { show_preferences(this, [this] { follow_theme_choice(); }); });
}

// After a tab stands a shortcut that belongs to a button.
void MainWindow::make_menus() {
    make_file_menu();
    make_edit_menu();
    const auto like = [this](QMenu* menu, QAbstractButton* button, const QString& text) {
        add_command(menu, text + '\t' + button->shortcut().toString(QKeySequence::NativeText), {},
                    [button] { button->click(); });
    };
    QMenu* const view = menuBar()->addMenu("&View");
    for (QAbstractButton* page : page_buttons_->buttons()) like(view, page, page->text());
    view->addSeparator();
    like(view, present_button_, "&Present");
    like(view, theme_button_, "&Light or dark");

    QMenu* const actions = menuBar()->addMenu("&Actions");
    actions->setToolTipsVisible(true);
    connect(actions, &QMenu::aboutToShow, this, [=, this] { list_buttons(*actions, *pages_->currentWidget()); });

    QMenu* const help = menuBar()->addMenu("&Help");
    like(help, help_button_, "&Manual for this page");
    add_command(help, "&Search the manual…", Qt::SHIFT | Qt::Key_F1, [this] { search_manual(this); });
    add_command(help, "&Glossary", {}, [this] { show_manual(this, "glossary.md"); });
    help->addSeparator();
    add_command(help, "&About QUAD Lab", {}, [this] { show_about(this); });
}

}  // namespace quadlab::ui
