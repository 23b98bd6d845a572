#include "ui/files/secret_form.hpp"

#include <QFileDialog>
#include <QSettings>

#include <utility>

#include "engine/files/strength.hpp"
#include "engine/platform/core_dumps.hpp"
#include "engine/platform/output_file.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

SecretBytes typed(const QLineEdit* field) {
    QByteArray utf8 = field->text().toUtf8();
    SecretBytes bytes(utf8.begin(), utf8.end());
    utf8.fill(0);
    return bytes;
}

}  // namespace

SecretForm::SecretForm() {
    platform::forbid_core_dumps();
    setLayout(column({row({use_passphrase_, use_key_, nullptr}), passphrase_part_, key_part_, error_}));
    // Only the user's own choice is kept, and never the key file's path.
    (QSettings().value("files/use_key").toBool() ? use_key_ : use_passphrase_)->setChecked(true);
    for (const QAbstractButton* kind : {use_passphrase_, use_key_})
        connect(kind, &QAbstractButton::clicked, this,
                [this] { QSettings().setValue("files/use_key", use_key_->isChecked()); });
    show_->setCheckable(true);
    for (const auto& [part, entry] : {std::pair{show_, "Show the passphrase"},
                                      {generate_, "Generate a passphrase"},
                                      {load_, "Load a passphrase…"},
                                      {copy_, "Copy the passphrase"},
                                      {save_, "Save the passphrase…"},
                                      {create_key_, "Write a new key file…"}})
        in_menus_as(part, entry);
    for (const PassphraseEdit* field : {passphrase_, repeated_})
        connect(show_, &QPushButton::toggled, field, &PassphraseEdit::set_shown);
    connect(passphrase_, &PassphraseEdit::taken_back, this, [this] { copy_->setText("Copy"); });
    connect(use_passphrase_, &QRadioButton::toggled, this, &SecretForm::refresh);
    connect(passphrase_, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.size() <= 1) generated_ = false;  // It was emptied, or typed over.
        saved_in_.clear();
        loaded_from_.clear();
    });
    for (QLineEdit* field : std::initializer_list<QLineEdit*>{passphrase_, repeated_, key_file_}) {
        field->setPlaceholderText(field->objectName());
        connect(field, &QLineEdit::textChanged, this, &SecretForm::refresh);
        connect(field, &QLineEdit::returnPressed, this, &SecretForm::submitted);
    }
    refresh();
}

void SecretForm::choose_key_file() {
    const QString name = QFileDialog::getOpenFileName(this, "Choose a key file");
    if (!name.isEmpty()) use_key_file(to_path(name));
}

void SecretForm::generate() {
    const QString text = to_qt(text_of(files::generate_passphrase()));
    passphrase_->setText(text);
    repeated_->setText(text);
    show_->setChecked(true);
    generated_ = true;
    refresh();
}

