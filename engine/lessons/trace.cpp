#include "engine/lessons/trace.hpp"

#include <cstring>

namespace quadlab::lessons {
namespace {

Evaluation evaluate_in_full(const System& system, Elements state) {
    const Shape& shape = system.shape;
    Evaluation work{.state = state};
    state.push_back(1);
    for (Term term; work.terms.size() < shape.terms(); term.next()) {
        work.terms.push_back(term);
        work.monomials.push_back(product(shape.field, state[term.i], state[term.j]));
    }
    for (std::size_t polynomial = 0; polynomial < shape.polynomials; ++polynomial) {
        Elements& coefficients = work.coefficients.emplace_back();
        Elements& summands = work.summands.emplace_back();
        Element& value = work.values.emplace_back();
        for (std::size_t t = 0; t < shape.terms(); ++t) {
            coefficients.push_back(system.coefficient(polynomial, t));
            value ^= summands.emplace_back(product(shape.field, coefficients[t], work.monomials[t]));
        }
    }
    return work;
}

std::vector<bool> differing_bits(Field field, const Elements& a, const Elements& b) {
    std::vector<bool> differs(a.size() * field.bits);
    for (std::size_t bit = 0; bit < differs.size(); ++bit)
        differs[bit] = (((a[bit / field.bits] ^ b[bit / field.bits]) >> (bit % field.bits)) & 1) != 0;
    return differs;
}

}  // namespace

Elements elements_of(Field field, Bytes packed, std::size_t count) {
    std::vector<Word> words(divide_up(packed.size(), sizeof(Word)));
    std::memcpy(words.data(), packed.data(), packed.size());
    Elements elements(count);
    unpack(field, words, elements);
    return elements;
}

std::vector<Evaluation> trace_steps(const System& system, Elements state, std::size_t steps) {
    std::vector<Evaluation> trace;
    while (trace.size() < steps) {
        state = trace.emplace_back(evaluate_in_full(system, state)).values;
        state.resize(system.shape.variables);
    }
    return trace;
}

std::vector<Elements> trace_iv(const Parameters& parameters, Elements key, Iv iv) {
    const std::array systems{public_system(parameters, SystemName::s0), public_system(parameters, SystemName::s1)};
    std::vector<Elements> states{std::move(key)};
    for (std::size_t bit = iv_bits; bit-- > 0;)
        states.push_back(evaluate_in_full(systems.at(static_cast<std::size_t>(iv >> bit) & 1), states.back()).values);
    return states;
}

std::vector<Elements> summation_tree(Elements leaves) {
    std::vector<Elements> levels{std::move(leaves)};
    while (levels.back().size() > 1) {
        Elements sums(divide_up(levels.back().size(), 2));
        for (std::size_t i = 0; i < levels.back().size(); ++i) sums[i / 2] ^= levels.back()[i];
        levels.push_back(std::move(sums));
    }
    return levels;
}

Elements kept_summands(const Evaluation& evaluation, const Reduction& reduction, std::size_t polynomial) {
    Elements kept;
    for (const Term term : evaluation.terms) {
        if (!reduction.drops(term.i, polynomial) && !reduction.drops(term.j, polynomial))
            kept.push_back(evaluation.summands[polynomial][term.index()]);
    }
    return kept;
}

Avalanche trace_avalanche(const Parameters& parameters, const Elements& key, std::size_t bit, std::size_t steps) {
    const Field field = parameters.field;
    const System system = public_system(parameters, SystemName::s);
    const auto flip = [&](std::size_t which) {
        Elements other = key;
        other.at(which / field.bits) ^= Element{1} << (which % field.bits);
        return other;
    };
    const std::vector<Evaluation> original = trace_steps(system, key, steps);
    const std::vector<Evaluation> flipped = trace_steps(system, flip(bit), steps);
    Avalanche work{original.front(), flipped.front()};
    for (std::size_t step = 0; step < steps; ++step)
        work.by_step.push_back(differing_bits(field, original[step].values, flipped[step].values));
    for (std::size_t each = 0; each < key.size() * field.bits; ++each)
        work.by_bit.push_back(differing_bits(field, work.original.values, evaluate_in_full(system, flip(each)).values));
    return work;
}

}  // namespace quadlab::lessons
