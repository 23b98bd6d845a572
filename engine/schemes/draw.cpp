#include "engine/schemes/draw.hpp"

#include <fmt/format.h>

namespace quadlab::schemes {

Draw::Draw() : seed_(crypto::key_size) { crypto::fill_random(seed_); }

Draw::Draw(Bytes seed, std::string_view purpose) : seed_(seed.begin(), seed.end()), purpose_(purpose) {}

ByteVector Draw::vector(Field field, std::size_t size) {
    constexpr std::size_t block_bytes = 4096;
    ByteVector elements(size);
    for (std::uint8_t& element : elements) {
        if (used_ == block_.size()) {
            block_.resize(block_bytes);
            const SecretBytes key = crypto::hmac_sha256(seed_, bytes_of(fmt::format("{}:{}", purpose_, blocks_++)));
            crypto::expand(key, std::as_writable_bytes(std::span(block_)));
            used_ = 0;
        }
        element = static_cast<std::uint8_t>(block_[used_++] & field.ones());
    }
    return elements;
}

ByteMatrix Draw::matrix(Field field, std::size_t rows, std::size_t columns) {
    return {vector(field, rows * columns), columns};
}

Invertible Draw::invertible(const ByteField& field, std::size_t size) {
    while (true) {
        ByteMatrix forward = matrix(field.field(), size, size);
        if (std::optional<ByteMatrix> backward = field.inverse(forward))
            return {std::move(forward), std::move(*backward)};
    }
}

}  // namespace quadlab::schemes
