#include "ui/files/file_queue_model.hpp"

#include <algorithm>

#include "engine/files/folder_walk.hpp"
#include "engine/files/refusal.hpp"
#include "engine/platform/identity.hpp"
#include "engine/text/units.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

bool waits_to_be_encrypted(const QueuedFile& file) { return file.is_pending() && file.encrypts(); }

QueuedFile examine(const std::filesystem::path& path) {
    QueuedFile file{.path = path, .message = "Ready."};
    const auto give_up = [&](std::string_view reason) {
        file.state = QueuedFile::State::failed;
        file.hopeless = true;
        file.message = sentence(reason);
    };
    if (platform::is_folder(path)) {
        file.content = files::Content::folder;
        file.message = "Ready. Counting its files…";
        return file;
    }
    try {
        platform::InputFile input(path);
        file.size = input.size();
        if (!file.size) return file;  // Looking into a pipe would use up its bytes.
        const auto [header, soundness] =
            files::has_suffix(path) ? files::salvage_header(input) : files::SalvagedHeader{files::read_header(input)};
        file.content = header.content;
        file.needs = header.secret;
        file.parameters = header.parameters;
        file.layers = header.layers();
        file.direction = files::Direction::decrypt;
        file.message = file.needs == files::SecretKind::key ? "Needs its key file." : "Needs its passphrase.";
        if (file.content == files::Content::folder) file.message.prepend("Holds a folder. ");
        if (soundness == files::SalvagedHeader::State::intact) return file;
        file.state = QueuedFile::State::failed;
        file.is_damaged = true;
        file.message = "The file is damaged in its header. Salvage may recover all of it.";
    } catch (const files::Refusal& refusal) {
        // A .quad file with a damaged start must not be encrypted a second time without a word.
        if (dynamic_cast<const files::NotEncrypted*>(&refusal) != nullptr && !files::has_suffix(path)) return file;
        file.direction = files::Direction::decrypt;
        give_up(refusal.reason());
    } catch (const Error& error) {
        give_up(error.what());
    }
    return file;
}

}  // namespace

QString a_few_lines(const QStringList& names) {
    constexpr qsizetype named_at_most = 8;
    return names.mid(0, named_at_most).join('\n') +
           (names.size() > named_at_most ? QString("\nand %1 more").arg(names.size() - named_at_most) : "");
}

QString a_few_lines(std::span<const std::filesystem::path> paths) {
    QStringList names;
    for (const std::filesystem::path& path : paths) names << to_qt(path.string());
    return a_few_lines(names);
}

std::size_t FileQueueModel::pending(files::Direction direction) const {
    return std::ranges::count_if(
        files_, [&](const QueuedFile& file) { return file.is_pending() && file.direction == direction; });
}

void FileQueueModel::add(const std::filesystem::path& path) {
    const std::filesystem::path absolute = files::with_own_name(std::filesystem::absolute(path));
    const auto has_it = [&](const QueuedFile& file) {
        return file.is_pending() && std::ranges::count(file.originals(), absolute) != 0;
    };
    if (std::ranges::any_of(files_, has_it)) return;
    beginInsertRows({}, rowCount({}), rowCount({}));
    files_.push_back(examine(absolute));
    endInsertRows();
    if (files_.back().is_plain_folder()) measure(absolute);
    emit changed();
}

void FileQueueModel::measure(const std::filesystem::path& folder) {
    const auto show = [this, folder](std::optional<std::uint64_t> bytes, const QString& message) {
        for (std::size_t row = 0; row < files_.size(); ++row) {
            QueuedFile file = files_[row];
            if (file.path != folder || !file.is_being_counted()) continue;
            file.size = bytes;
            file.message = message;
            update(row, file);
        }
    };
    errands_.run([folder, stop = measuring_->get_token()] { return files::measure_folder(folder, stop); },
                 [show](const files::FolderSize& found) {
                     show(found.bytes, "Ready. The folder holds " + to_qt(format_count(found.files, "file")) +
                                           ". It becomes one encrypted file, and the original stays.");
                 },
                 [show](const QString& /*reason*/) { show({}, "Ready. The folder becomes one file."); });
}

void FileQueueModel::remove(std::size_t row) {
    beginRemoveRows({}, static_cast<int>(row), static_cast<int>(row));
    files_.erase(files_.begin() + static_cast<std::ptrdiff_t>(row));
    endRemoveRows();
    emit changed();
}

