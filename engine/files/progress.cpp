#include "engine/files/progress.hpp"

#include <algorithm>

#include "engine/text/units.hpp"

namespace quadlab::files {

double Progress::fraction() const {
    if (!total || *total == 0) return 0;
    return std::min(1.0, static_cast<double>(done) / static_cast<double>(*total));
}

std::string to_string(const Progress& progress) {
    const auto [done, total, seconds, method] = progress;
    std::string text = format_size(static_cast<double>(done));
    if (total) text += " of " + format_size(static_cast<double>(*total));
    if (done == 0 || seconds <= 0) return text;
    const double rate = static_cast<double>(done) / seconds;
    text += ", " + format_size(rate) + "/s";
    if (total && *total > done) text += ", " + format_wait(static_cast<double>(*total - done) / rate) + " left";
    return text;
}

}  // namespace quadlab::files
