#include "engine/schemes/scheme.hpp"

#include <fmt/format.h>

namespace quadlab::schemes {
namespace {

constexpr Scheme abc_scheme(std::string_view id, std::string_view title, std::size_t s) {
    return {id, title, Family::abc, {gf2_8, s * s, 2 * s * s}, s};
}

constexpr std::array listed_schemes{
    abc_scheme("abc", "ABC", 8),
    Scheme{"rainbow", "Rainbow", Family::rainbow, {gf2_8, 33, 27}},
    Scheme{"sflash", "SFLASH", Family::sflash, {gf2_7, 37, 26}},
    Scheme{"pmi+", "PMI+", Family::pmi, {gf2, 84, 98}},
    abc_scheme("abc-2", "ABC (s = 2)", 2),
    abc_scheme("abc-3", "ABC (s = 3)", 3),
    abc_scheme("abc-4", "ABC (s = 4)", 4),
    abc_scheme("abc-5", "ABC (s = 5)", 5),
    abc_scheme("abc-6", "ABC (s = 6)", 6),
    abc_scheme("abc-7", "ABC (s = 7)", 7),
};

struct FamilyTexts {
    std::string_view warning;
    std::string_view explanation;
};

constexpr std::array<FamilyTexts, 4> family_texts{{
    {"ABC has a structural attack (Moody, Perlner and Smith-Tone, 2014), and its map is malleable.",
     "An encryption scheme. The secret is three matrices A, B and C of linear forms in the plaintext, and the "
     "ciphertext mixes the entries of AB and AC. Decryption fails when A is singular, about once in 255."},
    {"Rainbow is broken: by Billet and Gilbert, 2006, and at later sizes by Beullens, 2022.",
     "A signature scheme with four layers of oil and vinegar. No term multiplies two oil variables, so once the "
     "vinegar is chosen, each layer is a linear system."},
    {"SFLASH is broken: Dubois, Fouque, Shamir and Stern forged its signatures in 2007.",
     "A signature scheme. The secret map raises an element of a field of degree 37 over GF(2^7) to the power "
     "128^11 + 1, and the public key keeps 26 of the 37 coordinates."},
    {"PMI+ has no published break that we know of, but solving it generically costs only about 2⁷⁹ operations.",
     "An encryption scheme. The secret map raises an element of GF(2^84) to the power 17, and hides that with noise "
     "that depends on six bits, and with 14 random equations. Decryption tries all 64 values of those bits."},
}};

}  // namespace

std::span<const Scheme> all_schemes() { return listed_schemes; }

const Scheme* find_scheme(std::string_view id) {
    const auto* const found = std::ranges::find(listed_schemes, id == "abc-8" ? "abc" : id, &Scheme::id);
    return found == listed_schemes.end() ? nullptr : found;
}

const Scheme& require_scheme(std::string_view id) {
    if (const Scheme* const scheme = find_scheme(id)) return *scheme;
    throw UsageError(fmt::format("there is no scheme '{}': use abc, rainbow, sflash, pmi+, or abc-2 to abc-7", id));
}

const Scheme& abc_of_size(std::size_t size) {
    for (const Scheme& scheme : listed_schemes) {
        if (scheme.family == Family::abc && scheme.size == size) return scheme;
    }
    throw UsageError("ABC's size is from 2 to 8");
}

std::string_view warning(std::string_view id) {
    const Scheme* const scheme = find_scheme(id);
    return scheme == nullptr ? "" : family_texts.at(static_cast<std::size_t>(scheme->family)).warning;
}

std::vector<std::string_view> warnings(std::span<const std::string> ids) {
    std::vector<std::string_view> lines;
    for (const std::string& id : ids) {
        if (!warning(id).empty() && std::ranges::count(lines, warning(id)) == 0) lines.push_back(warning(id));
    }
    return lines;
}

std::string_view explanation(const Scheme& scheme) {
    return family_texts.at(static_cast<std::size_t>(scheme.family)).explanation;
}

bool serves(const Method& method, const Scheme& scheme) {
    if (method.has<DecrypterFactory>()) return scheme.family == Family::abc;
    return method.has<PublicMapFactory>() && std::ranges::count(method.fields, scheme.shape.field) != 0;
}

}  // namespace quadlab::schemes
