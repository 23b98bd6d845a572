// The two halves of the lesson on trapdoors, and what they share.
#pragma once

#include "engine/schemes/draw.hpp"
#include "ui/classroom/lesson.hpp"

namespace quadlab::ui {

Steps by_hand_steps(const Answers& answers);
Steps abc_steps(const Answers& answers);
Steps rainbow_steps(const Answers& answers);

schemes::Draw seeded_draw(const Answers& answers, const QString& purpose);
/// Up to `most` bytes, filled up from the seed.
ByteVector lesson_message(const Answers& answers, std::size_t most);

/// Square cells, as large as fit the area, at its centre. These return what they cover.
QRectF draw_byte_matrix(Sketch& sketch, const QRectF& area, const ByteMatrix& matrix, Ink ink);
/// Across the canvas, with its name on the left.
QRectF draw_byte_vector(Sketch& sketch, double y, const QString& name, ByteView vector, Ink ink);

}  // namespace quadlab::ui
