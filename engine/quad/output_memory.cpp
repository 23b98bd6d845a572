#include "engine/quad/output_memory.hpp"

#include "engine/platform/host.hpp"

namespace quadlab {

void OutputMemory::reserve(std::size_t words, const Device& device) {
    // Pinning less would take longer than it saves.
    constexpr std::size_t least_pinned_words = 1 << 16;
    if (capacity() < words) {
        block_.reset();
        block_ = std::make_unique<Block>();
        block_->words.reserve(words);
        // A card would otherwise wait for the page faults of its first pads.
        if (device.kind != DeviceKind::cpu) platform::prefer_large_pages(block_->words.data(), words * sizeof(Word));
        block_->words.resize(words);
    }
    if (const auto pin = backend(device.kind).pin; pin != nullptr && words >= least_pinned_words && !block_->pin)
        block_->pin = pin(device, std::as_writable_bytes(std::span(block_->words)));
}

}  // namespace quadlab
