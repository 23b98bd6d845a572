// Memory that a method writes keystream to, and that the consumer reads in place.
#pragma once

#include "engine/methods/devices.hpp"
#include "kernels/api/secret.hpp"
#include "kernels/field/packing.hpp"

namespace quadlab {

/// It is pinned for a GPU, which then copies to it without the CPU's help. It is wiped when it is freed.
class OutputMemory {
public:
    /// Makes room for that many words from that device. The contents are lost, unless there is room already.
    void reserve(std::size_t words, const Device& device);

    Word* data() const { return block_ ? block_->words.data() : nullptr; }
    std::size_t capacity() const { return block_ ? block_->words.size() : 0; }

private:
    struct Block {
        SecretVector<Word> words;
        std::shared_ptr<void> pin;
    };

    std::unique_ptr<Block> block_;
};

}  // namespace quadlab
