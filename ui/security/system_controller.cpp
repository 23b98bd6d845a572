#include "ui/security/system_controller.hpp"

#include <QDir>

#include "engine/platform/memory_file.hpp"
#include "engine/systems/field_text.hpp"
#include "engine/systems/point_text.hpp"
#include "engine/systems/system_file.hpp"
#include "engine/text/units.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {

void SystemController::start(const QString& doing, std::function<QString(const std::stop_token&)> job) {
    if (worker_.is_busy()) return;
    emit reported(doing, false);
    const auto report = [this](const QString& message, bool failed) { emit reported(message, failed); };
    const auto work = [this, report, job = std::move(job)](const std::stop_token& stop) {
        worker_.post([report, message = job(stop)] { report(message, false); });
    };
    worker_.start(this, work, report);
}

QString SystemController::load(const std::filesystem::path& path, const QString& name, const QString& field,
                               const std::stop_token& stop) try {
    QStringList notices;
    systems::ReadOptions options{.notify = [&](const std::string& notice) { notices << sentence(notice); }};
    if (!field.isEmpty()) options.field = systems::parse_any_field(field.toStdString());
    platform::InputFile file(path, stop);
    const auto loaded = std::make_shared<OpenSystem>(OpenSystem{name, systems::read_system(file, options)});
    loaded->assessment = solve::assess(loaded->system, solve::Allowance::here({}, 0), stop);
    worker_.post([this, loaded] {
        current_ = loaded;
        emit opened();
    });
    return notices.join(' ');
} catch (const systems::FieldNeeded& error) {
    worker_.post([this] { emit field_needed(); });
    throw Error(std::string(error.what()) + ". Type the field above, and press Enter");
}

void SystemController::open(const std::filesystem::path& path, const QString& field) {
    start("Reading…", [this, path, field](const std::stop_token& stop) {
        return load(path, to_qt(path.filename().string()), field, stop);
    });
}

void SystemController::open_example(const QString& name) {
    start("Reading…", [this, name](const std::stop_token& stop) {
        QFile file(":/examples/" + name);
        if (!file.open(QFile::ReadOnly)) throw Error("there is no such example");
        return load(platform::MemoryFile(bytes_of(file.readAll().toStdString())).path(), name, {}, stop);
    });
}

void SystemController::check(const QString& answer) {
    start("Checking…", [open = current_, text = answer.toStdString()](const std::stop_token& /*stop*/) {
        const systems::Verdict verdict = check_answer(open->system, parse_point(open->system, text));
        if (!verdict.right) throw Error("wrong: " + verdict.detail);
        return sentence("right: " + verdict.detail);
    });
}

void SystemController::solve() {
    start("Solving…", [this, open = current_](const std::stop_token& stop) {
        const auto progress = [this](const solve::Progress& now) {
            worker_.post([this, now] { emit reported(to_qt("Solving: " + describe(now) + "."), false); });
        };
        const solve::Solved result = solve::solve(open->assessment, progress, stop);
        worker_.post([this, answer = to_qt(point_text(open->system.field, result.solution))] { emit solved(answer); });
        return to_qt("Solved in " + format_duration(result.seconds) + ", " + result.how + ".");
    });
}

QStringList example_names() {
    QStringList names = QDir(":/examples").entryList(QDir::Files, QDir::Name);
    names.removeIf([](const QString& name) { return name.contains("-answer"); });
    return names;
}

}  // namespace quadlab::ui
