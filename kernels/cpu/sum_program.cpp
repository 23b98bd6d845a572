#include "kernels/cpu/sum_program.hpp"

#include <algorithm>

namespace quadlab::cpu {
namespace {

/// A few of the known forms that sum to `target`: a pair if there is one, else the nearest form again and again.
std::vector<std::uint8_t> short_sum(const std::vector<Element>& known, Element target) {
    const auto slot = [&](auto position) { return static_cast<std::uint8_t>(position - known.begin()); };
    std::vector<Element> sorted = known;
    std::ranges::sort(sorted);
    std::vector<std::uint8_t> operands;
    while (target != 0) {
        const auto distance = [&](Element form) {
            if (form == target) return -1;
            return std::ranges::binary_search(sorted, form ^ target) ? 0 : std::popcount(form ^ target);
        };
        std::vector<int> distances(known.size());
        std::ranges::transform(known, distances.begin(), distance);
        const auto nearest = known.begin() + (std::ranges::min_element(distances) - distances.begin());
        operands.push_back(slot(nearest));
        target ^= *nearest;
    }
    return operands;
}

}  // namespace

SumProgram::SumProgram(std::size_t inputs, std::span<const Element> forms) : inputs_(inputs) {
    std::vector<Element> known(inputs);
    for (std::size_t i = 0; i < inputs; ++i) known[i] = Element{1} << i;
    for (const Element form : forms) {
        const std::vector<std::uint8_t> operands = short_sum(known, form);
        lengths_.push_back(static_cast<std::uint8_t>(operands.size()));
        operands_.insert(operands_.end(), operands.begin(), operands.end());
        known.push_back(form);
    }
}

}  // namespace quadlab::cpu
