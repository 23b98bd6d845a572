#include "ui/widgets/secret_form.hpp"

#include <QFileDialog>
#include <QLineEdit>
#include <QRadioButton>

#include <utility>

#include "engine/platform/output_file.hpp"
#include "ui/models/labels.hpp"
#include "ui/widgets/parts.hpp"

namespace quadlab::ui {
namespace {

SecretBytes typed(const QLineEdit* field) {
    QByteArray utf8 = field->text().toUtf8();
    SecretBytes bytes(utf8.begin(), utf8.end());
    utf8.fill(0);
    return bytes;
}

QString strength_hint(const SecretBytes& passphrase) {
    if (passphrase.empty()) return "Without the passphrase, nobody can get the files back.";
    const double bits = files::passphrase_bits(passphrase);
    if (bits < 45) return "Weak: easy to guess. Use five random words or more.";
    if (bits < 70) return "Fair, unless it is a known phrase. Longer is safer.";
    return "Strong, if it is random. Write it down.";
}

QLineEdit* password_field(const QString& name, const QString& tooltip) {
    QLineEdit* const field = named(new QLineEdit, name, tooltip);
    field->setPlaceholderText(name);
    field->setEchoMode(QLineEdit::Password);
    return field;
}

QVBoxLayout* tight_column(QWidget* owner) {
    auto* const layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    return layout;
}

}  // namespace

SecretForm::SecretForm()
    : use_passphrase_(named(new QRadioButton("Passphrase"), "Use a passphrase", "A secret that you remember")),
      use_key_(named(new QRadioButton("Key file"), "Use a key file", "A secret that you keep in a file")),
      passphrase_(password_field("Passphrase", "It is never stored")),
      repeated_(password_field("Passphrase again", "A typing mistake would lock you out")),
      show_(button("Show", "Show the passphrase")),
      generate_(button("Generate", "Make a strong random passphrase")),
      strength_(paragraph({}, "muted")),
      key_file_(named(new QLineEdit, "Key file", "The path of a key file")),
      create_key_(button("New key…", "Write a new key file")),
      error_(named(paragraph({}, "error"), "Secret error", {})),
      passphrase_part_(make_passphrase_part()),
      key_part_(make_key_part()) {
    QVBoxLayout* const layout = tight_column(this);
    layout->addLayout(row({use_passphrase_, use_key_, nullptr}));
    layout->addWidget(passphrase_part_);
    layout->addWidget(key_part_);
    layout->addWidget(error_);

    use_passphrase_->setChecked(true);
    connect(use_passphrase_, &QRadioButton::toggled, this, &SecretForm::refresh);
    for (const QLineEdit* field : {passphrase_, repeated_, key_file_}) {
        connect(field, &QLineEdit::textChanged, this, &SecretForm::refresh);
        connect(field, &QLineEdit::returnPressed, this, &SecretForm::submitted);
    }
    refresh();
}

QWidget* SecretForm::make_passphrase_part() {
    show_->setCheckable(true);
    connect(show_, &QPushButton::toggled, this, [this](bool shown) {
        for (QLineEdit* field : {passphrase_, repeated_})
            field->setEchoMode(shown ? QLineEdit::Normal : QLineEdit::Password);
    });
    connect(passphrase_, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty()) generated_ = generated_in_use_ = false;
    });
    connect(generate_, &QPushButton::clicked, this, [this] {
        const QString text = to_qt(text_of(files::generate_passphrase()));
        passphrase_->setText(text);
        repeated_->setText(text);
        show_->setChecked(true);
        generated_ = true;
    });
    auto* const part = new QWidget;
    QVBoxLayout* const layout = tight_column(part);
    layout->addWidget(passphrase_);
    layout->addWidget(repeated_);
    layout->addLayout(row({show_, generate_, nullptr}));
    layout->addWidget(strength_);
    return part;
}

