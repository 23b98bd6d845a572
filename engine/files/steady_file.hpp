// An input that must not change while it is read.
#pragma once

#include "engine/files/progress.hpp"
#include "engine/platform/fingerprint.hpp"
#include "engine/platform/input_file.hpp"

namespace quadlab::files {

/// Reads a file's first `most` bytes or all that it has, and counts them on the meter. `buffer` grows as needed.
void add_bytes(platform::InputFile& file, std::uint64_t most, Fingerprint& fingerprint, SecretBytes& buffer,
               ProgressMeter& meter);

class SteadyFile final : public platform::Reader {
public:
    /// On Windows, no program can write to the file while it is open.
    SteadyFile(const std::filesystem::path& path, const std::stop_token& stop)
        : path_(path), stop_(stop), file_(path, stop, platform::Writers::denied) {}

    const std::string& name() const override { return file_.name(); }
    std::optional<std::uint64_t> size() const override { return file_.size(); }
    std::uint64_t position() const override { return file_.position(); }
    std::size_t read(std::span<std::uint8_t> buffer) override;
    bool at_end() override { return file_.at_end(); }

    const platform::InputFile& file() const { return file_; }
    /// The fingerprint of the file, once it has been read to its end.
    std::uint64_t stamp();

    /// After the last read, reads the file that has this path again. Unless it holds the same, it says what happened,
    /// as in "grew". A pipe or a device gives its bytes only once, and passes. The helpers are threads that
    /// share the reading.
    std::optional<std::string_view> change(const ProgressMeter::Listener& listener, std::size_t helpers = 0);

private:
    std::filesystem::path path_;
    std::stop_token stop_;
    platform::InputFile file_;
    Fingerprint fingerprint_;
    std::optional<std::uint64_t> stamp_;
};

}  // namespace quadlab::files
