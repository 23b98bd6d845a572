#include "ui/security/attack_view.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

#include <cmath>

#include "engine/text/units.hpp"
#include "ui/security/security_charts.hpp"
#include "ui/shared/chart_view.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/text_table.hpp"

namespace quadlab::ui {
namespace {

/// For each of quad_fields, a size that falls within a second.
constexpr std::array toy_sizes{24, 8, 8, 7, 6};

QStringList break_row(const solve::Break& result) {
    const solve::Effort& effort = result.effort;
    const auto bits = [](double value) { return QString::number(value, 'f', 1); };
    return {quad_label(result.parameters),
            algorithm_label(result.strategy.algorithm),
            QString::number(result.strategy.guessed),
            QString::number(effort.guesses),
            QString::number(effort.degree),
            QString("%1 × %2").arg(effort.rows).arg(effort.columns),
            bits(std::log2(std::max(1.0, static_cast<double>(effort.multiplications)))),
            bits(result.strategy.predicted_bits),
            to_qt(format_duration(effort.seconds))};
}

}  // namespace

AttackView::AttackView(Worker& worker, const std::filesystem::path& database)
    : worker_(worker),
      controller_(worker, database),
      field_(named(new QComboBox, "Toy field", "The field of the toy to attack")),
      n_(named(new QSpinBox, "Toy n", "Elements of state")),
      r_(named(new QSpinBox, "Toy r", "Elements of output a step")),
      algorithm_(named(new QComboBox, "Algorithm", "Wiedemann's method is the one that the estimate assumes")),
      keystream_(named(new QLineEdit, "Keystream",
                       "Keystream in hex, from the start of a step, such as that of quadlab-cli keystream --hex")),
      attack_(button("Attack", "Recover the state from keystream alone", "primary")),
      grow_(button("Grow n", "Attack larger and larger toys over this field, while each takes a few seconds")),
      status_(named(paragraph({}), "Attack status", {})),
      measure_(named(new QComboBox, "Plotted measure", "What to plot against n")),
      chart_(new ChartView("Attack plot")),
      breaks_(new TextTable("Attacks", {"Toy", "Algorithm", ">Guessed", ">Guesses", ">Degree", ">Matrix",
                                        ">log₂ products", ">log₂ predicted", ">Time"})) {
    measure_->addItems({"Multiplications", "Time", "Matrix columns", "Degree"});
    breaks_->show_lines(5);
    const Card results = card();
    results.layout->addLayout(
        row({label("Measured against predicted", "heading"), nullptr, chart_->make_figure_button(), measure_}));
    results.layout->addWidget(chart_, 1);
    results.layout->addWidget(
        paragraph("T counts the columns, and λ the terms in a row. Wiedemann's method also has a fixed cost, which "
                  "dominates the smallest toys.",
                  "muted"));
    results.layout->addWidget(breaks_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(gap);
    layout->addWidget(make_controls());
    layout->addWidget(results.frame, 1);

    connect(measure_, &QComboBox::currentIndexChanged, this, &AttackView::show_breaks);
    connect(&controller_, &AttackController::broke, this, &AttackView::show_breaks);
    connect(&controller_, &AttackController::reported, this, [this](const QString& message, bool is_failure) {
        status_->setText(message);
        set_role(status_, is_failure ? "error" : "");
    });
    connect(&worker, &Worker::busy_changed, this, &AttackView::update_buttons);
    field_->setCurrentIndex(field_->count() - 1);
}

QWidget* AttackView::make_controls() {
    for (const Field field : quad_fields) field_->addItem(field_label(field));
    for (QSpinBox* box : {n_, r_}) {
        box->setRange(1, security::estimate_limits.max_n);
        connect(box, &QSpinBox::valueChanged, this, &AttackView::show_forecast);
    }
    algorithm_->addItem("Automatic");
    for (const solve::Algorithm algorithm : solve::all_algorithms) algorithm_->addItem(algorithm_label(algorithm));
    connect(algorithm_, &QComboBox::currentIndexChanged, this, [this](int index) {
        controller_.set_algorithm(index == 0 ? std::nullopt : std::optional(solve::all_algorithms.at(index - 1)));
        show_forecast();
    });
    keystream_->setPlaceholderText("Keystream in hex, or none for a random key's");
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    status_->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);
    status_->setAlignment(Qt::AlignTop);
    connect(n_, &QSpinBox::valueChanged, r_, &QSpinBox::setValue);
    connect(field_, &QComboBox::currentIndexChanged, this, [this](int index) {
        for (QSpinBox* box : {n_, r_}) box->setValue(toy_sizes.at(index));
        show_forecast();
        show_breaks();
    });
    connect(attack_, &QPushButton::clicked, this, &AttackView::attack_or_stop);
    connect(keystream_, &QLineEdit::returnPressed, attack_, &QPushButton::click);
    connect(grow_, &QPushButton::clicked, this, [this] { controller_.grow(parameters().field); });

    const Card controls = card();
    controls.layout->addWidget(label("Break a toy QUAD", "heading"));
    controls.layout->addLayout(
        row({field_, label("n", "muted"), n_, label("r", "muted"), r_, algorithm_, keystream_, grow_, attack_}, 6));
    controls.layout->addWidget(status_);
    return controls.frame;
}

Parameters AttackView::parameters() const {
    return {quad_fields.at(field_->currentIndex()), static_cast<std::size_t>(n_->value()),
            static_cast<std::size_t>(r_->value())};
}

void AttackView::attack_or_stop() {
    controller_.is_running() ? worker_.stop() : controller_.attack(parameters(), keystream_->text());
}

void AttackView::show_forecast() { controller_.forecast(parameters()); }

void AttackView::show_breaks() {
    std::vector<QStringList> rows;
    std::ranges::transform(controller_.breaks(), std::back_inserter(rows), break_row);
    breaks_->set_rows(rows);
    breaks_->setVisible(!rows.empty());
    breaks_->scroll_to_end();
    chart_->set_chart(
        attack_chart(controller_.breaks(), parameters().field, static_cast<AttackMeasure>(measure_->currentIndex())));
}

void AttackView::update_buttons() {
    attack_->setText(controller_.is_running() ? "Stop" : "Attack");
    attack_->setEnabled(controller_.is_running() || !worker_.is_busy());
    grow_->setEnabled(!worker_.is_busy());
    for (QWidget* control : std::initializer_list<QWidget*>{field_, n_, r_, algorithm_, keystream_})
        control->setEnabled(!controller_.is_running());
}

}  // namespace quadlab::ui
