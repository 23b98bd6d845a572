// Fields and elements as system files spell them.
#pragma once

#include <functional>
#include <string>

#include "engine/systems/mq_system.hpp"

namespace quadlab::systems {

/// "GF(31)", or "GF(2)[x] / x^8 + x^4 + x^3 + x^2 + 1".
std::string field_text(FiniteField finite_field);

/// Ignores spaces and letter case. Throws an Error for any other field, and for a reducible modulus. GF(16)
/// and GF(2^4) get the usual modulus, if there is only one, and `assumed` is told.
FiniteField parse_field_text(std::string_view text, const std::function<void(const std::string&)>& assumed);

/// A field as a user gives it: a prime, an order such as 256 or 2^8, or as a file spells it. An order gets QUAD Lab's
/// own modulus where it has one. Throws a UsageError.
FiniteField parse_any_field(std::string_view text);

/// The order in a text such as "GF(256)" or "GF(2^8)", or zero.
std::uint64_t named_order(std::string_view text);

/// Decimal over a prime field; else hex, padded to the field's width.
void append_element(std::string& text, FiniteField field, Element element);

/// A prime field's elements are taken modulo the prime, and may be negative. Hex may start with 0x. Throws an Error.
Element parse_element(FiniteField field, std::string_view text);

/// The text without its spaces, in lower case.
std::string squeezed(std::string_view text);

}  // namespace quadlab::systems
