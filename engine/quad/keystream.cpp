#include "engine/quad/keystream.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace quadlab {
namespace {

constexpr std::size_t buffer_words = std::size_t{1} << 22;

/// Closes the padding after each step's output, in place: bits only ever move down.
void close_gaps(std::span<Word> row, const Shape& shape) {
    const std::size_t words = shape.output_words();
    for (std::size_t i = words; i < row.size(); ++i) {
        const std::size_t bit = i / words * shape.output_bits() + i % words * word_bits;
        const std::uint64_t moved = std::uint64_t{std::exchange(row[i], 0)} << (bit % word_bits);
        row[bit / word_bits] |= static_cast<Word>(moved);
        if (bit % word_bits != 0) row[bit / word_bits + 1] |= static_cast<Word>(moved >> word_bits);
    }
}

}  // namespace

Keystream::Keystream(Stepper& stepper, const Shape& shape, SecretVector<Word> states)
    : stepper_(&stepper), shape_(shape), states_(std::move(states)), streams_(states_.size() / shape.state_words()) {}

void Keystream::read(std::span<std::uint8_t> out, const std::stop_token& stop) {
    const std::size_t each = out.size() / streams_;
    const std::size_t step_bytes = shape_.output_words() * sizeof(Word);
    if (next_ == end_ && shape_.output_bits() == 8 * step_bytes && each % step_bytes == 0 &&
        reinterpret_cast<std::uintptr_t>(out.data()) % alignof(Word) == 0) {
        // Whole steps without padding need no buffer.
        stepper_->run({shape_, streams_, each / step_bytes, states_.data(), reinterpret_cast<Word*>(out.data()),
                       each / sizeof(Word)},
                      stop);
        return;
    }
    for (std::size_t done = 0; done < each;) {
        if (next_ == end_) refill(each - done, stop);
        const std::size_t count = std::min(each - done, end_ - next_);
        for (std::size_t stream = 0; stream < streams_; ++stream) {
            const auto row = std::as_bytes(std::span(buffer_).subspan(stream * row_words_));
            std::memcpy(&out[stream * each + done], &row[next_], count);
        }
        next_ += count;
        done += count;
    }
}

void Keystream::refill(std::size_t wanted_bytes, const std::stop_token& stop) {
    const std::size_t bits = shape_.output_bits();
    const std::size_t fitting = std::max<std::size_t>(1, buffer_words / (streams_ * shape_.output_words()));
    const std::size_t steps_to_whole_byte = 8 / std::gcd(bits, 8);
    const std::size_t steps = round_up(std::min(divide_up(8 * wanted_bytes, bits), fitting), steps_to_whole_byte);

    row_words_ = steps * shape_.output_words();
    buffer_.resize(streams_ * row_words_);
    stepper_->run({shape_, streams_, steps, states_.data(), buffer_.data(), row_words_}, stop);
    if (bits % word_bits != 0) {
        for (std::size_t stream = 0; stream < streams_; ++stream) {
            close_gaps(std::span(buffer_).subspan(stream * row_words_, row_words_), shape_);
        }
    }
    next_ = 0;
    end_ = steps * bits / 8;
}

}  // namespace quadlab
