// The advanced settings of the Files page: the suite and the device, with their speed and security.
#pragma once

#include <QWidget>

#include "ui/files/file_controller.hpp"

class QComboBox;

namespace quadlab::ui {

class SecurityPanel;
class SuiteBox;

class CipherForm : public QWidget {
public:
    explicit CipherForm(const Worker& worker);

    /// Fills in the request's parameters and device.
    void fill(FileRequest& request) const;
    /// Shows the parameters of a file to decrypt in place of the user's choice, which comes back with an empty value.
    void show_file(const std::optional<Parameters>& parameters);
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
    /// Kept while a file's parameters are shown.
    std::optional<int> chosen_suite_;
};

}  // namespace quadlab::ui