void SecretForm::write_secret(const QString& title, const QString& suggestion, QLineEdit* control,
                              const QString& subject, const std::function<void(const QString&)>& write) try {
    const QString name = QFileDialog::getSaveFileName(this, title, QDir::home().filePath(suggestion), {}, nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (name.isEmpty()) return;
    const QString reason = objection ? objection(to_path(name).parent_path()) : QString();
    reason.isEmpty() ? write(name) : void(refuse(control, reason));
} catch (const platform::OutputExists& error) {
    refuse(control, sentence(error.what()) + " " + subject + " never replaces a file.");
} catch (const Error& error) {
    refuse(control, sentence(error.what()));
}

void SecretForm::save_passphrase() {
    write_secret("Save the passphrase", "passphrase.txt", passphrase_, "A passphrase", [this](const QString& name) {
        files::write_passphrase_file(to_path(name), typed(passphrase_));
        saved_in_ = to_path(name);
        refresh();
    });
}

void SecretForm::load_passphrase() {
    const QString name = QFileDialog::getOpenFileName(this, "Load a passphrase", QDir::homePath());
    if (name.isEmpty()) return;
    try {
        require_no_stream(to_path(name));
        const files::Direction direction = encrypting_ ? files::Direction::encrypt : files::Direction::decrypt;
        passphrase_->setText(to_qt(text_of(files::read_passphrase_file(to_path(name), direction).bytes)));
        if (encrypting_) repeated_->setText(passphrase_->text());
        loaded_from_ = to_path(name);
    } catch (const Error& error) {
        refuse(passphrase_, sentence(error.what()));
    }
}

void SecretForm::create_key_file() {
    write_secret("Write a new key file", "quadlab.key", key_file_, "A new key", [this](const QString& name) {
        files::write_key_file(to_path(name));
        key_file_->setText(name);
    });
}

void SecretForm::set_encrypting(bool encrypting) {
    if (std::exchange(encrypting_, encrypting) != encrypting) refresh();
}

void SecretForm::suggest(files::SecretKind kind) {
    (kind == files::SecretKind::key ? use_key_ : use_passphrase_)->setChecked(true);
}

void SecretForm::use_key_file(const std::filesystem::path& path) {
    key_file_->setText(to_qt(std::filesystem::absolute(path).string()));
    use_key_->setChecked(true);
    error_->hide();
}

files::SecretKind SecretForm::kind() const {
    return use_key_->isChecked() ? files::SecretKind::key : files::SecretKind::passphrase;
}

std::optional<double> SecretForm::strength() const {
    if (use_key_->isChecked()) return std::nullopt;
    return passphrase_->text().isEmpty() ? forgotten_bits_ : files::passphrase_bits(typed(passphrase_));
}

void SecretForm::begin_use() { locking_ = generated_ && use_passphrase_->isChecked(); }

void SecretForm::end_use(bool locked) {
    if (std::exchange(locking_, false) && locked) has_locked_ = true;
    refresh();
}

void SecretForm::forget_typed() {
    if (generated_) return;
    forgotten_bits_ = strength();
    // Unlike clear(), this also empties the history that Undo would bring back.
    for (QLineEdit* field : {passphrase_, repeated_}) field->setText({});
    show_->setChecked(false);
}

void SecretForm::start_afresh() {
    forget_typed();
    forgotten_bits_.reset();
    emit changed();
}

void SecretForm::once_recorded(const QString& action, const std::function<void()>& proceed) {
    if (!is_only_record()) return proceed();
    use_passphrase_->setChecked(true);
    const auto save = [this, proceed] {
        save_passphrase();
        if (!is_only_record()) proceed();
    };
    ask_which(window(), "The passphrase is not saved",
              "The generated passphrase protects your files, and this window may hold the only record of it. Without "
              "it, nobody can get them back.",
              {{"Save it first…", save}, {action, proceed}});
}

void SecretForm::give_up(const QString& action, const std::function<void()>& proceed) {
    once_recorded(action, [this, proceed] {
        generated_ = locking_ = has_locked_ = false;
        forget_typed();
        proceed();
    });
}

void SecretForm::take_focus() {
    QLineEdit* const field = use_key_->isChecked() ? key_file_ : passphrase_;
    field->setFocus();
    if (!generated_) field->selectAll();
}

QString SecretForm::hint() const {
    if (!saved_in_.empty())
        return "Saved in " + to_qt(saved_in_.string()) + ". Keep it apart from the encrypted files.";
    if (in_use()) return "This passphrase now protects your files, and is stored nowhere. Save it, or write it down.";
    if (passphrase_->text().isEmpty()) return "Without the passphrase, nobody can get the files back.";
    const double bits = strength().value_or(0);
    const QString figure = to_qt(files::describe_bits(bits));
    if (bits < files::weak_passphrase_bits) return "Weak: " + figure + ". Use five random words or more.";
    if (bits < files::strong_passphrase_bits)
        return "Fair: " + figure + ", unless it is a known phrase. Longer is safer.";
    return "Strong: " + figure +
           (generated_ ? ". Save it, or write it down." : ", unless it is a known phrase. Write it down.");
}

void SecretForm::refresh() {
    passphrase_part_->setVisible(use_passphrase_->isChecked());
    key_part_->setVisible(!use_passphrase_->isChecked());
    repeated_->setVisible(encrypting_ && !in_use());
    generate_->setVisible(encrypting_ && !generated_);
    load_->setVisible(!generated_);
    create_key_->setVisible(encrypting_);
    for (QPushButton* part : {copy_, save_, forget_}) part->setVisible(generated_);
    copy_->setText("Copy");
    passphrase_->setReadOnly(in_use());
    strength_->setVisible(encrypting_ || generated_);
    const bool weak = !passphrase_->text().isEmpty() && strength() < files::weak_passphrase_bits;
    set_role(strength_, weak ? "error" : is_only_record() ? "good" : "muted");
    strength_->setText(hint());
    error_->hide();
    emit changed();
}

bool SecretForm::refuse(QLineEdit* control, const QString& reason) {
    show_text(error_, reason);
    control->setFocus();
    return false;
}

bool SecretForm::fill(FileRequest& request, bool locks) {
    error_->hide();
    if (use_key_->isChecked()) {
        if (key_file_->text().isEmpty()) return refuse(key_file_, "Choose a key file.");
        request.secret_file = typed_path(key_file_->text());
        return true;
    }
    try {
        request.passphrase = files::passphrase_secret(typed(passphrase_));
    } catch (const UsageError& error) {
        return refuse(passphrase_, sentence(error.what()));
    }
    if (locks && passphrase_->text().trimmed().contains('\n'))
        return refuse(passphrase_, "The passphrase has several lines, so it could not be typed again.");
    if (locks && repeated_->text() != passphrase_->text()) {
        return refuse(repeated_,
                      repeated_->text().isEmpty() ? "Type the passphrase again." : "The two passphrases differ.");
    }
    request.secret_file = saved_in_.empty() ? loaded_from_ : saved_in_;
    return true;
}

}  // namespace quadlab::ui
