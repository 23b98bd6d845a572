#include "ui/files/files_page.hpp"

#include <QDir>

#include "engine/files/strength.hpp"
#include "engine/platform/identity.hpp"
#include "ui/files/browse_dialog.hpp"
#include "ui/files/row_dialogs.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/preferences.hpp"

namespace quadlab::ui {
namespace {

using files::Direction;

constexpr int progress_steps = 1000;

QString start_text(const FileQueueModel& queue, bool bundles) {
    const std::size_t to_encrypt = queue.pending(Direction::encrypt);
    const std::size_t to_decrypt = queue.pending(Direction::decrypt);
    if (to_encrypt + to_decrypt == 0) return "Encrypt or decrypt";
    if (to_encrypt != 0 && to_decrypt != 0) return QString("Encrypt %1, decrypt %2").arg(to_encrypt).arg(to_decrypt);
    if (to_encrypt != 0 && bundles) return "Encrypt as one file";
    BatchSummary::Count count;
    for (const QueuedFile& file : queue.files()) {
        if (file.is_pending()) count.add(file.content);
    }
    const bool mixed = count.files != 0 && count.folders != 0;
    return (to_encrypt != 0 ? "Encrypt " : "Decrypt ") +
           (mixed ? QString("%1 items").arg(count.total()) : to_text(count));
}

}  // namespace

FilesPage::FilesPage(Worker& worker) : worker_(worker) {
    QCheckBox* const advanced = named(new QCheckBox("Advanced"), "Advanced", "Parameters, device and security");
    QWidget* const settings = panel(column(
        {label("Secret", "heading"), secret_, rule(), bundle_, destination_, rule(), advanced, cipher_, nullptr}));
    QWidget* const side = side_card({{scrolling(settings), 1}, progress_, row({{start_, 1}, verify_})}, 3 * gap);
    QLabel* const caution = paragraph(to_qt(files::what_protects_a_file), "muted");
    setLayout(padded(column({{row({{queue_view_, 1}, side}, gap), 1}, caution}, gap)));
    progress_->setRange(0, progress_steps);
    progress_->setTextVisible(false);
    cipher_->hide();

    secret_->objection = [this](const std::filesystem::path& folder) { return objection_to_secret_in(folder); };
    connect(advanced, &QCheckBox::toggled, cipher_, &QWidget::setVisible);
    remember(advanced, "files/advanced");
    connect(secret_, &SecretForm::submitted, this, [this] { (start_->isEnabled() ? start_ : verify_)->click(); });
    connect(secret_, &SecretForm::changed, this, [this] { cipher_->set_secret(secret_->kind(), secret_->strength()); });
    connect(secret_, &SecretForm::changed, this, &FilesPage::update_controls);
    connect(queue_view_, &QueueView::picked, this, &FilesPage::add_file);
    connect(queue_view_, &QueueView::removal_confirmed, this, [this](bool on_removable_drives) {
        secret_->once_recorded("I have written it down",
                               [=, this] { controller_.remove_originals(on_removable_drives); });
    });
    connect(queue_view_, &QueueView::leaving_out_confirmed, this, [this] {
        controller_.queue().leave_out_obstacles();
        start_or_stop();
    });
    connect(queue_view_, &QueueView::clear_requested, this,
            [this] { secret_->give_up("Clear anyway", [this] { controller_.queue().clear(); }); });
    connect(queue_view_, &QueueView::browsing_requested, this, &FilesPage::browse);
    connect(queue_view_, &QueueView::salvage_requested, this, [this](std::size_t row) { take_from(row, {}); });
    connect(&controller_, &FileController::listed, this,
            [this](std::size_t row, const std::shared_ptr<const files::FolderIndex>& index) {
                const QString name = to_qt(controller_.queue().files().at(row).path.filename().string());
                (new BrowseDialog(this, name, index, [this, row](std::vector<std::string> paths) {
                    take_from(row, std::move(paths));
                }))->open();
            });
    connect(&controller_, &FileController::salvaged, this,
            [this](std::size_t row) { show_losses(this, controller_.queue().files().at(row)); });
    connect(bundle_, &BundleForm::changed, this, &FilesPage::update_controls);
    connect(&worker, &Worker::busy_changed, this, &FilesPage::update_controls);
    connect(&controller_.queue(), &FileQueueModel::changed, this, [this] {
        if (controller_.queue().files().empty()) secret_->start_afresh();
        update_controls();
    });
    connect(&controller_, &FileController::ended, this, &FilesPage::finish);
    connect(&controller_, &FileController::progressed, this,
            [this](double fraction) { progress_->setValue(static_cast<int>(fraction * progress_steps)); });
    cipher_->set_secret(secret_->kind(), secret_->strength());
    update_controls();
}

void FilesPage::add_file(const std::filesystem::path& path) {
    if (files::is_key_file(path)) return secret_->use_key_file(path);
    controller_.queue().add(path);
    // Only the first file chooses, so that the field never changes its meaning under someone who is about to type.
    const std::vector<QueuedFile>& queued = controller_.queue().files();
    const std::optional<files::SecretKind> needs = queued.back().needs;
    if (needs && std::ranges::count_if(queued, &QueuedFile::is_pending) == 1) secret_->suggest(*needs);
    secret_->take_focus();
}

QString FilesPage::objection_to_secret_in(const std::filesystem::path& folder) {
    if (is_in_outbox(folder, destination_->outbox()))
        return "Your encrypted files go to that folder, and whoever gets them would have the secret too. Choose "
               "another place.";
    for (const QueuedFile& file : controller_.queue().files()) {
        for (const std::filesystem::path& original : file.originals()) {
            if (file.is_plain_folder() && platform::lies_in(folder, original))
                return "That is inside " + to_qt(original.filename().string()) +
                       ", which the secret locks. Choose another place.";
        }
    }
    return {};
}

bool FilesPage::would_lose_something() const { return controller_.is_running() || secret_->is_only_record(); }

void FilesPage::ask_before_quitting(const std::function<void()>& quit) {
    const auto ask_about_secret = [this, quit] { secret_->give_up("Quit anyway", quit); };
    if (!controller_.is_running()) return ask_about_secret();
    ask_first(this, "Some files are unfinished",
              "Quitting discards any result that is still unfinished. The originals and the finished results stay.",
              "Quit anyway", ask_about_secret, "Keep working");
}

void FilesPage::start_or_stop() {
    if (controller_.is_running()) return worker_.stop();
    FileRequest request;
    cipher_->fill(request);
    const bool encrypts = controller_.queue().pending(Direction::encrypt) != 0;
    if (!bundle_->check() || !secret_->fill(request, encrypts) || !destination_->fill(request)) return;
    encrypts ? confirm_passphrase(request) : confirm_destination(request);
}

void FilesPage::confirm_passphrase(FileRequest request) {
    const std::optional<std::string> weakness =
        request.passphrase ? files::weakness(*request.passphrase) : std::nullopt;
    if (!weakness || !request.passphrase) return confirm_parameters(request);
    request.passphrase->allow_weak = true;
    ask_first(
        this, "Weak passphrase", sentence(*weakness) + "\n\nFive random words make a strong one, and so does Generate.",
        "Use it anyway", [this, request] { confirm_parameters(request); }, "Choose another");
}

void FilesPage::confirm_parameters(FileRequest request) {
    const std::optional<std::string> weakness = files::weakness(request.options.parameters);
    if (!weakness) return confirm_destination(request);
    request.options.allow_weak = true;
    ask_first(this, "Weak parameters", with_superscripts(sentence(*weakness)), "Encrypt anyway",
              [this, request] { confirm_destination(request); });
}

void FilesPage::confirm_destination(FileRequest request) {
    const std::optional<std::filesystem::path> exposed = controller_.exposed_folder(request);
    const std::filesystem::path home = to_path(QDir::homePath());
    if (!exposed || exposed == home) return launch(request);
    const bool is_removable = controller_.is_removable(*exposed);
    const Choice there{is_removable ? "Save on the drive" : "Save there", [this, request] { launch(request); }};
    request.refuge = home;
    ask_which(this, is_removable ? "Decrypt onto a removable drive?" : "Decrypt among your encrypted files?",
              to_qt(exposed->string()) + (is_removable ? " is on a removable drive. Whoever gets the drive could read "
                                                         "what is decrypted there, perhaps even after it is deleted."
                                                       : " is where you send encrypted files. Whoever can open that "
                                                         "folder could read what is decrypted there."),
              {{"Save in my home folder", [this, request] { launch(request); }}, there});
}

void FilesPage::launch(const FileRequest& request) {
    if (!request.row && controller_.queue().pending(Direction::encrypt) != 0) {
        secret_->begin_use();
        bundle_->bundle();
    }
    start_->setFocus();  // The secret's fields are about to be disabled.
    controller_.start(request);
}

std::optional<FileRequest> FilesPage::request_to_open(std::optional<std::size_t> row) {
    FileRequest request{.row = row};
    cipher_->fill(request);
    if (row) secret_->suggest(controller_.queue().files().at(*row).needs.value_or(secret_->kind()));
    if (worker_.is_busy() || !secret_->fill(request, false)) return std::nullopt;
    return request;
}

void FilesPage::verify() {
    const std::optional<FileRequest> request = request_to_open({});
    if (!request) return;
    controller_.verify(*request);
    start_->setFocus();
}

void FilesPage::browse(std::size_t row) {
    const std::optional<FileRequest> request = request_to_open(row);
    if (!request) return;
    controller_.browse(*request);
    start_->setFocus();
}

void FilesPage::take_from(std::size_t row, std::vector<std::string> only) {
    std::optional<FileRequest> request = request_to_open(row);
    if (!request || !destination_->fill(*request)) return;
    request->only = std::move(only);
    confirm_destination(*request);
}

void FilesPage::finish(const BatchSummary& summary) {
    queue_view_->show_summary(to_text(summary), summary.failed != 0);
    secret_->end_use(summary.encrypted.total() != 0);
    const bool all_done = std::ranges::none_of(controller_.queue().files(), &QueuedFile::is_pending);
    if (all_done && summary.failed == 0) secret_->forget_typed();
}

void FilesPage::update_controls() {
    const FileQueueModel& queue = controller_.queue();
    const bool running = controller_.is_running();
    const bool blocked = worker_.is_busy() && !running;
    const bool pending = std::ranges::any_of(queue.files(), &QueuedFile::is_pending);
    const bool just_ended = !running && !secret_->isEnabled();
    if (running && secret_->isEnabled()) queue_view_->show_summary({}, false);  // A job has just started.
    for (QWidget* form : std::initializer_list<QWidget*>{secret_, destination_, bundle_, cipher_})
        form->setEnabled(!running);
    if (!running) {
        const bool encrypting = queue.pending(Direction::encrypt) != 0 || queue.files().empty();
        secret_->set_encrypting(encrypting);
        bundle_->setVisible(encrypting);
        // With nothing pending, the place of the latest results stays in view.
        const bool shows_encrypting = encrypting || (!pending && queue.files().back().encrypts());
        destination_->set_directions(shows_encrypting, !shows_encrypting || queue.pending(Direction::decrypt) != 0);
        encrypting ? cipher_->show_file(std::nullopt, files::Layers::two)
                   : cipher_->show_file(queue.files().back().parameters, queue.files().back().layers);
    }
    if (just_ended) secret_->take_focus();
    if (queue.files().empty() || queue.pending(Direction::encrypt) != 0) queue_view_->set_secret_kind(secret_->kind());
    queue_view_->set_state(running, worker_.is_busy(), bundle_->is_ticked());
    progress_->setVisible(running);
    start_->setText(running ? "Cancel" : blocked ? "Another job is running" : start_text(queue, bundle_->is_ticked()));
    start_->setAccessibleName(start_->text());
    start_->setEnabled(running || (!blocked && pending));
    verify_->setEnabled(!worker_.is_busy() && std::ranges::any_of(queue.files(), &QueuedFile::is_verifiable));
}

}  // namespace quadlab::ui
