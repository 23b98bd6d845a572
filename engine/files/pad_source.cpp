#include "engine/files/pad_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/methods/conformance.hpp"

namespace quadlab::files {
namespace {

/// A pad of this size fills the lanes of the CPU's widest method.
constexpr std::size_t cpu_pad_chunks = 256;
constexpr std::size_t max_comparers = 4;

/// The pads that may exist at once. Larger systems leave less of the 256 MiB, since their tables and each thread's sums
/// grow with them: the default has 30 pads, and no suite fewer than 14.
std::size_t max_pads(const Parameters& parameters) {
    constexpr std::size_t coefficient_bytes_per_pad = 220'000;
    return 30 - parameters.shape().coefficients() * parameters.field.bits / 8 / coefficient_bytes_per_pad;
}

/// Up to twice as many threads as pads may share them, by a narrower method if that is quicker.
Execution within_memory(Execution execution, const Parameters& parameters) {
    execution.threads = std::min(usable_threads(execution.threads), 2 * max_pads(parameters));
    return execution;
}

}  // namespace

bool PadSource::Order::is_ready(std::chrono::milliseconds wait) const {
    return std::ranges::all_of(tasks, [&](const std::future<void>& task) {
        return !task.valid() || task.wait_for(wait) == std::future_status::ready;
    });
}

PadSource::PadSource(Direction direction, const Parameters& parameters, SecretBytes key, Execution execution,
                     Listeners listeners, std::stop_token stop)
    : direction_(direction),
      key_(std::move(key)),
      execution_(within_memory(std::move(execution), parameters)),
      listeners_(std::move(listeners)),
      stop_(std::move(stop)),
      cipher_(parameters),
      sampler_(parameters),
      checker_(parameters),
      second_run_{{}, Workers(std::min(execution_.threads - 1, max_comparers))},
      workers_(execution_.threads) {
    const Method& method = *choose(one_stream(), execution_).method;
    if (!method.constant_time) {
        throw UsageError(fmt::format("{} is not constant time, so it may not touch a real key", method.id));
    }
}

PadSource::Round PadSource::plan_round(const Extent& extent) {
    // A pipe's length is unknown, so we assume that half of it has been read.
    const std::uint64_t left = extent.end() ? *extent.end() - ordered_index_
                                            : std::max<std::uint64_t>(1, extent.read / cpu_pad_chunks) * cpu_pad_chunks;
    const std::size_t bytes = left == 1 ? extent.last_bytes.value_or(chunk_size) + tag_size : stored_chunk_size;
    const auto fastest = [&](std::size_t streams) {
        const Outlook outlook{streams, static_cast<double>(bytes),
                              static_cast<double>(left) / static_cast<double>(streams)};
        // Work in hand would spoil a trial's timing.
        const auto settle = [this] { std::ranges::for_each(orders_, [this](const Order& order) { wait_for(order); }); };
        return cipher_.fastest(outlook, execution_, listeners_.notify, stop_, settle);
    };
    const std::size_t threads = execution_.threads;
    const std::size_t max_held_chunks = max_pads(sampler_.parameters()) * cpu_pad_chunks;
    // The spare pads let threads go on while the caller uses a finished one.
    const std::size_t max_round_chunks = max_held_chunks - 2 * cpu_pad_chunks;
    const std::size_t cpu_round = std::min(max_round_chunks, cpu_pad_chunks * threads);
    std::size_t chunks = std::min<std::uint64_t>(left, max_round_chunks);
    // The chunks that would leave lanes or threads idle wait for a choice of their own.
    if (chunks > cpu_round) chunks -= chunks % cpu_round;
    Placement placement = fastest(chunks);
    if (placement.device.kind != DeviceKind::cpu) {
        chunks = std::min(chunks, std::clamp(placement.lanes(), cpu_pad_chunks, max_held_chunks / 2));
        return {ordered_index_ + chunks, placement, chunks, bytes, std::min(max_held_chunks, 3 * chunks)};
    }
    chunks = std::min(chunks, cpu_round);
    const std::size_t pads = divide_up(chunks, cpu_pad_chunks);
    placement.threads = divide_up(threads, pads);
    return {ordered_index_ + chunks, placement, round_up(divide_up(chunks, pads), placement.lanes()), bytes,
            std::min(max_held_chunks, (threads + 1 + threads / 4) * cpu_pad_chunks)};
}

void PadSource::order_ahead(const Extent& extent) {
    // A pad that was begun on a guess is given up if the input ends early in it.
    if (extent.last_bytes && ordered_index_ > extent.read) {
        const auto wasteful = std::ranges::find_if(orders_, [&](const Order& order) {
            return order.pad.first_index + order.pad.streams / 2 >= extent.read && !order.is_ready();
        });
        if (wasteful != orders_.end()) abandon_from(wasteful->pad.first_index);
    }
    while (ordered_index_ < extent.end().value_or(2 * extent.read)) {
        const std::size_t held = ordered_index_ - (served_.empty() ? served_index_ : served_.front().first_index);
        if (!orders_.empty() && held + round_.pad_streams > round_.room) return;
        if (ordered_index_ >= round_.end_index || round_.end_index > extent.end().value_or(round_.end_index))
            round_ = plan_round(extent);
        place_order(std::min<std::uint64_t>(round_.pad_streams, round_.end_index - ordered_index_));
    }
}

void PadSource::place_order(std::size_t streams) {
    const std::size_t block = block_size(cipher_.parameters());
    Order& order = orders_.emplace_back();
    order.forward.emplace(stop_, [&order] { order.source.request_stop(); });
    order.pad = {ordered_index_, streams, divide_up(round_.bytes, block), block, round_.placement};
    ordered_index_ += streams;
    if (method_.empty()) method_ = round_.placement.method->id;
    if (!spare_memory_.empty()) {
        order.pad.words = std::move(spare_memory_.back());
        spare_memory_.pop_back();
    }
    order.tasks.push_back(workers_.submit([this, &order] {
        std::unique_lock lock(gpu_, std::defer_lock);
        if (order.pad.placement.device.kind != DeviceKind::cpu) lock.lock();
        const auto advance = [&](std::size_t steps) { order.steps_done += steps; };
        if (direction_ != Direction::encrypt) return order.pad.fill(cipher_, key_, order.source.get_token(), advance);
        order.pad.fill_checked(cipher_, key_, checker_, second_run_, order.source.get_token(), advance);
    }));
    if (direction_ != Direction::encrypt || round_.placement.device.kind == DeviceKind::cpu) return;
    order.sample =
        blank_sample(order.pad, order.pad.first_index + crypto::random_below(static_cast<std::uint32_t>(streams)));
    order.tasks.push_back(
        workers_.submit([this, &order] { order.sample.fill(sampler_, key_, order.source.get_token()); }));
}

void PadSource::wait_for(const Order& order) const {
    while (!order.is_ready(std::chrono::milliseconds(25))) {
        if (listeners_.waiting) listeners_.waiting();
    }
}

void PadSource::serve_next(const Extent& extent) {
    order_ahead(extent);
    Order& order = orders_.front();
    method_ = order.pad.placement.method->id;
    wait_for(order);
    for (std::future<void>& task : order.tasks) task.get();
    if (order.sample.streams != 0) order.pad.compare(order.sample);
    served_index_ = order.pad.end_index();
    served_.push_back(std::move(order.pad));
    orders_.pop_front();
}

// After a failure only the keystream is computed again. The data is not read again, so no nonce ever tags two versions
// of it.
const Pad& PadSource::pad_of(std::uint64_t index, const Extent& extent) {
    if (ordered_index_ < index) served_index_ = ordered_index_ = index;
    while (index >= served_index_) {
        try {
            serve_next(extent);
        } catch (const Error& error) {
            if (uses_gpu()) {
                drop_gpu(error.what());
            } else if (dynamic_cast<const WrongOutput*>(&error) != nullptr) {
                throw WrongOutput(fmt::format("{}, so this computer or this program is faulty", error.what()));
            } else {
                throw;
            }
        }
    }
    return served_.back();
}

bool PadSource::has_ready(std::uint64_t index) const {
    return index < served_index_ || (!orders_.empty() && orders_.front().is_ready());
}

void PadSource::release_before(std::uint64_t index, const Extent& extent) {
    for (; !served_.empty() && served_.front().end_index() <= index; served_.pop_front())
        spare_memory_.push_back(std::move(served_.front().words));
    try {
        order_ahead(extent);
    } catch (const Error& error) {
        if (!uses_gpu()) throw;
        drop_gpu(error.what());
    }
    spare_memory_.resize(std::min<std::size_t>(spare_memory_.size(), 1));
}

void PadSource::abandon_from(std::uint64_t index) {
    const auto first =
        std::ranges::find_if(orders_, [&](const Order& order) { return order.pad.first_index >= index; });
    if (first != orders_.end()) ordered_index_ = first->pad.first_index;
    round_.end_index = ordered_index_;
    std::for_each(first, orders_.end(), [](const Order& order) { order.source.request_stop(); });
    std::for_each(first, orders_.end(), [](const Order& order) {
        while (!order.is_ready(std::chrono::seconds(1))) {
        }
    });
    orders_.erase(first, orders_.end());
}

bool PadSource::uses_gpu() const {
    return choose(one_stream(), execution_).device.kind != DeviceKind::cpu ||
           (!orders_.empty() && orders_.front().pad.placement.device.kind != DeviceKind::cpu);
}

void PadSource::drop_gpu(std::string_view reason) {
    abandon_from(0);
    execution_ = {.device = {DeviceKind::cpu}, .threads = execution_.threads};
    cipher_ = Cipher(cipher_.parameters());  // This wipes and frees the card's memory.
    second_run_.memory = {};
    if (listeners_.notify) listeners_.notify(fmt::format("the GPU was dropped, and the CPU took over: {}", reason));
}

Pad PadSource::blank_sample(const Pad& pad, std::uint64_t index) const {
    return {index, 1, pad.steps, pad.block_bytes,
            choose(one_stream(), {.device = {DeviceKind::cpu}, .threads = 1}, pad.placement.method)};
}

Pad PadSource::second_opinion(const Pad& pad, std::uint64_t index) {
    Pad sample = blank_sample(pad, index);
    sample.fill(sampler_, key_, stop_);
    return sample;
}

void PadSource::distrust(const Pad& pad, std::uint64_t index) {
    const std::string fault = fmt::format("{} gave a wrong keystream for chunk {}", pad.placement.method->id, index);
    if (pad.placement.device.kind != DeviceKind::cpu) {
        if (execution_.device.allows(pad.placement.device.kind)) drop_gpu(fault);
    } else if (!std::exchange(cpu_distrusted_, true) && listeners_.notify) {
        listeners_.notify(fault + ", and another method put it right: this computer or this program is faulty");
    }
}

double PadSource::chunks_computed() const {
    std::size_t steps = 0;
    for (const Order& order : orders_) steps += order.steps_done;
    return static_cast<double>(served_index_) +
           static_cast<double>(steps) /
               static_cast<double>(divide_up(stored_chunk_size, block_size(sampler_.parameters())));
}

}  // namespace quadlab::files
