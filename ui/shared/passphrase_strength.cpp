#include "ui/shared/passphrase_strength.hpp"

#include <zxcvbn.h>

#include <algorithm>

namespace quadlab::ui {

double passphrase_bits(Bytes utf8) {
    // zxcvbn's time grows quickly with the length, and it runs at every keystroke.
    constexpr std::size_t examined_bytes = 100;
    SecretVector<char> text(std::min(utf8.size(), examined_bytes) + 1);
    std::copy_n(utf8.begin(), text.size() - 1, text.begin());
    return std::max(0.0, ZxcvbnMatch(text.data(), nullptr, nullptr));
}

}  // namespace quadlab::ui
