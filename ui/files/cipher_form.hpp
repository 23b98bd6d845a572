// The advanced settings of the Files page: the suite and the device, with their speed and security.
#pragma once

#include <QWidget>

#include "ui/controllers/file_controller.hpp"

class QComboBox;

namespace quadlab::ui {

class SecurityPanel;
class SuiteBox;

class CipherForm : public QWidget {
public:
    explicit CipherForm(const Worker& worker);

    /// Fills in the request's parameters and device.
    void fill(FileRequest& request) const;
    void set_passphrase_bits(std::optional<double> bits);

protected:
    void showEvent(QShowEvent* /*event*/) override { update_rates(); }
    void hideEvent(QHideEvent* /*event*/) override { update_rates(); }

private:
    DeviceChoice chosen_device() const;
    void update_rates();

    const Worker& worker_;
    SuiteBox* suite_;
    QComboBox* device_;
    SecurityPanel* security_;
};

}  // namespace quadlab::ui
