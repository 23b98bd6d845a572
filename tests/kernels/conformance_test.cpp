// Every method gives the same bytes: those of the known answers, and the reference's for seeded inputs.
#include "tests/kernels/conformance.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/methods/conformance.hpp"
#include "engine/methods/multiply.hpp"
#include "engine/quad/cipher.hpp"
#include "kernels/reference/reference.hpp"
#include "tests/support/support.hpp"

namespace quadlab::test {

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage): GoogleTest looks this name up.
void PrintTo(const Subject& subject, std::ostream* out) {
    *out << subject.placement.method->id << '/' << subject.variant.substr(0, subject.variant.find(','));
}

namespace {

std::vector<Subject> subjects_for(WorkloadKind workload) {
    std::vector<Subject> list = subjects();
    std::erase_if(list, [&](const Subject& subject) { return subject.placement.method->workload() != workload; });
    return list;
}

class Conformance : public testing::TestWithParam<Subject> {
protected:
    void SetUp() override {
        if (GetParam().prepare) GetParam().prepare();
    }
    static const Placement& placement() { return GetParam().placement; }
    static const Method& method() { return *placement().method; }
};

class Multiplication : public Conformance {};
class Evaluation : public Conformance {};

TEST_P(Multiplication, MatchesKnownProducts) {
    std::size_t checked = 0;
    for (const Record& vector : read_vectors("mul.json")) {
        const Field field = parse_field(vector.at("field"), all_fields);
        if (!supports(method(), field)) continue;
        const Operands operands = parse_operands(field, vector.at("a") + " " + vector.at("b"));
        EXPECT_EQ(multiply(field, operands, placement()).at(0), std::stoul(vector.at("product"), nullptr, 16));
        ++checked;
    }
    EXPECT_GE(checked, 10U);
}

TEST_P(Multiplication, MatchesTheReferenceAtAnyLength) {
    SeededRandom random(7);
    const auto multiplier = method().multiplier(placement().device, gf2_32);
    for (const std::size_t count : {1, 31, 32, 33, 255, 257, 4099, 100}) {
        const ProductSample sample(gf2_32, count, random);
        std::vector<Element> products(count);
        multiplier->set_operands(sample.a, sample.b);
        multiplier->multiply();
        multiplier->multiply();
        multiplier->get_products(products);
        EXPECT_EQ(products, sample.products) << count << " products";
    }
}

// A product is bilinear, so the pairs of single bits pin it down.
TEST_P(Multiplication, MultipliesEveryPairOfBasisElements) {
    Operands operands;
    std::vector<Element> expected;
    for (unsigned i = 0; i < 32 * 32; ++i) {
        operands.a.push_back(1U << (i / 32));
        operands.b.push_back(1U << (i % 32));
        expected.push_back(reference::remainder(gf2_32, std::uint64_t{1} << (i / 32 + i % 32)));
    }
    EXPECT_EQ(multiply(gf2_32, operands, placement()), expected);
}

/// The states, which the batch advances, followed by the outputs, with a gap after each stream's.
std::vector<Word> iterate(const Evaluator& evaluator, const Shape& shape, std::vector<Word> words, std::size_t steps) {
    const std::size_t streams = words.size() / shape.state_words();
    const std::size_t stride = steps * shape.output_words() + 1;
    words.resize(streams * (shape.state_words() + stride), 0xDEADBEEF);
    evaluator.iterate({shape, streams, steps, words.data(), &words[streams * shape.state_words()], stride});
    return words;
}

TEST_P(Evaluation, MatchesKnownKeystreams) {
    std::size_t checked = 0;
    for (const Record& vector : read_vectors("keystream.json")) {
        const Parameters parameters = parse_parameters(vector.at("quad"));
        if (vector.at("reduce") != "0" || !supports(method(), parameters.field)) continue;
        const SecretBytes key = parse_key(parameters, vector.at("key"));
        const auto iv = vector.contains("iv") ? std::optional(parse_iv(vector.at("iv"))) : std::nullopt;

        // The cipher's check of all of a GPU's lanes would take minutes on the harness, so the evaluator is driven
        // here.
        SecretVector<Word> state(parameters.shape().state_words());
        std::memcpy(state.data(), key.data(), key.size());
        if (iv)
            state = Cipher(parameters).initial_states({key, iv}, choose({WorkloadKind::quad, parameters.field, 1}, {}));
        Stepper stepper(placement(), public_system(parameters, SystemName::s));
        SecretBytes bytes(1000);
        Keystream(stepper, parameters.shape(), state).read(bytes);

        EXPECT_EQ(hex(Bytes(bytes).first(16)), vector.at("first_16_bytes")) << vector.at("quad");
        EXPECT_EQ(hex(crypto::sha256(bytes)), vector.at("sha256_of_1000_bytes")) << vector.at("quad");
        ++checked;
    }
    EXPECT_GE(checked, 10U);
}

TEST_P(Evaluation, MatchesTheReferenceOnSeededShapes) {
    SeededRandom random(11);
    for (const Field field : method().fields) {
        for (const std::size_t streams : {1, 2, 63, 65, 255, 257, 300}) {
            const Parameters parameters{field, 1 + random() % 14, 1 + random() % 70};
            // S0 has no output.
            const System system = public_system(parameters, streams == 300 ? SystemName::s0 : SystemName::s);
            const std::vector<Word> states = random_states(system.shape, streams, random);
            EXPECT_EQ(iterate(*method().evaluator(placement().device, system), system.shape, states, 3),
                      iterate(*quad_reference.evaluator({}, system), system.shape, states, 3))
                << to_string(parameters) << " with " << streams << " streams";
        }
    }
}

TEST_P(Evaluation, GivesEachOfManyStreamsItsOwnIv) {
    const Parameters parameters{gf2_32, 2, 3};
    const SecretBytes key = parse_key(parameters, "9a4b0c2d140271a0");
    const Iv first = parse_iv("0123456789abcdeffe03");  // The streams carry into a third byte.
    constexpr std::size_t streams = 2100;
    constexpr std::size_t each = 29;
    Cipher cipher(parameters);
    SecretBytes together(streams * each);
    cipher.open({key, first, streams}, placement()).read(together);

    for (std::size_t i = 0; i < streams; ++i) {
        SecretBytes alone(each);
        cipher.open({key, first + i}, place(quad_reference, {}, 1)).read(alone);
        ASSERT_EQ(hex(Bytes(together).subspan(i * each, each)), hex(alone)) << "stream " << i;
    }
}

INSTANTIATE_TEST_SUITE_P(Methods, Multiplication, testing::ValuesIn(subjects_for(WorkloadKind::mul)));
INSTANTIATE_TEST_SUITE_P(Methods, Evaluation, testing::ValuesIn(subjects_for(WorkloadKind::quad)));

}  // namespace
}  // namespace quadlab::test
