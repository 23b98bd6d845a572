// Every method gives the same bytes: those of the known answers, and the reference's for seeded inputs.
#include "tests/kernels/conformance.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/methods/conformance.hpp"
#include "engine/methods/multiply.hpp"
#include "engine/quad/cipher.hpp"
#include "engine/systems/quadratic_map.hpp"
#include "kernels/reference/reference.hpp"
#include "tests/support/support.hpp"

namespace quadlab::test {

void PrintTo(const Subject& subject, std::ostream* out) {
    *out << subject.placement.method->id << '/' << subject.variant;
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
    const auto multiplier = method().load<MultiplierFactory>(placement().device, gf2_32);
    for (const std::size_t count : {1, 31, 32, 33, 255, 257, 4099, 100}) {
        const ProductSample sample(gf2_32, count, random);
        std::vector<Element> products(count);
        multiplier->set_operands(sample.a, sample.b);
        multiplier->multiply({});
        multiplier->multiply({});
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

/// The pipelines are many, and some are slow. Only the papers' own choice runs the largest vectors.
bool takes_long(const Subject& subject, const Parameters& parameters) {
    const Method& method = *subject.placement.method;
    if (subject.slow && method.id == "quad-dual-cuda") return parameters.n > 48;
    if (subject.slow) return parameters.n * parameters.field.bits > 384 || parameters.n > 128;
    if (method.id == "quad-hamlet1") return parameters.n > 160;
    return method.multiplication != nullptr && !method.id.starts_with("quad-polynomial-bitsliced") && parameters.n > 32;
}

TEST_P(Evaluation, MatchesKnownKeystreams) {
    std::size_t checked = 0;
    for (const Record& vector : read_vectors("keystream.json")) {
        Parameters parameters = parse_parameters(vector.at("quad"));
        parameters.reduce = std::stoul(vector.at("reduce"));
        if (!supports(method(), parameters.field) || takes_long(GetParam(), parameters)) continue;
        // Another method sets up the IV, so to this one it is only a second starting state.
        const bool needs_one_state = GetParam().slow || (parameters.key_bytes() > 20 && &method() != &quad_reference);
        if (needs_one_state && vector.contains("iv")) continue;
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
    EXPECT_GE(checked, 4U);
}

void expect_reference_bytes(const Placement& placement, const System& system, std::size_t streams,
                            SeededRandom& random) {
    const Shape& shape = system.shape;
    const std::vector<Word> states = random_states(shape, streams, random);
    EXPECT_EQ(iterate(*placement.method->load<EvaluatorFactory>(placement.device, system), shape, states, 3),
              iterate(*quad_reference.load<EvaluatorFactory>(Target{}, system), shape, states, 3))
        << shape.polynomials << " polynomials in " << shape.variables << " variables over GF(" << to_string(shape.field)
        << "), less " << system.dropped << ", with " << streams << " streams";
}

TEST_P(Evaluation, MatchesTheReferenceAroundTheLaneWidths) {
    SeededRandom random(11);
    for (const Field field : method().fields) {
        for (const std::size_t streams : {1, 2, 63, 65, 129, 255, 257, 300}) {
            const Parameters parameters{field, 1 + random() % 14, 1 + random() % 70};
            // S0 has no output.
            const System system = public_system(parameters, streams == 300 ? SystemName::s0 : SystemName::s);
            expect_reference_bytes(placement(), system, method().lanes > 1 ? streams : 1 + streams % 3, random);
        }
    }
}

// With its last variable, which is 1, a state of n elements fills a word at n = 31 and at n = 63.
TEST_P(Evaluation, MatchesTheReferenceAroundTheWordAndWarpWidths) {
    SeededRandom random(12);
    for (const Field field : method().fields) {
        for (const std::size_t n : {1, 6, 7, 8, 15, 16, 30, 31, 32, 33, 63, 64, 65}) {
            // Emulating all the lanes of a GPU is slow, so there only the small fields have wide states.
            const bool is_emulated = method().lanes > 1 && (GetParam().slow || method().device != DeviceKind::cpu);
            if (n * field.bits > (is_emulated && n > 16 ? 260 : 1056)) continue;
            // One polynomial either side of a multiple of 32, and on it.
            const std::size_t r = round_up(n + 2, 32) - n + n % 3 - 1;
            expect_reference_bytes(placement(), public_system({field, n, r}, SystemName::s),
                                   method().lanes > 1 ? 33 : 1, random);
        }
    }
}

TEST_P(Evaluation, EvaluatesFewerPolynomialsThanVariables) {
    SeededRandom random(14);
    for (const Field field : method().fields) {
        for (const auto& [n, m] :
             {std::pair<std::size_t, std::size_t>(2, 1), {12, 5}, {37, 3}, {40, 33}, {71, 7}, {72, 2}, {161, 9}}) {
            if (n > 40 && (field.bits > 8 || method().device != DeviceKind::cpu || GetParam().slow)) continue;
            if (n > 12 && n * field.bits > 320 && method().lanes > 1 && method().device != DeviceKind::cpu) continue;
            const systems::MqSystem system = systems::as_mq_system(systems::random_map({field, n, m}, random()));
            const Shape& shape = system.packed.shape;
            std::vector<Word> points = random_states(shape, method().lanes > 1 ? 33 : 2, random);
            std::vector<Word> states =
                iterate(*method().load<EvaluatorFactory>(placement().device, system.packed), shape, points, 1);
            for (std::size_t first = 0; first < points.size(); first += 8 * shape.state_words()) {
                systems::Point point(n);
                systems::Point values(m);
                unpack(field, std::span(points).subspan(first), point);
                unpack(field, std::span(states).subspan(first), values);
                EXPECT_EQ(values, evaluate(system, point)) << systems::shape_text(shape);
            }
        }
    }
}

TEST_P(Evaluation, MatchesTheReferenceUnderEveryReduction) {
    SeededRandom random(13);
    for (const std::size_t n : {8, 12}) {
        for (std::size_t reduce = 1; reduce < n; ++reduce) {
            expect_reference_bytes(placement(), public_system({method().fields.back(), n, 57, reduce}, SystemName::s),
                                   1, random);
        }
    }
}

TEST_P(Evaluation, GivesEachOfManyStreamsItsOwnIv) {
    const Field field = method().fields.back();
    const Parameters parameters{field, 64 / field.bits, 3};
    const SecretBytes key = parse_key(parameters, "9a4b0c2d140271a0");
    const Iv first = parse_iv("0123456789abcdeffe03");  // 2,100 streams carry into a third byte.
    const std::size_t streams = method().lanes > 1 ? 2100 : 5;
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

// Without its device, a program of these tests has no subjects.
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Multiplication);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Evaluation);
INSTANTIATE_TEST_SUITE_P(Methods, Multiplication, testing::ValuesIn(subjects_for(WorkloadKind::mul)));
INSTANTIATE_TEST_SUITE_P(Methods, Evaluation, testing::ValuesIn(subjects_for(WorkloadKind::quad)));

}  // namespace
}  // namespace quadlab::test
