#include "ui/security/system_controller.hpp"

#include <QDir>

#include <cmath>

#include "engine/platform/memory_file.hpp"
#include "engine/store/attacks.hpp"
#include "engine/systems/description.hpp"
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

QString SystemController::load(const std::filesystem::path& path, const QString& name, const SystemHints& hints,
                               const std::stop_token& stop) try {
    QStringList notices;
    const auto notify = [&](const std::string& notice) { notices << sentence(notice); };
    systems::ReadOptions options{{}, hints.generator.toStdString(), notify, stop};
    if (!hints.field.isEmpty()) options.field = systems::parse_given_field(hints.field.toStdString());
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
} catch (const systems::GeneratorNeeded& error) {
    worker_.post([this] { emit generator_needed(); });
    throw Error(std::string(error.what()) + ". If the file has a generator, type its name above, and press Enter");
}

void SystemController::open(const std::filesystem::path& path, const SystemHints& hints) {
    start("Reading…", [this, path, hints](const std::stop_token& stop) {
        return load(path, to_qt(path.filename().string()), hints, stop);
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
        if (!verdict.right) throw Error(with_reading("wrong: " + verdict.detail, open->system));
        return sentence(with_reading("right: " + verdict.detail, open->system));
    });
}

QString SystemController::keep(const OpenSystem& open, const solve::Solved& result) const try {
    store::keep_solution(database_, open.name.toStdString(), open.system, result);
    return " The answer is kept in History, under Solver results.";
} catch (const Error& error) {
    return " The answer is not kept in History. " + sentence(error.what());
}

void SystemController::solve() {
    start("Solving…", [this, open = current_](const std::stop_token& stop) {
        const auto progress = [this](const solve::Progress& now) {
            worker_.post([this, now] { emit reported(to_qt("Solving: " + describe(now) + "."), false); });
        };
        try {
            const solve::Solved result = solve::solve(open->assessment, progress, stop);
            worker_.post([this, answer = to_qt(answer_text(open->system, result.solution))] { emit solved(answer); });
            const auto products = static_cast<double>(result.multiplications);
            const std::string cost = products < 1 ? "" : " and 2^" + format_number(std::log2(products)) + " products";
            const std::string verdict = "solved in " + format_duration(result.seconds) + cost + ", " + result.how;
            return QString(sentence(with_reading(verdict, open->system)) + keep(*open, result));
        } catch (const Error& error) {
            throw Error(with_reading(error.what(), open->system));
        }
    });
}

QStringList example_names() {
    QStringList names = QDir(":/examples").entryList(QDir::Files, QDir::Name);
    names.removeIf([](const QString& name) { return name.contains("-answer"); });
    return names;
}

}  // namespace quadlab::ui
