#include "ui/files/secret_form.hpp"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMimeData>
#include <QRadioButton>

#include <utility>

#include "engine/platform/output_file.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/passphrase_strength.hpp"

namespace quadlab::ui {
namespace {

SecretBytes typed(const QLineEdit* field) {
    QByteArray utf8 = field->text().toUtf8();
    SecretBytes bytes(utf8.begin(), utf8.end());
    utf8.fill(0);
    return bytes;
}

void copy_secret(const QString& text) {
    auto* const data = new QMimeData;
    data->setText(text);
    data->setData("x-kde-passwordManagerHint", "secret");  // Clipboard histories leave such text out.
    QGuiApplication::clipboard()->setMimeData(data);
}

QLineEdit* password_field(const QString& name, const QString& tooltip) {
    QLineEdit* const field = named(new QLineEdit, name, tooltip);
    field->setPlaceholderText(name);
    field->setEchoMode(QLineEdit::Password);
    return field;
}

}  // namespace

SecretForm::SecretForm()
    : use_passphrase_(named(new QRadioButton("Passphrase"), "Use a passphrase", "A secret that you remember")),
      use_key_(named(new QRadioButton("Key file"), "Use a key file", "A secret that you keep in a file")),
      passphrase_(password_field("Passphrase", "It is never stored")),
      repeated_(password_field("Passphrase again", "A typing mistake would lock you out")),
      show_(button("Show", "Show the passphrase")),
      generate_(button("Generate", "Make a strong random passphrase")),
      copy_(button("Copy", "Copy the passphrase, to paste it into a password manager")),
      save_(button("Save…", "Write the passphrase to a file that only you can read")),
      load_(button("Load…", "Read the passphrase from the first line of a file")),
      forget_(button("Forget", "Empty the field, to use another passphrase")),
      strength_(named(paragraph({}, "muted"), "Passphrase hint", {})),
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
        if (text.size() <= 1) generated_ = false;  // It was emptied, or typed over.
        saved_in_.clear();
    });
    connect(generate_, &QPushButton::clicked, this, &SecretForm::generate);
    connect(copy_, &QPushButton::clicked, this, [this] {
        copy_secret(passphrase_->text());
        copy_->setText("Copied");
    });
    connect(save_, &QPushButton::clicked, this, &SecretForm::save_passphrase);
    connect(load_, &QPushButton::clicked, this, &SecretForm::load_passphrase);
    connect(forget_, &QPushButton::clicked, this, [this] { give_up("Forget anyway", [this] { take_focus(); }); });
    auto* const part = new QWidget;
    QVBoxLayout* const layout = tight_column(part);
    layout->addWidget(passphrase_);
    layout->addWidget(repeated_);
    layout->addLayout(row({show_, generate_, copy_, save_, load_, forget_, nullptr}));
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

void SecretForm::generate() {
    const QString text = to_qt(text_of(files::generate_passphrase()));
    passphrase_->setText(text);
    repeated_->setText(text);
    show_->setChecked(true);
    generated_ = true;
    refresh();
}

void SecretForm::save_passphrase() {
    const QString name =
        QFileDialog::getSaveFileName(this, "Save the passphrase", QDir::home().filePath("passphrase.txt"), {}, nullptr,
                                     QFileDialog::DontConfirmOverwrite);
    if (name.isEmpty()) return;
    try {
        files::write_passphrase_file(to_path(name), typed(passphrase_));
        saved_in_ = to_path(name);
        refresh();
    } catch (const platform::OutputExists& error) {
        refuse(passphrase_, sentence(error.what()) + " A passphrase never replaces a file.");
    } catch (const Error& error) {
        refuse(passphrase_, sentence(error.what()));
    }
}

void SecretForm::load_passphrase() {
    const QString name = QFileDialog::getOpenFileName(this, "Load a passphrase", QDir::homePath());
    if (name.isEmpty()) return;
    try {
        require_no_stream(to_path(name));
        passphrase_->setText(to_qt(text_of(files::read_passphrase_file(to_path(name)).bytes)));
    } catch (const Error& error) {
        refuse(passphrase_, sentence(error.what()));
    }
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

void SecretForm::use_key_file(const std::filesystem::path& path) {
    key_file_->setText(to_qt(std::filesystem::absolute(path).string()));
    use_key_->setChecked(true);
}

files::SecretKind SecretForm::kind() const {
    return use_key_->isChecked() ? files::SecretKind::key : files::SecretKind::passphrase;
}

std::optional<double> SecretForm::strength() const {
    if (use_key_->isChecked() || passphrase_->text().isEmpty() || !encrypting_) return std::nullopt;
    const double bits = passphrase_bits(typed(passphrase_));
    return generated_ ? std::min(bits, files::generated_passphrase_bits) : bits;
}

void SecretForm::begin_use() { locking_ = generated_ && use_passphrase_->isChecked(); }

void SecretForm::end_use(bool locked) {
    if (std::exchange(locking_, false) && locked) has_locked_ = true;
    refresh();
}

void SecretForm::forget_typed() {
    if (generated_) return;
    // Unlike clear(), this also empties the history that Undo would bring back.
    for (QLineEdit* field : {passphrase_, repeated_}) field->setText({});
    show_->setChecked(false);
}

void SecretForm::give_up(const QString& action, const std::function<void()>& proceed) {
    const auto forget = [this, proceed] {
        generated_ = locking_ = has_locked_ = false;
        forget_typed();
        proceed();
    };
    if (!is_only_record()) return forget();
    use_passphrase_->setChecked(true);
    ask_first(window(), "The passphrase is not saved",
              "The generated passphrase protects your files, and this window may hold the only record of it. Without "
              "it, nobody can get them back.\n\nSave it first, unless you have written it down or pasted it somewhere.",
              action, forget, "Keep the passphrase");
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
    if (generated_) return "Random and strong. Save it, or write it down.";
    const std::optional<double> bits = strength();
    if (!bits) return "Without the passphrase, nobody can get the files back.";
    if (*bits < weak_passphrase_bits) return "Weak: easy to guess. Use five random words or more.";
    return *bits < strong_passphrase_bits ? "Fair, unless it is a known phrase. Longer is safer."
                                          : "Strong, unless it is a known phrase. Write it down.";
}

void SecretForm::refresh() {
    passphrase_part_->setVisible(use_passphrase_->isChecked());
    key_part_->setVisible(!use_passphrase_->isChecked());
    repeated_->setVisible(encrypting_ && !in_use());
    generate_->setVisible(encrypting_ && !generated_);
    load_->setVisible(!encrypting_ && !generated_);
    create_key_->setVisible(encrypting_);
    for (QPushButton* part : {copy_, save_, forget_}) part->setVisible(generated_);
    copy_->setText("Copy");
    passphrase_->setReadOnly(in_use());
    strength_->setVisible(encrypting_ || generated_);
    const bool weak = strength().value_or(weak_passphrase_bits) < weak_passphrase_bits;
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
    if (locks && repeated_->text() != passphrase_->text()) {
        return refuse(repeated_,
                      repeated_->text().isEmpty() ? "Type the passphrase again." : "The two passphrases differ.");
    }
    request.secret_file = saved_in_;
    return true;
}

}  // namespace quadlab::ui
