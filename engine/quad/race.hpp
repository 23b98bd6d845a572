// Finds the quickest method and device for a job, by timing those that have a chance.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "engine/methods/placement.hpp"

namespace quadlab {

/// Takes something that the user should know, though the job goes on.
using Notify = std::function<void(const std::string&)>;

/// The keystream that is still to come: batches of streams that advance together.
struct Outlook {
    std::size_t streams = 1;
    double bytes_each = 0;
    double batches = 1;
};

/// Guessed from the method's merit, and good to a factor of about three: building the tables, and then the job.
double guess_load_seconds(const Placement& placement, const Shape& shape);
double guess_run_seconds(const Placement& placement, const Shape& shape, const Outlook& outlook);

/// It starts from the guesses, and times a rival only if that costs little beside the job. So a small job builds one
/// set of tables and never starts CUDA. Timings are kept for the next question.
class Race {
public:
    /// Loads a method, and returns the seconds of a step of that many streams.
    using Trial = std::function<double(const Placement&, std::size_t streams)>;

    explicit Race(const Shape& shape) : shape_(shape) {}

    /// A GPU method whose trial throws an Error is left out from then on, with a notice, unless no other remains.
    Placement winner(const Outlook& outlook, const Execution& execution, const Trial& trial, const Notify& notify = {});

private:
    struct Entrant;

    bool has_started_gpu() const;
    Entrant enter(const Placement& placement, const Outlook& outlook) const;
    std::vector<Entrant> rank(const Outlook& outlook, const Execution& execution) const;
    static const Entrant* next_to_time(const std::vector<Entrant>& ranking);

    Shape shape_;
    /// By method and by the streams of the trial.
    std::map<std::pair<const Method*, std::size_t>, double> step_seconds_;
    std::set<const Method*> loaded_;
    std::set<const Method*> failed_;
};

}  // namespace quadlab
