// Fields, elements and points as system files spell them.
#pragma once

#include <string>

#include "engine/systems/mq_system.hpp"

namespace quadlab::systems {

/// "GF(31)", or "GF(2)[x] / x^8 + x^4 + x^3 + x^2 + 1".
std::string field_text(FiniteField finite_field);

/// Ignores spaces and letter case. Throws an Error for any other field, and for a reducible modulus.
FiniteField parse_field_text(std::string_view text);

/// Decimal over a prime field; else hex, padded to the field's width.
void append_element(std::string& text, FiniteField field, Element element);

/// A prime field's elements are taken modulo the prime. Throws an Error.
Element parse_element(FiniteField field, std::string_view text);

/// "[02, b5]".
std::string point_text(FiniteField field, std::span<const Element> point);

/// The brackets are optional, and blanks may stand for the commas. Throws an Error.
Point parse_vector(FiniteField field, std::string_view text);

/// Parses a point of the system.
Point parse_point(const MqSystem& system, std::string_view text);

/// The text without its spaces, in lower case.
std::string squeezed(std::string_view text);

}  // namespace quadlab::systems
