#include "engine/schemes/phases.hpp"

#include "engine/platform/work.hpp"
#include "engine/schemes/abc.hpp"

namespace quadlab::schemes {
namespace {

/// The work is counted once, and timed without counting.
Phase measure_phase(std::size_t index, std::size_t goes, const std::function<void(OperationCounts*)>& work) {
    Phase phase{published_phases.at(index).name};
    work(&phase.counts);
    std::vector<double> times(goes);
    for (double& seconds : times) {
        const Timer timer;
        work(nullptr);
        seconds = timer.seconds();
    }
    std::ranges::sort(times);
    phase.seconds = times[goes / 2];
    return phase;
}

}  // namespace

std::array<Phase, 3> measure_phases(const Scheme& abc, Bytes seed) {
    Draw draw(seed, abc.id);
    const Abc key(abc, draw);
    const ByteMatrix public_key = by_terms(key.public_key());
    ByteVector plaintext;
    do {
        plaintext = draw.vector(gf2_8, abc.shape.variables);
    } while (key.invert(key.forward(plaintext), draw).empty());
    const ByteVector ciphertext = key.forward(plaintext);

    std::array phases{
        measure_phase(0, 3, [&](OperationCounts* counts) { make_trapdoor(abc, seed, counts)->public_key(); }),
        measure_phase(1, 31,
                      [&](OperationCounts* counts) { ByteField(gf2_8, counts).evaluate(public_key, plaintext); }),
        measure_phase(2, 31,
                      [&](OperationCounts* counts) { key.solver().decrypt(ByteField(gf2_8, counts), ciphertext); })};
    const std::size_t table = ByteField(gf2_8).table_bytes();
    phases[1].bytes = table + public_key.bytes().size();
    phases[2].bytes = table + key.solver().bytes();
    phases[0].bytes = phases[1].bytes + key.solver().bytes() + 2 * key.solver().trapdoor().unmix.bytes().size();
    return phases;
}

}  // namespace quadlab::schemes
