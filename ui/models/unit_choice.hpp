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

/// With its unit.
inline std::string rate_text(double bits_per_second) { return format_rate(bits_per_second, shown_unit()); }

/// For a plot's axis.
inline double in_unit(double bits_per_second) { return bits_per_second / shown_unit().bits; }
inline bench::Summary in_unit(const bench::Summary& rates) {
    return {in_unit(rates.median), in_unit(rates.lower_quartile), in_unit(rates.upper_quartile), rates.spread,
            rates.noise};
}

}  // namespace quadlab::ui
