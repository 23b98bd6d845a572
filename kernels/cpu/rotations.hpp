// Monomials from rotations. With N variables, the last being 1, the vector times itself rotated by d gives every
// x_i x_(i+d), a word of them at a time. The rotations from 0 to N/2 reach all monomials.
#pragma once

#include "kernels/cpu/machine_words.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab::cpu {

/// Slot d N + i stands for x_i x_(i+d).
struct RotationOrder {
    explicit RotationOrder(const Shape& shape) : length(shape.variables + 1), rotations(length / 2 + 1) {}

    std::size_t slots() const { return rotations * length; }

    /// Half way round, each monomial comes twice. The second time its term is the one after the last, which is zero.
    std::size_t term(std::size_t slot) const {
        const std::size_t d = slot / length;
        const std::size_t i = slot % length;
        return (2 * d == length && i >= d ? Term::of(0, length) : Term::of(i, (i + d) % length)).index();
    }

    std::size_t length, rotations;
};

/// A bit string twice in a row, so that every rotation is a window.
template <class W>
class Ring {
public:
    explicit Ring(std::size_t bits = 0) : bits_(bits), twice_(2 * words() + 2) {}

    std::size_t words() const { return divide_up(bits_, bits_of<W>); }

    void assign(const W* string) {
        std::fill(std::copy_n(string, words(), twice_.begin()), twice_.end(), 0);
        for (std::size_t w = 0; w < words(); ++w) add_window(twice_.data(), bits_ + w * bits_of<W>, string[w]);
    }

    /// Word w of the string rotated down by `shift`. The last word runs on past the string's end.
    W rotated(std::size_t shift, std::size_t w) const { return window(twice_.data() + w, shift); }

private:
    std::size_t bits_;
    SecretVector<W> twice_;
};

/// Monomials by rotation, on the bit planes of elements of the FixedField F, with a bitsliced product.
template <class W, class F>
class SlicedRotations {
public:
    using Planes = std::array<W, F::bits>;

    explicit SlicedRotations(const Shape& shape) : order_(shape), words_(divide_up(order_.length, bits_of<W>)) {
        planes_.fill(SecretVector<W>(words_));
        rings_.fill(Ring<W>(order_.length));
    }

    /// Calls visit(slot, planes) for each word of monomials, where bit i of a plane belongs to slot + i.
    template <class Visit>
    void for_each_word(const W* x, const Visit& visit) {
        slice(x);
        for (std::size_t d = 0; d < order_.rotations; ++d) {
            for (std::size_t w = 0; w < words_; ++w) {
                Planes plain;
                Planes rotated;
                QUADLAB_UNROLL
                for (std::size_t b = 0; b < F::bits; ++b)
                    plain[b] = planes_[b][w], rotated[b] = rings_[b].rotated(d, w);
                visit(d * order_.length + w * bits_of<W>, reduce<F>(schoolbook(plain, rotated)));
            }
        }
    }

private:
    void slice(const W* x) {
        for (std::size_t b = 0; b < F::bits; ++b) {
            for (std::size_t w = 0; w < words_; ++w) planes_[b][w] = F::bits == 1 ? x[w] : gather(x, b, w);
            rings_[b].assign(planes_[b].data());
        }
    }

    /// Word w of plane b.
    W gather(const W* x, std::size_t b, std::size_t w) const {
        W word = 0;
        for (std::size_t i = std::min(order_.length, (w + 1) * bits_of<W>); i-- > w * bits_of<W>;) {
            const std::size_t position = i * F::bits + b;
            word = word << 1 | (x[position / bits_of<W>] >> position % bits_of<W> & 1);
        }
        return word;
    }

    RotationOrder order_;
    std::size_t words_;
    std::array<SecretVector<W>, F::bits> planes_;
    std::array<Ring<W>, F::bits> rings_;
};

}  // namespace quadlab::cpu
