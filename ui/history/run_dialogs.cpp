#include "ui/history/run_dialogs.hpp"

#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>

#include "engine/text/units.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

void ask_to_annotate(QWidget* parent, HistoryController& history, const bench::Run& run) {
    const QPointer<QDialog> dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Name and note");
    dialog->setMinimumWidth(28 * text_width("nn"));
    QLineEdit* const name = named(new QLineEdit(to_qt(run.plan.name)), "Name", "The run's name");
    QPlainTextEdit* const note =
        named(new QPlainTextEdit(to_qt(run.plan.note)), "Note", "Anything worth keeping with it");
    note->setTabChangesFocus(true);
    QLabel* const mistake = alert("Note mistake", "error");
    const auto store = [=, &history, id = run.id] {
        history.annotate(id, name->text(), note->toPlainText(), [=](const QString& problem) {
            if (dialog) problem.isEmpty() ? dialog->accept() : show_text(mistake, problem);
        });
    };
    QPushButton* const save = button("Save", "Store the name and the note", store, "primary");
    QLayout* const ways_out =
        row({nullptr, button("Cancel", "Leave the run as it is", [=] { dialog->reject(); }), save});
    dialog->setLayout(padded(column({label("Name", "muted"), name, label("Note", "muted"), note, mistake, ways_out})));
    save->setDefault(true);
    dialog->open();
}

void ask_to_delete(QWidget* parent, HistoryController& history, const std::vector<std::string>& ids,
                   const std::string& name) {
    if (ids.empty()) return;
    const QString question = with_superscripts(to_qt(
        "Delete " + (ids.size() == 1 && !name.empty() ? "the run “" + name + "”" : format_count(ids.size(), "run")) +
        "? This cannot be undone."));
    ask_first(parent, ids.size() == 1 ? "Delete a run" : "Delete runs", question, "Delete for good",
              [&history, ids] { history.remove(ids); });
}

}  // namespace quadlab::ui
