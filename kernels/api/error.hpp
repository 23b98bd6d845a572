// The ways in which a call can end early. Messages are written for users: they name the cause.
#pragma once

#include <stdexcept>
#include <stop_token>

namespace quadlab {

/// The job failed.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The caller gave a value that can never work.
class UsageError : public Error {
public:
    using Error::Error;
};

/// The system is too large for this method, though others may run it.
class TooLarge : public Error {
public:
    using Error::Error;
};

/// The caller asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

}  // namespace quadlab
