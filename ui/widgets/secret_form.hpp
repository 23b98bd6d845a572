// A passphrase or a key file. Nothing typed here is ever stored.
#pragma once

#include <QWidget>

#include "ui/controllers/file_controller.hpp"

class QLabel;
class QLineEdit;
class QPushButton;
class QRadioButton;

namespace quadlab::ui {

class SecretForm : public QWidget {
    Q_OBJECT

public:
    SecretForm();

    /// Encrypting asks for the passphrase twice, and offers to make a new secret.
    void set_encrypting(bool encrypting);
    /// Switches to that kind of secret, unless the user has filled in the other.
    void suggest(files::SecretKind kind);

    /// Moves the cursor to the field that is to be filled in, and selects its text unless that was generated.
    void take_focus();

    /// Empties the passphrase, unless it was generated here: the user may not have written that one down yet.
    void forget();

    /// Fills in the request's secret. If it cannot, it says why beside the control and returns false.
    bool fill(FileRequest& request);

signals:
    void submitted();

private:
    QWidget* make_passphrase_part();
    QWidget* make_key_part();
    void create_key_file();
    void refresh();
    bool refuse(QLineEdit* control, const QString& reason);

    bool encrypting_ = true;
    bool generated_ = false;
    /// The generated passphrase has encrypted something, so a slip of the mouse must not replace it.
    bool generated_in_use_ = false;
    QRadioButton* use_passphrase_;
    QRadioButton* use_key_;
    QLineEdit* passphrase_;
    QLineEdit* repeated_;
    QPushButton* show_;
    QPushButton* generate_;
    QLabel* strength_;
    QLineEdit* key_file_;
    QPushButton* create_key_;
    QLabel* error_;
    QWidget* passphrase_part_;
    QWidget* key_part_;
};

}  // namespace quadlab::ui
