// A control for the window's unit.
#pragma once

#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {

inline QComboBox* unit_box() {
    QComboBox* const box =
        combo_box("Unit", "The unit of every rate. An op is a product, a step of one stream, or a scheme's operation");
    for (const RateUnit& unit : rate_units) box->addItem(to_qt(unit.name));
    const auto follow = [box] { box->setCurrentText(to_qt(shown_unit().name)); };
    follow();
    QObject::connect(&UnitChoice::instance(), &UnitChoice::changed, box, follow);
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [](int index) { UnitChoice::instance().choose(rate_units.at(index)); });
    return box;
}

}  // namespace quadlab::ui
