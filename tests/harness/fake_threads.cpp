// A fiber for each GPU thread. One runs until it meets a barrier, and then the next takes its turn.
// Blocks run one after another, except in a cooperative launch.
#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include "tests/harness/fake_gpu.hpp"

using quadlab::test::fake_gpu;

namespace {

using boost::context::fiber;

constexpr unsigned warp_size = 32;

[[noreturn]] void crash(const char* reason) {
    std::fprintf(stderr, "The kernel is wrong: %s.\n", reason);
    std::abort();
}

/// A thread that has ended is not waited for.
struct Barrier {
    std::size_t members = 0;
    std::size_t arrived = 0;
    std::size_t generation = 0;

    void open_if_full() {
        if (arrived == members) arrived = 0, ++generation;
    }
};

/// What each lane gives to a warp's instruction.
using Offers = std::array<std::array<unsigned, warp_size>, 6>;

struct Warp {
    Barrier barrier;
    /// A lane may make its next offer before another has read this one, hence two.
    std::array<Offers, 2> offers;
};

struct Thread {
    fiber body, scheduler;
    dim3 index, block_index;
    unsigned lane = 0;
    Warp* warp = nullptr;
    Barrier* block = nullptr;
    Barrier* grid = nullptr;
    const Barrier* awaited = nullptr;
    std::size_t awaited_generation = 0;

