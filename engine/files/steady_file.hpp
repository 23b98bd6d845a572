// An input that must not be rewritten while it is read.
#pragma once

#include "engine/platform/input_file.hpp"
#include "engine/quad/race.hpp"

namespace quadlab::files {

class SteadyFile final : public platform::Reader {
public:
    explicit SteadyFile(platform::InputFile file) : file_(std::move(file)) {}

    const std::string& name() const override { return file_.name(); }
    std::optional<std::uint64_t> size() const override { return file_.size(); }
    std::uint64_t position() const override { return file_.position(); }
    /// Every read but the last must be of a multiple of 32 bytes.
    std::size_t read(std::span<std::uint8_t> buffer) override;
    bool at_end() override { return file_.at_end(); }

    /// If the file was touched, reads it again. Throws an Error unless it still starts with all that was read, and has
    /// not shrunk. One that has grown gets a notice.
    void require_unchanged(const Notify& notify);

private:
    /// A quick checksum, against accidents only. It costs a small part of what a hash would.
    struct Fingerprint {
        std::array<std::uint64_t, 4> lanes{};

        void add(Bytes bytes);
        friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
    };

    platform::InputFile file_;
    Fingerprint fingerprint_;
};

}  // namespace quadlab::files
