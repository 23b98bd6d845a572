// The three ways in which a call can end early. Messages are written for users: they name the cause.
#pragma once

#include <stdexcept>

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

/// The caller asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

}  // namespace quadlab
