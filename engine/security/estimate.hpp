// What known attacks cost against a set of QUAD parameters.
#pragma once

#include <vector>

#include "engine/quad/parameters.hpp"
#include "engine/security/xl.hpp"

namespace quadlab::security {

inline constexpr Limits estimate_limits{512, 1024};

inline constexpr const char* xl_name = "XL";
inline constexpr const char* guessing_name = "XL with guessing";
inline constexpr const char* later_steps_name = "XL with later steps";
inline constexpr const char* generic_name = "Time-memory-data trade-off";
inline constexpr const char* crossbred_name = "Crossbred";
inline constexpr const char* dinur_name = "Dinur's second algorithm";

/// Costs are in bits: log2 of the number of operations. An empty one is unknown or does not apply.
struct Estimate {
    Parameters parameters;

    /// XL on the equations that keystream gives.
    std::optional<XlCost> xl;
    std::optional<XlCost> xl_with_guessing;
    /// XL with guessing, on the equations of every step whose degree XL can reach.
    std::optional<XlCost> xl_later_steps;
    /// The time-memory-data trade-off on the state.
    double generic = 0;
    /// Over GF(2), on the equations of one step.
    std::optional<double> crossbred;
    std::optional<double> dinur;
    /// A quantum search of the state. It is no part of `bits`.
    double grover = 0;

    /// The problem that the security proof reduces to. It is no attack on the keystream.
    std::optional<XlCost> underlying_mq;
    std::optional<double> underlying_crossbred;
    std::optional<double> underlying_dinur;
    /// Tanaka, Yasuda and Sakurai's figure, which counts GPU cycles. GF(2^32) only.
    std::optional<double> paper;
    /// With term reduction by c, the estimate for n - c variables. Every other figure ignores the reduction.
    std::optional<double> fewer_variables;

    /// The cheapest modelled attack on the cipher: an upper bound on its security.
    double bits = 0;
    std::string attack;

    /// With term reduction, the low end of the range. It is an upper bound too.
    double low_end() const { return fewer_variables.value_or(bits); }
};

Estimate estimate(const Parameters& parameters);

/// The cheapest modelled way to solve the underlying problem.
std::optional<double> underlying_bits(const Estimate& estimate);

/// Step i of the keystream gives r equations of degree 2^i. The attack takes two steps, or as many as give 2n.
std::vector<Equations> keystream_equations(const Parameters& parameters);

/// The r equations of each degree 2^i up to max_degree.
std::vector<Equations> equations_of_all_steps(std::size_t r);

/// The estimate for the smallest n, with r = n, that reaches a level. Empty if none within the limits does.
std::optional<Estimate> smallest_reaching(Field field, double bits);

}  // namespace quadlab::security
