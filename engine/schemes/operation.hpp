// A scheme's operation on a method: loading it, and checking it.
#pragma once

#include "engine/methods/placement.hpp"
#include "engine/schemes/trapdoor.hpp"

namespace quadlab::schemes {

struct KeyPair {
    KeyPair(const Scheme& scheme, Bytes seed) : secret(make_trapdoor(scheme, seed)), public_key(secret->public_key()) {}

    const Scheme& scheme() const { return secret->scheme(); }

    std::unique_ptr<Trapdoor> secret;
    System public_key;
};

/// The key whose seed is the bytes 0 to 31, for benchmarks and known answers. It is made once.
const KeyPair& example_key(const Scheme& scheme);

/// The method serves the key's scheme.
std::unique_ptr<Mapper> load_operation(const Placement& placement, const KeyPair& key);

/// The available method that is expected to be the fastest, on the CPU unless a GPU is asked for. Throws an Error if
/// there is none.
Placement choose_operation(const Scheme& scheme, bool decrypts, const DeviceChoice& device);

/// Seeded inputs of a method's operation, and the outputs that are due, as a Mapper has them.
struct OperationSample {
    OperationSample(const Method& method, const KeyPair& key, std::size_t vectors, std::uint64_t seed);

    std::size_t count;
    ByteVector inputs, outputs;
};

/// Throws WrongOutput.
void check_operation(const Method& method, const Mapper& mapper, const OperationSample& sample);
void check_verifier(const Method& method, PeerVerifier& verifier);

}  // namespace quadlab::schemes
