#include "ui/security/system_view.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QStackedWidget>

#include "engine/systems/field_text.hpp"
#include "engine/systems/point_text.hpp"
#include "engine/text/units.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/text_table.hpp"

namespace quadlab::ui {
namespace {

/// Counting from 0: "x₁" for the first.
QString indexed(QString text, std::size_t i) {
    const QString subscripts = "₀₁₂₃₄₅₆₇₈₉";
    for (const QChar digit : QString::number(i + 1)) text += subscripts[digit.digitValue()];
    return text;
}

QString term_label(const systems::MqSystem& system, Element coefficient, Term term) {
    std::string digits;
    if (coefficient != 1 || term.i == system.variables()) append_element(digits, system.field, coefficient);
    QString text = to_qt(digits);
    const auto name = [&](std::size_t i) { return system.names.empty() ? indexed("x", i) : to_qt(system.names[i]); };
    if (term.i < system.variables()) text += (digits.empty() ? "" : " ") + name(term.i);
    if (term.j < system.variables()) text += term.i == term.j ? "²" : (system.names.empty() ? "" : " ") + name(term.j);
    return text;
}

/// The first terms of the first polynomials.
std::vector<QStringList> preview(const systems::MqSystem& system) {
    constexpr std::size_t most_rows = 100;
    constexpr qsizetype most_characters = 130;
    std::vector<QStringList> rows;
    for (std::size_t row = 0; row < std::min(most_rows, system.polynomials()); ++row) {
        QString text;
        Term term;
        for (; term.j <= system.variables() && text.size() < most_characters; term.next()) {
            const Element coefficient = system.packed.coefficient(row, term.index());
            if (coefficient != 0) text += (text.isEmpty() ? "" : " + ") + term_label(system, coefficient, term);
        }
        if (text.isEmpty()) text = "0";
        rows.push_back({indexed("f", row) + " = " + text + (term.j <= system.variables() ? " + …" : "")});
    }
    if (system.polynomials() > most_rows) rows.push_back({"…"});
    return rows;
}

}  // namespace

SystemView::SystemView(Worker& worker)
    : worker_(worker),
      controller_(worker),
      examples_(named(new QComboBox, "Example", "A small system that comes with QUAD Lab")),
      field_(named(new QLineEdit, "System field", "For a file that names no field: a prime below 256, or such as 2^8")),
      open_(button("Open…", "Open polynomials that are written out, or a file of the Fukuoka MQ Challenge")),
      pages_(new QStackedWidget),
      title_(named(label("System file", "heading"), "System name", {})),
      size_(named(paragraph({}), "System size", {})),
      figures_(new TextTable("Hardness", {"Solving it by", ">Bits", "Counting", "Source"})),
      caveat_(paragraph({}, "muted")),
      polynomials_(new TextTable("Polynomials", {"Polynomials"})),
      answer_(named(new QLineEdit, "Answer", "A value for each variable, in their order, or such as x1 = 5, x2 = 0")),
      check_(button("Check", "Check that the answer makes every polynomial zero")),
      solve_(button("Solve", "Find an answer, in the way that is forecast to be the quickest", "primary")),
      status_(named(paragraph({}), "System status", {})) {
    examples_->setPlaceholderText("Examples");
    examples_->addItems(example_names());
    examples_->setCurrentIndex(-1);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    pages_->addWidget(empty_state("security", "Open a system of quadratic equations",
                                  "Pick an example, or open or drop a file: polynomials as msolve, libfes, Sage or "
                                  "Bosphorus write them, or rows in the format of the Fukuoka MQ Challenge."));
    pages_->addWidget(make_details());

    const Card page = card();
    page.layout->addLayout(row({title_, field_, examples_, open_}, 0));
    page.layout->addWidget(pages_, 1);
    page.layout->addWidget(status_);
    setLayout(row({page.frame}));
    layout()->setContentsMargins({});

    field_->setPlaceholderText("Field, such as 31");
    field_->hide();
    connect(field_, &QLineEdit::returnPressed, this, [this] { controller_.open(path_, field_->text().trimmed()); });
    connect(&controller_, &SystemController::field_needed, this, &SystemView::ask_for_field);
    connect(examples_, &QComboBox::textActivated, field_, &QWidget::hide);
    connect(examples_, &QComboBox::textActivated, &controller_, &SystemController::open_example);
    connect(open_, &QPushButton::clicked, this, [this] {
        const QString name = QFileDialog::getOpenFileName(this, "Open a system file");
        if (!name.isEmpty()) open(to_path(name));
    });
    connect(&controller_, &SystemController::opened, this, &SystemView::show_system);
    connect(&controller_, &SystemController::solved, answer_, &QLineEdit::setText);
    connect(&controller_, &SystemController::reported, this, [this](const QString& message, bool is_failure) {
        status_->setText(message);
        set_role(status_, is_failure ? "error" : "good");
    });
    connect(&worker, &Worker::busy_changed, this, &SystemView::update_buttons);
    status_->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);
    solve_->setMinimumWidth(fontMetrics().horizontalAdvance("Solve") + 4 * gap);
}

