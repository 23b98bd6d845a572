#include "ui/files/file_controller.hpp"

#include <QDir>

#include <map>

#include "engine/files/entry_faults.hpp"
#include "engine/files/protection.hpp"
#include "engine/files/refusal.hpp"
#include "engine/files/salvage.hpp"
#include "engine/files/strength.hpp"
#include "engine/files/verify.hpp"
#include "engine/platform/identity.hpp"
#include "engine/text/units.hpp"
#include "ui/files/originals.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {

using State = QueuedFile::State;

namespace {

QString notice_line(std::string_view notice) { return "\n⚠ " + sentence(notice); }

/// Empty unless the parameters are weak, or QUAD is the only layer.
QString weakness_line(const Parameters& parameters, files::Layers layers) {
    const std::optional<std::string> words = files::weakness(parameters, layers);
    return (words ? with_superscripts(notice_line(*words)) : QString()) +
           (layers == files::Layers::two ? QString() : notice_line(files::older_format_advice));
}

/// The place of a plaintext is always named, since it decides who can read it.
QString saved_line(const QueuedFile& file) {
    const std::filesystem::path folder = file.written().parent_path();
    return "Saved as " + to_qt(file.written().filename().string()) +
           (file.encrypts() && file.bundle.empty() && folder == file.path.parent_path()
                ? ""
                : " in " + to_qt(folder.string()));
}

/// The path whose default output the row's result gets. What is not the whole of a file says so in its name.
std::filesystem::path naming_input(const QueuedFile& file, const FileRequest& request) {
    if (!file.result_name.empty()) return files::input_named(file.result_name, file.direction);
    if (!request.row) return file.path;
    const std::filesystem::path plain = files::input_named(file.path.filename(), files::Direction::encrypt);
    const std::filesystem::path extension = file.content == files::Content::file ? plain.extension() : "";
    std::filesystem::path name = extension.empty() ? plain : plain.stem();
    name += request.only.empty() ? " (salvaged)" : " (extract)";
    return files::input_named(name += extension, file.direction);
}

/// Empty unless the user has left entries out.
QString left_out_line(const files::Exclusions& exclusions) {
    constexpr std::size_t most_named = 3;
    if (exclusions.paths.empty()) return {};
    QStringList names;
    for (const std::string& path : exclusions.paths) names << to_qt(platform::quoted_name(path));
    return notice_line("left out as you asked: " + (exclusions.paths.size() > most_named
                                                        ? format_count(exclusions.paths.size(), "entry")
                                                        : names.join(", ").toStdString()));
}

}  // namespace

/// Lives on the worker's thread, with its own copy of the rows.
class FileController::Batch {
public:
    Batch(FileController& controller, FileRequest request)
        : controller_(controller),
          request_(std::move(request)),
          rows_(controller.queue_.files()),
          needed_(controller.secret_files_.begin(), controller.secret_files_.end()) {}

    void run(void (Batch::*work)(), const std::stop_token& stop) {
        const Timer timer;
        stop_ = stop;
        for (const QueuedFile& file : rows_) std::ranges::copy(file.originals(), std::back_inserter(sweep_.inputs));
        (this->*work)();
        summary_.seconds = timer.seconds();
        controller_.worker_.post([&controller = controller_, summary = summary_] { emit controller.ended(summary); });
    }

    /// Every destination is tried before the first file is begun.
    void convert_pending() {
        std::vector<std::size_t> fitting;
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            if (rows_[row].is_pending() && attempt(row, &Batch::rehearse)) fitting.push_back(row);
        }
        for (const std::size_t row : fitting) attempt(row, &Batch::convert);
    }

    void convert_chosen() {
        attempt(request_.row.value_or(0), request_.only.empty() ? &Batch::salvage : &Batch::extract);
    }
    void browse_chosen() { attempt(request_.row.value_or(0), &Batch::browse); }

    void verify_all() {
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            if (rows_[row].is_verifiable()) attempt(row, &Batch::verify);
        }
    }

    void trash_matched() { remove_matched(false); }
    void delete_matched() { remove_matched(true); }

