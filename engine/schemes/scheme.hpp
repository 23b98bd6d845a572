// The public-key schemes of the papers. They are for study: none may protect anything.
#pragma once

#include <string>

#include "kernels/api/method.hpp"

namespace quadlab::schemes {

enum class Family : std::uint8_t { abc, rainbow, sflash, pmi };

struct Scheme {
    /// Permanent: keys, scripts and stored runs refer to it.
    std::string_view id;
    std::string_view title;
    Family family;
    /// The shape of the public key.
    Shape shape;
    /// ABC's s.
    std::size_t size = 0;

    bool signs() const { return family == Family::rainbow || family == Family::sflash; }
    std::string_view public_operation() const { return signs() ? "verify" : "encrypt"; }
};

/// The four at the papers' sizes, followed by ABC's smaller ones.
std::span<const Scheme> all_schemes();
inline std::span<const Scheme> main_schemes() { return all_schemes().first(4); }
inline const Scheme& main_scheme(Family family) { return main_schemes()[static_cast<std::size_t>(family)]; }

/// Null for an unknown id. "abc-8" is another name of "abc".
const Scheme* find_scheme(std::string_view id);
/// Throws a UsageError that lists the ids.
const Scheme& require_scheme(std::string_view id);
const Scheme& abc_of_size(std::size_t size);

/// What is known against it, as a sentence that names it. Empty for an unknown id.
std::string_view warning(std::string_view id);
/// One for each family.
std::vector<std::string_view> warnings(std::span<const std::string> ids);
std::string_view explanation(const Scheme& scheme);

/// Whether the method does an operation of the scheme.
bool serves(const Method& method, const Scheme& scheme);

}  // namespace quadlab::schemes
