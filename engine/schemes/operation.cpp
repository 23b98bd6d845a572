#include "engine/schemes/operation.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <numeric>

#include "engine/methods/conformance.hpp"
#include "engine/schemes/abc.hpp"

namespace quadlab::schemes {

const KeyPair& example_key(const Scheme& scheme) {
    static std::mutex mutex;
    static std::map<std::string_view, KeyPair> keys;
    std::array<std::uint8_t, crypto::key_size> seed{};
    std::iota(seed.begin(), seed.end(), 0);
    const std::scoped_lock lock(mutex);
    return keys.try_emplace(scheme.id, scheme, seed).first->second;
}

std::unique_ptr<Mapper> load_operation(const Placement& placement, const KeyPair& key) {
    const Method& method = *placement.method;
    if (method.has<PublicMapFactory>()) return method.load<PublicMapFactory>(placement.device, key.public_key);
    return method.load<DecrypterFactory>(placement.device, dynamic_cast<const Abc&>(*key.secret).solver().trapdoor());
}

Placement choose_operation(const Scheme& scheme, bool decrypts, const DeviceChoice& device) {
    require_device(device);
    std::vector<Placement> list;
    for (const Method* method : all_methods()) {
        if (method->device != device.kind.value_or(DeviceKind::cpu) || !serves(*method, scheme)) continue;
        Placement placement = place(*method, device, 1);
        if (decrypts == (method->has<DecrypterFactory>()) && why_unavailable(*method, placement.device).empty())
            list.push_back(std::move(placement));
    }
    if (list.empty()) throw Error(fmt::format("no method does {} on {}", scheme.title, to_string(device)));
    return std::ranges::max(list, {}, [](const Placement& each) { return each.method->relative_speed; });
}

// The values come from the trapdoor, which shares neither the public key nor any kernel with the method.
OperationSample::OperationSample(const Method& method, const KeyPair& key, std::size_t vectors, std::uint64_t seed)
    : count(vectors) {
    // A prime, which lines up with no batch, and enough for a few of ABC's failures.
    constexpr std::size_t period = 509;
    const Shape& shape = key.scheme().shape;
    Draw draw(crypto::sha256(bytes_of(std::to_string(seed))), "sample");
    std::vector<std::pair<ByteVector, ByteVector>> pairs;
    while (pairs.size() < std::min(count, period)) {
        ByteVector point = draw.vector(shape.field, shape.variables);
        const ByteVector values = key.secret->forward(point);
        if (!method.has<DecrypterFactory>()) {
            pairs.emplace_back(pack_vector(shape.field, point), pack_vector(shape.field, values));
            continue;
        }
        if (key.secret->invert(values, draw).empty()) std::ranges::fill(point, 0);
        pairs.emplace_back(values, point);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto& [input, output] = pairs[i % period];
        inputs.insert(inputs.end(), input.begin(), input.end());
        outputs.insert(outputs.end(), output.begin(), output.end());
    }
}

void check_operation(const Method& method, const Mapper& mapper, const OperationSample& sample) {
    ByteVector outputs(sample.outputs.size());
    mapper.map(sample.count, sample.inputs.data(), outputs.data());
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(outputs, sample.outputs).in1 - outputs.begin());
    if (same == outputs.size()) return;
    throw WrongOutput(
        fmt::format("{} gave wrong output for input {}", method.id, same / (outputs.size() / sample.count)));
}

void check_verifier(const Method& method, PeerVerifier& verifier) {
    if (verifier.verify(true) || !verifier.verify(false))
        throw WrongOutput(fmt::format("{} gave a wrong verdict on a signature", method.id));
}

}  // namespace quadlab::schemes
