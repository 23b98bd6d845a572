// Drop files, give a secret, and press one button.
#pragma once

#include <QProgressBar>

#include "ui/files/bundle_form.hpp"
#include "ui/files/cipher_form.hpp"
#include "ui/files/destination_form.hpp"
#include "ui/files/file_controller.hpp"
#include "ui/files/queue_view.hpp"
#include "ui/files/secret_form.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class FilesPage : public QWidget {
public:
    explicit FilesPage(Worker& worker);

    /// A key file becomes the secret, and anything else a job.
    void add_file(const std::filesystem::path& path);

    void ask_for_inputs(bool folder) { queue_view_->pick(folder); }

    /// Whether quitting now would lose a half-written file or a passphrase.
    bool would_lose_something() const;
    /// Asks about each of those, and calls `quit` if the user gives them up.
    void ask_before_quitting(const std::function<void()>& quit);

private:
    QString objection_to_secret_in(const std::filesystem::path& folder);
    void start_or_stop();
    void confirm_passphrase(FileRequest request);
    void confirm_parameters(FileRequest request);
    void confirm_destination(FileRequest request);
    void launch(const FileRequest& request);
    void verify();
    /// With the secret that opens a file; empty if the page has none.
    std::optional<FileRequest> request_to_open(std::optional<std::size_t> row);
    void browse(std::size_t row);
    /// Extracts those entries of a row or, without any, salvages it.
    void take_from(std::size_t row, std::vector<std::string> only);
    void finish(const BatchSummary& summary);
    void update_controls();

    Worker& worker_;
    FileController controller_{worker_, this};
    QueueView* queue_view_ = new QueueView(controller_.queue());
    QProgressBar* progress_ = named(new QProgressBar, "File progress", "The progress of the current file or folder");
    SecretForm* secret_ = new SecretForm;
    DestinationForm* destination_ = new DestinationForm;
    BundleForm* bundle_ = new BundleForm(controller_.queue());
    CipherForm* cipher_ = new CipherForm(worker_);
    QPushButton* start_ = button("Start", "The originals stay as they are", [this] { start_or_stop(); }, "primary");
    QPushButton* verify_ = button(
        "Verify",
        "Test the encrypted files without writing anything. A result of this list is also compared with its original",
        [this] { verify(); });
};

}  // namespace quadlab::ui
