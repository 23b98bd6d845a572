// What many tests need: known answers, a scratch folder, and a look at error messages.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/platform/crypto.hpp"

namespace quadlab::test {

std::filesystem::path vector_path(const std::string& name);

/// An entry of a JSON file in tests/vectors, with every value as text, under keys like "xl/bits". Nulls are left out.
using Record = std::map<std::string, std::string>;
std::vector<Record> read_vectors(const std::string& name);
Record flatten_json(const std::string& text);

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Byte i is i mod 251, as in the known answers.
std::string pattern(std::size_t size);
std::string hex(Bytes bytes);

/// The message of the exception of that type which `action` throws; "no exception" if it throws none.
template <class Exception>
std::string message_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Exception& error) {
        return error.what();
    }
    return "no exception";
}

class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

    std::filesystem::path write(const std::string& name, std::string_view contents) const;
    /// Sorted, hidden files included.
    std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

}  // namespace quadlab::test
