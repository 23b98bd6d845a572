// Where results go, and whether they are read back. The choices last across a restart.
#pragma once

#include <QRadioButton>

#include "ui/files/file_controller.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class DestinationForm : public QWidget {
public:
    DestinationForm();

    /// Only an encrypted result can be checked.
    void set_encrypting(bool encrypting) { check_->setVisible(encrypting); }

    /// Fills in the request's folder and check. If it cannot, it says why beside the control and returns false.
    bool fill(FileRequest& request);

private:
    QRadioButton* in_folder_ =
        named(new QRadioButton("In a folder"), "In a folder", "Such as a USB stick. It is remembered");
    QLineEdit* folder_ = named(new QLineEdit, "Folder for results", "The path of a folder");
    QLabel* error_ = alert("Destination error", "error");
    QCheckBox* check_ = named(new QCheckBox("Check after encrypting"), "Check after encrypting",
                              "Read each result back, and compare it with its original. It doubles the time");
};

}  // namespace quadlab::ui
