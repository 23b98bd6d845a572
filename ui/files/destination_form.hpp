// Where results go, and whether they are read back. The choices last across a restart.
#pragma once

#include <QWidget>

#include "ui/files/file_controller.hpp"

class QCheckBox;
class QLabel;
class QLineEdit;
class QRadioButton;

namespace quadlab::ui {

class DestinationForm : public QWidget {
public:
    DestinationForm();

    /// Only an encrypted result can be checked.
    void set_encrypting(bool encrypting);

    /// Fills in the request's folder and check. If it cannot, it says why beside the control and returns false.
    bool fill(FileRequest& request);

private:
    void choose_folder();

    QRadioButton* in_folder_;
    QLineEdit* folder_;
    QLabel* error_;
    QCheckBox* check_;
};

}  // namespace quadlab::ui
