#include "engine/files/steady_file.hpp"

#include "engine/files/rereading.hpp"
#include "engine/platform/identity.hpp"

namespace quadlab::files {

void add_bytes(platform::InputFile& file, std::uint64_t most, Fingerprint& fingerprint, SecretBytes& buffer,
               ProgressMeter& meter) {
    constexpr std::uint64_t bytes_at_once = 1 << 18;
    if (!file.size()) return fingerprint.add_text("it has become a pipe, which could keep the job waiting");
    buffer.resize(std::max<std::size_t>(buffer.size(), std::min(most, bytes_at_once)));
    while (file.position() < most) {
        const auto part = std::span(buffer).first(std::min<std::uint64_t>(buffer.size(), most - file.position()));
        const std::size_t count = file.read(part);
        fingerprint.add(part.first(count));
        meter.count_reread(count);
        if (count < part.size()) return;
    }
}

std::size_t SteadyFile::read(std::span<std::uint8_t> buffer) {
    const std::size_t count = file_.read(buffer);
    fingerprint_.add(buffer.first(count));
    return count;
}

std::uint64_t SteadyFile::stamp() {
    if (!stamp_) stamp_ = fingerprint_.take();
    return *stamp_;
}

std::optional<std::string_view> SteadyFile::change(const ProgressMeter::Listener& listener, std::size_t helpers) {
    if (!file_.size()) return std::nullopt;
    const std::uint64_t first_reading = stamp();
    // Files in /proc and /sys do not tell their true size.
    const std::uint64_t bytes = file_.was_touched() ? file_.size().value_or(0) : position();
    // An editor saves by putting a new file in the place of the old one.
    if (path_ == platform::standard_stream) {
        file_.rewind();
    } else if (platform::id_of(path_)) {
        file_ = platform::InputFile(path_, stop_, platform::Writers::denied);
    } else {
        return "was moved or removed";
    }
    if (!file_.size()) return "was replaced by a pipe or a device";
    ProgressMeter meter(listener, bytes);
    const Reread second = reread(std::bind_front(&platform::InputFile::read_at, &file_), bytes + 1, helpers,
                                 [&](std::size_t count) { meter.count_reread(count); });
    file_.seek(second.bytes);
    if (second.bytes != bytes) return second.bytes > bytes ? "grew" : "shrank";
    if (second.fingerprint != first_reading || file_.was_touched()) return "was rewritten";
    return std::nullopt;
}

}  // namespace quadlab::files
