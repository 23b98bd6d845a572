#include "engine/files/chunk_stream.hpp"

#include <algorithm>

#include "engine/files/line_ends.hpp"
#include "engine/files/piece_writer.hpp"

namespace quadlab::files {
namespace {

/// More threads could tag no more than one thread can write.
constexpr std::size_t max_helpers = 6;
/// With fewer helpers than this, the keystream is slower than a thread that both reads and writes.
constexpr std::size_t least_helpers_for_a_writer = 3;
/// A pipe is read this far ahead, so that the pad at its end can be chosen to fit.
constexpr std::size_t pipe_chunks_ahead = 272;

/// Files in /proc claim to be empty, and any file may grow: the size is only a hint.
std::optional<std::uint64_t> likely_size(platform::Reader& input) {
    return input.size() <= input.position() && !input.at_end() ? std::nullopt : input.size();
}

std::span<std::uint8_t> part_of(SecretBytes& bytes, std::size_t i, std::size_t size) {
    return std::span(bytes).subspan(i * size, std::min(size, bytes.size() - i * size));
}

}  // namespace

std::size_t helper_threads(const Execution& execution) {
    return std::min(usable_threads(execution.threads) - 1, max_helpers);
}

ChunkStream::ChunkStream(platform::Reader& input, const Parameters& parameters, Keys keys, Options options)
    : input_(input),
      options_(std::move(options)),
      cipher_(std::move(keys.chunks), keys.layers),
      size_(likely_size(input)),
      meter_(options_.progress, size_),
      pads_(options_.direction, parameters, std::move(keys.quad), options_.execution,
            {options_.notify, [this] { report(Activity::waiting); }}, options_.stop),
      extent_{options_.first_index},
      finished_bytes_(input.position()),
      max_started_(1 + 2 * helper_threads(options_.execution)),
      workers_(helper_threads(options_.execution)) {
    if (size_)
        extent_.expected = extent_.read + divide_up(*size_ - std::min(*size_, input.position()), input_chunk_size());
    if (options_.progress) options_.progress({0, size_, 0});
}

std::optional<Bytes> ChunkStream::next() {
    if (!used_.empty()) {
        report(slices_.empty() && has_ended_ ? Activity::finished : Activity::writing);
        pads_.release_before(used_.front().first_index + used_.front().count, extent_);
    }
    for (;;) {
        while (!has_ended_ && slices_.size() < started_ + (extent_.end() ? 1 : pipe_chunks_ahead / slice_chunks))
            read_slice();
        if (slices_.empty()) return std::nullopt;
        // A slice that is under way is finished first, if the next one would have to wait for its pad.
        const auto waiting = std::next(slices_.begin(), static_cast<std::ptrdiff_t>(started_));
        if (started_ != 0 && (waiting == slices_.end() || started_ == max_started_ ||
                              !pads_.has_ready(waiting->first_index + waiting->count - 1))) {
            break;
        }
        start(*waiting);
    }
    finish(slices_.front());
    used_.splice(used_.begin(), slices_, slices_.begin());
    return used_.front().output;
}

void ChunkStream::drain(const std::function<void(Bytes, bool)>& take) {
    const auto is_last = [this] { return has_ended_ && slices_.empty(); };
    if (helper_threads(options_.execution) < least_helpers_for_a_writer) {
        while (const std::optional<Bytes> piece = next()) take(*piece, is_last());
        return;
    }
    PieceWriter writer(take);
    try {
        while (next()) writer.hand_over(used_.front().output, is_last());
    } catch (...) {
        writer.finish();
        throw;
    }
    writer.finish();
}

void ChunkStream::read_slice() {
    if (used_.empty()) used_.emplace_back();
    slices_.splice(slices_.end(), used_, used_.begin());
    Slice& slice = slices_.back();
    slice.input.resize(slice_chunks * input_chunk_size());
    std::size_t size = input_.read(slice.input);
    has_ended_ = input_.at_end();
    slice.first_index = extent_.read;
    slice.is_cut = !encrypts() && !plaintext_size(slice.first_index * stored_chunk_size + size);
    if (slice.is_cut) size -= size % stored_chunk_size;
    slice.ends_file = has_ended_ && !slice.is_cut && !options_.on_damage;
    slice.count = std::max<std::size_t>(divide_up(size, input_chunk_size()), slice.is_cut ? 0 : 1);
    slice.input.resize(size);
    slice.output.resize(size + slice.count * output_chunk_size() - slice.count * input_chunk_size());

    extent_.read += slice.count;
    if (!has_ended_) return;
    const std::size_t plaintext = std::min(slice.input.size(), slice.output.size());
    extent_.last_bytes = slice.is_cut ? chunk_size : plaintext - (slice.count - 1) * chunk_size;
}

void ChunkStream::start(Slice& slice) {
    for (std::size_t i = 0; i < slice.count; ++i) slice.pads.at(i) = &pads_.pad_of(slice.first_index + i, extent_);
    slice.done = workers_.submit([this, &slice] {
        for (std::size_t i = 0; i < slice.count; ++i)
            slice.failed[i] = !convert(slice, i, slice.place(i), *slice.pads.at(i));
    });
    ++started_;
}

bool ChunkStream::convert(Slice& slice, std::size_t i, ChunkPlace place, const Pad& pad) const {
    const Bytes input = part_of(slice.input, i, input_chunk_size());
    const std::span<std::uint8_t> output = part_of(slice.output, i, output_chunk_size());
    if (!encrypts()) return cipher_.open(place, input, pad, output);
    cipher_.seal(place, input, pad, output);
    return true;
}

void ChunkStream::finish(Slice& slice) {
    slice.done.get();
    --started_;
    for (std::size_t i = 0; i < slice.count; ++i) {
        if (!slice.failed[i]) continue;
        if (options_.on_damage) {
            std::ranges::fill(part_of(slice.output, i, chunk_size), 0);
            options_.on_damage(slice.first_index + i);
        } else {
            mend_or_refuse(slice, i);
        }
    }
    const std::uint64_t end = slice.first_index + slice.count;
    if (slice.is_cut && input_.position() == finished_bytes_ && end == 0)
        throw Refusal(input_.name(), "the file ends right after its header (at chunk 0)");
    if (slice.is_cut) throw Damaged::at_chunk(input_.name(), end, true);
    finished_bytes_ += slice.input.size();
}

// The fault may be this computer's rather than the file's.
void ChunkStream::mend_or_refuse(Slice& slice, std::size_t i) {
    const ChunkPlace place = slice.place(i);
    const Pad other = pads_.second_opinion(*slice.pads.at(i), place.index);
    if (convert(slice, i, place, other)) {
        pads_.distrust(*slice.pads.at(i), place.index);
    } else if (place.is_last && convert(slice, i, {place.index, false}, other)) {
        throw Damaged::cut_after(input_.name(), place.index);
    } else if (has_only_crlf(part_of(slice.input, i, input_chunk_size()))) {
        refuse_changed_line_ends(input_.name());
    } else {
        throw Damaged::at_chunk(input_.name(), place.index, place.is_last);
    }
}

void ChunkStream::report(Activity activity) {
    const double chunks = pads_.chunks_computed() - static_cast<double>(options_.first_index);
    meter_.update(activity, finished_bytes_, chunks * static_cast<double>(input_chunk_size()), pads_.method());
}

}  // namespace quadlab::files
