#include "engine/quad/cipher.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/methods/compiling.hpp"
#include "engine/methods/conformance.hpp"
#include "engine/platform/work.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"

namespace quadlab {
namespace {

void validate(const Parameters& parameters, const Streams& streams) {
    if (streams.key.size() != parameters.key_bytes()) {
        throw UsageError(fmt::format("the key of QUAD({}) must have {}, not {}", to_string(parameters),
                                     format_count(parameters.key_bytes(), "byte"), streams.key.size()));
    }
    const std::size_t unused_bits = 8 * parameters.key_bytes() - parameters.shape().state_bits();
    if (unused_bits != 0 && streams.key.back() >> (8 - unused_bits) != 0) {
        throw UsageError(fmt::format("the key has {} bits, so the top {} of its last byte must be zero",
                                     parameters.shape().state_bits(), unused_bits));
    }
    if (streams.count == 0) throw UsageError("the number of streams must be at least 1");
    if (streams.count > 1 && !streams.first_iv) throw UsageError("several streams need an IV");
    if ((streams.first_iv.value_or(0) + (streams.count - 1)) >> iv_bits != 0) {
        throw UsageError("the last stream's IV would pass 2^80 - 1");
    }
}

Parameters parameters_of(const Shape& shape) {
    if (shape.polynomials <= shape.variables) {
        throw Error(
            fmt::format("the system gives no output: it has {} polynomials, and the first {} only update the state",
                        shape.polynomials, shape.variables));
    }
    return {shape.field, shape.variables, shape.polynomials - shape.variables};
}

std::unique_ptr<Stepper> load_stepper(const Placement& placement, const System& system, const std::stop_token& stop) {
    try {
        return run_compiling(
            placement.device,
            [placement, system] { return std::make_unique<Stepper>(vetted(placement, system.shape.field), system); },
            stop);
    } catch (const TooLarge& error) {
        throw UsageError(fmt::format("{} cannot run at this size: {}", placement.method->id, error.what()));
    }
}

/// A many-stream method leaves the levels of the IV tree below this width to a one-stream method on the CPU.
constexpr std::size_t wide_level_per_thread = 256;

Placement narrow_placement(Field field, const Placement& main) {
    if (main.method->lanes == 1) return main;
    return choose({WorkloadKind::quad, field, 1}, {.device = {DeviceKind::cpu}, .threads = main.threads});
}

/// Streams are handed over one after another, so those of a batch are held whole. A batch takes the memory that fills
/// the lanes of every thread, up to a limit.
std::size_t streams_at_once(Field field, std::uint64_t bytes, const Execution& execution) {
    constexpr std::uint64_t usual_bytes = 64 << 20;
    constexpr std::uint64_t most_bytes = 512 << 20;
    constexpr std::uint64_t most_streams = 8192;
    const Placement wide =
        choose({WorkloadKind::quad, field, plenty}, {.device = {DeviceKind::cpu}, .threads = execution.threads});
    const std::uint64_t filling = wide.threads == 1 ? wide.least_lanes() : wide.lanes() * wide.threads;
    bytes = std::max<std::uint64_t>(bytes, 1);
    const std::size_t count = std::clamp<std::uint64_t>(
        std::max(usual_bytes / bytes, std::min(most_bytes / bytes, filling)), 1, most_streams);
    return count < wide.least_lanes() ? count : count - count % wide.least_lanes();
}

}  // namespace

Iv parse_iv(std::string_view hex) {
    const auto bytes = parse_hex(hex);
    if (!bytes || bytes->size() != iv_bits / 8) throw UsageError("the IV must be exactly 20 hex digits");
    Iv iv = 0;
    for (const std::uint8_t byte : *bytes) iv = iv << 8 | byte;
    return iv;
}

SecretBytes parse_key(const Parameters& parameters, std::string_view hex) {
    require_runnable(parameters);
    if (hex.size() != 2 * parameters.key_bytes()) {
        throw UsageError(fmt::format("the key of QUAD({}) must be exactly {} hex digits, not {}", to_string(parameters),
                                     2 * parameters.key_bytes(), hex.size()));
    }
    auto key = parse_hex(hex);
    if (!key) throw UsageError("the key holds a character that is not a hex digit");
    return std::move(*key);
}

Cipher::Cipher(const Parameters& parameters) : parameters_(parameters) { require_runnable(parameters); }

Cipher::Cipher(System system) : Cipher(parameters_of(system.shape)) { own_system_ = std::move(system); }

Stepper& Cipher::stepper(SystemName name, const Placement& placement, const std::stop_token& stop) {
    const std::scoped_lock lock(*mutex_);
    const auto key = [&](std::size_t threads) {
        return std::tuple(name, placement.method, placement.device.index, threads);
    };
    std::unique_ptr<Stepper>& loaded = steppers_[key(0)];
    if (!loaded) {
        throw_if_stopped(stop);
        const System system = own_system_ ? *own_system_ : public_system(parameters_, name);
        auto unchecked = load_stepper(placement, system, stop);
        if (is_checked_on_use(*placement.method)) check_evaluator(placement, unchecked->evaluator(), system, stop);
        loaded = std::move(unchecked);
    }
    std::unique_ptr<Stepper>& threaded = steppers_[key(placement.threads)];
    if (!threaded) threaded = std::make_unique<Stepper>(*loaded, placement.threads);
    return *threaded;
}

Placement Cipher::fastest(const Outlook& outlook, const Execution& execution, const Notify& notify,
                          const std::stop_token& stop, const std::function<void()>& before_trial) {
    const auto trial = [&](const Placement& placement, std::size_t streams) {
        if (before_trial) before_trial();
        // A long job can afford a trial that a moment's noise does not decide.
        const double seconds =
            std::clamp(cost::keystream_seconds(placement, parameters_.shape(), outlook) / 500, 0.003, 0.04);
        return stepper(SystemName::s, placement, stop).time_step(parameters_.shape(), streams, seconds, stop);
    };
    return race_.winner(outlook, execution, trial, notify);
}

Keystream Cipher::open(const Streams& streams, const Placement& placement, const std::stop_token& stop) {
    SecretVector<Word> states = initial_states(streams, placement, stop);
    return {stepper(SystemName::s, placement, stop), parameters_.shape(), std::move(states)};
}

SecretVector<Word> Cipher::initial_states(const Streams& streams, const Placement& placement,
                                          const std::stop_token& stop, StepChecker* checker) {
    validate(parameters_, streams);
    SecretVector<Word> key(parameters_.shape().state_words());
    std::memcpy(key.data(), streams.key.data(), streams.key.size());
    if (!streams.first_iv) return key;
    if (own_system_) throw UsageError("a system file has no IV set-up, so it takes no IV");

    // Consecutive IVs share all but their last bits, so their prefixes form a tree with about two nodes per stream.
    // Each level holds one state for each distinct prefix.
    const Iv first = *streams.first_iv;
    const Iv last = first + (streams.count - 1);
    const Shape shape{parameters_.field, parameters_.n, parameters_.n};
    const std::size_t words = shape.state_words();
    const Placement narrow = narrow_placement(shape.field, placement);
    // The levels are kept, so that a checker can take all their steps at once.
    std::vector<SecretVector<Word>> levels;
    levels.push_back(std::move(key));
    std::array<std::vector<Step>, 2> steps;
    for (std::size_t remaining = iv_bits; remaining-- > 0;) {
        const auto width = static_cast<std::size_t>((last >> remaining) - (first >> remaining)) + 1;
        const auto first_bit = static_cast<std::size_t>(first >> remaining) & 1;
        SecretVector<Word> children(width * words);
        // Children side, side + 2, ... end in the same bit, and have consecutive parents.
        for (std::size_t side = 0; side < std::min<std::size_t>(2, width); ++side) {
            const std::size_t count = (width - side + 1) / 2;
            const Word* const first_parent = &levels.back()[(first_bit + side) / 2 * words];
            SecretVector<Word> states(first_parent, first_parent + count * words);
            const SystemName name = (first_bit + side) % 2 == 0 ? SystemName::s0 : SystemName::s1;
            stepper(name, count < wide_level_per_thread * placement.threads ? narrow : placement, stop)
                .run({shape, count, 1, states.data()}, stop);
            for (std::size_t i = 0; i < count; ++i) {
                Word* const child = &children[(2 * i + side) * words];
                std::copy_n(&states[i * words], words, child);
                if (checker != nullptr)
                    steps.at((first_bit + side) % 2).push_back({first_parent + i * words, child, nullptr});
            }
        }
        levels.push_back(std::move(children));
    }
    if (checker != nullptr) {
        checker->require(SystemName::s0, steps[0], placement.method->id);
        checker->require(SystemName::s1, steps[1], placement.method->id);
    }
    return std::move(levels.back());
}

void generate(Cipher cipher, const Streams& streams, std::uint64_t bytes, const Execution& execution,
              const std::function<void(Bytes, bool)>& consume, const std::stop_token& stop, const Notify& notify) {
    constexpr std::uint64_t piece_bytes = 64 << 10;
    validate(cipher.parameters(), streams);
    const std::size_t together = streams_at_once(cipher.parameters().field, bytes, execution);
    SecretBytes buffer;

    for (std::size_t done = 0; done < streams.count;) {
        Streams batch{streams.key, streams.first_iv, std::min(together, streams.count - done)};
        if (batch.first_iv) *batch.first_iv += done;
        const Outlook outlook{batch.count, static_cast<double>(bytes),
                              static_cast<double>(streams.count - done) / static_cast<double>(batch.count)};
        Keystream keystream = cipher.open(batch, cipher.fastest(outlook, execution, notify, stop), stop);
        // Several streams are held whole, since each is handed over before the next. One alone goes piece by piece.
        std::uint64_t left = bytes;
        do {
            const std::size_t each = batch.count > 1 ? left : std::min(left, piece_bytes);
            buffer.resize(batch.count * each);
            keystream.read(buffer, stop);
            left -= each;
            for (std::size_t i = 0; i < batch.count; ++i) consume(Bytes(buffer).subspan(i * each, each), left == 0);
        } while (left != 0);
        done += batch.count;
    }
}

}  // namespace quadlab
