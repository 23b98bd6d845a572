#include "ui/controllers/file_controller.hpp"

#include "engine/files/refusal.hpp"
#include "engine/text/units.hpp"
#include "ui/models/labels.hpp"

namespace quadlab::ui {

using State = QueuedFile::State;

namespace {

QString notice_line(std::string_view notice) { return "\n⚠ " + sentence(notice); }

/// Empty unless the parameters are weak.
QString weakness_line(const Parameters& parameters) {
    try {
        files::require_writable({.parameters = parameters});
        return {};
    } catch (const files::WeakParameters& weak) {
        return with_superscripts(notice_line(weak.what()));
    }
}

}  // namespace

void FileController::start(const FileRequest& request) {
    worker_.start(this, [this, request, queued = queue_.files()](const std::stop_token& stop) {
        for (std::size_t row = 0; row < queued.size() && !stop.stop_requested(); ++row) {
            if (queued[row].is_pending()) process(row, queued[row], request, stop);
        }
    });
}

void FileController::report(std::size_t row, State state, const QString& message, double fraction) {
    worker_.post([this, row, state, message, fraction] {
        queue_.update(row, state, message);
        emit progressed(fraction);
    });
}

void FileController::process(std::size_t row, const QueuedFile& file, const FileRequest& request,
                             const std::stop_token& stop) {
    report(row, State::running, "Preparing the key…", 0);
    QString notices;
    try {
        const files::Job job{.input = file.path,
                             .output = files::free_output(file.path, file.direction),
                             .secret_file = request.key_file,
                             .secret =
                                 [&](auto) {
                                     return request.passphrase ? *request.passphrase
                                                               : files::read_key_file(request.key_file, stop);
                                 },
                             .execution = request.execution,
                             .progress =
                                 [&](const files::Progress& now) {
                                     report(row, State::running, to_qt(to_string(now)) + notices, now.fraction());
                                 },
                             .notify = [&](const std::string& notice) { notices += notice_line(notice); }};
        file.direction == files::Direction::encrypt ? encrypt(job, request.options, stop) : decrypt(job, stop);
        notices += weakness_line(file.parameters.value_or(request.options.parameters));
        report(row, State::done, "Saved as " + to_qt(job.output.filename().string()) + notices, 1);
    } catch (const Cancelled&) {
        report(row, State::waiting, "Cancelled. Nothing was written.", 0);
    } catch (const files::Refusal& refusal) {
        report(row, State::failed, sentence(refusal.reason()), 0);
    } catch (const std::exception& error) {
        report(row, State::failed, sentence(error.what()), 0);
    }
}

}  // namespace quadlab::ui
