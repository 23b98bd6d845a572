// When an original that has an encrypted copy may go to the trash.
#pragma once

#include "ui/files/file_queue_model.hpp"

namespace quadlab::ui {

/// A hash of the names, sizes and times of a file, or of all that a folder holds.
std::uint64_t stamp_of(const std::filesystem::path& original, const std::stop_token& stop);

/// Throws an Error that says why, and moves nothing, unless the row's result still stands for its original. An
/// original that holds one of the `needed` files stays too.
void move_to_trash(const QueuedFile& file, std::span<const std::filesystem::path> needed, const std::stop_token& stop);

}  // namespace quadlab::ui
