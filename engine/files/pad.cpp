#include "engine/files/pad.hpp"

#include <fmt/format.h>

#include "engine/methods/conformance.hpp"

namespace quadlab::files {
namespace {

using Sixteen = std::uint64_t __attribute__((vector_size(16)));

Sixteen load_sixteen(const std::uint8_t* bytes) {
    Sixteen loaded;
    std::memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

bool is_zero(Sixteen bytes) { return (bytes[0] | bytes[1]) == 0; }

}  // namespace

Bytes Pad::row(std::uint64_t index) const {
    const std::size_t size = steps * block_stride();
    return {reinterpret_cast<const std::uint8_t*>(words.data()) + (index - first_index) * size, size};
}

void Pad::add_to(std::uint64_t index, Bytes data, std::span<std::uint8_t> sum) const {
    const std::size_t size = block_bytes;
    const std::size_t stride = block_stride();
    const std::uint8_t* block = row(index).data();
    std::size_t done = 0;
    for (; done + size <= data.size(); done += size, block += stride) {
        const auto add_sixteen = [&](std::size_t at) {
            const Sixteen part = load_sixteen(&data[done + at]) ^ load_sixteen(block + at);
            std::memcpy(&sum[done + at], &part, sizeof part);
        };
        // The last sixteen bytes of a block may overlap those before them.
        for (std::size_t at = 0; at + sizeof(Sixteen) < size; at += sizeof(Sixteen)) add_sixteen(at);
        add_sixteen(size - sizeof(Sixteen));
    }
    for (; done < data.size(); ++done) sum[done] = data[done] ^ *block++;
}

void Pad::fill(Cipher& cipher, Bytes key, const std::stop_token& stop, const Stepper::Advance& advance) {
    throw_if_stopped(stop);
    const Shape shape = cipher.parameters().shape();
    const std::size_t row_words = steps * shape.output_words();
    words.reserve(streams * row_words, placement.device);
    SecretVector<Word> states = cipher.initial_states({key, first_index, streams}, placement, stop);
    cipher.stepper(SystemName::s, placement, stop)
        .run({shape, streams, steps, states.data(), words.data(), row_words}, stop, advance);
}

void Pad::check_blocks() const {
    const std::size_t stride = block_stride();
    for (std::uint64_t index = first_index; index < end_index(); ++index) {
        const Bytes own = row(index);
        const Bytes above = row(std::max(index, first_index + 1) - 1);
        Sixteen before{};
        for (std::size_t at = 0; at < own.size(); at += stride) {
            const Sixteen start = load_sixteen(&own[at]);
            if (is_zero(start) || is_zero(start ^ before) ||
                (index != first_index && is_zero(start ^ load_sixteen(&above[at])))) {
                throw WrongOutput("the keystream holds a zero or repeated block");
            }
            before = start;
        }
    }
}

void Pad::compare(const Pad& sample) const {
    if (crypto::equal(sample.row(sample.first_index), row(sample.first_index))) return;
    throw WrongOutput(fmt::format("{} and {} disagree on the keystream of chunk {}", placement.method->id,
                                  sample.placement.method->id, sample.first_index));
}

}  // namespace quadlab::files
