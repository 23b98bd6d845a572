// The unit in which the whole window shows rates. It survives a restart.
#pragma once

#include <QObject>

#include "engine/bench/statistics.hpp"
#include "engine/text/units.hpp"

namespace quadlab::ui {

class UnitChoice : public QObject {
    Q_OBJECT

public:
    static UnitChoice& instance();

    const RateUnit& unit() const { return unit_; }
    void choose(const RateUnit& unit);
    void restore();

signals:
    void changed();

private:
    RateUnit unit_;
};

inline const RateUnit& shown_unit() { return UnitChoice::instance().unit(); }

/// A scheme's rates are in operations, whose size in bits is given.
using OperationBits = std::optional<std::size_t>;

/// With its unit.
inline std::string rate_text(double bits_per_second, OperationBits operation = {}) {
    return format_rate(bits_per_second, unit_for(operation, shown_unit()));
}

/// The rate as a number in the shown unit, for a plot's axis.
inline double in_unit(double bits_per_second, OperationBits operation = {}) {
    return bits_per_second / unit_for(operation, shown_unit()).bits;
}
inline bench::Summary in_unit(const bench::Summary& rates, OperationBits operation = {}) {
    return {in_unit(rates.median, operation), in_unit(rates.lower_quartile, operation),
            in_unit(rates.upper_quartile, operation), rates.spread, rates.noise};
}

}  // namespace quadlab::ui
