// Gaussian elimination, a row at a time.
#pragma once

#include <memory>
#include <optional>

#include "engine/systems/mq_system.hpp"

namespace quadlab::solve {

class Echelon {
public:
    Echelon(const Echelon&) = delete;
    Echelon& operator=(const Echelon&) = delete;
    virtual ~Echelon() = default;

    /// On bits over GF(2), and on the vector kernels otherwise.
    static std::unique_ptr<Echelon> create(systems::FiniteField field);

    /// Forgets all rows, and keeps the memory.
    virtual void reset(std::size_t columns) = 0;

    /// Adds to an entry of the row in hand.
    virtual void add(std::size_t column, Element value) = 0;

    /// Reduces the row in hand, and keeps it unless it vanishes. Returns its first column, where it has a 1.
    virtual std::optional<std::size_t> insert() = 0;

    /// An entry of the kept row that starts at `pivot`.
    virtual Element entry(std::size_t pivot, std::size_t column) const = 0;

    /// One for each entry of each row that was scaled, since the object was made.
    std::uint64_t multiplications() const { return multiplications_; }

protected:
    Echelon() = default;
    void count(std::size_t entries) { multiplications_ += entries; }

private:
    std::uint64_t multiplications_ = 0;
};

}  // namespace quadlab::solve
