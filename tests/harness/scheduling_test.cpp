// How work reaches a GPU: in what launches, in how much memory, and by which method.
#include <gmock/gmock.h>

#include <thread>

#include "engine/bench/ceiling.hpp"
#include "engine/methods/conformance.hpp"
#include "engine/quad/public_system.hpp"
#include "kernels/api/pacer.hpp"
#include "kernels/reference/reference.hpp"
#include "tests/harness/fake_gpu.hpp"
#include "tests/support/scripted_race.hpp"

namespace quadlab::test {
namespace {

class Scheduling : public testing::Test {
protected:
    void SetUp() override { fake_gpu = {}; }

    /// The outputs, then the states.
    std::vector<Word> iterate(const Method& method, std::size_t streams, std::size_t steps) const {
        SeededRandom random(3);
        std::vector<Word> states = random_states(system.shape, streams, random);
        const std::size_t stride = steps * system.shape.output_words();
        std::vector<Word> words(streams * stride);
        method.load<EvaluatorFactory>(Target{backend(method.device).discover().at(0)}, system)
            ->iterate({system.shape, streams, steps, states.data(), words.data(), stride, stop.get_token()});
        words.insert(words.end(), states.begin(), states.end());
        return words;
    }

    System system = public_system({gf2_4, 20, 11}, SystemName::s);
    std::stop_source stop;
};

TEST_F(Scheduling, OneStreamTakesThousandsOfStepsInALaunch) {
    EXPECT_EQ(iterate(*find_method("quad-resident-cuda"), 1, 9000), iterate(quad_reference, 1, 9000));
    EXPECT_EQ(fake_gpu.launches, 2 * 3U);
    EXPECT_EQ(fake_gpu.overlapped_copies, 2U);
}

TEST_F(Scheduling, OneRoundIsCopiedWhileTheNextIsComputed) {
    for (const char* id : {"quad-bitmatrix-cuda", "quad-tensor-cuda"}) {
        fake_gpu = {};
        EXPECT_EQ(iterate(*find_method(id), 70, 50), iterate(quad_reference, 70, 50)) << id;
        EXPECT_EQ(fake_gpu.overlapped_copies, 3U) << id;  // All but the last round's.
        EXPECT_EQ(fake_gpu.unwiped, 0U);
    }
}

TEST_F(Scheduling, TheFusedKernelTakesManyStepsInALaunch) {
    fake_gpu.multiprocessors = 3;
    EXPECT_EQ(iterate(*find_method("quad-fused-cuda"), 70, 150), iterate(quad_reference, 70, 150));
    EXPECT_EQ(fake_gpu.launches, 3U);
    EXPECT_EQ(fake_gpu.overlapped_copies, 2U);
    EXPECT_EQ(fake_gpu.unwiped, 0U);
}

// A coefficient takes four bits as planes, and nine as forms. Padding takes the same share of the work as of the table.
TEST_F(Scheduling, TheDefaultOfFilesIsPaddedByUnderATenth) {
    system = public_system({gf2_4, 64, 64}, SystemName::s);
    for (const auto& [id, bits] : {std::pair("quad-fused-cuda", 4),
                                   {"quad-resident-cuda", 4},
                                   {"quad-tensor-cuda", 9},
                                   {"quad-bitmatrix-cuda", 9}}) {
        const Placement placement = place(*find_method(id), {}, 1);
        EXPECT_LT(placement.method->load<EvaluatorFactory>(placement.device, system)->table_bytes(),
                  128 * 2145 * bits / 8 * 11 / 10)
            << id;
    }
}

// An RTX 30 or 40 has 99 KiB, an A100 163 and an H100 227.
TEST_F(Scheduling, TheFusedKernelFitsItsChunksToTheCardsSharedMemory) {
    for (const Parameters parameters :
         {Parameters{gf2_32, 64, 64}, {gf2_4, 64, 64}, {gf2_4, 100, 100}, {gf2_8, 63, 5}, {gf2_16, 47, 9}}) {
        system = public_system(parameters, SystemName::s);
        const std::vector<Word> expected = iterate(quad_reference, 32, 2);
        for (const std::size_t kibibytes : {99, 163, 227}) {
            fake_gpu = {.reverse_threads = kibibytes == 163, .shared_bytes = kibibytes << 10};
            EXPECT_EQ(iterate(*find_method("quad-fused-cuda"), 32, 2), expected) << kibibytes;
        }
    }
    fake_gpu.shared_bytes = 16 << 10;
    EXPECT_THROW(iterate(*find_method("quad-fused-cuda"), 32, 2), TooLarge);
}

TEST_F(Scheduling, TheLargestSystemsFitInTheSharedMemoryOfAnRtx30) {
    fake_gpu.shared_bytes = 99 << 10;
    const Method& method = *find_method("quad-fused-cuda");
    for (const Field field : method.fields) {
        const auto [n, r] = run_limits(field);
        EXPECT_NO_THROW(method.load<EvaluatorFactory>(Target{}, public_system({field, n, r}, SystemName::s)));
    }
}

TEST_F(Scheduling, ACardWithLittleMemoryGetsSmallerBatches) {
    const Method& method = *find_method("quad-bitmatrix-cuda");
    const std::vector<Word> expected = iterate(quad_reference, 1000, 2);
    EXPECT_EQ(iterate(method, 1000, 2), expected);
    const std::size_t roomy_launches = fake_gpu.launches;
    fake_gpu = {.memory_limit = 200'000};
    EXPECT_EQ(iterate(method, 1000, 2), expected);
    EXPECT_GT(fake_gpu.launches, roomy_launches);
}

TEST_F(Scheduling, AStopEndsTheWorkAfterTheRoundInHand) {
    fake_gpu.on_launch = [this] {
        if (fake_gpu.launches == 2) stop.request_stop();
    };
    EXPECT_THROW(iterate(*find_method("quad-bitmatrix-cuda"), 1, 1000), Cancelled);
    EXPECT_EQ(fake_gpu.launches, 1U + 3 * 16);
    EXPECT_EQ(fake_gpu.allocated_bytes, 0U);
    EXPECT_EQ(fake_gpu.unwiped, 0U);
}

TEST_F(Scheduling, ProductsOnATinyGridCanBeStoppedBetweenLaunches) {
    Target device{find_device(DeviceKind::cuda)};
    device.grid = {1, 1};
    const auto multiplier = find_method("mul-polynomial-cuda")->load<MultiplierFactory>(device, gf2_32);
    const std::vector<Element> operands(100'000, 3);
    multiplier->set_operands(operands, operands);
    fake_gpu.on_launch = [this] { stop.request_stop(); };
    EXPECT_THROW(multiplier->multiply(stop.get_token()), Cancelled);
    EXPECT_EQ(fake_gpu.launches, 1U);
}

TEST_F(Scheduling, TensorCoresAreUsedOnlyWhereTheyAreNative) {
    for (const int major : {7, 8, 9, 10, 12}) {
        fake_gpu.major = major;
        Device card = cuda_backend.discover().at(0);
        card.unavailable.clear();
        const bool native = major == 8 || major == 9;
        EXPECT_EQ(why_unavailable(*find_method("quad-tensor-cuda"), card).empty(), native) << major;
        EXPECT_EQ(cuda_backend.load_probe(card, Resource::tensor, 1) != nullptr, native) << major;
    }
}

TEST_F(Scheduling, TensorCoresAreNotOfferedByABuildWhoseCodeWouldTrap) {
    fake_gpu = {.architectures = {750, 900}, .ptx_architecture = 750, .major = 8};
    const Device card = cuda_backend.discover().at(0);
    for (const char* id : {"quad-tensor-cuda", "quad-fused-cuda", "scheme-tensor-cuda"})
        EXPECT_THAT(why_unavailable(*find_method(id), card), testing::EndsWith("build again with CUDAARCHS=80")) << id;
    EXPECT_EQ(why_unavailable(*find_method("quad-bitmatrix-cuda"), card), "");
    EXPECT_EQ(cuda_backend.load_probe(card, Resource::tensor, 1), nullptr);

    fake_gpu = {.architectures = {750, 800}, .ptx_architecture = 750, .major = 9};
    EXPECT_THAT(cuda_backend.discover().at(0).lacks_bit_tensors, testing::EndsWith("build again with CUDAARCHS=90"));
}

TEST_F(Scheduling, ACardThatTheBuildHasNoCodeForIsUnavailable) {
    for (const std::vector<int>& built : {std::vector{750, 900}, {890, 900}, {900}}) {
        fake_gpu = {.architectures = built, .major = 8, .minor = 6};
        EXPECT_EQ(cuda_backend.discover().at(0).unavailable,
                  "this build has no code for compute capability 8.6: build again with CUDAARCHS=86");
    }
    fake_gpu.architectures = {800, 900};
    EXPECT_EQ(cuda_backend.discover().at(0).unavailable, "");
}

TEST_F(Scheduling, ANewerCardNeedsRealCodeOrADriverAsNewAsTheCompiler) {
    fake_gpu.major = 12;
    EXPECT_EQ(cuda_backend.discover().at(0).unavailable, "");
    fake_gpu.driver_version = CUDART_VERSION - 10;
    EXPECT_THAT(cuda_backend.discover().at(0).unavailable,
                testing::AllOf(testing::HasSubstr("driver cannot compile"), testing::EndsWith("CUDAARCHS=120")));
    fake_gpu.architectures.push_back(1200);
    EXPECT_EQ(cuda_backend.discover().at(0).unavailable, "");
}

TEST_F(Scheduling, AChosenGridHasNoBlockWithoutAnItem) {
    const std::vector<Element> operands(2048, 3);
    for (const auto& [chosen, launched] : {std::pair(100'000U, 64U), {5U, 5U}}) {
        Target device{find_device(DeviceKind::cuda)};
        device.grid = {chosen, 32};
        const auto multiplier = find_method("mul-polynomial-cuda")->load<MultiplierFactory>(device, gf2_32);
        multiplier->set_operands(operands, operands);
        fake_gpu.most_blocks = 0;
        multiplier->multiply({});
        EXPECT_EQ(fake_gpu.most_blocks, launched);
    }
}

TEST(Pacing, SlowPartsDoNotGrowWhateverTheDevicesClockSays) {
    std::vector<std::size_t> counts;
    Pacer(2).run(6, {}, [&](std::size_t /*first*/, std::size_t count) {
        counts.push_back(count);
        std::this_thread::sleep_for(std::chrono::milliseconds(11));
        return 1e-9;
    });
    EXPECT_THAT(counts, testing::ElementsAre(2, 2, 2));
}

TEST_F(Scheduling, ACardHasCeilingsForCopyingLogicAndTensorCores) {
    fake_gpu.memory_limit = 1 << 24;
    std::vector<std::string> ids;
    for (const bench::Ceiling& ceiling : bench::measure_ceilings(find_device(DeviceKind::cuda), 8, {})) {
        ids.push_back(bench::to_string(ceiling.resource));
    }
    EXPECT_THAT(ids, testing::ElementsAre("copy", "logic", "tensor"));
    EXPECT_EQ(fake_gpu.allocated_bytes, 0U);
}

ScriptedRace race_with(std::map<std::string, double> gpu_seconds) {
    gpu_seconds.insert({{"quad-nested", 1e-4},
                        {"quad-bytesliced", 1e-3},
                        {"quad-bitmatrix", 2e-3},
                        {"quad-resident-cuda", 1e-4},
                        {"quad-fused-cuda", 1}});
    return {gpu_seconds};
}

TEST_F(Scheduling, TheClockChoosesAmongTheCardsMethodsAndTheCpu) {
    const Execution any{.threads = 1};
    EXPECT_EQ(race_with({{"quad-bitmatrix-cuda", 3e-4}, {"quad-tensor-cuda", 1e-4}}).winner(2048, 100, any),
              "quad-tensor-cuda");
    EXPECT_EQ(race_with({{"quad-bitmatrix-cuda", 3e-4}, {"quad-tensor-cuda", 9e-4}}).winner(2048, 100, any),
              "quad-bitmatrix-cuda");
    EXPECT_EQ(race_with({{"quad-bitmatrix-cuda", 1}, {"quad-tensor-cuda", 1}}).winner(2048, 100, any),
              "quad-bitmatrix");

    ScriptedRace small = race_with({});
    EXPECT_EQ(small.winner(1, 1, any), "quad-nested");
    EXPECT_THAT(small.timed, testing::IsEmpty());
}

TEST_F(Scheduling, AMethodThatFailsItsTrialLeavesTheCardToTheOthers) {
    ScriptedRace race = race_with({{"quad-bitmatrix-cuda", 3e-4}});
    EXPECT_EQ(race.winner(2048, 100, {.threads = 1}), "quad-bitmatrix-cuda");
    EXPECT_EQ(race.winner(1024, 100, {.threads = 1}), "quad-bitmatrix-cuda");
    EXPECT_THAT(race.notices, testing::ElementsAre("quad-tensor-cuda was dropped: it broke"));
}

}  // namespace
}  // namespace quadlab::test
