#include "engine/files/steady_file.hpp"

#include <bit>

#include "engine/text/units.hpp"

namespace quadlab::files {

void SteadyFile::Fingerprint::add(Bytes bytes) {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    std::array<std::uint64_t, 4> sums = lanes;
    const auto mix = [&](const std::uint8_t* first, std::size_t count) {
        std::array<std::uint64_t, 4> words{};
        std::memcpy(words.data(), first, count);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = std::rotl((sums[i] + words[i] + 1) * odd, 29);
    };
    for (; bytes.size() >= sizeof sums; bytes = bytes.subspan(sizeof sums)) mix(bytes.data(), sizeof sums);
    if (!bytes.empty()) mix(bytes.data(), bytes.size());
    lanes = sums;
}

std::size_t SteadyFile::read(std::span<std::uint8_t> buffer) {
    const std::size_t count = file_.read(buffer);
    fingerprint_.add(buffer.first(count));
    return count;
}

void SteadyFile::require_unchanged(const Notify& notify) {
    const std::optional<std::uint64_t> new_size = file_.size_if_touched();
    if (!new_size) return;
    const std::uint64_t count = file_.position();
    const std::string advice =
        " while it was read, so the result would match no version of it. Try again when no "
        "program is writing to it";
    if (new_size < file_.size() || *new_size < count) throw Error(name() + " shrank" + advice);

    file_.rewind();
    Fingerprint again;
    SecretBytes buffer(std::size_t{1} << 18);
    for (std::uint64_t done = 0; done < count; done += buffer.size()) {
        const auto part = std::span(buffer).first(std::min<std::uint64_t>(buffer.size(), count - done));
        again.add(part.first(file_.read(part)));
    }
    if (again != fingerprint_) throw Error(name() + " was rewritten" + advice);
    if (new_size > file_.size() && notify)
        notify(name() + " changed while it was read: it grew, and the result holds its first " +
               format_count(count, "byte"));
}

}  // namespace quadlab::files
