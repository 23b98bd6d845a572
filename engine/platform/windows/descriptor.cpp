#include "engine/platform/descriptor.hpp"

#include <io.h>

#include <algorithm>
#include <bit>

#include "engine/platform/windows/cancellable.hpp"

namespace quadlab::platform {
namespace {

DWORD one_transfer(std::size_t bytes) { return static_cast<DWORD>(std::min<std::size_t>(bytes, 1 << 24)); }

/// FAT answers only the older call. Some network drives number no files, and the path then stands in.
FileId id_of_handle(HANDLE handle) {
    FileId id;
    if (FILE_ID_INFO wide{}; GetFileInformationByHandleEx(handle, FileIdInfo, &wide, sizeof wide) != 0) {
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(wide.FileId);
        id = {wide.VolumeSerialNumber ^ halves[1], halves[0]};
    } else if (BY_HANDLE_FILE_INFORMATION info{}; GetFileInformationByHandle(handle, &info) != 0) {
        id = {info.dwVolumeSerialNumber, std::uint64_t{info.nFileIndexHigh} << 32 | info.nFileIndexLow};
    }
    if (id.inode != 0 && id.inode != ~std::uint64_t{0}) return id;
    std::wstring path(GetFinalPathNameByHandleW(handle, nullptr, 0, 0), 0);
    GetFinalPathNameByHandleW(handle, path.data(), static_cast<DWORD>(path.size()), 0);
    return {id.device, std::hash<std::wstring>()(path)};
}

}  // namespace

Descriptor open_for_reading(const std::filesystem::path& path, Writers writers) {
    // A MemoryFile keeps its own handle for writing, and a pipe has a writer by its nature.
    const bool is_shared = writers == Writers::allowed || path.extension() == memory_extension || is_device(path);
    Descriptor file = path == standard_stream ? duplicate(_fileno(stdin), "standard input")
                                              : open_existing(extended_path(path), GENERIC_READ, quoted(path), 0,
                                                              is_shared ? share_all : share_without_writers);
    if (!file.is_open()) throw_last_error("open", file.name());
    return file;
}

Descriptor::~Descriptor() {
    if (is_open()) _close(number_);
}

void Descriptor::close() {
    if (is_open() && _close(std::exchange(number_, -1)) != 0) throw_system_error("write", name_);
}

FileStatus Descriptor::status() const {
    auto* const handle = handle_of(*this);
    if (GetFileType(handle) != FILE_TYPE_DISK) return {};
    FILE_STANDARD_INFO info{};
    if (GetFileInformationByHandleEx(handle, FileStandardInfo, &info, sizeof info) == 0)
        throw_last_error("examine", name_);
    FILE_BASIC_INFO times{};  // A handle for writing alone may not read them.
    GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
    const bool is_folder = info.Directory != 0;
    return {.id = id_of_handle(handle),
            .size = is_folder ? std::nullopt : std::optional<std::uint64_t>(info.EndOfFile.QuadPart),
            .is_folder = is_folder,
            .permissions = static_cast<std::uint16_t>(is_folder ? 0700 : 0600),
            .modified = times.LastWriteTime.QuadPart / ticks_per_second - seconds_before_1970,
            .times = {times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart}};
}

Attributes Descriptor::attributes() const { return {}; }

// _isatty would take NUL for a terminal too.
bool Descriptor::is_terminal() const {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(*this), &mode) != 0;
}

std::int64_t Descriptor::offset() const { return _telli64(number_); }

void Descriptor::seek(std::int64_t offset) const {
    if (_lseeki64(number_, offset, SEEK_SET) < 0) throw_system_error("read", name_);
}

// Opening a file without buffering drops its copy in memory.
void Descriptor::forget_cache() const {
    adopt(ReOpenFile(handle_of(*this), GENERIC_READ, share_all, FILE_FLAG_NO_BUFFERING), {});
}

std::size_t Descriptor::read_some(std::span<std::uint8_t> buffer, const std::stop_token& stop) const {
    while (true) {
        DWORD count = 0;
        const DWORD code = call_until_stopped(*this, stop, [&] {
            return ReadFile(handle_of(*this), buffer.data(), one_transfer(buffer.size()), &count, nullptr);
        });
        if (code == ERROR_BROKEN_PIPE || code == ERROR_HANDLE_EOF) return 0;
        SetLastError(code);
        if (code != 0 && code != ERROR_MORE_DATA) throw_last_error("read", name_);
        if (count != 0) return count;
        // A pipe that is still open passes on a write of no bytes, which is not its end.
        if (PeekNamedPipe(handle_of(*this), nullptr, 0, nullptr, nullptr, nullptr) != 0) continue;
        // Ctrl-C ends a console's read as the end of the input does, a moment before the stop arrives.
        if (is_terminal()) Sleep(200);
        throw_if_stopped(stop);
        return 0;
    }
}

std::size_t Descriptor::read_some_at(std::uint64_t offset, std::span<std::uint8_t> buffer) const {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD count = 0;
    if (ReadFile(handle_of(*this), buffer.data(), one_transfer(buffer.size()), &count, &place) == 0 &&
        GetLastError() != ERROR_HANDLE_EOF)
        throw_last_error("read", name_);
    return count;
}

void Descriptor::write_all(std::span<const std::uint8_t> bytes, const std::stop_token& stop) const {
    while (!bytes.empty()) {
        DWORD count = 0;
        const DWORD code = call_until_stopped(*this, stop, [&] {
            return WriteFile(handle_of(*this), bytes.data(), one_transfer(bytes.size()), &count, nullptr);
        });
        SetLastError(code);
        if (code != 0) throw_last_error("write", name_);
        // A console may count characters, and not bytes. It takes all or nothing.
        bytes = bytes.subspan(count < one_transfer(bytes.size()) && is_terminal() ? one_transfer(bytes.size()) : count);
    }
}

}  // namespace quadlab::platform
