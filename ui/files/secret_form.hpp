// A passphrase or a key file. Nothing typed here is stored, unless the user saves it.
#pragma once

#include <QRadioButton>

#include "ui/files/file_controller.hpp"
#include "ui/files/passphrase_edit.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class SecretForm : public QWidget {
    Q_OBJECT

public:
    /// From here on, the process writes no core dump.
    SecretForm();

    /// Encrypting asks for the passphrase twice, and offers to make a new secret.
    void set_encrypting(bool encrypting);
    /// Switches to that kind of secret, so that a passphrase is never typed into the key file's visible field.
    void suggest(files::SecretKind kind);

    void use_key_file(const std::filesystem::path& path);

    /// Moves the cursor to the field that is to be filled in, and selects its text unless that was generated.
    void take_focus();

    files::SecretKind kind() const;
    /// The bits of the passphrase in the field, or else of the one that the list's files were last done with. Empty if
    /// there is none, and for a key file.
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
    /// The same for an empty list, whose files no longer count for the strength.
    void start_afresh();
    /// Calls `proceed`, but first offers to save the passphrase if this is its only record. `action` goes on without.
    void once_recorded(const QString& action, const std::function<void()>& proceed);
    /// The same, and it empties any passphrase first.
    void give_up(const QString& action, const std::function<void()>& proceed);

    /// Says why no new secret may be saved in a folder; empty if one may.
    std::function<QString(const std::filesystem::path&)> objection;

signals:
    void submitted();
    void changed();

private:
    /// Asks for a name and has `write` create that file. A failure is shown beside `control`.
    void write_secret(const QString& title, const QString& suggestion, QLineEdit* control, const QString& subject,
                      const std::function<void(const QString&)>& write);
    void choose_key_file();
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
    std::filesystem::path loaded_from_;
    std::optional<double> forgotten_bits_;
    QRadioButton* use_passphrase_ =
        named(new QRadioButton("Passphrase"), "Use a passphrase", "A secret that you remember");
    QRadioButton* use_key_ = named(new QRadioButton("Key file"), "Use a key file", "A secret that you keep in a file");
    PassphraseEdit* passphrase_ = named(new PassphraseEdit, "Passphrase", "It is never stored");
    PassphraseEdit* repeated_ = named(new PassphraseEdit, "Passphrase again", "A typing mistake would lock you out");
    QPushButton* show_ = button("Show", "Show the passphrase");
    QPushButton* generate_ = button("Generate", "Make a strong random passphrase", [this] { generate(); });
    QPushButton* copy_ =
        button("Copy", "Copy the passphrase for a minute, to paste it into a password manager", [this] {
            passphrase_->copy_all();
            copy_->setText("Copied");
        });
    QPushButton* save_ =
        button("Save…", "Write the passphrase to a file that only you can read", [this] { save_passphrase(); });
    QPushButton* load_ =
        button("Load…", "Read the passphrase from a file, such as one that Save wrote", [this] { load_passphrase(); });
    QPushButton* forget_ = button("Forget", "Empty the field, to use another passphrase",
                                  [this] { give_up("Forget anyway", [this] { take_focus(); }); });
    QLabel* strength_ = readout("Passphrase hint", "muted");
    QLineEdit* key_file_ = named(new QLineEdit, "Key file", "The path of a key file");
    QPushButton* choose_key_ = button("Choose key…", "Pick a key file", [this] { choose_key_file(); });
    QPushButton* create_key_ = button("New key…", "Write a new key file", [this] { create_key_file(); });
    QLabel* error_ = alert("Secret error", "error");
    QWidget* passphrase_part_ = panel(
        column({passphrase_, repeated_, row({show_, generate_, copy_, save_, load_, forget_, nullptr}), strength_}));
    QWidget* key_part_ =
        panel(column({key_file_, row({choose_key_, create_key_, nullptr}),
                      paragraph("Keep a copy of the key file: without it, nobody can get the files back.", "muted")}));
};

}  // namespace quadlab::ui
