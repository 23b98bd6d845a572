#include "ui/security/system_view.hpp"

#include <QFileDialog>

#include "engine/security/system_figures.hpp"
#include "engine/systems/description.hpp"
#include "engine/systems/field_text.hpp"
#include "engine/systems/quadratic_map.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

QString term_label(const systems::MqSystem& system, Element coefficient, Term term) {
    // A hex digit could be taken for the generator.
    std::string digits = coefficient > 1 && !system.generator.empty() ? "0x" : "";
    if (coefficient != 1 || term.i == system.variables()) append_element(digits, system.field, coefficient);
    QString text = to_qt(digits);
    const auto name = [&](std::size_t i) {
        return system.names.empty() ? "x" + lowered(i + 1) : to_qt(system.names[i]);
    };
    if (term.i < system.variables()) text += (digits.empty() ? "" : " ") + name(term.i);
    if (term.j < system.variables()) text += term.i == term.j ? "²" : (system.names.empty() ? "" : " ") + name(term.j);
    return text;
}

/// The first terms of the first polynomials.
Table preview(const systems::MqSystem& system) {
    constexpr std::size_t most_rows = 100;
    constexpr qsizetype most_characters = 130;
    Table table{.columns = {{"Polynomials"}}};
    for (std::size_t row = 0; row < std::min(most_rows, system.polynomials()); ++row) {
        QString text;
        Term term;
        for (; term.j <= system.variables() && text.size() < most_characters; term.next()) {
            const Element coefficient = system.packed.coefficient(row, term.index());
            if (coefficient != 0) text += (text.isEmpty() ? "" : " + ") + term_label(system, coefficient, term);
        }
        if (text.isEmpty()) text = "0";
        text = "f" + lowered(row + 1) + " = " + text + (term.j <= system.variables() ? " + …" : "");
        table.rows.push_back({{text.toStdString(), row}});
    }
    if (system.polynomials() > most_rows) table.rows.push_back({{"…"}});
    return table;
}

}  // namespace

SystemView::SystemView(Worker& worker, const std::filesystem::path& database)
    : worker_(worker), controller_(worker, database) {
    examples_->setPlaceholderText("Examples");
    examples_->setCurrentIndex(-1);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    pages_->addWidget(make_empty_page());
    QLayout* const answering = row({label("Answer", "muted"), {answer_, 1}, check_, solve_});
    pages_->addWidget(panel(column({size_, answering, cheapest_, figures_, caveat_, {polynomials_, 1}}, gap / 2)));
    pages_->addWidget(shape_);
    setLayout(row(
        {card({row({{title_, 1}, measure_, size_only_, examples_, open_}), hints_, {scrolling(pages_), 1}, status_})}));
    take_spare_height(polynomials_, 5);
    answer_->setMaxLength(1 << 20);

    field_->setPlaceholderText("such as 31 or 2^8");
    generator_->setPlaceholderText("such as a");
    for (QLineEdit* hint : {field_, generator_})
        when_restyled(hint, [hint] { hint->setMinimumWidth(text_width(hint->placeholderText()) + 3 * gap); });
    hints_->hide();
    for (const QLineEdit* hint : {field_, generator_})
        connect(hint, &QLineEdit::returnPressed, this, &SystemView::read_file);
    connect(&controller_, &SystemController::field_needed, this, [this] { ask_for(field_); });
    connect(&controller_, &SystemController::generator_needed, this, [this] { ask_for(generator_); });
    connect(examples_, &QComboBox::textActivated, hints_, &QWidget::hide);
    connect(examples_, &QComboBox::textActivated, &controller_, &SystemController::open_example);
    connect(answer_, &QLineEdit::returnPressed, check_, &QPushButton::click);
    connect(&controller_, &SystemController::opened, this, &SystemView::show_system);
    connect(&controller_, &SystemController::solved, answer_, &QLineEdit::setText);
    connect(&controller_, &SystemController::reported, this, [this](const QString& message, bool is_failure) {
        status_->setText(message);
        set_role(status_, is_failure ? "error" : "good");
    });
    connect(&worker, &Worker::busy_changed, this, &SystemView::update_buttons);
    connect(pages_, &QStackedWidget::currentChanged, this, &SystemView::update_buttons);
    measure_->setEnabled(false);
    status_->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);
    solve_->setMinimumWidth(fontMetrics().horizontalAdvance("Solve") + 4 * gap);
}

