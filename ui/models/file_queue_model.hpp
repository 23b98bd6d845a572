// The files to encrypt or decrypt, and what became of each.
#pragma once

#include <QAbstractTableModel>

#include "engine/files/crypt.hpp"

namespace quadlab::ui {

struct QueuedFile {
    /// A failed file is tried again with the next start.
    enum class State : std::uint8_t { waiting, running, done, failed };

    std::filesystem::path path;
    files::Direction direction = files::Direction::encrypt;
    std::optional<std::uint64_t> size;
    /// What an encrypted file's header asks for, and what it names.
    std::optional<files::SecretKind> needs;
    std::optional<Parameters> parameters;
    State state = State::waiting;
    QString message;
    /// It cannot be read, so no secret would help.
    bool hopeless = false;

    bool is_pending() const { return state != State::done && !hopeless; }
};

class FileQueueModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { name, size, action, status, column_count };

    static constexpr int failed_role = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    const std::vector<QueuedFile>& files() const { return files_; }
    std::size_t pending(files::Direction direction) const;

    /// Looks at the file to see which way it goes. A file that is pending already is not added twice.
    void add(const std::filesystem::path& path);
    void remove(std::size_t row);
    void clear();
    void update(std::size_t row, QueuedFile::State state, const QString& message);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void changed();

private:
    std::vector<QueuedFile> files_;
};

}  // namespace quadlab::ui