private:
    void remove_matched(bool on_removable_drives) {
        for (const QueuedFile& file : rows_) {
            if (file.encrypts() && !file.result.empty()) needed_.push_back(file.result);
        }
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            if (rows_[row].matched && rows_[row].is_on_removable_drive == on_removable_drives)
                attempt(row, &Batch::remove);
        }
    }

    void report(State state, const QString& message, double fraction = 0) {
        file().state = state;
        file().message = message;
        controller_.worker_.post([&controller = controller_, row = row_, file = file(), fraction] {
            controller.queue_.update(row, file);
            emit controller.progressed(fraction);
        });
    }

    /// Returns whether the step succeeded. If it did not, the row says why.
    bool attempt(std::size_t row, void (Batch::*step)()) {
        row_ = row;
        const auto fail = [&](std::string_view reason) {
            if (step == &Batch::remove) {
                ++summary_.kept;
                return report_saved(notice_line("the original stays: " + std::string(reason)));
            }
            ++summary_.failed;
            report(State::failed, file().result.empty() ? sentence(reason)
                                                        : "The check failed: " + to_qt(reason) + ".\n" +
                                                              saved_line(file()) + file().notices);
        };
        if (stop_.stop_requested()) {
            ++summary_.cancelled;
            return false;
        }
        try {
            (this->*step)();
            return true;
        } catch (const Cancelled&) {
            ++summary_.cancelled;
            file().result.empty() ? report(State::waiting, "Cancelled. Nothing was written.")
                                  : report_saved("\nThe check was cancelled.");
        } catch (const files::Damaged& damaged) {
            file().is_damaged = file().result.empty() && !file().is_stream() && step != &Batch::salvage;
            fail(damaged.plain_words() + (file().is_damaged ? ". Salvage can recover what is left" : ""));
        } catch (const files::Refusal& refusal) {
            fail(refusal.reason());
        } catch (const std::exception& error) {
            const auto* const entries = dynamic_cast<const files::Excludable*>(&error);
            if (entries != nullptr && file().result.empty()) file().obstacles = entries->paths;
            fail(reason_for(error));
        }
        return false;
    }

    void report_saved(const QString& more) { report(State::done, saved_line(file()) + more + file().notices, 1); }

    QueuedFile& file() { return rows_.at(row_); }

    /// `doing` stands before the progress.
    files::Job job_for(const std::filesystem::path& input, const QString& doing) {
        const auto secret = [this](auto) {
            return request_.passphrase ? *request_.passphrase : files::read_key_file(request_.secret_file, stop_);
        };
        const auto progress = [this, doing](const files::Progress& now) {
            report(
                State::running,
                (now.stage == files::Progress::Stage::converting ? doing : "") + to_qt(to_string(now)) + file().notices,
                now.fraction());
        };
        return {.input = input,
                .bundle = file().bundle,
                .exclusions = file().exclusions,
                .batch = &sweep_,
                .secret_file = request_.secret_file,
                .secret = secret,
                .execution = request_.execution,
                .progress = progress,
                .notify = [this](const std::string& notice) { note(notice); }};
    }

    /// A folder can give a notice for each of its entries.
    void note(const std::string& notice) {
        constexpr qsizetype shown = 5;
        const qsizetype count = file().notices.count('\n');
        if (count <= shown && !file().notices.contains(notice_line(notice)))
            file().notices += notice_line(count < shown ? notice : "there are more warnings");
    }

    files::Job conversion() {
        files::Job job = job_for(file().bundle.empty() ? file().path : "", {});
        job.output = free_output(naming_input(file(), request_), file().direction, file().content,
                                 controller_.destination(file(), request_));
        return job;
    }

    void begin() {
        file().notices.clear();
        report(State::running, "Preparing the key…");
    }

    void browse() {
        const QueuedFile before = file();
        begin();
        const auto index = std::make_shared<files::FolderIndex>();
        files::list(job_for(file().path, {}), [&](const platform::Entry& entry) { index->add(entry); }, stop_);
        file().notices = before.notices;
        if (!before.is_damaged) {
            report(State::waiting,
                   "Holds a folder of " + to_qt(format_count((*index)[files::FolderIndex::root].files, "file")) + ".");
        } else {
            report(before.state, before.message);
        }
        controller_.worker_.post(
            [&controller = controller_, row = row_, index] { emit controller.listed(row, index); });
    }

    void extract() {
        begin();
        files::Job job = conversion();
        job.only = request_.only;
        summary_.bytes += decrypt(job, stop_).bytes;
        summary_.extracted += job.only.size();
        file().extracted = job.output;
        file().result_name.clear();
        report_saved("\nIt holds only what you chose. The rest was not checked.");
    }

    void salvage() {
        begin();
        const files::Job job = conversion();
        const files::Salvaged salvaged = files::salvage(job, stop_);
        file().result = job.output;
        summary_.bytes += salvaged.bytes;
        summary_.salvaged.add(file().content);
        if (salvaged.has_lost_nothing()) {
            for (const std::string& remark : losses_of(salvaged)) note(remark);
            return report_saved("\n" + sentence(summary_of(salvaged)));
        }
        file().losses = {sentence(summary_of(salvaged))};
        for (const std::string& loss : losses_of(salvaged)) file().losses << sentence(loss);
        report_saved(notice_line(summary_of(salvaged)));
        controller_.worker_.post([&controller = controller_, row = row_] { emit controller.salvaged(row); });
    }

    /// Originals go either to the trash or for good, so a bundle from both kinds of drive keeps them.
    void set_matched(std::optional<std::uint64_t> stamp) {
        const auto removable = std::ranges::count_if(file().originals(), controller_.is_removable);
        file().is_on_removable_drive = removable != 0;
        const bool is_mixed = removable != 0 && removable != std::ssize(file().originals());
        file().matched = is_mixed ? std::nullopt : stamp;
        if (is_mixed) note("the originals stay, since only some of them lie on a removable drive");
    }

    void rehearse() {
        file().notices.clear();
        file().obstacles.clear();
        if (file().is_stream()) return;
        report(State::running, "Looking for room…");
        const files::Job job = conversion();
        const std::filesystem::path folder = job.output.parent_path();
        const std::uint64_t bytes = files::rehearse(job, file().direction, stop_);
        std::uint64_t& promised = promised_[platform::id_of(folder).value_or(platform::FileId()).device];
        if (const std::filesystem::space_info room = space(folder);
            promised != 0 && room.capacity != 0 && promised + bytes > room.available) {
            throw Error("it needs " + format_size(static_cast<double>(bytes)) +
                        ", which its drive does not have free beside the results before it");
        }
        promised += bytes;
        if (file().is_plain_folder() && !file().size) file().size = bytes;
        report(State::waiting, "Waiting.");
    }

    void convert() {
        report(State::running, "Preparing the key…");
        const files::Job job = conversion();
        const files::Sealed sealed = file().encrypts() ? encrypt(job, request_.options, stop_) : files::Sealed();
        summary_.bytes += file().encrypts() ? file().size.value_or(0) : decrypt(job, stop_).bytes;
        file().result = job.output;
        file().notices += weakness_line(file().parameters.value_or(request_.options.parameters), file().layers);
        file().notices += left_out_line(file().exclusions);
        std::ranges::copy(sealed.specials, std::back_inserter(file().exclusions.paths));
        if (const auto words = request_.passphrase && file().encrypts() ? weakness(*request_.passphrase) : std::nullopt)
            file().notices += notice_line(*words);
        if (is_shortened(naming_input(file(), request_), job.output, file().direction))
            note("the whole name would be too long, so it was shortened");
        (file().encrypts() ? summary_.encrypted : summary_.decrypted).add(file());
        if (!file().notices.isEmpty()) ++summary_.warned;
        set_matched(sealed.stamp);
        if (!file().encrypts()) return report_saved({});
        const bool is_partial = sealed.left_out.entries != 0 || !sealed.specials.empty();
        report_saved("\nIt was checked, and read back from its drive." +
                     QString(sealed.stamp ? " It matches the original."
                             : is_partial ? " The original stays, since some of it was left out."
                                          : ""));
    }

    void compare() {
        file().matched.reset();
        if (file().is_stream()) throw Error("the original is a pipe or a device, which cannot be read twice");
        report(State::running, "Checking…");
        files::Job job = job_for(file().result, "Checking: ");
        if (file().bundle.empty()) job.original = file().path;
        const files::Verified verified = files::verify(job, stop_);
        // What was left out has no copy, so such an original stays.
        const bool is_whole = verified.left_out.entries == 0;
        set_matched(is_whole ? std::optional(verified.stamp) : std::nullopt);
        ++summary_.matched;
        report_saved("\nRead back: it matches the original in " + to_qt(verified.compared) +
                     (is_whole ? "." : ". The original stays, since some of it was left out."));
    }

    void verify() {
        if (file().encrypts()) {
            compare();
            if (!file().notices.isEmpty()) ++summary_.warned;
        } else {
            report(State::running, "Preparing the key…");
            const files::Opened opened = files::verify(job_for(file().path, "Verifying: "), stop_);
            report(State::done,
                   "Intact, and the secret is right. Nothing was written." +
                       weakness_line(opened.parameters, opened.layers) + file().notices,
                   1);
        }
        summary_.verified.add(file().content);
        summary_.bytes += file().size.value_or(0);
    }

    void remove() {
        const QueuedFile checked = file();
        BatchSummary::Count removed;
        removed.add(checked);
        file().matched.reset();
        remove_original(checked, needed_, job_for(checked.path, {}).progress, stop_);
        file().is_removed = true;
        (checked.is_on_removable_drive ? summary_.deleted : summary_.trashed) += removed;
        report_saved(checked.is_on_removable_drive ? "\nIt matches the original, which is now deleted."
                                                   : "\nIt matches the original, which is now in the trash.");
    }

    FileController& controller_;
    FileRequest request_;
    std::vector<QueuedFile> rows_;
    std::vector<std::filesystem::path> needed_;
    std::stop_token stop_;
    std::size_t row_ = 0;
    /// By device, the bytes of the results that have been rehearsed.
    std::map<std::uint64_t, std::uint64_t> promised_;
    files::BatchSweep sweep_;
    BatchSummary summary_;
};

