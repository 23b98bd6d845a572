// The lessons in the order in which they are taught.
#pragma once

#include "ui/classroom/lesson.hpp"

namespace quadlab::ui {

inline constexpr int max_seed = 999'999;

const std::vector<Lesson>& all_lessons();

/// The answers that a lesson's form starts with.
Answers first_answers(const Lesson& lesson, unsigned seed);

/// The lesson's own steps, and then one for each of its exercises. It runs in the background.
Steps steps_of(const Lesson& lesson, const Answers& answers, const std::stop_token& stop);

}  // namespace quadlab::ui
