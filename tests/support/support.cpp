#include "tests/support/support.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "engine/text/parse.hpp"

namespace quadlab::test {
namespace {

Record flatten(const nlohmann::json& value) {
    Record record;
    const nlohmann::json flat = value.flatten();
    for (const auto& [pointer, leaf] : flat.items()) {
        if (!leaf.is_null()) record[pointer.substr(1)] = leaf.is_string() ? leaf.get<std::string>() : leaf.dump();
    }
    return record;
}

}  // namespace

std::filesystem::path vector_path(const std::string& name) { return std::filesystem::absolute(QUADLAB_VECTORS) / name; }

std::vector<Record> read_vectors(const std::string& name) {
    std::vector<Record> records;
    for (const nlohmann::json& entry : nlohmann::json::parse(read_file(vector_path(name))))
        records.push_back(flatten(entry));
    if (records.empty()) throw std::runtime_error(name + " holds no vectors");
    return records;
}

Record flatten_json(const std::string& text) { return flatten(nlohmann::json::parse(text)); }

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot open " + path.string());
    std::ostringstream contents;
    contents << file.rdbuf();
    return contents.str();
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
    std::ofstream(path, std::ios::binary) << contents;
}

std::string pattern(std::size_t size) {
    std::string bytes(size, 0);
    for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(i % 251);
    return bytes;
}

std::string hex(Bytes bytes) { return std::string(text_of(to_hex(bytes))); }

ScratchFolder::ScratchFolder() {
    std::array<std::uint8_t, 6> mark{};
    crypto::fill_random(mark);
    path_ = std::filesystem::temp_directory_path() / ("quadlab-test-" + hex(mark));
    if (!std::filesystem::create_directory(path_)) throw std::runtime_error("cannot create " + path_.string());
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::string& name, std::string_view contents) const {
    write_file(path_ / name, contents);
    return path_ / name;
}

std::vector<std::string> ScratchFolder::names() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

}  // namespace quadlab::test
