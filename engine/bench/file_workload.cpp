#include "engine/bench/file_workload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/files/chunk_cipher.hpp"
#include "engine/files/crypt.hpp"
#include "engine/files/refusal.hpp"
#include "engine/methods/conformance.hpp"
#include "engine/platform/memory_file.hpp"
#include "engine/platform/work.hpp"
#include "engine/text/units.hpp"

namespace quadlab::bench {
namespace {

using platform::MemoryFile;

std::vector<std::uint8_t> seeded_bytes(std::size_t count, std::uint64_t seed) {
    std::vector<std::uint8_t> bytes(count);
    std::ranges::generate(bytes,
                          [random = SeededRandom(seed)]() mutable { return static_cast<std::uint8_t>(random()); });
    return bytes;
}

class FileWorkload final : public Workload, Loaded {
public:
    FileWorkload(const Case& job, const Parameters& parameters, std::uint64_t seed)
        : size_(job.file_bytes), options_{parameters, true}, plaintext_(seeded_bytes(size_, seed)) {
        crypto::fill_random(key_);
        execution_ = {.device = job.allowed_devices,
                      .threads = job.placement.threads,
                      .word_size = job.placement.device.word_size};
        if (job.placement.method != &automatic) execution_.method = job.placement.method->id;
    }

    const Loaded& loaded() const override { return *this; }
    std::string_view implementation() const override { return methods_; }
    std::optional<double> setup_seconds() const override { return std::nullopt; }
    std::size_t held_bytes() const override { return size_; }
    double bits_per_round() const override { return 8 * static_cast<double>(size_); }

    // The tags cover the plaintext, so a file that verifies is right.
    void check(const std::stop_token& stop) override {
        const MemoryFile sealed;
        const Timer timer;
        encrypt(sealed, stop);
        seconds_ = timer.seconds();
        try {
            if (verify(job_for(sealed, {}), stop).bytes != size_)
                throw WrongOutput("the file came back with another size");
        } catch (const files::Refusal& refusal) {
            throw WrongOutput(refusal.what());
        }
    }

    std::optional<std::size_t> busy_threads() const override { return busy_threads_; }
    double seconds_per_round(const std::stop_token& /*stop*/) override { return seconds_; }
    bool is_warm(double seconds) const override { return seconds_ >= seconds; }

    KernelSeconds run(std::size_t rounds, const std::stop_token& stop) override {
        for (std::size_t round = 0; round < rounds; ++round) encrypt(MemoryFile(), stop);
        return 0;
    }

private:
    /// A notice means that another method or device took over, which is not what was to be measured.
    files::Job job_for(const MemoryFile& input, const Execution& execution) const {
        return {.input = input.path(),
                .secret = [this](auto /*kind*/) { return files::Secret{files::SecretKind::key, key_}; },
                .execution = execution,
                .notify = [](const std::string& notice) { throw std::runtime_error(notice); }};
    }

    void encrypt(const MemoryFile& output, const std::stop_token& stop) {
        std::vector<std::string_view> used;
        files::Job job = job_for(plaintext_, execution_);
        job.output = output.path();
        job.progress = [&](const files::Progress& progress) {
            if (progress.done != 0 && std::ranges::count(used, progress.method) == 0) used.push_back(progress.method);
        };
        files::encrypt(job, options_, stop);
        const Placement first = place(*find_method(used.at(0)), execution_.device, execution_.threads);
        busy_threads_ = first.threads_for(divide_up(size_, files::chunk_size));
        methods_ = fmt::to_string(fmt::join(used, ", then "));
    }

    std::size_t size_;
    files::EncryptOptions options_;
    MemoryFile plaintext_;
    SecretBytes key_ = SecretBytes(crypto::key_size);
    Execution execution_;
    std::string methods_;
    std::size_t busy_threads_ = 1;
    double seconds_ = 0;
};

}  // namespace

std::unique_ptr<Workload> load_file_workload(const Case& job, std::uint64_t seed) {
    if (const double seconds = expected_file_seconds(job); seconds > max_file_seconds) {
        throw TooLarge(fmt::format("a file of that size would take over {}", format_wait(max_file_seconds)));
    }
    return std::make_unique<FileWorkload>(job, job.quad.value_or(Parameters{}), seed);
}

}  // namespace quadlab::bench
