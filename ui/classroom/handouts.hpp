// The course on paper: slides, a worksheet and its answers.
#pragma once

#include "ui/classroom/course.hpp"
#include "ui/shared/drawing.hpp"

namespace quadlab::ui {

QString as_html(const std::string& text);
/// What a sheet says of XOR and of hex.
QString notation_in_html();

/// The steps below one another, each with its text, its page number, and its title after `prefix`.
Drawing slides(const QString& prefix, Steps steps);

/// Every lesson's steps, with the lesson in their titles. There is an Answers for each lesson. It may run in the
/// background.
Steps whole_course(const std::vector<Answers>& answers, const std::stop_token& stop);

/// The contents of slides.pdf, worksheet.pdf and answers.pdf, by name.
using Handouts = std::map<std::string, QByteArray>;
Handouts draw_handouts(const Steps& course, unsigned seed);

/// Creates the folder, unless it exists.
void create_handout_folder(const std::filesystem::path& folder);

/// Creates the folder if need be. It replaces earlier handouts, and throws an Error before it writes if another file
/// has one of their names.
void write_handouts(const Handouts& handouts, const std::filesystem::path& folder, bool are_private = false);

}  // namespace quadlab::ui
