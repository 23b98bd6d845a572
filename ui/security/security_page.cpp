#include "ui/security/security_page.hpp"

#include <QSettings>

#include "ui/security/attack_view.hpp"
#include "ui/security/trade_off_view.hpp"
#include "ui/security/working_view.hpp"
#include "ui/shared/preferences.hpp"

namespace quadlab::ui {

namespace {

Parameters remembered_parameters() {
    const QSettings settings;
    try {
        Parameters parameters = parse_parameters(settings.value("security/quad").toString().toStdString());
        parameters.reduce = settings.value("security/reduce").toUInt();
        require_within(parameters, security::estimate_limits);
        return parameters;
    } catch (const UsageError&) {
        return {};
    }
}

}  // namespace

SecurityPage::SecurityPage(Worker& worker, const std::filesystem::path& database)
    : worker_(worker),
      controller_(worker, database),
      reduction_(new ReductionView(worker, database)),
      systems_(new SystemView(worker, database)) {
    auto* const trade_offs = new TradeOffView(worker, controller_);
    auto* const working = new WorkingView;
    // In a low window each view scrolls by itself, so the tabs and the parameters stay in place.
    QStackedWidget* const views =
        stack({scrolling(trade_offs), scrolling(working), scrolling(new AttackView(worker, database)),
               scrolling(systems_), scrolling(reduction_)});
    for (const char* title : {"Trade-offs", "The working", "Attack", "System file", "Term reduction"})
        tabs_->addTab(title);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);

    QWidget* const side = make_side();
    setLayout(padded(column({tabs_, {row({side, {views, 1}}, gap), 1}, alert_}, gap / 2)));
    // Two tabs have subjects of their own, which the estimate must not be taken for.
    connect(tabs_, &QTabBar::currentChanged, this, [this, views, side](int index) {
        side->setVisible(index < 2 || views->widget(index)->isAncestorOf(reduction_));
        views->setCurrentIndex(index);
    });

    connect(panel_, &SecurityPanel::estimated, trade_offs, &TradeOffView::set_choice);
    connect(panel_, &SecurityPanel::estimated, working, &WorkingView::set_estimate);
    connect(trade_offs, &TradeOffView::parameters_chosen, this, &SecurityPage::set_parameters);
    connect(&controller_, &SecurityController::troubled, this,
            [this](const QString& message) { show_text(alert_, message); });
    set_parameters(remembered_parameters());
    connect(systems_, &SystemView::plan_requested, this, &SecurityPage::plan_requested);
    connect_controls();
    remember(tabs_, "security/tab");
}

QWidget* SecurityPage::make_side() {
    for (const Field field : quad_fields) field_->addItem(field_label(field));
    slider_->setRange(1, security::estimate_limits.max_n);
    reduce_->setSpecialValueText("none");

    auto* const grid = new QGridLayout;
    grid->setSpacing(6);
    grid->addWidget(label("Field", "muted"), 0, 0);
    grid->addWidget(field_, 0, 1, 1, 3);
    grid->addWidget(label("State n", "muted"), 1, 0);
    grid->addWidget(n_, 1, 1);
    grid->addWidget(slider_, 1, 2, 1, 2);
    grid->addWidget(label("Output r", "muted"), 2, 0);
    grid->addWidget(r_, 2, 1);
    grid->addWidget(label("Reduce", "muted"), 2, 2);
    grid->addWidget(reduce_, 2, 3);

    return side_card({title_bar("Parameters", {measure_}), grid, rule(), {scrolling(panel_), 1}});
}

void SecurityPage::connect_controls() {
    connect(slider_, &QSlider::valueChanged, n_, &QSpinBox::setValue);
    connect(n_, &QSpinBox::valueChanged, this, [this](int n) {
        Parameters wanted = parameters();
        if (r_->value() == last_n_) wanted.r = n;
        set_parameters(wanted);
    });
    for (const QSpinBox* box : {r_, reduce_})
        connect(box, &QSpinBox::valueChanged, this, &SecurityPage::parameters_changed);
    connect(field_, &QComboBox::currentIndexChanged, this, &SecurityPage::parameters_changed);
    connect(&worker_, &Worker::busy_changed, this, &SecurityPage::parameters_changed);
}

Parameters SecurityPage::parameters() const {
    return {quad_fields.at(field_->currentIndex()), static_cast<std::size_t>(n_->value()),
            static_cast<std::size_t>(r_->value()), static_cast<std::size_t>(reduce_->value())};
}

void SecurityPage::set_parameters(const Parameters& parameters) {
    const std::array quiet{QSignalBlocker(field_), QSignalBlocker(n_), QSignalBlocker(slider_), QSignalBlocker(r_),
                           QSignalBlocker(reduce_)};
    last_n_ = static_cast<int>(parameters.n);
    field_->setCurrentIndex(static_cast<int>(std::ranges::find(quad_fields, parameters.field) - quad_fields.begin()));
    if (n_->value() != last_n_) n_->setValue(last_n_);  // Setting it again would disturb typing.
    slider_->setValue(last_n_);
    r_->setValue(static_cast<int>(parameters.r));
    reduce_->setMaximum(last_n_ - 1);
    reduce_->setValue(static_cast<int>(parameters.reduce));
    parameters_changed();
}

void SecurityPage::parameters_changed() {
    measure_->setEnabled(!worker_.is_busy() && is_runnable(parameters()));
    reduction_->set_parameters(parameters());
    if (!isVisible()) return;
    panel_->set_parameters(parameters());
    QSettings settings;
    settings.setValue("security/quad", to_qt(to_string(parameters())));
    settings.setValue("security/reduce", reduce_->value());
}

void SecurityPage::show_solver(bool for_toys) { tabs_->setCurrentIndex(for_toys ? 2 : 3); }

void SecurityPage::reload_rates() {
    if (isVisible()) controller_.refresh();
}

}  // namespace quadlab::ui
