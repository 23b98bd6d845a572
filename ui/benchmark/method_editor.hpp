// A window in which the user writes one method, and sees how it did.
#pragma once

#include <QDialog>
#include <QListWidget>

#include "engine/bench/run.hpp"
#include "ui/benchmark/code_edit.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

/// Where the methods are kept that start from a template.
std::filesystem::path methods_folder();
/// A free path there, for a method that has no file yet.
std::filesystem::path new_method_path(const std::string& name);

class MethodEditor : public QDialog {
    Q_OBJECT

public:
    /// The file has a permit with a path, where there need be nothing yet.
    MethodEditor(QWidget* parent, MethodFilePointer file);

    const MethodFile& file() const { return *file_; }
    bool has_changes() const;

    /// Writes the changes, if there are any, and calls `then`. It asks first if another program has changed the file.
    void save(const std::function<void()>& then);
    /// Takes what another program has saved, unless there are changes here.
    void follow(MethodFilePointer file);
    /// The method's rank in that run, or what went wrong.
    void show_outcome(const bench::Run& run);

    /// Both ask about changes that are not saved. `then` is not called if the user cancels.
    void reject() override;
    void close_then(const std::function<void()>& then);

signals:
    void saved(const quadlab::MethodFilePointer& file);
    /// The file has another name now, so its old id is gone.
    void renamed(const std::string& old_id, const quadlab::MethodFilePointer& file);
    void run_requested();

private:
    std::filesystem::path path() const { return file_->permit().value_or(Permit()).path; }
    /// Returns whether it succeeded.
    bool write(const std::filesystem::path& path, bool replace);
    void save_as();
    void show_file();
    void say(const QString& words, bool is_failure);

    /// As it was last read or written.
    MethodFilePointer file_;
    CodeEdit* code_ = named(new CodeEdit, "Source", {});
    QLabel* place_ = readout("Source path", "muted");
    QLineEdit* flags_ =
        named(new QLineEdit, "Compiler flags", "Flags for the compiler, as you would type them in a shell");
    QListWidget* problems_ = named(new QListWidget, "Compiler errors", "Select an error to go to its line");
    QLabel* status_ = readout("Method status");
    /// The reason that the errors are of.
    std::string shown_reason_;
};

}  // namespace quadlab::ui
