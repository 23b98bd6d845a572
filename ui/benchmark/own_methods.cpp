#include "ui/benchmark/own_methods.hpp"

#include <QMenu>
#include <QScreen>
#include <QSettings>

#include "engine/user/build.hpp"
#include "engine/user/templates.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

constexpr const char* files_key = "benchmark/method_files";

/// Empty for a stored source.
std::filesystem::path path_of(const MethodFile& file) { return file.permit().value_or(Permit()).path; }

MethodFilePointer read_named(const std::filesystem::path& path, const std::string& flags) {
    require_no_stream(path);
    return read_method_file(path, flags);
}

/// A menu would take an ampersand for the mark of a shortcut.
QString menu_name(const MethodFile& file) { return to_qt(file.name()).replace('&', "&&"); }

}  // namespace

OwnMethods::OwnMethods(PlanForm& form, QWidget* page) : QPushButton("Add your own"), form_(form), page_(page) {
    named(this, text(), "Measure a method of your own, in C, C++ or OpenCL, beside these");
    set_role(this, "link");
    in_menus_as(this, "Add your own method");
    setStyleSheet("padding-right: 18px");
    setMenu(new QMenu(this));
    connect(&form, &PlanForm::changed, this, &OwnMethods::fill_menu);
    connect(form.methods(), &MethodList::file_activated, this, &OwnMethods::edit, Qt::QueuedConnection);
    fill_menu();
}

// An entry changes the form, which makes the entries anew, so each waits until its menu has closed.
void OwnMethods::fill_menu() {
    menu()->clear();
    const auto offer = [this](const QString& title, const std::function<void()>& action) {
        connect(menu()->addAction(title), &QAction::triggered, this, action, Qt::QueuedConnection);
    };
    offer("Open a file…", [this] {
        ask_to_open(page_, "Open your method", "Methods (*.c *.cpp *.cc *.cxx *.cl *.so *.dll)",
                    [this](const std::filesystem::path& path) { open(path); });
    });
    for (const user::Template& each : user::all_templates()) {
        offer("New: " + to_qt(each.title),
              [this, &each] { start_from(std::string(each.file_name), std::string(each.source)); });
    }
    for (const MethodFilePointer& file : form_.draft().files()) {
        menu()->addSeparator();
        if (file->language() != Language::library)
            offer("Edit " + menu_name(*file), [this, id = file->id()] { edit(id); });
        const bool hides_own = find_file(form_.draft().files_set_aside(), file->id()) != nullptr;
        offer(hides_own ? "Go back to your own " + menu_name(*file) : "Take " + menu_name(*file) + " off the list",
              [this, id = file->id()] { form_.remove_file(id); });
    }
}

void OwnMethods::open(const std::filesystem::path& path) try {
    const MethodFilePointer file = read_named(path, usual_flags());
    const MethodFilePointer other = find_file(form_.draft().files(), file->id());
    if (other && !path_of(*other).empty() && path_of(*other) != path_of(*file))
        throw Error(other->name() + " is in the list already, and would have the same id: rename one of the two");
    form_.add_file(file);
} catch (const Error& error) {
    emit troubled(sentence(error.what()));
}

void OwnMethods::start_from(const std::string& name, std::string source) try {
    const std::filesystem::path path = new_method_path(name);
    const auto file = std::make_shared<const MethodFile>(path.filename().string(), std::move(source), "",
                                                         Permit{path, usual_flags()});
    open_editor(file)->save([this, file] { form_.add_file(file); });
} catch (const Error& error) {
    emit troubled(sentence(error.what()));
}

void OwnMethods::take_up(std::string_view template_id) {
    const user::Template& start = *std::ranges::find(user::all_templates(), template_id, &user::Template::id);
    const std::filesystem::path path = methods_folder() / start.file_name;
    if (std::error_code ignored; !exists(path, ignored))
        return start_from(std::string(start.file_name), std::string(start.source));
    open(path);
    for (const MethodFilePointer& file : MethodFiles(form_.draft().files())) {
        if (path_of(*file) == path) edit(file->id());
    }
}

void OwnMethods::edit(const std::string& id) try {
    const MethodFilePointer file = find_file(form_.draft().files(), id);
    if (!file || file->language() == Language::library) return;
    if (!path_of(*file).empty()) {
        MethodEditor* editor = editor_of(id);
        if (editor == nullptr)
            editor = open_editor(read_named(path_of(*file), file->permit().value_or(Permit()).flags));
        editor->raise();
        editor->activateWindow();
        return;
    }
    // A stored source becomes a file of the user's.
    const auto copy = [this, file] {
        form_.remove_file(file->id());
        start_from(file->name(), file->source());
    };
    file->permit() ? copy() : ask_about(file, [this, id] { edit(id); });
} catch (const Error& error) {
    emit troubled(sentence(error.what()));
}

MethodEditor* OwnMethods::editor_of(const std::string& id) const {
    const MethodFilePointer file = find_file(form_.draft().files(), id);
    for (MethodEditor* const editor : editors_) {
        if (editor != nullptr && editor->isVisible() && file && path_of(editor->file()) == path_of(*file))
            return editor;
    }
    return nullptr;
}

