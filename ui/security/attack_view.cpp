#include "ui/security/attack_view.hpp"

#include <cmath>

#include "engine/text/units.hpp"
#include "ui/security/security_charts.hpp"

namespace quadlab::ui {
namespace {

/// For each of quad_fields, a size that falls within a second.
constexpr std::array toy_sizes{24, 8, 8, 7, 6};

Table break_table(std::span<const AttackCost> breaks) {
    Table table{.columns = {{"Toy"}, {"Algorithm"}}};
    for (const char* const title :
         {"Guessed", "Guesses", "Degree", "Matrix", "log₂ products", "log₂ predicted", "Time"})
        table.columns.push_back({.title = title, .is_number = true});
    const auto count = [](std::size_t value) { return Cell{std::to_string(value), value}; };
    const auto bits = [](double value) { return Cell{QString::number(value, 'f', 1).toStdString(), value}; };
    for (const AttackCost& result : breaks) {
        const auto& [degree, rows, columns, guesses, multiplications, seconds] = result.effort;
        table.rows.push_back({{quad_label(result.parameters).toStdString(), result.parameters.n},
                              {algorithm_label(result.algorithm).toStdString()},
                              count(result.guessed),
                              count(guesses),
                              count(degree),
                              {std::to_string(rows) + " × " + std::to_string(columns), columns},
                              bits(std::log2(std::max(1.0, static_cast<double>(multiplications)))),
                              bits(result.predicted.bits),
                              {format_duration(seconds), seconds}});
    }
    return table;
}

}  // namespace

AttackView::AttackView(Worker& worker, const std::filesystem::path& database)
    : worker_(worker), controller_(worker, database) {
    QWidget* const results = card({title_bar("Measured against predicted", {chart_->make_figure_button(), measure_}),
                                   {chart_, 1},
                                   key_,
                                   breaks_});
    setLayout(column({make_controls(), {results, 1}}, gap));

    connect(measure_, &QComboBox::currentIndexChanged, this, &AttackView::show_breaks);
    connect(&controller_, &AttackController::broke, this, &AttackView::show_breaks);
    connect(&controller_, &AttackController::reported, this, [this](const QString& message, bool is_failure) {
        status_->setText(message);
        set_role(status_, is_failure ? "error" : "");
    });
    connect(&worker, &Worker::busy_changed, this, &AttackView::update_buttons);
    connect(chart_, &ChartView::remedy_requested, grow_, &QPushButton::click);
    field_->setCurrentIndex(field_->count() - 1);
}

QWidget* AttackView::make_controls() {
    for (const Field field : quad_fields) field_->addItem(field_label(field));
    for (const QSpinBox* box : {n_, r_}) connect(box, &QSpinBox::valueChanged, this, &AttackView::show_forecast);
    for (const solve::Algorithm algorithm : solve::all_algorithms) algorithm_->addItem(algorithm_label(algorithm));
    connect(algorithm_, &QComboBox::currentIndexChanged, this, [this](int index) {
        controller_.set_algorithm(index == 0 ? std::nullopt : std::optional(solve::all_algorithms.at(index - 1)));
        show_forecast();
    });
    keystream_->setPlaceholderText("Keystream in hex (optional)");
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    status_->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);
    status_->setAlignment(Qt::AlignTop);
    connect(n_, &QSpinBox::valueChanged, r_, &QSpinBox::setValue);
    connect(field_, &QComboBox::currentIndexChanged, this, [this](int index) {
        for (QSpinBox* box : {n_, r_}) box->setValue(toy_sizes.at(index));
        show_forecast();
        show_breaks();
    });
    connect(keystream_, &QLineEdit::returnPressed, attack_, &QPushButton::click);
    QLayout* const controls =
        row({field_, label("n", "muted"), n_, label("r", "muted"), r_, algorithm_, {keystream_, 1}, grow_, attack_});
    return card({label("Break a toy QUAD", "heading"), controls, status_});
}

Parameters AttackView::parameters() const {
    return {quad_fields.at(field_->currentIndex()), static_cast<std::size_t>(n_->value()),
            static_cast<std::size_t>(r_->value())};
}

void AttackView::attack_or_stop() {
    controller_.is_running() ? worker_.stop() : controller_.attack(parameters(), keystream_->text());
}

void AttackView::show_breaks() {
    const std::vector<AttackCost>& breaks = controller_.breaks();
    breaks_->set_table(break_table(breaks));
    breaks_->show_lines(std::min(5, static_cast<int>(breaks.size())));
    breaks_->setVisible(!breaks.empty());
    breaks_->scroll_to(breaks.size() - 1);
    Chart chart = attack_chart(breaks, parameters().field, static_cast<AttackMeasure>(measure_->currentIndex()));
    if (worker_.is_busy()) chart.remedy.clear();
    key_->setVisible(!chart.series.empty());
    chart_->set_chart(std::move(chart));
}

void AttackView::update_buttons() {
    attack_->setText(controller_.is_running() ? "Stop" : worker_.is_busy() ? "Another job is running" : "Attack");
    attack_->setEnabled(controller_.is_running() || !worker_.is_busy());
    grow_->setEnabled(!worker_.is_busy());
    for (QWidget* control : std::initializer_list<QWidget*>{field_, n_, r_, algorithm_, keystream_})
        control->setEnabled(!controller_.is_running());
    if (isVisible()) show_breaks();
}

}  // namespace quadlab::ui
