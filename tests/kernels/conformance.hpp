// conformance_test.cpp is linked into two programs, each of which says what it can run.
#pragma once

#include <functional>

#include "engine/methods/placement.hpp"

namespace quadlab::test {

struct Subject {
    Placement placement;
    /// What sets it apart from others with the same method.
    std::string variant;
    std::function<void()> prepare;
    /// It runs under so slow an emulation that it skips the largest known answers.
    bool slow = false;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks this name up.
void PrintTo(const Subject& subject, std::ostream* out);

std::vector<Subject> subjects();

}  // namespace quadlab::test
