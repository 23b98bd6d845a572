// Every method that this computer can run, with each instruction set and word size that may give it other code.
#include "tests/kernels/conformance.hpp"

namespace quadlab::test {

std::vector<Subject> subjects() {
    const CpuFeatures all = cpu_device().features;
    std::vector<Subject> list;
    for (const Method* method : all_methods()) {
        // OpenCL has a program of its own, so that these tests never wait for its driver to load.
        if (method->has<CipherFactory>() || method->has<VerifierFactory>() || method->device == DeviceKind::opencl)
            continue;
        const auto add = [&](const char* variant, CpuFeatures features, WordSize word_size) {
            Placement placement = place(*method, {}, 2);
            placement.device.features = features;
            placement.device.word_size = word_size;
            if (why_unavailable(*method, placement.device).empty()) list.push_back({placement, variant});
        };
        add("native", all, WordSize::bits64);
        if (method->device != DeviceKind::cpu || method->id.ends_with("reference")) continue;
        const bool shuffles = method->needs.shuffle || method->id.ends_with("-shuffle");
        CpuFeatures fewer = all;
        fewer.avx512 = false;
        if (all.avx512) add("avx2", fewer, WordSize::bits64);
        if (all.gfni && (method->lanes > 1 || shuffles)) {
            fewer.gfni = false;
            if (all.avx512) add("avx2-no-gfni", fewer, WordSize::bits64);
            fewer.avx512 = all.avx512;
            add("no-gfni", fewer, WordSize::bits64);
        }
        if (all.avx2 && shuffles) add("ssse3", {.shuffle = true}, WordSize::bits64);
        add("baseline", {.carryless = method->needs.carryless && all.carryless}, WordSize::bits32);
    }
    return list;
}

}  // namespace quadlab::test
