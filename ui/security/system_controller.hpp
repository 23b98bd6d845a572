// Loads, checks and solves a system file, all on the worker.
#pragma once

#include <filesystem>

#include "engine/solve/system_solver.hpp"
#include "ui/shared/worker.hpp"

namespace quadlab::ui {

struct OpenSystem {
    QString name;
    systems::MqSystem system;
    solve::Assessment assessment;
};

/// A call is ignored while the worker is busy.
class SystemController : public QObject {
    Q_OBJECT

public:
    explicit SystemController(Worker& worker) : worker_(worker) {}

    /// Null before the first has loaded. A file that fails leaves the one before open.
    const OpenSystem* current() const { return current_.get(); }
    bool is_running() const { return worker_.works_for(this); }

    /// The field is as the user typed it, and may be empty.
    void open(const std::filesystem::path& path, const QString& field);
    /// One of example_names().
    void open_example(const QString& name);
    void check(const QString& answer);
    void solve();

signals:
    void opened();
    void field_needed();
    void solved(const QString& answer);
    void reported(const QString& message, bool is_failure);

private:
    /// The job returns what to report.
    void start(const QString& doing, std::function<QString(const std::stop_token&)> job);
    /// Returns what had to be assumed.
    QString load(const std::filesystem::path& path, const QString& name, const QString& field,
                 const std::stop_token& stop);

    Worker& worker_;
    std::shared_ptr<const OpenSystem> current_;
};

/// The systems in resources/examples.
QStringList example_names();

}  // namespace quadlab::ui
