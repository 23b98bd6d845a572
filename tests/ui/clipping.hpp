// Finds the labels and numbers that a window cuts off.
#pragma once

#include <QWidget>

#include <string>
#include <vector>

namespace quadlab::test {

/// A line for each visible text that lacks room, in labels, controls, tables and plots, for each area that scrolls
/// sideways, and for neighbours that overlap. A table may shorten a text, since its tooltip has all of it, but not a
/// number or a heading.
std::vector<std::string> clipped_parts(const QWidget& window);

}  // namespace quadlab::test
