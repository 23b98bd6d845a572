#include "ui/history/history_controller.hpp"

#include <utility>

#include "engine/platform/input_file.hpp"
#include "engine/store/exchange.hpp"

namespace quadlab::ui {

std::function<void(const QString&)> HistoryController::report_trouble() {
    return [this](const QString& message) { emit troubled(message); };
}

bool HistoryController::has_changed() {
    std::error_code missing;
    const auto latest = std::max(last_write_time(database_, missing),
                                 std::filesystem::last_write_time(database_.string() + "-wal", missing));
    return std::exchange(last_write_, latest) != latest;
}

void HistoryController::reload() {
    list_query_.run(
        [path = database_] {
            std::vector<store::RunEntry> entries = store::list_runs(path);
            std::ranges::move(store::list_recorded_runs(), std::back_inserter(entries));
            return entries;
        },
        [this](const std::vector<store::RunEntry>& entries) { emit listed(entries, std::exchange(wanted_, {})); },
        [this](const QString& message) {
            emit unreadable();
            emit troubled(message);
        });
}

void HistoryController::import_files(const std::vector<std::filesystem::path>& paths) {
    emit working("Importing…");
    changes_.run(
        [paths, database = database_] {
            store::Imported imported = store::import_files(paths, database, [](const std::filesystem::path& path) {
                require_no_stream(path);
                return std::make_unique<platform::InputFile>(path);
            });
            if (paths.size() == 1 && imported.added.empty() && imported.already_there.empty())
                throw Error(platform::quoted(paths.front()) + " holds no runs");
            return imported;
        },
        [this, is_one = paths.size() == 1](const store::Imported& imported) {
            constexpr std::size_t most_told = 5;
            wanted_ = imported.added;
            wanted_.insert(wanted_.end(), imported.already_there.begin(), imported.already_there.end());
            if (is_one) wanted_.resize(1);
            QStringList lines{to_qt(imported.summary())};
            for (const std::string& refusal : imported.refusals) lines << sentence(refusal);
            imported.refusals.empty() ? emit noticed(lines.front())
                                      : emit troubled(lines.mid(0, 1 + most_told).join('\n'));
            reload();
        },
        report_trouble());
}

void HistoryController::remove(const std::vector<std::string>& ids) {
    changes_.run(
        [ids, database = database_] {
            store::RunStore(database).remove(ids);
            return ids.size();
        },
        [this](std::size_t count) {
            emit noticed(to_qt("Deleted " + format_count(count, "run") + "."));
            reload();
        },
        report_trouble());
}

void HistoryController::annotate(const std::string& id, const QString& name, const QString& note,
                                 const std::function<void(const QString&)>& done) {
    changes_.run(
        [id, name = name.toStdString(), note = note.toStdString(), database = database_] {
            store::RunStore(database).annotate(id, name, note);
            return QString();
        },
        [this, done](const QString& problem) {
            done(problem);
            reload();
        },
        done);
}

void HistoryController::open(const std::vector<std::string>& ids) {
    run_query_.run([path = database_, ids](const std::stop_token& stop) { return store::load_runs(path, ids, stop); },
                   [this](const std::vector<bench::Run>& runs) {
                       emit opened(runs);
                       for (const bench::Run& run : runs) {
                           if (!run.damage.empty()) emit troubled(sentence(run.damage));
                       }
                   },
                   [this](const QString& message) {
                       emit opened({});
                       emit troubled(message);
                   });
}

}  // namespace quadlab::ui
