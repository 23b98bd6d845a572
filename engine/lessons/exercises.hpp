// Exercises that a seed makes, and the checking of their answers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quadlab::lessons {

/// What a lesson is about. The window's settings store these numbers, so a new topic goes at the end.
enum class Topic : std::uint8_t {
    product,
    slicing,
    tiny_quad,
    reduction,
    avalanche,
    reuse,
    attack,
    trapdoors,
    keystream,
    equations,
    fields,
    gpu
};

struct Exercise {
    enum Notation : std::uint8_t { decimal, hex, binary };

    std::string question;
    std::string hint;
    std::string working;
    std::uint64_t answer = 0;
    /// How the question asks for the answer.
    Notation notation = decimal;
    /// For hex and binary.
    std::size_t bits = 8;

    std::string answer_text() const;
};

/// The same seed gives the same exercises on every computer.
std::vector<Exercise> exercises(Topic topic, unsigned seed);

enum class Mark : std::uint8_t { right, wrong, unreadable };

/// Letter case and separators do not matter. After 0x or 0b the digits are hex or binary, whatever was asked for.
Mark mark_answer(const Exercise& exercise, std::string_view typed);

}  // namespace quadlab::lessons
