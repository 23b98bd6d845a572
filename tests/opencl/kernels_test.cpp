// Each kernel at a size that Oclgrind can interpret. CMakeLists.txt runs these tests again under it.
#include <gtest/gtest.h>

#include "engine/methods/conformance.hpp"
#include "engine/quad/public_system.hpp"
#include "kernels/opencl/queue.hpp"
#include "tests/kernels/conformance.hpp"

namespace quadlab::test {
namespace {

class SmallKernels : public testing::Test {
    void SetUp() override {
        if (subjects().empty()) GTEST_SKIP() << find_device(DeviceKind::opencl).unavailable;
    }
};

void check_system(Placement placement, const Parameters& parameters) {
    placement.device.units = 1;
    const System system = public_system(parameters, SystemName::s);
    EXPECT_NO_THROW(
        check_evaluator(placement, *placement.method->load<EvaluatorFactory>(placement.device, system), system, {}))
        << placement.method->id << " at " << to_string(parameters);
}

TEST_F(SmallKernels, Multiply) {
    SeededRandom random(1);
    const ProductSample sample(gf2_32, 70, random);
    for (Subject subject : subjects()) {
        const Method& method = *subject.placement.method;
        if (!method.has<MultiplierFactory>()) continue;
        subject.placement.device.grid = {2, 3};
        EXPECT_NO_THROW(
            check_multiplier(method, *method.load<MultiplierFactory>(subject.placement.device, gf2_32), sample))
            << method.id;
    }
}

// The other pipelines differ from these in their product alone.
TEST_F(SmallKernels, RunThePipeline) {
    for (const char* id : {"quad-polynomial-bitsliced-opencl", "quad-normal-zech16-opencl"})
        check_system(place(require_method(id), {}, 1), {gf2_32, 4, 30, 1});
}

TEST_F(SmallKernels, RunManyStreams) {
    for (const Parameters parameters :
         {Parameters{gf2, 64, 3}, {gf2_4, 31, 6}, {gf2_8, 32, 1}, {gf2_16, 3, 2}, {gf2_32, 1, 2}})
        check_system(place(require_method("quad-bitmatrix-opencl"), {}, 1), parameters);
}

// CMakeLists.txt expects Oclgrind to report this kernel, which shows that it is watching.
TEST_F(SmallKernels, PlantedRace) {
    opencl::Queue queue(find_device(DeviceKind::opencl));
    const opencl::Buffer word = queue.allocate(sizeof(Word));
    queue.launch(queue.kernel("__kernel void race(__global uint* word) { *word += get_global_id(0); }", "race"), 4,
                 word);
    EXPECT_NO_THROW(queue.finish());
}

}  // namespace
}  // namespace quadlab::test
