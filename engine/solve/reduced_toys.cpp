#include "engine/solve/reduced_toys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/solve/attack.hpp"
#include "engine/text/units.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::solve {

std::vector<Parameters> reduced_toys() {
    std::vector<Parameters> toys;
    for (const Parameters size : {Parameters{gf2, 18, 18}, {gf2_8, 6, 6}, {gf2_32, 6, 6}}) {
        for (const std::size_t sixths : {0, 1, 2, 3}) toys.push_back({size.field, size.n, size.r, sixths * size.n / 6});
    }
    return toys;
}

ToyAttack attack_toy(const Parameters& toy, const std::stop_token& stop) try {
    const Break result = attack(toy, {.threads = 1, .algorithm = Algorithm::dense}, stop);
    return {toy, result.confirmed == true, result.effort.degree,
            result.effort.multiplications / std::max<std::uint64_t>(1, result.effort.guesses)};
} catch (const Error&) {
    return {toy};
}

std::vector<ToySummary> summarise_toys(const std::vector<ToyAttack>& attacks) {
    std::vector<ToySummary> summaries;
    double plain_work = 0;
    for (const Parameters& toy : reduced_toys()) {
        std::vector<ToyAttack> broken;
        std::ranges::copy_if(attacks, std::back_inserter(broken),
                             [&](const ToyAttack& each) { return each.toy == toy && each.broken; });
        std::ranges::sort(broken, {}, &ToyAttack::multiplications);
        const ToyAttack middle = broken.empty() ? ToyAttack{} : broken[broken.size() / 2];
        const auto work = static_cast<double>(middle.multiplications);
        if (toy.reduce == 0) plain_work = work;
        if (const std::size_t count = std::ranges::count(attacks, toy, &ToyAttack::toy); count != 0)
            summaries.push_back({toy, count, broken.size(), middle.degree, middle.multiplications,
                                 plain_work == 0 ? 0 : work / plain_work});
    }
    return summaries;
}

std::string describe_toys(const std::vector<ToySummary>& summaries) {
    std::vector<double> ratios;
    std::size_t failures = 0;
    for (const ToySummary& summary : summaries) {
        if (summary.toy.reduce != 0 && summary.relative_work != 0) ratios.push_back(summary.relative_work);
        failures += summary.attacks - summary.broken;
    }
    std::string seen;
    if (!ratios.empty()) {
        const auto [least, most] = std::ranges::minmax(ratios);
        seen = fmt::format("With reduction, XL needed {} to {} times the work that it needed without. ",
                           format_number(least), format_number(most));
    }
    if (failures != 0) seen += format_count(failures, "attack") + " failed, which says nothing of security. ";
    return seen +
           "Toys prove little: they have at most 18 variables, where real sizes have 64 or more, and this XL does not "
           "look for the structure that reduction leaves. Whether reduction is safe remains an open question.";
}

}  // namespace quadlab::solve