void FileQueueModel::clear() {
    measuring_->request_stop();
    measuring_ = std::make_unique<std::stop_source>();
    beginResetModel();
    files_.clear();
    endResetModel();
    emit changed();
}

void FileQueueModel::update(std::size_t row, const QueuedFile& file) {
    files_.at(row) = file;
    emit dataChanged(index(static_cast<int>(row), 0), index(static_cast<int>(row), reveal));
    emit changed();
}

void FileQueueModel::leave_out_obstacles() {
    for (QueuedFile& file : files_) {
        for (const std::string& path : std::exchange(file.obstacles, {})) file.exclusions.paths.push_back(path);
    }
    emit changed();
}

void FileQueueModel::name_result(std::size_t row, const std::filesystem::path& chosen) {
    QueuedFile file = files_.at(row);
    file.result_name = chosen;
    update(row, file);
}

std::vector<std::filesystem::path> FileQueueModel::pending_originals() const {
    std::vector<std::filesystem::path> paths;
    for (const QueuedFile& file : files_) {
        if (waits_to_be_encrypted(file)) std::ranges::copy(file.originals(), std::back_inserter(paths));
    }
    return paths;
}

void FileQueueModel::bundle_pending(const std::filesystem::path& chosen) {
    QueuedFile all{.bundle = pending_originals(), .result_name = chosen, .content = files::Content::folder, .size = 0};
    if (all.bundle.empty()) return;
    // The result goes beside this one, so it must lie inside no other.
    all.path = all.bundle.front();
    for (const std::filesystem::path& input : all.bundle) {
        if (platform::is_folder(input) && platform::lies_in(all.path, input)) all.path = input;
    }
    for (const QueuedFile& file : files_) {
        if (!waits_to_be_encrypted(file)) continue;
        all.size = all.size && file.size ? std::optional(*all.size + *file.size) : std::nullopt;
        const std::string prefix = file.bundle.empty() ? file.path.filename().string() + '/' : "";
        for (const std::string& path : file.exclusions.paths) all.exclusions.paths.push_back(prefix + path);
    }
    beginResetModel();
    std::erase_if(files_, waits_to_be_encrypted);
    files_.push_back(std::move(all));
    endResetModel();
    emit changed();
}

void FileQueueModel::unbundle_pending() {
    const auto found =
        std::ranges::find_if(files_, [](const QueuedFile& file) { return file.is_pending() && !file.bundle.empty(); });
    if (found == files_.end()) return;
    const std::vector<std::filesystem::path> inputs = std::exchange(found->bundle, {});
    const auto row = static_cast<std::size_t>(found - files_.begin());
    // The list is never empty meanwhile, which would make the page forget its secret.
    found->path.clear();
    for (const std::filesystem::path& input : inputs) add(input);
    remove(row);
}

int FileQueueModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(files_.size());
}

int FileQueueModel::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : column_count; }

QVariant FileQueueModel::data(const QModelIndex& index, int role) const {
    const QueuedFile& file = files_.at(index.row());
    if (role == Qt::ToolTipRole) {
        if (index.column() == status) return plain_tooltip(file.message);
        if (index.column() == reveal) return plain_tooltip(to_qt(file.written().string()));
        return plain_tooltip(a_few_lines(file.originals()));
    }
    if (role == failed_role) return file.state == QueuedFile::State::failed;
    if (role != Qt::DisplayRole) return {};
    switch (index.column()) {
        case name:
            if (!file.bundle.empty()) return "Bundle of " + to_qt(format_count(file.bundle.size(), "item"));
            return to_qt(file.path.filename().string()) + (file.is_plain_folder() ? "/" : "");
        case size: return file.size ? to_qt(format_size(static_cast<double>(*file.size))) : "–";
        case action: return file.hopeless ? "–" : file.encrypts() ? "Encrypt" : "Decrypt";
        case reveal: return file.written().empty() ? "" : "Show in folder";
        default: break;
    }
    if (file.state == QueuedFile::State::done) return "✓ " + file.message;
    if (file.state == QueuedFile::State::failed) return "✗ " + file.message;
    const bool is_named = file.state == QueuedFile::State::waiting && !file.result_name.empty();
    return file.message + (is_named ? " The result will be called " + to_qt(file.result_name.string()) + "." : "");
}

QVariant FileQueueModel::headerData(int section, Qt::Orientation orientation, int role) const {
    constexpr std::array titles{"File", "Size", "Action", "Status", ""};
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return titles.at(section);
}

}  // namespace quadlab::ui
