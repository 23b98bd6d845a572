#include "engine/bench/scheme_workload.hpp"

#include "engine/platform/work.hpp"
#include "engine/schemes/operation.hpp"

namespace quadlab::bench {
namespace {

class BatchWorkload : public Workload {
public:
    BatchWorkload(const Case& job, std::size_t batch)
        : method_(*job.placement.method), threads_(job.placement.threads), batch_(batch) {}

    double bits_per_round() const final {
        return static_cast<double>(threads_ * batch_ * operation_bits().value_or(0));
    }

    // The threads draw batches from one pool, so that a fast core makes up for a slow one.
    KernelSeconds run(std::size_t rounds, const std::stop_token& stop) final {
        std::atomic<std::size_t> next = 0;
        std::atomic<KernelSeconds> seconds = 0;
        run_on_threads(threads_, [&](std::size_t thread) {
            while (next++ < rounds * threads_) {
                throw_if_stopped(stop);
                seconds += run_batch(thread);
            }
        });
        return seconds;
    }

protected:
    virtual KernelSeconds run_batch(std::size_t thread) = 0;

    const Method& method() const { return method_; }
    std::size_t batch() const { return batch_; }

private:
    const Method& method_;
    std::size_t threads_, batch_;
};

class SchemeWorkload final : public BatchWorkload {
public:
    SchemeWorkload(const Case& job, std::uint64_t seed)
        : BatchWorkload(job, std::max(least_batch, job.placement.method->lanes)),
          key_(example_key(*job.scheme)),
          sample_(method(), key_, batch(), seed),
          outputs_(job.placement.threads, sample_.outputs) {
        const Timer timer;
        mapper_ = load_operation(job.placement, key_);
        setup_seconds_ = timer.seconds();
    }

    const Loaded& loaded() const override { return *mapper_; }
    std::optional<double> setup_seconds() const override { return setup_seconds_; }
    std::optional<std::size_t> operation_bits() const override { return key_.scheme().shape.state_bits(); }

    std::size_t held_bytes() const override {
        return mapper_->table_bytes() + sample_.inputs.size() + (outputs_.size() + 1) * sample_.outputs.size();
    }

    void check(const std::stop_token& /*stop*/) override { check_operation(method(), *mapper_, sample_); }

private:
    /// So many inputs touch all of a table, and no branch predictor learns them.
    static constexpr std::size_t least_batch = 256;

    KernelSeconds run_batch(std::size_t thread) override {
        return mapper_->map(batch(), sample_.inputs.data(), outputs_[thread].data());
    }

    const schemes::KeyPair& key_;
    schemes::OperationSample sample_;
    std::vector<ByteVector> outputs_;
    std::unique_ptr<Mapper> mapper_;
    double setup_seconds_ = 0;
};

/// Each thread has a key of its own.
class VerifierWorkload final : public BatchWorkload {
public:
    explicit VerifierWorkload(const Case& job) : BatchWorkload(job, 64), verifiers_(job.placement.threads) {
        run_on_threads(verifiers_.size(),
                       [&](std::size_t thread) { verifiers_[thread] = method().load<VerifierFactory>(); });
    }

    const Loaded& loaded() const override { return *verifiers_.front(); }
    std::optional<double> setup_seconds() const override { return std::nullopt; }
    std::optional<std::size_t> operation_bits() const override { return verifiers_.front()->signature_bits(); }

    void check(const std::stop_token& /*stop*/) override {
        for (const auto& verifier : verifiers_) schemes::check_verifier(method(), *verifier);
    }

private:
    KernelSeconds run_batch(std::size_t thread) override {
        for (std::size_t i = 0; i < batch(); ++i) verifiers_[thread]->verify(false);
        return 0;
    }

    std::vector<std::unique_ptr<PeerVerifier>> verifiers_;
};

}  // namespace

std::unique_ptr<Workload> load_scheme_workload(const Case& job, std::uint64_t seed) {
    if (job.scheme == nullptr) return std::make_unique<VerifierWorkload>(job);
    return std::make_unique<SchemeWorkload>(job, seed);
}

}  // namespace quadlab::bench
