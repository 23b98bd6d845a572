#include "ui/files/suite_box.hpp"

#include <QHeaderView>
#include <QStandardItemModel>
#include <QTreeView>

#include "engine/files/suite_rate.hpp"
#include "engine/security/estimate.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {
namespace {

constexpr int security_column = 1;
constexpr int suite_rate_column = 2;

}  // namespace

SuiteBox::SuiteBox() : rows_(new QStandardItemModel(this)) {
    rows_->setHorizontalHeaderLabels({"Parameters", "QUAD alone", "Rate here"});
    for (const files::Suite& suite : files::suites) {
        rows_->appendRow(
            {new QStandardItem(quad_label(suite.parameters) + (suite.weak                       ? ", weak"
                                                               : &suite == files::suites.data() ? ", default"
                                                                                                : "")),
             new QStandardItem("…"), new QStandardItem("…")});
    }
    auto* const list = new QTreeView;
    list->setRootIsDecorated(false);
    list->setAllColumnsShowFocus(true);
    list->header()->setStretchLastSection(false);
    setModel(rows_);
    setView(list);
    setMaxVisibleItems(rows_->rowCount());
    connect(this, &QComboBox::currentIndexChanged, this, &SuiteBox::measure_next);
}

void SuiteBox::showPopup() {
    QHeaderView* const header = qobject_cast<QTreeView*>(view())->header();
    header->resizeSection(0, view()->sizeHintForColumn(0) + 2 * gap);
    for (const int column : {security_column, suite_rate_column})
        header->resizeSection(column, text_width("≤ 888.8 bits") + 2 * gap);
    view()->setMinimumWidth(header->length() + gap);
    QComboBox::showPopup();
}

void SuiteBox::measure_on(const DeviceChoice& device) {
    const bool is_new = !device_ || to_string(*device_) != to_string(device);
    if (!std::exchange(paused_, false) && !is_new) return;
    device_ = device;
    for (int i = 0; is_new && i < count(); ++i) {
        sentences_.at(i).clear();
        rows_->item(i, suite_rate_column)->setText("…");
    }
    measure_next();
}

void SuiteBox::pause() {
    paused_ = true;
    query_.cancel();
    announce();
}

void SuiteBox::announce() {
    const QString& known = sentences_.at(currentIndex());
    emit rate_changed(!known.isEmpty() ? known
                      : paused_        ? "The rate is measured once the running job ends."
                                       : "Measuring…");
}

void SuiteBox::measure_next() {
    announce();
    const auto index = static_cast<int>(sentences_.at(currentIndex()).isEmpty()
                                            ? currentIndex()
                                            : std::ranges::find(sentences_, QString()) - sentences_.begin());
    if (paused_ || !device_ || index == count()) return;
    const auto record = [this, index](const QString& rate, const QString& text) {
        rows_->item(index, suite_rate_column)->setText(rate);
        sentences_.at(index) = text;
        measure_next();
    };
    query_.run(
        [suite = files::suites.at(index).parameters, device = *device_](const std::stop_token& stop) {
            return std::pair(security::estimate(suite).bits,
                             files::measure_suite_rate(suite, {.device = device}, stop));
        },
        [this, index, record](const std::pair<double, double>& figures) {
            const auto [bits, bytes_per_second] = figures;
            rows_->item(index, security_column)->setText(QString("≤ %1 bits").arg(bits, 0, 'f', 1));
            const QString rate = to_qt(files::format_suite_rate(bytes_per_second));
            record(rate, QString("About %1 on this computer.\n1 GiB takes %2.")
                             .arg(rate, to_qt(files::format_gibibyte_time(bytes_per_second))));
        },
        [record](const QString& message) { record("–", message); });
}

}  // namespace quadlab::ui
