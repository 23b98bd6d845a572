#include "ui/security/system_controller.hpp"

#include <QDir>

#include "engine/platform/memory_file.hpp"
#include "engine/systems/field_text.hpp"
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

void SystemController::load(const std::filesystem::path& path, const QString& name, const std::stop_token& stop) {
    platform::InputFile file(path, stop);
    const auto loaded = std::make_shared<OpenSystem>(OpenSystem{name, systems::read_system(file)});
    loaded->figures = security::figures(loaded->system);
    loaded->strategy = solve::strategy_for(loaded->system);
    worker_.post([this, loaded] {
        current_ = loaded;
        emit opened();
    });
}

void SystemController::open(const std::filesystem::path& path) {
    start("Reading…", [this, path](const std::stop_token& stop) {
        load(path, to_qt(path.filename().string()), stop);
        return QString();
    });
}

void SystemController::open_example(const QString& name) {
    start("Reading…", [this, name](const std::stop_token& stop) {
        QFile file(":/examples/" + name);
        if (!file.open(QFile::ReadOnly)) throw Error("there is no such example");
        load(platform::MemoryFile(bytes_of(file.readAll().toStdString())).path(), name, stop);
        return QString();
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
        const auto progress = [this](std::uint64_t guesses) {
            worker_.post([this, guesses] { emit reported(QString("Solving: %1 guesses made…").arg(guesses), false); });
        };
        const solve::Outcome outcome = solve::solve(open->system, usable_threads(0), progress, stop);
        if (!outcome.solution) throw Error(why_unsolved(outcome));
        worker_.post(
            [this, answer = to_qt(point_text(open->system.field, *outcome.solution))] { emit solved(answer); });
        const solve::Effort& effort = outcome.effort;
        return QString("Solved and checked in %1, by XL at degree %2, with a matrix of %3 × %4%5.")
            .arg(to_qt(format_duration(effort.seconds)))
            .arg(effort.degree)
            .arg(effort.rows)
            .arg(effort.columns)
            .arg(effort.guesses > 1 ? QString(", after %1 guesses").arg(effort.guesses) : "");
    });
}

QStringList example_names() {
    QStringList names = QDir(":/examples").entryList(QDir::Files, QDir::Name);
    names.removeIf([](const QString& name) { return name.contains("-answer"); });
    return names;
}

}  // namespace quadlab::ui
