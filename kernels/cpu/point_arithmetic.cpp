#include "kernels/cpu/point_arithmetic.hpp"

#include "kernels/field/point_maps.hpp"

namespace quadlab::cpu {
namespace {

template <std::size_t N>
using Planes = std::array<Plane, N>;

/// Planes `first` to `first + N - 1` of entry i.
template <std::size_t N>
Planes<N> gather(Sliced<const Plane> array, std::size_t i, std::size_t first = 0) {
    Planes<N> planes;
    QUADLAB_UNROLL
    for (std::size_t b = 0; b < N; ++b) planes[b] = array[first + b][i];
    return planes;
}

template <std::size_t N>
void scatter(const Planes<N>& planes, Sliced<Plane> array, std::size_t i, std::size_t first = 0) {
    QUADLAB_UNROLL
    for (std::size_t b = 0; b < N; ++b) array[first + b][i] = planes[b];
}

// The three kinds of ring give the same operations on one entry.

struct BinaryRing {
    static constexpr std::size_t bits = 1;
    using Value = Planes<1>;

    static Value enter(const Plane* element) { return {*element}; }
    static void leave(const Value& value, Plane* element) { *element = value[0]; }
    static Value fold(Sliced<const Plane> sums) { return {*sums[0]}; }
    static Value multiply(const Value& a, const Value& b) { return {a[0] & b[0]}; }
    static Value reduced(const Value& product) { return product; }
};

template <class F>
struct PointRing {
    static constexpr std::size_t bits = F::bits;
    using Maps = PointMaps<F>;
    using Value = Planes<4 * Maps::points>;

    static Value enter(const Plane* element) {
        Value value;
        apply_rows<Maps::evaluation, bits>(element, value.data());
        return value;
    }

    static void leave(const Value& value, Plane* element) {
        apply_rows<Maps::restoration, 4 * Maps::points>(value.data(), element);
    }

    /// The value at each point p is at(p).
    template <class At>
    static Value by_points(const At& at) {
        Value value;
        for (std::size_t point = 0; point < Maps::points; ++point) scatter(at(point), {value.data(), 1}, 4 * point);
        return value;
    }

    static Value fold(Sliced<const Plane> sums) {
        return by_points([&](std::size_t point) {
            return reduce<Gf2To4>(unfold(gather<forms_per_point>(sums, 0, point * forms_per_point)));
        });
    }

    template <class A, class B>
    static Value multiply(const A& a, const B& b) {
        return by_points([&](std::size_t point) {
            const std::size_t p = 4 * point;
            return reduce<Gf2To4>(
                schoolbook<Plane, 4>({a[p], a[p + 1], a[p + 2], a[p + 3]}, {b[p], b[p + 1], b[p + 2], b[p + 3]}));
        });
    }

    static Value reduced(const Value& product) { return Maps::reduced(product); }
};

/// Gf2To7Ring, whose three points are an element's low half, its high half and their sum. Its products are reduced at
/// once.
struct HalvesRing {
    static constexpr std::size_t bits = 8;
    using Value = Planes<12>;

    static Value enter(const Plane* element) {
        Value value;
        for (std::size_t i = 0; i < 4; ++i)
            value[i] = element[i], value[4 + i] = element[4 + i], value[8 + i] = element[i] ^ element[4 + i];
        return value;
    }

    static void leave(const Value& value, Plane* element) { std::copy_n(value.begin(), bits, element); }

    static Value fold(Sliced<const Plane> sums) {
        const auto part = [&](std::size_t i) { return unfold(gather<forms_per_point>(sums, 0, i * forms_per_point)); };
        return enter(reduce<Gf2To7Ring>(join(part(0), part(1), part(2))).data());
    }

    template <class A, class B>
    static Value multiply(const A& a, const B& b) {
        std::array<Planes<bits>, 2> elements;
        for (std::size_t i = 0; i < bits; ++i) elements[0][i] = a[i], elements[1][i] = b[i];
        return enter(reduce<Gf2To7Ring>(schoolbook(elements[0], elements[1])).data());
    }

    static Value reduced(const Value& product) { return product; }
};

/// One entry of a sliced array, indexed by plane.
struct Entry {
    Sliced<const Plane> array;

    const Plane& operator[](std::size_t plane) const { return *array[plane]; }
    // NOLINTNEXTLINE(google-explicit-constructor): BinaryRing takes its operands by value.
    operator Planes<1>() const { return {*array[0]}; }
};

template <class Ring>
class ArithmeticOver final : public PointArithmetic {
public:
    ArithmeticOver(const Device& device, Field field) : PointArithmetic(field), simd_(device) {}

    void enter(const Plane* elements, std::size_t count, Sliced<Plane> values) const override {
        simd_.run([=] {
            for (std::size_t i = 0; i < count; ++i) scatter(Ring::enter(elements + i * Ring::bits), values, i);
        });
    }

    void leave(Sliced<const Plane> values, std::size_t count, Plane* elements) const override {
        simd_.run([=] {
            for (std::size_t i = 0; i < count; ++i) Ring::leave(gather<size>(values, i), elements + i * Ring::bits);
        });
    }

    void fold(Sliced<const Plane> sums, std::size_t count, Sliced<Plane> values) const override {
        simd_.run([=] {
            for (std::size_t i = 0; i < count; ++i) scatter(Ring::fold(sums.from(i)), values, i);
        });
    }

    Term monomials(Sliced<const Plane> x, Term term, std::size_t count, Sliced<Plane> values) const override {
        simd_.run([&term, x, count, values] {
            Term next = term;
            for (std::size_t done = 0; done < count; next.next()) {
                // The terms that share x_j.
                const std::size_t run = std::min<std::size_t>(count - done, next.j + 1 - next.i);
                const auto shared = gather<size>(x, next.j);
                for (std::size_t i = 0; i < run; ++i)
                    scatter(Ring::reduced(Ring::multiply(Entry{x.from(next.i + i)}, shared)), values, done + i);
                done += run;
                next.i = static_cast<std::uint16_t>(next.i + run - 1);
            }
            term = next;
        });
        return term;
    }

    void add_products(Sliced<const Plane> sums, Sliced<const Plane> x, std::size_t count,
                      Sliced<Plane> y) const override {
        simd_.run([=] {
            for (std::size_t i = 0; i < count; ++i) {
                const auto product = Ring::multiply(Ring::reduced(Ring::fold(sums.from(i))), Entry{x.from(i)});
                QUADLAB_UNROLL
                for (std::size_t b = 0; b < size; ++b) y[b][i] ^= product[b];
            }
        });
    }

private:
    static constexpr std::size_t size = std::tuple_size_v<typename Ring::Value>;

    Simd simd_;
};

}  // namespace

std::unique_ptr<PointArithmetic> load_point_arithmetic(const Device& device, Field field) {
    if (field == Gf2To7Ring::field) return std::make_unique<ArithmeticOver<HalvesRing>>(device, field);
    return with_fixed_field(field, [&]<class F>(F) -> std::unique_ptr<PointArithmetic> {
        return std::make_unique<ArithmeticOver<std::conditional_t<F::bits == 1, BinaryRing, PointRing<F>>>>(device,
                                                                                                            field);
    });
}

}  // namespace quadlab::cpu
