// The cost model: every guess at how long a method takes, made before the method has been timed.
//
// The guesses come from Method::relative_speed and the reference's time on a core of about 2020. They are good to a
// factor of about three. They steer the choice of a method and forecast a wait, and are never shown as a rate.
#pragma once

#include "engine/methods/placement.hpp"

namespace quadlab::cost {

/// The keystream that is still to come: batches of streams that advance together.
struct Outlook {
    std::size_t streams = 1;
    double bytes_each = 0;
    double batches = 1;
};

/// The time for that many streams or products, where the reference takes 1 for each.
double relative_time(const Placement& placement, std::size_t amount);

/// The time of products that have this many bits in all, on one thread.
double product_seconds(const Method& method, double bits);

/// The time of one step with every lane of one thread busy.
double step_seconds(const Placement& placement, const Shape& shape);
/// The number of such steps that fall to each thread.
double steps_per_thread(const Placement& placement, const Shape& shape, const Outlook& outlook);

inline double keystream_seconds(const Placement& placement, const Shape& shape, const Outlook& outlook) {
    return step_seconds(placement, shape) * steps_per_thread(placement, shape, outlook);
}

/// The time of building the tables. It leaves out Backend::start_seconds.
double load_seconds(const Method& method, const Shape& shape);
/// The time of checking the method against the reference.
double check_seconds(const Method& method, const Shape& shape);

}  // namespace quadlab::cost
