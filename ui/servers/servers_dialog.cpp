#include "ui/servers/servers_dialog.hpp"

#include <QFormLayout>

#include "engine/remote/server_cli.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {

ServersDialog::ServersDialog(QWidget* parent, ServerController& controller) : QDialog(parent), controller_(controller) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Servers");
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    missing_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    servers_->setFixedHeight(7 * line_height());
    servers_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* const close = button("Close", "Leave this dialog", [this] { reject(); });
    setLayout(padded(column({paragraph("Measure on any Linux server that you can reach with ssh. QUAD Lab copies "
                                       "its program there by itself, and keeps no password.",
                                       "muted"),
                             servers_, make_form(), missing_, row({build_, nullptr}), status_, nullptr,
                             row({remove_, collect_, nullptr, close, add_})})));
    add_->setDefault(true);
    setMinimumSize(36 * text_width("nn"), 26 * line_height());

    connect(servers_, &QListWidget::currentRowChanged, this, [this](int place) {
        if (place < 0) return;
        launcher_->setText(to_qt(controller_.list().all()[place].launcher));
        host_->setText(to_qt(controller_.list().all()[place].host));
    });
    connect(host_, &QLineEdit::textChanged, this, &ServersDialog::update_controls);
    connect(cli_, &QLineEdit::textChanged, this, [this](const QString& path) {
        ServerList::choose_cli(path);
        status_->hide();
        update_controls();
    });
    connect(&controller.list(), &ServerList::changed, this, &ServersDialog::show_servers);
    connect(&controller.worker(), &Worker::busy_changed, this, &ServersDialog::update_controls);
    connect(&controller, &ServerController::lacks_cli, this, [this] { needs_new_cli_ = true; });
    connect(&controller, &ServerController::said, this, [this](const QString& words, bool is_failure) {
        needs_new_cli_ = needs_new_cli_ && is_failure;
        set_role(status_, is_failure ? "error" : "");
        show_text(status_, words);
    });
    show_servers();
    host_->setFocus();
}

QLayout* ServersDialog::make_form() {
    host_->setPlaceholderText("such as gpu01, or me@gpu01.example.org");
    launcher_->setPlaceholderText("optional, such as srun --gres=gpu:1");
    cli_->setText(ServerList::chosen_cli());
    QPushButton* const browse = button("Choose…", "Find the portable quadlab-cli", [this] {
        ask_to_open(this, "Choose the program for servers", "All files (*)",
                    [this](const std::filesystem::path& path) { cli_->setText(to_qt(path.string())); });
    });
    auto* const form = new QFormLayout;
    form->addRow(label("SSH name", "muted"), host_);
    form->addRow(label("Launcher", "muted"), launcher_);
    form->addRow(label("Program to copy", "muted"), row({{cli_, 1}, browse}));
    return form;
}

void ServersDialog::reject() {
    if (controller_.is_working()) controller_.worker().stop();
    QDialog::reject();
}

void ServersDialog::add_or_stop() {
    if (controller_.is_working()) return controller_.worker().stop();
    controller_.add(host(), launcher_->text().trimmed().toStdString());
}

void ServersDialog::show_servers() {
    const QSignalBlocker quiet(servers_);
    servers_->clear();
    for (const KnownServer& server : controller_.list().all()) {
        servers_->addItem(to_qt(server.host + (server.launcher.empty() ? "" : " · " + server.launcher) + "\n" +
                                server.inventory.summary() + (server.has_detached ? " · has runs to collect" : "")));
        if (server.host == host()) servers_->setCurrentRow(servers_->count() - 1);
    }
    servers_->setVisible(servers_->count() != 0);
    update_controls();
}

void ServersDialog::update_controls() {
    const bool is_working = controller_.is_working();
    const bool is_free = !controller_.worker().is_busy();
    const bool is_known = controller_.list().find(host()) != nullptr;
    add_->setText(is_working ? "Stop" : !is_free ? "Another job is running" : is_known ? "Update" : "Add");
    add_->setAccessibleName(add_->text());
    add_->setEnabled(is_working || (is_free && !host().empty()));
    for (QPushButton* action : {collect_, remove_}) action->setEnabled(is_free && is_known);
    for (QLineEdit* edit : {host_, launcher_, cli_}) edit->setReadOnly(is_working);

    const bool has_own = !remote::find_server_cli().empty();
    const bool is_missing = !has_own && cli_->text().isEmpty();
    cli_->setPlaceholderText(has_own ? "the one that came with QUAD Lab" : "none yet");
    const QString advice =
        "There is no program to copy yet. Choose bin/quadlab-cli of QUAD Lab's tarball for Linux, or make one "
        "with CUDA by this command in the source folder:\n" +
        to_qt(remote::make_server_cli_command);
    show_text(missing_, is_missing ? advice : "");
    build_->setVisible((is_missing || needs_new_cli_) && !remote::find_quickstart().empty());
    build_->setEnabled(is_free);
}

}  // namespace quadlab::ui
