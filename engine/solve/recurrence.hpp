// The block Berlekamp-Massey step of Wiedemann's method, as an approximant basis that is built one order at a time.
#pragma once

#include "engine/solve/lanes.hpp"
#include "engine/solve/search.hpp"

namespace quadlab::solve {

/// With w lanes, a sequence of matrices a[i] of w rows and columns has w shortest recurrences f, for which the sum over
/// k of a[i + k] f[k] is zero for all i.
struct Recurrences {
    /// The most coefficients of any of them.
    std::size_t length = 0;
    /// Lane j of cell k w + l is entry l of recurrence j's coefficient k.
    Cells cells;
    std::uint64_t multiplications = 0;
};

/// Row r of a[i] is cell i w + r.
Recurrences find_recurrences(const Lanes& lanes, const Cells& sequence, const Means& means);

}  // namespace quadlab::solve
