// Printing what solving costs, predicted or measured.
#pragma once

#include "app/cli/console.hpp"
#include "engine/security/figures.hpp"
#include "engine/solve/solver.hpp"

namespace quadlab::cli {

void print_figures(const std::vector<security::Figure>& figures);
Json figures_json(const std::vector<security::Figure>& figures);

/// Shows the guesses made.
solve::SolveProgress guess_counter(StatusLine& line);

}  // namespace quadlab::cli