bool is_in_outbox(const std::filesystem::path& folder, const std::filesystem::path& outbox) {
    return platform::lies_in(folder, outbox) && !platform::lies_in(to_path(QDir::homePath()), outbox);
}

bool FileController::is_exposed(const std::filesystem::path& folder, const FileRequest& request) const {
    return is_removable(folder) || (request.decrypted_folder.empty() && is_in_outbox(folder, request.outbox));
}

std::filesystem::path FileController::destination(const QueuedFile& file, const FileRequest& request) const {
    const std::filesystem::path& chosen = file.encrypts() ? request.encrypted_folder : request.decrypted_folder;
    const std::filesystem::path folder = chosen.empty() ? file.path.parent_path() : chosen;
    return !file.encrypts() && !request.refuge.empty() && is_exposed(folder, request) ? request.refuge : folder;
}

std::optional<std::filesystem::path> FileController::exposed_folder(const FileRequest& request) const {
    for (std::size_t row = 0; const QueuedFile& file : queue_.files()) {
        if (!request.takes(file, row++) || file.encrypts()) continue;
        if (std::filesystem::path folder = destination(file, request); is_exposed(folder, request)) return folder;
    }
    return std::nullopt;
}

void FileController::run(const FileRequest& request, void (Batch::*work)()) {
    if (!request.secret_file.empty()) secret_files_.insert(request.secret_file);
    worker_.start(
        this, [batch = Batch(*this, request), work](const std::stop_token& stop) mutable { batch.run(work, stop); });
}

void FileController::start(const FileRequest& request) {
    run(request, request.row ? &Batch::convert_chosen : &Batch::convert_pending);
}

void FileController::browse(const FileRequest& request) { run(request, &Batch::browse_chosen); }

void FileController::verify(const FileRequest& request) { run(request, &Batch::verify_all); }

void FileController::remove_originals(bool on_removable_drives) {
    run({}, on_removable_drives ? &Batch::delete_matched : &Batch::trash_matched);
}

}  // namespace quadlab::ui
