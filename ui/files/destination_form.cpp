#include "ui/files/destination_form.hpp"

#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QRadioButton>

#include "engine/platform/identity.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/preferences.hpp"

namespace quadlab::ui {

DestinationForm::DestinationForm()
    : in_folder_(named(new QRadioButton("In a folder"), "In a folder", "Such as a USB stick. It is remembered")),
      folder_(named(new QLineEdit, "Folder for results", "The path of a folder")),
      error_(named(paragraph({}, "error"), "Destination error", {})),
      check_(named(new QCheckBox("Check after encrypting"), "Check after encrypting",
                   "Read each result back, and compare it with its original. It doubles the time")) {
    auto* const beside = named(new QRadioButton("Beside originals"), "Beside originals", "Nothing is ever replaced");
    QPushButton* const choose = button("Choose…", "Pick the folder for results");
    folder_->setPlaceholderText("Folder");
    QVBoxLayout* const layout = tight_column(this);
    layout->addLayout(row({beside, in_folder_, nullptr}));
    layout->addLayout(row({folder_, choose}, 0));
    layout->addWidget(error_);
    layout->addWidget(check_);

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
    connect(choose, &QPushButton::clicked, this, &DestinationForm::choose_folder);
    refresh();
}

void DestinationForm::choose_folder() {
    const QString name = QFileDialog::getExistingDirectory(this, "Choose the folder for results", folder_->text());
    if (!name.isEmpty()) folder_->setText(name);
}

void DestinationForm::set_encrypting(bool encrypting) { check_->setVisible(encrypting); }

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
