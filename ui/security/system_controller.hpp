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

/// What the user has typed about a file. Either may be empty.
struct SystemHints {
    QString field, generator;
};

/// A call is ignored while the worker is busy.
class SystemController : public QObject {
    Q_OBJECT

public:
    SystemController(Worker& worker, std::filesystem::path database)
        : worker_(worker), database_(std::move(database)) {}

    /// Null before the first has loaded. A file that fails leaves the one before open.
    const OpenSystem* current() const { return current_.get(); }
    bool is_running() const { return worker_.works_for(this); }

    void open(const std::filesystem::path& path, const SystemHints& hints);
    /// One of example_names().
    void open_example(const QString& name);
    void check(const QString& answer);
    /// The database keeps the answer.
    void solve();

signals:
    void opened();
    void field_needed();
    void generator_needed();
    void solved(const QString& answer);
    void reported(const QString& message, bool is_failure);

private:
    /// The job returns what to report.
    void start(const QString& doing, std::function<QString(const std::stop_token&)> job);
    /// Returns a sentence that says whether it worked.
    QString keep(const OpenSystem& open, const solve::Solved& result) const;
    /// Returns what had to be assumed.
    QString load(const std::filesystem::path& path, const QString& name, const SystemHints& hints,
                 const std::stop_token& stop);

    Worker& worker_;
    std::filesystem::path database_;
    std::shared_ptr<const OpenSystem> current_;
};

/// The systems in resources/examples.
QStringList example_names();

}  // namespace quadlab::ui