MethodEditor* OwnMethods::open_editor(const MethodFilePointer& file) {
    std::erase(editors_, nullptr);
    MethodEditor* const editor = editors_.emplace_back(new MethodEditor(page_, file));
    connect(editor, &MethodEditor::saved, &form_, &PlanForm::renew_file);
    connect(editor, &MethodEditor::renamed, this, [this](const std::string& old_id, const MethodFilePointer& renamed) {
        form_.add_file(renamed);
        form_.remove_file(old_id);
    });
    connect(editor, &MethodEditor::run_requested, this, [this, editor] {
        const std::string& id = editor->file().id();
        if (!find_file(form_.draft().current().method_files, id)) form_.add_file(find_file(form_.draft().files(), id));
        emit run_requested();
    });
    editor->show();
    return editor;
}

void OwnMethods::prepare(const std::function<void()>& then) try {
    told_.clear();
    const auto again = [this, then] { prepare(then); };
    for (const MethodFilePointer& file : MethodFiles(form_.draft().current().method_files)) {
        const std::optional<Permit>& permit = file->permit();
        if (!permit) return ask_about(file, again);
        if (permit->path.empty()) continue;
        MethodEditor* const editor = editor_of(file->id());
        if (editor != nullptr && editor->has_changes()) return editor->save(again);
        const MethodFilePointer fresh = read_named(permit->path, permit->flags);
        if (editor != nullptr) editor->follow(fresh);
        form_.renew_file(fresh);
    }
    then();
} catch (const Error& error) {
    emit troubled(sentence(error.what()));
}

void OwnMethods::ask_about(const MethodFilePointer& file, const std::function<void()>& then) {
    const auto leave_out = [this, file, then] {
        form_.remove_file(file->id());
        then();
    };
    if (file->language() == Language::library) {
        return ask_first(page_, "A shared library",
                         "The plan measures the library " + to_qt(file->name()) +
                             ", which is not kept with it. To measure it again, open its file with Add your own.",
                         "Leave it out", leave_out);
    }
    auto* const dialog = named(new QDialog(page_), "Stored source", {});
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Run this code?");
    auto* const code = named(new CodeEdit, "Stored code", {});
    code->setReadOnly(true);
    code->setLineWrapMode(QPlainTextEdit::WidgetWidth);  // Nothing may hide past the right edge.
    code->setPlainText(to_qt(file->source()));
    const auto answer = [dialog](const QString& text, const QString& tip, const std::function<void()>& action) {
        return button(text, tip, [dialog, action] { dialog->close(), action(); });
    };
    QPushButton* const cancel = answer("Cancel", "Run nothing", [] {});
    dialog->setLayout(padded(column(
        {paragraph("This is " + to_qt(file->name()) +
                   ", as a run or a plan has kept it. It would run with all your rights, and could read or change your "
                   "files. Run it only if you trust it."),
         {code, 1},
         row({nullptr, cancel, answer("Leave it out", "Go on without this method", leave_out),
              answer("Trust and compile", "Go on with this method", [this, file, then] {
                  form_.renew_file(with_permit(*file, Permit{{}, usual_flags()}));
                  then();
              })})})));
    cancel->setDefault(true);
    dialog->resize(QSize(56 * text_width("nn"), 34 * line_height()).boundedTo(screen()->availableSize() * 0.9));
    dialog->open();
}

void OwnMethods::show_outcomes(const bench::Run& run) {
    for (const bench::Result& result : run.results) {
        const bool has_failed = result.status == bench::Status::failed || result.status == bench::Status::wrong;
        const MethodFilePointer file = find_file(run.plan.method_files, result.method);
        if (!file || !has_failed || editor_of(file->id()) != nullptr || !told_.insert(file->id()).second) continue;
        emit troubled(result.reason.starts_with(file->id()) ? sentence(result.reason)
                                                            : to_qt(file->name() + ": " + result.reason + "."));
        if (!path_of(*file).empty() && !user::complaints_in(result.reason, file->name()).empty()) edit(file->id());
    }
    for (const MethodFilePointer& file : run.plan.method_files) {
        if (MethodEditor* const editor = editor_of(file->id())) editor->show_outcome(run);
    }
}

void OwnMethods::restore() {
    const QVariantMap flags_by_path = QSettings().value(files_key).toMap();
    for (auto each = flags_by_path.begin(); each != flags_by_path.end(); ++each) {
        try {
            form_.renew_file(read_named(to_path(each.key()), each->toString().toStdString()));
        } catch (const Error& error) {
            qWarning("A method's file was left off the list: %s", error.what());
        }
    }
}

void OwnMethods::remember() const {
    QVariantMap flags_by_path;
    MethodFiles files = form_.draft().files_set_aside();
    files.insert(files.end(), form_.draft().files().begin(), form_.draft().files().end());
    for (const MethodFilePointer& file : files) {
        const Permit permit = file->permit().value_or(Permit());
        if (!permit.path.empty()) flags_by_path[to_qt(permit.path.string())] = to_qt(permit.flags);
    }
    QSettings().setValue(files_key, flags_by_path);
}

bool OwnMethods::close_editors(const std::function<void()>& again) {
    for (MethodEditor* const editor : editors_) {
        if (editor == nullptr || !editor->isVisible()) continue;
        if (editor->has_changes()) return editor->close_then(again), false;
        editor->close();
    }
    return true;
}

}  // namespace quadlab::ui
