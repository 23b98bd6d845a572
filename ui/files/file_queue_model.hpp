// The files and folders to encrypt or decrypt, and what became of each.
#pragma once

#include <QAbstractTableModel>

#include "engine/files/crypt.hpp"
#include "ui/shared/latest_query.hpp"

namespace quadlab::ui {

struct QueuedFile {
    enum class State : std::uint8_t { waiting, running, done, failed };

    /// A bundle has that of the input beside which it goes.
    std::filesystem::path path;
    std::vector<std::filesystem::path> bundle;
    /// Empty for a name that follows from the path.
    std::filesystem::path result_name;
    files::Direction direction = files::Direction::encrypt;
    /// What it is, or what it holds if it is encrypted.
    files::Content content = files::Content::file;
    /// Empty for a pipe, and for a folder until it has been measured.
    std::optional<std::uint64_t> size;
    /// What an encrypted file's header asks for, and what it names.
    std::optional<files::SecretKind> needs;
    std::optional<Parameters> parameters;
    files::Layers layers = files::Layers::two;
    State state = State::waiting;
    QString message;
    /// The file cannot be read, so no secret would help.
    bool hopeless = false;
    /// Its last job met damage, so it may be salvaged.
    bool is_damaged = false;

    /// Empty until the result is saved.
    std::filesystem::path result;
    /// The folder into which entries were last extracted.
    std::filesystem::path extracted;
    /// What a salvage could not recover, a line each.
    QStringList losses;
    /// The warnings that the result came with, each after a line break.
    QString notices;
    /// The entries of a folder at which its job has failed, and those that the user has agreed to leave out.
    std::vector<std::string> obstacles;
    files::Exclusions exclusions;
    /// The stamp of the result and the original, once the result was found to hold all of the original.
    std::optional<std::uint64_t> matched;
    bool is_on_removable_drive = false;
    bool is_removed = false;

    bool encrypts() const { return direction == files::Direction::encrypt; }
    bool is_plain_folder() const { return encrypts() && content == files::Content::folder; }
    bool is_being_counted() const { return is_plain_folder() && bundle.empty() && !size && state == State::waiting; }
    /// A pipe or a device, which can be read only once.
    bool is_stream() const { return !size && !is_plain_folder(); }
    /// A failed file is tried again with the next start.
    bool is_pending() const { return result.empty() && !hopeless; }
    bool is_browsable() const { return !encrypts() && content == files::Content::folder && is_pending(); }
    bool is_salvageable() const { return is_damaged && is_pending(); }
    std::span<const std::filesystem::path> originals() const { return bundle.empty() ? std::span(&path, 1) : bundle; }
    /// What "Show in folder" shows; empty if there is nothing yet.
    const std::filesystem::path& written() const { return result.empty() ? extracted : result; }
    /// An encrypted file that waits, or a result that has its original beside it in the row.
    bool is_verifiable() const { return encrypts() ? !result.empty() && !is_removed : is_pending(); }
};

/// A line for each, up to a few.
QString a_few_lines(const QStringList& names);
QString a_few_lines(std::span<const std::filesystem::path> paths);

class FileQueueModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { name, size, action, status, reveal, column_count };

    static constexpr int failed_role = Qt::UserRole;

    FileQueueModel() = default;
    ~FileQueueModel() override { measuring_->request_stop(); }

    const std::vector<QueuedFile>& files() const { return files_; }
    std::size_t pending(files::Direction direction) const;

    /// Looks at the file to see which way it goes. A file that is pending already is not added twice.
    void add(const std::filesystem::path& path);
    void remove(std::size_t row);
    void clear();
    void update(std::size_t row, const QueuedFile& file);
    /// Adds each row's obstacles to its exclusions.
    void leave_out_obstacles();
    void name_result(std::size_t row, const std::filesystem::path& chosen);

    /// The inputs of the rows that wait to be encrypted.
    std::vector<std::filesystem::path> pending_originals() const;
    /// Makes one row of those, and several again.
    void bundle_pending(const std::filesystem::path& chosen);
    void unbundle_pending();

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void changed();

private:
    void measure(const std::filesystem::path& folder);

    std::vector<QueuedFile> files_;
    std::unique_ptr<std::stop_source> measuring_ = std::make_unique<std::stop_source>();
    Errands errands_;
};

}  // namespace quadlab::ui