    std::array<Barrier*, 3> barriers() const { return {&warp->barrier, block, grid}; }
};

thread_local Thread* current = nullptr;
thread_local bool cooperative = false;
thread_local std::vector<std::byte> dynamic_shared_memory;

void wait_at(Barrier& barrier) {
    Thread& thread = *current;
    thread.awaited = &barrier;
    thread.awaited_generation = barrier.generation;
    ++barrier.arrived;
    barrier.open_if_full();
    thread.scheduler = std::move(thread.scheduler).resume();
}

const Offers& exchange(unsigned lanes, std::initializer_list<unsigned> values) {
    Warp& warp = *current->warp;
    if (lanes != 0xFFFFFFFF || warp.barrier.members != warp_size) crash("only a part of a warp takes part");
    Offers& offers = warp.offers[warp.barrier.generation % 2];
    for (std::size_t i = 0; i < values.size(); ++i) offers[i][current->lane] = values.begin()[i];
    wait_at(warp.barrier);
    return offers;
}

dim3 position(std::size_t number, dim3 size) {
    const auto i = static_cast<unsigned>(number);
    return {i % size.x, i / size.x % size.y, i / size.x / size.y};
}

std::size_t volume(dim3 size) { return std::size_t{size.x} * size.y * size.z; }

void take_turns(std::vector<Thread>& threads) {
    if (fake_gpu.reverse_threads) std::ranges::reverse(threads);
    for (std::size_t running = threads.size(); running != 0;) {
        bool moved = false;
        for (Thread& thread : threads) {
            if (!thread.body || (thread.awaited != nullptr && thread.awaited->generation == thread.awaited_generation))
                continue;
            moved = true;
            current = &thread, threadIdx = thread.index, blockIdx = thread.block_index;
            thread.body = std::move(thread.body).resume();
            if (thread.body) continue;
            --running;
            for (Barrier* barrier : thread.barriers()) --barrier->members, barrier->open_if_full();
        }
        if (!moved) crash("its threads wait at different barriers");
    }
}

void run_blocks(std::size_t first, std::size_t count, const std::function<void()>& kernel) {
    thread_local boost::context::pooled_fixedsize_stack stacks(256 << 10);
    const std::size_t block_threads = volume(blockDim);
    const std::size_t block_warps = (block_threads + warp_size - 1) / warp_size;
    Barrier grid;
    std::vector<Barrier> blocks(count);
    std::vector<Warp> warps(count * block_warps);
    std::vector<Thread> threads(count * block_threads);
    for (std::size_t i = 0; i < threads.size(); ++i) {
        const std::size_t block = i / block_threads;
        const std::size_t own = i % block_threads;
        threads[i] = {.body = fiber(std::allocator_arg, stacks,
                                    [&](fiber&& caller) {
                                        current->scheduler = std::move(caller);
                                        kernel();
                                        return std::move(current->scheduler);
                                    }),
                      .index = position(own, blockDim),
                      .block_index = position(first + block, gridDim),
                      .lane = static_cast<unsigned>(own % warp_size),
                      .warp = &warps[block * block_warps + own / warp_size],
                      .block = &blocks[block],
                      .grid = &grid};
        for (Barrier* barrier : threads[i].barriers()) ++barrier->members;
    }
    take_turns(threads);
}

/// The ones in the AND of two runs of four words. Without a popcount instruction, this is quicker than std::popcount.
unsigned count_common(const unsigned* a, const unsigned* b) {
    unsigned bytes = 0;
    for (unsigned t = 0; t < 4; ++t) {
        unsigned bits = a[t] & b[t];
        bits -= (bits >> 1) & 0x55555555;
        bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
        bytes += (bits + (bits >> 4)) & 0x0F0F0F0F;
    }
    return bytes * 0x01010101 >> 24;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the names are CUDA's.
void __syncthreads() { wait_at(*current->block); }

unsigned __shfl_xor_sync(unsigned lanes, unsigned value, int partner_mask) {
    const Offers& offers = exchange(lanes, {value});
    return offers[0][current->lane ^ partner_mask];
}

unsigned __ballot_sync(unsigned lanes, int predicate) {
    unsigned ballot = 0;
    for (const unsigned vote : exchange(lanes, {(predicate != 0 ? 1U : 0U) << current->lane})[0]) ballot |= vote;
    return ballot;
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

void* host_shared_memory() { return dynamic_shared_memory.data(); }

void host_grid_sync() {
    if (!cooperative) crash("its blocks wait for each other, but the launch is not cooperative");
    wait_at(*current->grid);
}

void host_yield() {
    if (!cooperative) crash("its blocks wait for each other, but the launch is not cooperative");
    Thread& thread = *current;
    thread.scheduler = std::move(thread.scheduler).resume();
}

// The fragments of mma.m16n8k256, from the PTX manual.
void host_bit_mma(unsigned* sums, const unsigned* a, const unsigned* b) {
    if (fake_gpu.major < 8) crash("this card has no such instruction");
    const Offers& offers = exchange(0xFFFFFFFF, {a[0], a[1], a[2], a[3], b[0], b[1]});
    for (unsigned i = 0; i < 4; ++i) {
        const unsigned row = current->lane / 4 + (i < 2 ? 0 : 8);
        const unsigned column = current->lane % 4 * 2 + i % 2;
        for (unsigned half = 0; half < 2; ++half) {
            sums[i] += count_common(&offers[2 * half + row / 8][row % 8 * 4], &offers[4 + half][column * 4]);
        }
    }
}

cudaError_t run_grid(const cudaLaunchConfig_t& config, const std::function<void()>& thread) {
    const dim3 grid = config.gridDim;
    const std::size_t threads = volume(config.blockDim);
    cooperative = config.numAttrs == 1 && config.attrs->id == cudaLaunchAttributeCooperative &&
                  config.attrs->val.cooperative != 0;
    if (threads == 0 || threads > 1024 || config.blockDim.z > 64 || volume(grid) == 0 ||
        config.dynamicSmemBytes > fake_gpu.shared_bytes || std::max(grid.y, grid.z) > 65535 ||
        (cooperative && volume(grid) > host_resident_blocks)) {
        return cudaErrorInvalidConfiguration;
    }
    ++fake_gpu.launches;
    fake_gpu.most_blocks = std::max(fake_gpu.most_blocks, volume(grid));
    if (fake_gpu.on_launch) fake_gpu.on_launch();
    gridDim = grid;
    blockDim = config.blockDim;
    const std::size_t together = cooperative ? volume(grid) : 1;
    for (std::size_t first = 0; first < volume(grid); first += together) {
        dynamic_shared_memory = std::vector(config.dynamicSmemBytes, std::byte{0xCD});
        run_blocks(first, together, thread);
    }
    return cudaSuccess;
}
