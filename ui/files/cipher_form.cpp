#include "ui/files/cipher_form.hpp"

#include <QFormLayout>
#include <QStandardItemModel>

namespace quadlab::ui {
namespace {

void list_devices(QComboBox* box) {
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem("Automatic", "auto");
    box->addItem("CPU", "cpu");
    for (const Device& device : all_accelerators()) {
        const bool usable = device.unavailable.empty();
        const QString name = !usable ? "unavailable" : (device.is_cpu_type ? "the CPU, " : "") + to_qt(device.name);
        box->addItem(to_qt(backend(device.kind).title) + ": " + name, to_qt(device_id(device)));
        QStandardItem* const item = qobject_cast<QStandardItemModel*>(box->model())->item(box->count() - 1);
        item->setEnabled(usable);
        item->setToolTip(sentence(device.unavailable));
    }
}

}  // namespace

CipherForm::CipherForm(const Worker& worker) : worker_(worker) {
    list_devices(device_);
    connect(device_, &QComboBox::currentIndexChanged, this, &CipherForm::update_rates);
    connect(&worker, &Worker::busy_changed, this, &CipherForm::update_rates);
    QLabel* const rate = named(
        paragraph({}), "Rate",
        "The rate of QUAD's keystream and its check, measured just now. The inner cipher and the drive add some time");
    connect(suite_, &SuiteBox::rate_changed, rate, &QLabel::setText);
    const auto estimate = [this] { security_->set_cipher(suite_->parameters(), files::Layers::two); };
    connect(suite_, &QComboBox::currentIndexChanged, this, estimate);
    estimate();

    auto* const form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setVerticalSpacing(8);
    form->addRow(label("Parameters", "muted"), suite_);
    form->addRow(label("Device", "muted"), device_);
    form->addRow(security_);
    form->addRow(label("Speed", "heading"));
    form->addRow(rate);
}

void CipherForm::show_file(const std::optional<Parameters>& parameters, files::Layers layers) {
    const auto* const suite = std::ranges::find(files::suites, parameters, &files::Suite::parameters);
    const bool follows_file = suite != files::suites.end();
    if (!follows_file && !chosen_suite_) return;
    if (!chosen_suite_) chosen_suite_ = suite_->currentIndex();
    suite_->setCurrentIndex(follows_file ? static_cast<int>(suite - files::suites.begin()) : *chosen_suite_);
    suite_->setEnabled(!follows_file);
    security_->set_cipher(suite_->parameters(), follows_file ? layers : files::Layers::two);
    if (!follows_file) chosen_suite_.reset();
}

void CipherForm::fill(FileRequest& request) const {
    request.options.parameters = suite_->parameters();
    request.execution.device = chosen_device();
}

// A measurement beside a job would spoil both.
void CipherForm::update_rates() {
    isVisible() && !worker_.is_busy() ? suite_->measure_on(chosen_device()) : suite_->pause();
}

}  // namespace quadlab::ui