QWidget* SystemView::make_empty_page() {
    const auto open_example = [this] {
        examples_->setCurrentIndex(0);
        emit examples_->textActivated(examples_->currentText());
    };
    return empty_state(
        "security", "Open a system of quadratic equations",
        "It may hold polynomials as Sage, Magma, msolve, libfes or Bosphorus write them, or rows in the format of the "
        "Fukuoka MQ Challenge.",
        {button("Open an example", "Open a small system that comes with QUAD Lab", open_example, "primary"),
         button("Open a file…", "Open a system of your own. Dropping it here does too", [this] { ask_for_file(); })});
}

void SystemView::ask_for_file() {
    const QString name = QFileDialog::getOpenFileName(this, "Open a system file");
    if (!name.isEmpty()) open(to_path(name));
}

void SystemView::open(const std::filesystem::path& path) {
    examples_->setCurrentIndex(-1);
    field_->clear();
    generator_->clear();
    hints_->show();
    path_ = path;
    read_file();
}

void SystemView::read_file() { controller_.open(path_, {field_->text().trimmed(), generator_->text().trimmed()}); }

// The system that was open before would seem to be this file's.
void SystemView::ask_for(QLineEdit* hint) {
    title_->setText(to_qt(path_.filename().string()));
    pages_->setCurrentIndex(0);
    hint->setFocus();
}

void SystemView::show_system() {
    const OpenSystem& open = *controller_.current();
    const systems::MqSystem& system = open.system;
    title_->setText(open.name);
    const std::string simplified = describe(open.assessment.simplified);
    size_->setText(to_qt(describe_system(system) + ". " +
                         (simplified.empty() ? "" : "Simplified, it is " + simplified + ". ") + "Solving it " +
                         open.assessment.forecast() + "."));
    show_text(cheapest_, open.assessment.is_settled() ? "" : to_qt(security::name_cheapest(open.assessment.figures)));
    figures_->set_table(figure_table("Solving it by", open.assessment.figures));
    figures_->show_lines(static_cast<int>(open.assessment.figures.size()));
    figures_->setVisible(!open.assessment.figures.empty());
    show_text(caveat_, to_qt(open.assessment.caveat));
    polynomials_->set_table(preview(system));
    answer_->clear();
    answer_->setPlaceholderText(system.field.is_prime() ? "[1, 0, …], in decimal" : "[02, 0b, …], in hex");
    pages_->setCurrentIndex(1);
    update_buttons();
}

void SystemView::show_shape() {
    title_->setText("A random system");
    examples_->setCurrentIndex(-1);
    hints_->hide();
    status_->clear();
    shape_->estimate();
    pages_->setCurrentWidget(shape_);
}

void SystemView::measure() try {
    bench::Plan plan{.experiment = "system"};
    if (pages_->currentWidget() == shape_) {
        plan.shapes = {systems::parse_map_shape(shape_->text())};
    } else {
        plan.system = std::make_shared<const System>(systems::over_own_field(controller_.current()->system));
        plan.shapes = {plan.system->shape};
        plan.system_file = controller_.current()->name.toStdString();
    }
    const bench::Experiment& experiment = experiment_of(plan, WorkloadKind::quad);
    plan.methods = experiment.default_methods(experiment, plan);
    emit plan_requested(plan, true);
} catch (const Error& error) {
    status_->setText(sentence(error.what()));
    set_role(status_, "error");
}

void SystemView::update_buttons() {
    measure_->setEnabled(!worker_.is_busy() && pages_->currentIndex() != 0);
    // During its own short jobs the controls stay enabled, or they would lose the focus.
    const OpenSystem* const open = controller_.current();
    for (QWidget* control : std::initializer_list<QWidget*>{examples_, open_, check_})
        control->setEnabled(!worker_.is_busy() || controller_.is_running());
    // A running job's Stop button is on the file's page.
    size_only_->setEnabled(!controller_.is_running());
    solve_->setText(controller_.is_running() ? "Stop" : worker_.is_busy() ? "Another job is running" : "Solve");
    solve_->setEnabled(controller_.is_running() || (!worker_.is_busy() && open != nullptr &&
                                                    (open->assessment.refusal.empty() || open->assessment.is_sparse)));
}

}  // namespace quadlab::ui
