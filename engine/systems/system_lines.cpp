#include "engine/systems/system_lines.hpp"

#include <algorithm>
#include <utility>

#include "engine/text/parse.hpp"
#include "engine/text/unicode.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::systems {
namespace {

constexpr std::size_t read_block = 1 << 20;
constexpr const char* not_text = "it is a binary file, not text. An archive must be unpacked first";

bool is_binary(unsigned char c) { return c < ' ' && c != '\t' && c != '\f' && c != '\n' && c != '\r'; }

}  // namespace

std::string_view Lines::next() {
    if (std::exchange(repeats_, false)) return line_;
    const auto line_end = [&] {
        return static_cast<std::size_t>(std::find_if(buffer_.begin() + static_cast<std::ptrdiff_t>(start_),
                                                     buffer_.end(), [](char c) { return c == '\n' || c == '\r'; }) -
                                        buffer_.begin());
    };
    for (line_ = {}; line_.empty();) {
        // The byte after a CR says whether it ends the line alone.
        std::size_t end = line_end();
        for (; end + 1 >= buffer_.size() && !file_.at_end(); end = line_end()) read_more();
        if (start_ >= buffer_.size()) return {};
        whole_ = std::string_view(buffer_).substr(start_, end - start_);
        start_ = std::min(buffer_.size(), end + (buffer_.compare(end, 2, "\r\n") == 0 ? 2 : 1));
        if (++number_ == 1 && whole_.starts_with("\xEF\xBB\xBF")) whole_.remove_prefix(3);
        line_ = trim(whole_.substr(0, whole_.find('#')));
        point_at(line_.empty() ? whole_ : line_);
    }
    return line_;
}

void Lines::read_more() {
    buffer_.erase(0, std::exchange(start_, 0));
    const std::size_t size = buffer_.size();
    if (size > 64 * read_block) throw Error("the next line is longer than the limit of 64 MiB");
    const bool is_start = file_.position() == 0;
    buffer_.resize(size + read_block);
    buffer_.resize(size + file_.read({reinterpret_cast<std::uint8_t*>(&buffer_[size]), read_block}));
    if (is_start && (buffer_.starts_with("\xFF\xFE") || buffer_.starts_with("\xFE\xFF"))) {
        const std::optional<SecretBytes> rest = file_.read_rest(64 * read_block);
        if (!rest) throw Error("UTF-16 is read only up to 64 MiB: save the file as UTF-8");
        buffer_ = text_of(decode_text(bytes_of(buffer_.append(text_of(*rest)))).value_or(SecretBytes(1)));
    }
    // A mistake far down is reported with its line. The start says what kind of file this is.
    if (is_start && std::ranges::any_of(std::string_view(buffer_).substr(0, 4096), is_binary)) {
        if (buffer_.find('\0') != std::string::npos || !decode_text(bytes_of(buffer_))) throw Error(not_text);
    }
}

}  // namespace quadlab::systems
