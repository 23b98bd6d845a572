// Chooses the parameters of new files. Its list shows each suite's security, and its rate on this computer.
#pragma once

#include <QComboBox>

#include "engine/files/header.hpp"
#include "engine/methods/placement.hpp"
#include "ui/shared/latest_query.hpp"

class QStandardItemModel;

namespace quadlab::ui {

class SuiteBox : public QComboBox {
    Q_OBJECT

public:
    SuiteBox();

    const Parameters& parameters() const { return files::suites.at(currentIndex()).parameters; }

    /// Measures in the background, the chosen suite first. A rate is kept until the device changes.
    void measure_on(const DeviceChoice& device);
    /// Stops measuring while the cores are needed elsewhere.
    void pause();

    void showPopup() override;

signals:
    /// A sentence on the chosen suite's rate.
    void rate_changed(const QString& text);

private:
    void measure_next();
    void announce();

    QStandardItemModel* rows_;
    std::optional<DeviceChoice> device_;
    bool paused_ = true;
    /// Empty until the suite has been measured.
    std::array<QString, files::suites.size()> sentences_;
    LatestQuery query_;
};

}  // namespace quadlab::ui
