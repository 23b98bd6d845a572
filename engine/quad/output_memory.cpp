#include "engine/quad/output_memory.hpp"

namespace quadlab {

void OutputMemory::reserve(std::size_t words, const Device& device) {
    // Pinning less would take longer than it saves.
    constexpr std::size_t least_pinned_words = 1 << 16;
    if (capacity() < words) {
        block_.reset();
        block_ = std::make_unique<Block>(SecretVector<Word>(words));
    }
    if (const auto pin = backend(device.kind).pin; pin != nullptr && words >= least_pinned_words && !block_->pin)
        block_->pin = pin(device, std::as_writable_bytes(std::span(block_->words)));
}

}  // namespace quadlab
