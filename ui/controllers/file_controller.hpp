// Works through the queue of files on the worker. One failure does not stop the rest.
#pragma once

#include "ui/controllers/worker.hpp"
#include "ui/models/file_queue_model.hpp"

namespace quadlab::ui {

struct FileRequest {
    /// A passphrase, or else the key file to read.
    std::optional<files::Secret> passphrase;
    std::filesystem::path key_file;
    files::EncryptOptions options;
    Execution execution;
};

class FileController : public QObject {
    Q_OBJECT

public:
    explicit FileController(Worker& worker) : worker_(worker) {}

    /// Rows may be added during a job, but not removed.
    FileQueueModel& queue() { return queue_; }
    bool is_running() const { return worker_.works_for(this); }

    /// Each output goes beside its input, under a name that is still free.
    void start(const FileRequest& request);

signals:
    /// Of the file in hand, from 0 to 1.
    void progressed(double fraction);

private:
    void process(std::size_t row, const QueuedFile& file, const FileRequest& request, const std::stop_token& stop);
    void report(std::size_t row, QueuedFile::State state, const QString& message, double fraction);

    Worker& worker_;
    FileQueueModel queue_;
};

}  // namespace quadlab::ui
