// The rate of reading, tagging, checking and writing a file whose keystream costs nothing, beside libsodium's
// ChaCha20-Poly1305. The cases take turns, and each shows its best round. Linux only.
#include <fmt/format.h>
#include <sched.h>
#include <sodium.h>

#include "engine/files/crypt.hpp"
#include "engine/files/pad.hpp"
#include "engine/platform/host.hpp"
#include "engine/platform/memory_file.hpp"

namespace quadlab {
namespace {

constexpr std::size_t file_bytes = 256 << 20;
constexpr int rounds = 7;

struct Trial {
    std::string name;
    std::size_t cores;
    std::function<void()> run;
    double best_rate = 0;
};

/// Holds this thread, and those that it starts, to the first cores of those allowed.
void hold_to(const cpu_set_t& allowed, std::size_t cores) {
    cpu_set_t chosen{};
    for (std::size_t cpu = 0; cpu < CPU_SETSIZE && static_cast<std::size_t>(CPU_COUNT(&chosen)) < cores; ++cpu) {
        if (CPU_ISSET(cpu, &allowed)) CPU_SET(cpu, &chosen);
    }
    if (sched_setaffinity(0, sizeof chosen, &chosen) != 0) throw Error("cannot choose the cores");
}

/// One chunk, over and over, which stays in the first cache. On several cores, it shows what those can give at best.
void run_libsodium(std::size_t bytes) {
    std::vector<std::uint8_t> chunk(files::chunk_size);
    const crypto::Digest key{};
    crypto::Tag tag{};
    for (std::size_t done = 0; done < bytes; done += chunk.size()) {
        crypto_aead_chacha20poly1305_ietf_encrypt_detached(chunk.data(), tag.data(), nullptr, chunk.data(),
                                                           chunk.size(), nullptr, 0, nullptr, crypto::Nonce{}.data(),
                                                           key.data());
    }
}

files::Job job_between(const std::filesystem::path& input, const std::filesystem::path& output, std::size_t threads) {
    return {
        .input = input,
        .output = output,
        .secret = [](auto /*kind*/) { return files::Secret{files::SecretKind::key, SecretBytes(crypto::key_size, 7)}; },
        .execution = {.threads = threads},
        .progress = [](const files::Progress& /*progress*/) {}};
}

void measure() {
    const platform::MemoryFile plain{std::vector<std::uint8_t>(file_bytes, 1)};
    const platform::MemoryFile sealed;
    encrypt(job_between(plain.path(), sealed.path(), 0), {});

    std::optional<platform::MemoryFile> fresh;
    std::vector<Trial> trials;
    for (std::size_t cores = 1; cores <= platform::usable_cores(); cores *= 2) {
        const auto share = [cores](std::size_t /*thread*/) { run_libsodium(file_bytes / cores); };
        trials.push_back({"libsodium's ChaCha20-Poly1305", cores, [cores, share] { run_on_threads(cores, share); }});
        for (const bool keeps : {false, true}) {
            const std::string place = keeps ? "a new file in memory" : "/dev/null";
            const auto job = [&fresh, keeps, cores](const platform::MemoryFile& input) {
                return job_between(input.path(), keeps ? fresh.emplace().path() : "/dev/null", cores);
            };
            trials.push_back({"encrypt to " + place, cores, [job, &plain] { encrypt(job(plain), {}); }});
            trials.push_back({"decrypt to " + place, cores, [job, &sealed] { decrypt(job(sealed)); }});
        }
    }
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int round = 0; round < rounds; ++round) {
        for (Trial& trial : trials) {
            hold_to(allowed, trial.cores);
            fresh.reset();
            const Timer timer;
            trial.run();
            trial.best_rate = std::max(trial.best_rate, file_bytes / timer.seconds());
        }
    }
    fmt::print("{:<34}{:>6}{:>8}{:>20}\n", "WORK", "CORES", "MB/s", "TIMES LIBSODIUM");
    for (const Trial& trial : trials) {
        fmt::print("{:<34}{:>6}{:>8.0f}{:>20.2f}\n", trial.name, trial.cores, trial.best_rate / 1e6,
                   trial.best_rate / trials.front().best_rate);
    }
}

}  // namespace
}  // namespace quadlab

int main() try { quadlab::measure(); } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
