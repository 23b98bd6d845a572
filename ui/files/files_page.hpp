// Drop files, give a secret, and press one button.
#pragma once

#include <QWidget>

#include "ui/files/file_controller.hpp"

class QProgressBar;
class QPushButton;

namespace quadlab::ui {

class CipherForm;
class DestinationForm;
class QueueView;
class SecretForm;

class FilesPage : public QWidget {
    Q_OBJECT

public:
    explicit FilesPage(Worker& worker);

    /// A key file becomes the secret, and anything else a job.
    void add_file(const std::filesystem::path& path);

    /// Whether quitting now would lose a half-written file or a passphrase.
    bool would_lose_something() const;
    /// Asks about each of those, and calls `quit` if the user gives them up.
    void ask_before_quitting(const std::function<void()>& quit);

private:
    QWidget* make_settings();
    void start();
    void confirm_parameters(FileRequest request);
    void confirm_destination(FileRequest request);
    void launch(const FileRequest& request);
    void verify();
    void finish(const BatchSummary& summary);
    void update_controls();

    Worker& worker_;
    FileController controller_;
    QueueView* queue_view_;
    QProgressBar* progress_;
    SecretForm* secret_;
    DestinationForm* destination_;
    CipherForm* cipher_;
    QPushButton* start_;
    QPushButton* verify_;
};

}  // namespace quadlab::ui
