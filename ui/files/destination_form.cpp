#include "ui/files/destination_form.hpp"

#include <QFileDialog>

#include "engine/platform/identity.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/preferences.hpp"

namespace quadlab::ui {

DestinationForm::DestinationForm() {
    auto* const beside = named(new QRadioButton("Beside originals"), "Beside originals", "Nothing is ever replaced");
    QPushButton* const choose = button("Choose…", "Pick the folder for results", [this] {
        const QString name = QFileDialog::getExistingDirectory(this, "Choose the folder for results", folder_->text());
        if (!name.isEmpty()) folder_->setText(name);
    });
    folder_->setPlaceholderText("Folder");
    setLayout(column({row({beside, in_folder_, nullptr}), row({{folder_, 1}, choose}), error_, check_}));

    beside->setChecked(true);
    remember(in_folder_, "files/in_folder");
    remember(folder_, "files/folder");
    remember(check_, "files/check");
    const auto refresh = [this, choose] {
        folder_->setVisible(in_folder_->isChecked());
        choose->setVisible(in_folder_->isChecked());
        error_->hide();
    };
    connect(in_folder_, &QRadioButton::toggled, this, refresh);
    connect(folder_, &QLineEdit::textChanged, this, refresh);
    refresh();
}

bool DestinationForm::fill(FileRequest& request) {
    request.check = check_->isChecked();
    error_->hide();
    if (!in_folder_->isChecked()) return true;
    request.folder = files::with_own_name(typed_path(folder_->text()));
    if (!folder_->text().isEmpty() && platform::is_folder(request.folder)) return true;
    show_text(error_, folder_->text().isEmpty() ? "Choose a folder for the results."
                                                : "There is no such folder. If it is on a drive, plug that in.");
    folder_->setFocus();
    return false;
}

}  // namespace quadlab::ui
