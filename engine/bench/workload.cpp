#include "engine/bench/workload.hpp"

#include <algorithm>

#include "engine/bench/file_workload.hpp"
#include "engine/bench/scheme_workload.hpp"
#include "engine/methods/conformance.hpp"
#include "engine/platform/work.hpp"
#include "engine/quad/public_system.hpp"
#include "engine/quad/stepper.hpp"

namespace quadlab::bench {
namespace {

/// Each thread has a multiplier of its own. On the CPU the operands stay in cache; a GPU's are too large for its cache.
class MulWorkload final : public Workload {
public:
    MulWorkload(const Case& job, SeededRandom random)
        : method_(*job.placement.method), sample_(gf2_32, operand_count(job), random) {
        const Timer timer;
        for (std::size_t i = 0; i < job.placement.threads; ++i) {
            multipliers_.push_back(method_.load<MultiplierFactory>(job.placement.device, gf2_32));
        }
        setup_seconds_ = timer.seconds() / static_cast<double>(multipliers_.size());
    }

    const Loaded& loaded() const override { return *multipliers_.front(); }
    std::optional<double> setup_seconds() const override { return setup_seconds_; }

    std::size_t held_bytes() const override {
        return threads() * loaded().table_bytes() + (threads() + 1) * 3 * sample_.a.size() * sizeof(Element);
    }

    double bits_per_round() const override { return static_cast<double>(threads() * sample_.a.size() * gf2_32.bits); }

    // This also loads the operands. Each thread allocates its own, so that no two share a cache line.
    void check(const std::stop_token& stop) override {
        run_on_threads(threads(), [&](std::size_t thread) {
            throw_if_stopped(stop);
            check_multiplier(method_, *multipliers_[thread], sample_, stop);
        });
    }

    KernelSeconds run(std::size_t rounds, const std::stop_token& stop) override {
        // The threads draw passes from one pool, so that a fast core makes up for a slow one.
        const std::size_t passes = rounds * threads();
        const std::size_t draw = divide_up(rounds, 64);
        std::atomic<std::size_t> next = 0;
        std::atomic<KernelSeconds> seconds = 0;
        run_on_threads(threads(), [&](std::size_t thread) {
            KernelSeconds own = 0;
            for (std::size_t first = next.fetch_add(draw); first < passes; first = next.fetch_add(draw)) {
                throw_if_stopped(stop);
                for (std::size_t pass = first; pass < std::min(passes, first + draw); ++pass)
                    own += multipliers_[thread]->multiply(stop);
            }
            seconds += own;
        });
        return seconds;
    }

    std::optional<double> end_to_end_seconds(const std::stop_token& stop) override {
        constexpr double enough_seconds = 0.02;
        std::atomic<std::size_t> rounds = 0;
        const Timer timer;
        run_on_threads(threads(), [&](std::size_t thread) {
            std::vector<Element> products(sample_.a.size());
            do {
                multipliers_[thread]->set_operands(sample_.a, sample_.b);
                multipliers_[thread]->multiply(stop);
                multipliers_[thread]->get_products(products);
                ++rounds;
            } while (timer.seconds() < enough_seconds);
        });
        return timer.seconds() * static_cast<double>(threads()) / static_cast<double>(rounds);
    }

private:
    /// A GPU does a paper's whole amount at once, as the paper's did, if that fits in a quarter of its memory.
    static std::size_t operand_count(const Case& job) {
        constexpr std::size_t cached_products = 4096;
        if (job.placement.device.kind == DeviceKind::cpu) return cached_products;
        const std::size_t fitting = job.placement.device.memory_bytes / 4 / (3 * sizeof(Element));
        return std::min(fitting,
                        std::max(job.placement.method->lanes, static_cast<std::size_t>(job.bits) / gf2_32.bits));
    }

    std::size_t threads() const { return multipliers_.size(); }

    const Method& method_;
    ProductSample sample_;
    std::vector<std::unique_ptr<Multiplier>> multipliers_;
    double setup_seconds_ = 0;
};

/// The streams start from random states, so IV set-up is no part of the figure.
class QuadWorkload final : public Workload {
public:
    QuadWorkload(const Case& job, const Parameters& parameters, SeededRandom random)
        : method_(*job.placement.method),
          streams_(job.streams),
          threads_(job.busy_threads()),
          system_(public_system(parameters, SystemName::s)),
          states_(random_states(system_.shape, streams_, random)) {
        const Timer timer;
        stepper_ = std::make_unique<Stepper>(job.placement, system_);
        setup_seconds_ = timer.seconds();
    }

