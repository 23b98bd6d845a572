// The advanced settings of the Files page: the suite and the device, with their speed and security.
#pragma once

#include "ui/files/file_controller.hpp"
#include "ui/files/protection_panel.hpp"
#include "ui/files/suite_box.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class CipherForm : public QWidget {
public:
    explicit CipherForm(const Worker& worker);

    /// Fills in the request's parameters and device.
    void fill(FileRequest& request) const;
    /// Shows the parameters of a file to decrypt in place of the user's choice, which comes back with an empty value.
    void show_file(const std::optional<Parameters>& parameters, files::Layers layers);
    void set_secret(files::SecretKind kind, std::optional<double> bits) { security_->set_secret(kind, bits); }

protected:
    void showEvent(QShowEvent* /*event*/) override { update_rates(); }
    void hideEvent(QHideEvent* /*event*/) override { update_rates(); }

private:
    DeviceChoice chosen_device() const { return parse_device_choice(device_->currentData().toString().toStdString()); }
    void update_rates();

    const Worker& worker_;
    SuiteBox* suite_ =
        named(new SuiteBox, "Parameters", "The parameters for encrypting. Decrypting reads them from the file");
    QComboBox* device_ = combo_box("Device", "Where to compute the keystream");
    ProtectionPanel* security_ = new ProtectionPanel;
    /// Kept while a file's parameters are shown.
    std::optional<int> chosen_suite_;
};

}  // namespace quadlab::ui
