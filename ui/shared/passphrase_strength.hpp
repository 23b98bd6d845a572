// How hard a passphrase is to guess.
#pragma once

#include "engine/platform/crypto.hpp"

namespace quadlab::ui {

/// Below this many bits a passphrase is called weak, and from that many on, strong.
inline constexpr double weak_passphrase_bits = 45;
inline constexpr double strong_passphrase_bits = 70;

/// log2 of the number of guesses, as zxcvbn estimates it from English words, names, common passwords and patterns.
double passphrase_bits(Bytes utf8);

}  // namespace quadlab::ui
