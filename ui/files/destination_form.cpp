#include "ui/files/destination_form.hpp"

#include <QFileDialog>

#include "engine/platform/identity.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/preferences.hpp"

namespace quadlab::ui {

/// Beside the originals, or in a folder.
class DestinationForm::Place final : public QWidget {
public:
    explicit Place(files::Direction direction) {
        const bool encrypts = direction == files::Direction::encrypt;
        const QString kind = encrypts ? "" : " for decrypted files";
        auto* const beside =
            named(new QRadioButton("Beside originals"), "Beside originals" + kind, "Nothing is ever replaced");
        named(in_folder_, "In a folder" + kind,
              encrypts ? "A folder of your choice, such as one on a USB stick. It is remembered"
                       : "This folder is forgotten when you quit");
        named(folder_, encrypts ? "Folder for results" : "Folder" + kind, "The path of a folder");
        QPushButton* const choose = button("Choose…", {}, [this] {
            const QString name =
                QFileDialog::getExistingDirectory(this, "Choose the folder for results", folder_->text());
            if (!name.isEmpty()) folder_->setText(name);
        });
        named(choose, "Choose…" + kind, "Pick the folder for results");
        folder_->setPlaceholderText("Folder");
        setLayout(column({label(encrypts ? "Encrypted files go" : "Decrypted files go", "heading"),
                          row({beside, in_folder_, nullptr}), row({{folder_, 1}, choose}), error_}));

        beside->setChecked(true);
        if (encrypts) remember(in_folder_, "files/in_folder");
        remember(folder_, encrypts ? "files/folder" : "files/plain_folder");
        const auto refresh = [this, choose] {
            folder_->setVisible(in_folder_->isChecked());
            choose->setVisible(in_folder_->isChecked());
            error_->hide();
        };
        connect(in_folder_, &QRadioButton::toggled, this, refresh);
        connect(folder_, &QLineEdit::textChanged, this, refresh);
        refresh();
    }

    /// The folder that was last chosen, even if it is not in use. It is empty if none was.
    std::filesystem::path typed() const {
        return folder_->text().isEmpty() ? "" : files::with_own_name(typed_path(folder_->text()));
    }

    /// A place that no row needs is not checked, so a stick that is unplugged does not hold up decrypting.
    bool fill(std::filesystem::path& folder) {
        error_->hide();
        if (isHidden() || !in_folder_->isChecked()) return true;
        folder = typed();
        if (platform::is_folder(folder)) return true;
        show_text(error_, folder.empty() ? "Choose a folder for the results."
                                         : "There is no such folder. If it is on a drive, plug that in.");
        folder_->setFocus();
        return false;
    }

private:
    QRadioButton* in_folder_ = new QRadioButton("In a folder");
    QLineEdit* folder_ = new QLineEdit;
    QLabel* error_ = alert("Destination error", "error");
};

DestinationForm::DestinationForm()
    : encrypted_(new Place(files::Direction::encrypt)), decrypted_(new Place(files::Direction::decrypt)) {
    setLayout(column({encrypted_, decrypted_}));
}

void DestinationForm::set_directions(bool encrypts, bool decrypts) {
    encrypted_->setVisible(encrypts);
    decrypted_->setVisible(decrypts);
}

std::filesystem::path DestinationForm::outbox() const { return encrypted_->typed(); }

bool DestinationForm::fill(FileRequest& request) {
    request.outbox = outbox();
    return encrypted_->fill(request.encrypted_folder) && decrypted_->fill(request.decrypted_folder);
}

}  // namespace quadlab::ui
