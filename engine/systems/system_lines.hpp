// The lines of a system file, whatever editor saved it.
#pragma once

#include "engine/platform/input_file.hpp"

namespace quadlab::systems {

class Lines {
public:
    explicit Lines(platform::InputFile& file) : file_(file) {}

    /// The next line that is not blank or a comment, trimmed and without its # comment. Empty at the end. Valid until
    /// the next call. Throws an Error if the file is not text.
    std::string_view next();
    /// Makes next() give the same line again.
    void unread() { repeats_ = true; }

    /// The line last read; after the end, the file's last.
    std::size_t number() const { return number_; }
    /// The column of a part of that line, from 1.
    std::size_t column_of(std::string_view part) const { return part.data() - whole_.data() + 1; }

    /// Where an Error is reported. Each new line sets it to its start.
    struct Place {
        std::size_t line = 0, column = 0;
    } place;
    void point_at(std::string_view part) { place = {number_, column_of(part)}; }

private:
    void read_more();

    platform::InputFile& file_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t number_ = 0;
    std::string_view whole_, line_;
    bool repeats_ = false;
};

}  // namespace quadlab::systems