QWidget* SecretForm::make_key_part() {
    key_file_->setPlaceholderText("Key file");
    QPushButton* const choose = button("Choose key…", "Pick a key file");
    connect(choose, &QPushButton::clicked, this, [this] {
        if (const QString name = QFileDialog::getOpenFileName(this, "Choose a key file"); !name.isEmpty())
            key_file_->setText(name);
    });
    connect(create_key_, &QPushButton::clicked, this, &SecretForm::create_key_file);
    auto* const part = new QWidget;
    QVBoxLayout* const layout = tight_column(part);
    layout->addWidget(key_file_);
    layout->addLayout(row({choose, create_key_, nullptr}));
    layout->addWidget(paragraph("Keep a copy of the key file: without it, nobody can get the files back.", "muted"));
    return part;
}

void SecretForm::create_key_file() {
    const QString name =
        QFileDialog::getSaveFileName(this, "Write a new key file", QDir::home().filePath("quadlab.key"), {}, nullptr,
                                     QFileDialog::DontConfirmOverwrite);
    if (name.isEmpty()) return;
    try {
        files::write_key_file(to_path(name));
        key_file_->setText(name);
    } catch (const platform::OutputExists& error) {
        refuse(key_file_, sentence(error.what()) + " A new key never replaces a file.");
    } catch (const Error& error) {
        refuse(key_file_, sentence(error.what()));
    }
}

void SecretForm::set_encrypting(bool encrypting) {
    if (std::exchange(encrypting_, encrypting) != encrypting) refresh();
}

void SecretForm::suggest(files::SecretKind kind) {
    const bool key = kind == files::SecretKind::key;
    if ((key ? passphrase_ : key_file_)->text().isEmpty()) (key ? use_key_ : use_passphrase_)->setChecked(true);
}

void SecretForm::forget() {
    if (generated_) return;
    // Unlike clear(), this also empties the history that Undo would bring back.
    for (QLineEdit* field : {passphrase_, repeated_}) field->setText({});
    show_->setChecked(false);
}

void SecretForm::take_focus() {
    QLineEdit* const field = use_key_->isChecked() ? key_file_ : passphrase_;
    field->setFocus();
    if (!generated_) field->selectAll();
}

void SecretForm::refresh() {
    passphrase_part_->setVisible(use_passphrase_->isChecked());
    key_part_->setVisible(!use_passphrase_->isChecked());
    for (QWidget* part : std::initializer_list<QWidget*>{repeated_, generate_, create_key_})
        part->setVisible(encrypting_);
    strength_->setVisible(encrypting_ || generated_in_use_);
    generate_->setEnabled(!generated_in_use_);
    set_role(strength_, generated_in_use_ ? "good" : "muted");
    strength_->setText(generated_in_use_ ? "This passphrase now protects your files, and is stored nowhere. Write it "
                                           "down before you close the window. For a new one, empty the field."
                                         : strength_hint(typed(passphrase_)));
    error_->hide();
}

bool SecretForm::refuse(QLineEdit* control, const QString& reason) {
    show_text(error_, reason);
    control->setFocus();
    return false;
}

bool SecretForm::fill(FileRequest& request) {
    if (use_key_->isChecked()) {
        if (key_file_->text().isEmpty()) return refuse(key_file_, "Choose a key file.");
        request.key_file = std::filesystem::absolute(to_path(key_file_->text()));
        return true;
    }
    try {
        request.passphrase = files::passphrase_secret(typed(passphrase_));
    } catch (const UsageError& error) {
        return refuse(passphrase_, sentence(error.what()));
    }
    if (encrypting_ && repeated_->text() != passphrase_->text()) {
        return refuse(repeated_,
                      repeated_->text().isEmpty() ? "Type the passphrase again." : "The two passphrases differ.");
    }
    generated_in_use_ = generated_in_use_ || (generated_ && encrypting_);
    refresh();
    return true;
}

}  // namespace quadlab::ui
