#include "ui/files/row_dialogs.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QPlainTextEdit>

#include "ui/shared/parts.hpp"

namespace quadlab::ui {
namespace {

QDialog* row_dialog(QWidget* parent, const QString& title, int width_in_letters) {
    auto* const dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(width_in_letters * text_width("n"));
    return dialog;
}

}  // namespace

QString objection_to_name(const QString& name) {
    const std::filesystem::path path = to_path(name.trimmed());
    if (path.empty()) return "Type a name.";
    if (path != path.filename() || path == "." || path == "..")
        return "Type a name without a folder. The page says where results go.";
    return {};
}

void ask_for_result_name(QWidget* parent, FileQueueModel& queue, std::size_t row) {
    const QueuedFile& file = queue.files().at(row);
    const std::filesystem::path usual = files::default_output(file.path, file.direction).value_or(file.path).filename();
    QDialog* const dialog = row_dialog(parent, "Name the result", 52);
    QLineEdit* const name = named(new QLineEdit(to_qt((file.result_name.empty() ? usual : file.result_name).string())),
                                  "Name of the result", "A name that is taken gets a number");
    QLabel* const mistake = alert("Name mistake", "error");
    const auto take = [=, &queue, adds_suffix = file.encrypts()] {
        show_text(mistake, objection_to_name(name->text()));
        if (!mistake->isHidden()) return;
        std::filesystem::path typed = to_path(name->text().trimmed());
        if (adds_suffix && !files::has_suffix(typed)) typed += files::suffix;
        queue.name_result(row, typed == usual ? "" : typed);
        dialog->accept();
    };
    QPushButton* const accept = button("Use this name", "Nothing is written yet", take, "primary");
    QLayout* const ways_out = ui::row({nullptr, button("Cancel", "Keep the name", [=] { dialog->reject(); }), accept});
    const QString hint = file.encrypts() && file.content == files::Content::file
                             ? "Decrypting will give the file this name, without .quad. To hide its name and still get "
                               "that back, tick Bundle instead."
                             : "";
    QLabel* const remark = alert("Name hint", "muted");
    dialog->setLayout(padded(column({name, remark, mistake, ways_out})));
    show_text(remark, hint);
    accept->setDefault(true);
    name->selectAll();
    dialog->open();
}

void show_losses(QWidget* parent, const QueuedFile& file) {
    QDialog* const dialog = row_dialog(parent, "What was lost from " + to_qt(file.path.filename().string()), 72);
    QPlainTextEdit* const list = named(new QPlainTextEdit(file.losses.mid(1).join('\n')), "Losses", {});
    list->setReadOnly(true);
    list->setTabChangesFocus(true);
    QPushButton* const copy = button("Copy", "Copy this report",
                                     [report = file.losses.join('\n')] { QApplication::clipboard()->setText(report); });
    QPushButton* const close = button("Close", "The row's menu shows this again", [=] { dialog->accept(); }, "primary");
    dialog->setLayout(padded(column(
        {paragraph(file.losses.value(0)),
         {list, 1},
         paragraph("All that was recovered is exactly as it was encrypted. The damaged file itself is unchanged.",
                   "muted"),
         row({copy, nullptr, close})})));
    close->setDefault(true);
    close->setFocus();
    dialog->open();
}

}  // namespace quadlab::ui
