// A passphrase or a key file. Nothing typed here is stored, unless the user saves it.
#pragma once

#include <QWidget>

#include "ui/files/file_controller.hpp"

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

    void use_key_file(const std::filesystem::path& path);

    /// Moves the cursor to the field that is to be filled in, and selects its text unless that was generated.
    void take_focus();

    files::SecretKind kind() const;
    /// The bits of the passphrase that is about to encrypt; empty if there is none.
    std::optional<double> strength() const;

    /// Fills in the request's secret. If it cannot, it says why beside the control and returns false. A passphrase
    /// that `locks` something must have been typed twice.
    bool fill(FileRequest& request, bool locks);

    /// Around a job that encrypts with the secret. A generated passphrase that has `locked` anything stays as it is.
    void begin_use();
    void end_use(bool locked);
    /// Whether a generated passphrase protects files, and has not been saved.
    bool is_only_record() const { return in_use() && saved_in_.empty(); }

    /// Empties a passphrase that the user has typed. One that was generated stays.
    void forget_typed();
    /// Empties any passphrase and then calls `proceed`, but asks first if it is the only record.
    void give_up(const QString& action, const std::function<void()>& proceed);

signals:
    void submitted();
    void changed();

private:
    QWidget* make_passphrase_part();
    QWidget* make_key_part();
    void create_key_file();
    void generate();
    void save_passphrase();
    void load_passphrase();
    bool in_use() const { return locking_ || has_locked_; }
    QString hint() const;
    void refresh();
    bool refuse(QLineEdit* control, const QString& reason);

    bool encrypting_ = true;
    /// The passphrase was generated, and perhaps edited since.
    bool generated_ = false;
    bool locking_ = false;
    bool has_locked_ = false;
    std::filesystem::path saved_in_;
    QRadioButton* use_passphrase_;
    QRadioButton* use_key_;
    QLineEdit* passphrase_;
    QLineEdit* repeated_;
    QPushButton* show_;
    QPushButton* generate_;
    QPushButton* copy_;
    QPushButton* save_;
    QPushButton* load_;
    QPushButton* forget_;
    QLabel* strength_;
    QLineEdit* key_file_;
    QPushButton* create_key_;
    QLabel* error_;
    QWidget* passphrase_part_;
    QWidget* key_part_;
};

}  // namespace quadlab::ui