    const Loaded& loaded() const override { return stepper_->evaluator(); }
    std::optional<double> setup_seconds() const override { return setup_seconds_; }

    std::size_t held_bytes() const override {
        const std::size_t workspace = method_.lanes > 1 ? backend(method_.device).workspace_bytes : 0;
        return loaded().table_bytes() + workspace +
               (system_.coefficients.size() + states_.size() + outputs_.size()) * sizeof(Word);
    }

    double bits_per_round() const override { return static_cast<double>(streams_ * system_.shape.output_bits()); }

    std::size_t max_rounds() const override {
        constexpr std::size_t output_words = std::size_t{1} << 24;
        return std::max<std::size_t>(1, output_words / (streams_ * system_.shape.output_words()));
    }

    void check(const std::stop_token& stop) override { check_evaluator(method_, stepper_->evaluator(), system_, stop); }

    double seconds_per_round(const std::stop_token& stop) override {
        const std::size_t at_once = std::min(streams_, method_.lanes * threads_);
        const Timer timer;
        run_streams(at_once, 1, stop);
        return timer.seconds() * static_cast<double>(divide_up(streams_, at_once));
    }

    KernelSeconds run(std::size_t rounds, const std::stop_token& stop) override {
        return run_streams(streams_, rounds, stop);
    }

private:
    KernelSeconds run_streams(std::size_t streams, std::size_t steps, const std::stop_token& stop) {
        const std::size_t stride = steps * system_.shape.output_words();
        outputs_.resize(streams * stride);
        return stepper_->run({system_.shape, streams, steps, states_.data(), outputs_.data(), stride}, stop);
    }

    const Method& method_;
    std::size_t streams_;
    std::size_t threads_;
    System system_;
    std::vector<Word> states_;
    std::vector<Word> outputs_;
    std::unique_ptr<Stepper> stepper_;
    double setup_seconds_ = 0;
};

/// Each thread writes its own keystream to a buffer that stays in cache.
class CipherWorkload final : public Workload {
public:
    explicit CipherWorkload(const Case& job) : method_(*job.placement.method) {
        const Timer timer;
        for (std::size_t i = 0; i < job.streams; ++i) ciphers_.push_back(method_.load<CipherFactory>());
        setup_seconds_ = timer.seconds() / static_cast<double>(ciphers_.size());
    }

    const Loaded& loaded() const override { return *ciphers_.front(); }
    std::optional<double> setup_seconds() const override { return setup_seconds_; }
    double bits_per_round() const override { return static_cast<double>(ciphers_.size() * buffer_bytes * 8); }

    void check(const std::stop_token& /*stop*/) override {
        for (const auto& cipher : ciphers_) check_cipher(method_, *cipher);
    }

    KernelSeconds run(std::size_t rounds, const std::stop_token& stop) override {
        run_on_threads(ciphers_.size(), [&](std::size_t thread) {
            std::vector<std::uint8_t> buffer(buffer_bytes);
            for (std::size_t round = 0; round < rounds; ++round) {
                throw_if_stopped(stop);
                ciphers_[thread]->generate(buffer);
            }
        });
        return 0;
    }

private:
    static constexpr std::size_t buffer_bytes = 16384;

    const Method& method_;
    std::vector<std::unique_ptr<PeerCipher>> ciphers_;
    double setup_seconds_ = 0;
};

}  // namespace

double Workload::seconds_per_round(const std::stop_token& stop) {
    const Timer timer;
    run(1, stop);
    return timer.seconds();
}

std::unique_ptr<Workload> load_workload(const Case& job, std::uint64_t seed) {
    if (job.file_bytes != 0) return load_file_workload(job, seed);
    if (job.placement.method->workload() == WorkloadKind::scheme) return load_scheme_workload(job, seed);
    if (job.placement.method->has<CipherFactory>()) return std::make_unique<CipherWorkload>(job);
    if (job.quad) return std::make_unique<QuadWorkload>(job, *job.quad, SeededRandom(seed));
    return std::make_unique<MulWorkload>(job, SeededRandom(seed));
}

}  // namespace quadlab::bench
