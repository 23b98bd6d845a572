// Streams that advance together, read as bytes.
#pragma once

#include "engine/quad/stepper.hpp"
#include "kernels/api/secret.hpp"

namespace quadlab {

class Keystream {
public:
    /// The stepper must outlive this object. `states` holds a packed vector for each stream.
    Keystream(Stepper& stepper, const Shape& shape, SecretVector<Word> states);

    /// Cuts `out` into one equal part for each stream, and fills each part with that stream's next bytes.
    /// How a caller divides its reads changes nothing. After Cancelled, the object must not be read again.
    void read(std::span<std::uint8_t> out, const std::stop_token& stop = {});

private:
    void refill(std::size_t wanted_bytes, const std::stop_token& stop);

    Stepper* stepper_;
    Shape shape_;
    SecretVector<Word> states_;
    std::size_t streams_;

    /// A row of `row_words_` for each stream, of which bytes `next_` to `end_` are unread.
    SecretVector<Word> buffer_;
    std::size_t row_words_ = 0;
    std::size_t next_ = 0;
    std::size_t end_ = 0;
};

}  // namespace quadlab
