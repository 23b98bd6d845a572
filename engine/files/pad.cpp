#include "engine/files/pad.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "engine/methods/conformance.hpp"

namespace quadlab::files {
namespace {

using Sixteen = std::uint64_t __attribute__((vector_size(16)));

Sixteen load_sixteen(const std::uint8_t* bytes) {
    Sixteen loaded;
    std::memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

/// Whether a second run gives the batch's outputs again. Each stream moves by an odd number of lanes, and by about half
/// of them. The steps go in parts, to save memory.
bool repeats(Stepper& stepper, const Batch& batch, SecretVector<Word> states, SecondRun& second, const Device& device,
             const std::stop_token& stop) {
    constexpr std::size_t parts = 8;
    constexpr std::size_t lanes_of_share = 512;
    const std::size_t shift = (batch.streams / 2 | 1) % batch.streams;
    std::ranges::rotate(states, states.begin() + static_cast<std::ptrdiff_t>(shift * batch.shape.state_words()));
    const std::size_t most = divide_up(batch.steps, parts);
    second.memory.reserve(batch.streams * most * batch.shape.output_words(), device);
    std::atomic<bool> differs = false;
    for (std::size_t done = 0; done < batch.steps; done += most) {
        const std::size_t steps = std::min(most, batch.steps - done);
        const Batch again{batch.shape,   batch.streams,        steps,
                          states.data(), second.memory.data(), steps * batch.shape.output_words()};
        stepper.run(again, stop);
        std::vector<std::future<void>> shares;
        for (std::size_t first = 0; first < batch.streams; first += lanes_of_share) {
            shares.push_back(second.comparers.submit([&, again, done, first] {
                for (std::size_t lane = first; lane < std::min(batch.streams, first + lanes_of_share); ++lane) {
                    if (!std::equal(again.output(lane, 0).data(), again.output(lane, again.steps).data(),
                                    batch.output((lane + shift) % batch.streams, done).data()))
                        differs = true;
                }
            }));
        }
        for (std::future<void>& share : shares) share.get();
    }
    return !differs;
}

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

Batch Pad::batch_from(const Shape& shape, SecretVector<Word>& states) {
    const std::size_t row_words = steps * shape.output_words();
    words.reserve(streams * row_words, placement.device);
    return {shape, streams, steps, states.data(), words.data(), row_words};
}

void Pad::fill(Cipher& cipher, Bytes key, const std::stop_token& stop, const Stepper::Advance& advance) {
    SecretVector<Word> states = cipher.initial_states({key, first_index, streams}, placement, stop);
    cipher.stepper(SystemName::s, placement, stop).run(batch_from(cipher.parameters().shape(), states), stop, advance);
}

void Pad::fill_checked(Cipher& cipher, Bytes key, StepChecker& checker, SecondRun& second, const std::stop_token& stop,
                       const Stepper::Advance& advance) {
    SecretVector<Word> states = cipher.initial_states({key, first_index, streams}, placement, stop, &checker);
    const Batch batch = batch_from(cipher.parameters().shape(), states);
    Stepper& stepper = cipher.stepper(SystemName::s, placement, stop);
    const std::string_view method = placement.method->id;
    if (placement.device.kind == DeviceKind::cpu) {
        stepper.run(batch, stop, advance,
                    [&](std::span<const Step> taken) { checker.require(SystemName::s, taken, method); });
        return;
    }
    SecretVector<Word> first_states = states;
    stepper.run(batch, stop, advance);
    if (!repeats(stepper, batch, std::move(first_states), second, placement.device, stop))
        throw WrongOutput(fmt::format("two runs of {} disagree on the keystream", method));
}

void Pad::compare(const Pad& sample) const {
    if (crypto::equal(sample.row(sample.first_index), row(sample.first_index))) return;
    throw WrongOutput(fmt::format("{} and {} disagree on the keystream of chunk {}", placement.method->id,
                                  sample.placement.method->id, sample.first_index));
}

}  // namespace quadlab::files