QWidget* SystemView::make_details() {
    answer_->setMaxLength(1 << 20);
    connect(check_, &QPushButton::clicked, this, [this] { controller_.check(answer_->text()); });
    connect(answer_, &QLineEdit::returnPressed, check_, &QPushButton::click);
    connect(solve_, &QPushButton::clicked, this,
            [this] { controller_.is_running() ? worker_.stop() : controller_.solve(); });

    auto* const details = new QWidget;
    auto* const layout = new QVBoxLayout(details);
    layout->setContentsMargins({});
    layout->setSpacing(gap);
    for (QWidget* part : std::initializer_list<QWidget*>{size_, figures_, caveat_, rule()}) layout->addWidget(part);
    layout->addWidget(polynomials_, 1);
    layout->addLayout(row({label("Answer", "muted"), answer_, check_, solve_}, 1));
    return details;
}

void SystemView::open(const std::filesystem::path& path) {
    examples_->setCurrentIndex(-1);
    field_->clear();
    field_->show();
    controller_.open(path_ = path, {});
}

// The system that was open before would seem to be this file's.
void SystemView::ask_for_field() {
    title_->setText(to_qt(path_.filename().string()));
    pages_->setCurrentIndex(0);
    field_->setFocus();
}

void SystemView::show_system() {
    const OpenSystem& open = *controller_.current();
    const systems::MqSystem& system = open.system;
    title_->setText(open.name);
    const std::string simplified = describe(open.assessment.simplified);
    size_->setText(
        to_qt(format_count(system.polynomials(), "polynomial") + " in " + format_count(system.variables(), "variable") +
              (system.names.empty() ? "" : " (" + list_variables(system) + ")") + " over " + field_text(system.field) +
              ". " + (simplified.empty() ? "" : "Simplified, it is " + simplified + ". ") + "Solving it " +
              open.assessment.forecast() + "."));
    std::vector<QStringList> rows;
    std::ranges::transform(open.assessment.figures, std::back_inserter(rows), figure_row);
    figures_->set_rows(rows);
    figures_->show_lines(static_cast<int>(rows.size()));
    figures_->setVisible(!rows.empty());
    show_text(caveat_, to_qt(open.assessment.caveat));
    polynomials_->set_rows(preview(system));
    answer_->clear();
    answer_->setPlaceholderText(system.field.is_prime() ? "[1, 0, …], in decimal" : "[02, 0b, …], in hex");
    pages_->setCurrentIndex(1);
    update_buttons();
}

void SystemView::update_buttons() {
    // During its own short jobs the controls stay enabled, or they would lose the focus.
    const OpenSystem* const open = controller_.current();
    for (QWidget* control : std::initializer_list<QWidget*>{examples_, open_, check_})
        control->setEnabled(!worker_.is_busy() || controller_.is_running());
    solve_->setText(controller_.is_running() ? "Stop" : "Solve");
    solve_->setEnabled(controller_.is_running() || (!worker_.is_busy() && open != nullptr &&
                                                    (open->assessment.refusal.empty() || open->assessment.is_sparse)));
}

}  // namespace quadlab::ui
