#include "ui/shared/unit_choice.hpp"

#include <QSettings>

#include "ui/shared/labels.hpp"

namespace quadlab::ui {

UnitChoice& UnitChoice::instance() {
    static UnitChoice choice;
    return choice;
}

void UnitChoice::choose(const RateUnit& unit) {
    if (unit.name == unit_.name) return;
    unit_ = unit;
    QSettings().setValue("unit", to_qt(unit.name));
    emit changed();
}

void UnitChoice::restore() {
    const std::string name = QSettings().value("unit").toString().toStdString();
    const auto* const found = std::ranges::find(rate_units, name, &RateUnit::name);
    choose(found != rate_units.end() ? *found : RateUnit());
}

}  // namespace quadlab::ui
