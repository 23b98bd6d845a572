#include "ui/benchmark/plan_form.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QSpinBox>
#include <QStandardItemModel>

#include "engine/files/crypt.hpp"
#include "kernels/api/error.hpp"
#include "ui/benchmark/bench_controller.hpp"
#include "ui/benchmark/method_list.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {
namespace {

// In the order of their combo boxes.
constexpr std::array<std::optional<WorkloadKind>, 4> experiments{std::nullopt, WorkloadKind::mul, WorkloadKind::quad,
                                                                 WorkloadKind::scheme};
constexpr std::array word_sizes{WordSize::bits64, WordSize::bits32};

template <class List, class Value>
int index_of(const List& list, const Value& value) {
    return static_cast<int>(std::ranges::find(list, value) - list.begin());
}

/// Zero is shown as `zero`.
QSpinBox* counter(const QString& name, const QString& help, const QString& zero, std::size_t most) {
    QSpinBox* const box = named(new QSpinBox, name, QString("%1, up to %2").arg(help).arg(most));
    box->setRange(0, static_cast<int>(most));
    box->setSpecialValueText(zero);
    return box;
}

std::optional<WorkloadKind> only_workload(const bench::Plan& plan) {
    const auto is_in_plan = [&](WorkloadKind workload) { return has_workload(plan, workload); };
    if (std::ranges::count_if(all_workloads, is_in_plan) != 1) return std::nullopt;
    return *std::ranges::find_if(all_workloads, is_in_plan);
}

/// Several get an entry of their own.
void choose_schemes(QComboBox& box, const std::vector<std::string>& schemes) {
    QStringList ids;
    for (const std::string& id : schemes) ids << to_qt(id);
    if (box.findData(ids) < 0) box.addItem(ids.join(", "), ids);
    box.setCurrentIndex(box.findData(ids));
}

/// For any axis but threads.
WorkloadKind workload_of(bench::Axis axis) { return traits(axis).for_quad ? WorkloadKind::quad : WorkloadKind::mul; }

}  // namespace

PlanForm::PlanForm()
    : presets_(ready_made_plans()),
      preset_(named(new QComboBox, "Plan", "A ready-made plan. Changing any control below makes it your own")),
      experiment_(named(new QComboBox, "Experiment", "What to measure")),
      scheme_(named(new QComboBox, "Scheme", "The public-key scheme to measure")),
      field_(named(new QComboBox, "Field",
                   "QUAD's field. Berbain's and Hamlet's methods need a small one. Products are always over GF(2³²)")),
      n_(named(new QSpinBox, "n", {})),
      r_(named(new QSpinBox, "r", {})),
      reduce_(counter("Term reduction", "Variables dropped from each polynomial, fewer than n", "none", 999)),
      word_(named(new QComboBox, "Word size", "The machine word of Berbain's and Hamlet's methods")),
      streams_(counter("Streams", "Keystreams at once. Auto gives each method the count that suits it", "auto",
                       bench::max_streams)),
      threads_(counter("Threads", "CPU threads", "all", max_threads)),
      blocks_(counter("Blocks", "GPU blocks of a launch", "auto", max_blocks)),
      block_threads_(counter("Threads of a block", "GPU threads of a block", "auto", max_block_threads)),
      axis_(named(new QComboBox, "Sweep", "Repeat the run for several values of a parameter")),
      values_(
          named(new QLineEdit, "Sweep values", "Whole numbers with commas between them. K is 1,024, and M is 1,024 K")),
      source_(paragraph({}, "muted")),
      full_size_(named(new QCheckBox, "Full size", "Do as much work as the paper, instead of a few short samples")),
      mistake_(named(paragraph({}, "error"), "Plan mistake", {})),
      show_all_(
          named(new QCheckBox("Show all"), "Show all methods", "List every method for this field, in the plan or not")),
      toggle_(named(button("None", {}, "link"), "Tick all or none", "Tick every method in the list, or none")),
      methods_(new MethodList) {
    // Wider than the limits, so that a number past them is flagged rather than cut short as it is typed.
    for (QSpinBox* box : {n_, r_}) box->setRange(1, 9999);
    for (const bench::Plan& plan : presets_) preset_->addItem(to_qt(plan.name));
    preset_->addItem("Custom");
    experiment_->addItems({"Products and QUAD", "Products over GF(2³²)", "QUAD keystream", "Public-key schemes"});
    scheme_->addItem("All four", QStringList());
    for (const schemes::Scheme& scheme : schemes::all_schemes())
        scheme_->addItem(to_qt(scheme.title), QStringList{to_qt(scheme.id)});
    scheme_->setMaxVisibleItems(scheme_->count());
    for (const Field field : quad_fields) field_->addItem(field_label(field));
    for (const WordSize size : word_sizes) word_->addItem(QString::number(static_cast<int>(size)));
    preset_->setMaxVisibleItems(preset_->count());
    axis_->addItem("none");
    for (const bench::AxisTraits& axis : bench::all_axes) axis_->addItem(to_qt(axis.title));
    axis_->setMaxVisibleItems(axis_->count());
    lay_out();
    connect_controls();
    set_plan(presets_.front());
}

void PlanForm::lay_out() {
    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(6);
    const auto put = [&](const QString& text, QWidget* control, int line, int column, int span) {
        QLabel* const caption = label(text, "muted");
        caption->setBuddy(control);
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(caption, line, column);
        grid->addWidget(control, line, column + 1, 1, span);
        captions_[control] = caption;
    };
    put("Plan", preset_, 0, 0, 3);
    put("Measure", experiment_, 1, 0, 3);
    put("Scheme", scheme_, 2, 0, 3);
    put("Field", field_, 3, 0, 3);
    put("State n", n_, 4, 0, 1);
    put("Output r", r_, 4, 2, 1);
    put("Reduce c", reduce_, 5, 0, 1);
    put("Word bits", word_, 5, 2, 1);
    put("Streams", streams_, 6, 0, 1);
    put("Threads", threads_, 6, 2, 1);
    put("Blocks", blocks_, 7, 0, 1);
    put("Size", block_threads_, 7, 2, 1);
    put("Sweep", axis_, 8, 0, 3);
    put("Values", values_, 9, 0, 3);
    for (QWidget* wide : std::initializer_list<QWidget*>{source_, full_size_, mistake_, rule()}) {
        grid->addWidget(wide, grid->rowCount(), 0, 1, 4);
    }
    grid->addLayout(row({label("Methods", "muted"), nullptr, toggle_, show_all_}), grid->rowCount(), 0, 1, 4);
    grid->addWidget(methods_, grid->rowCount(), 0, 1, 4);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(3, 1);
}

void PlanForm::connect_controls() {
    connect(preset_, &QComboBox::currentIndexChanged, this, &PlanForm::choose_preset);
    connect(experiment_, &QComboBox::currentIndexChanged, this, [this] {
        if (loading_) return;
        tick_for_experiment();
        if (const auto swept = axis(); swept && swept != bench::Axis::threads && workload() != workload_of(*swept))
            axis_->setCurrentIndex(0);
        edited();
    });
    connect(axis_, &QComboBox::currentIndexChanged, this, &PlanForm::choose_axis);
    // Each field has methods of its own.
    connect(field_, &QComboBox::currentIndexChanged, this, [this] {
        if (!loading_) show_all_->setChecked(true);
    });
    for (const QComboBox* box : {scheme_, field_, word_})
        connect(box, &QComboBox::currentIndexChanged, this, &PlanForm::edited);
    connect(full_size_, &QCheckBox::toggled, this, &PlanForm::edited);
    for (const QSpinBox* box : {n_, r_, reduce_, streams_, threads_, blocks_, block_threads_}) {
        connect(box, &QSpinBox::valueChanged, this, &PlanForm::edited);
    }
    connect(values_, &QLineEdit::textEdited, this, &PlanForm::edited);
    connect(show_all_, &QCheckBox::toggled, this, &PlanForm::refresh);
    connect(toggle_, &QPushButton::clicked, methods_, &MethodList::toggle_all);
    connect(methods_, &MethodList::ticks_changed, this, &PlanForm::edited);
}

std::optional<WorkloadKind> PlanForm::workload() const { return experiments.at(experiment_->currentIndex()); }

std::optional<bench::Axis> PlanForm::axis() const {
    const int index = axis_->currentIndex();
    return index > 0 ? std::optional(bench::all_axes.at(index - 1).axis) : std::nullopt;
}

// A workload keeps its ticks, and gets all of them if it had none.
void PlanForm::tick_for_experiment() {
    bench::Plan ticks{.methods = methods_->ticked()};
    for (const WorkloadKind each : all_workloads) {
        const bool is_wanted = workload() ? workload() == each : each != WorkloadKind::scheme;
        const std::vector<std::string> ids = method_ids(each);
        if (!is_wanted) {
            std::erase_if(ticks.methods, [&](const std::string& id) { return std::ranges::count(ids, id) != 0; });
        } else if (!has_workload(ticks, each)) {
            ticks.methods.insert(ticks.methods.end(), ids.begin(), ids.end());
        }
    }
    methods_->set_ticked(ticks.methods);
}

void PlanForm::choose_axis() {
    if (loading_) return;
    if (const auto swept = axis()) {
        values_->setText(to_qt(traits(*swept).example));
        if (swept != bench::Axis::threads) experiment_->setCurrentIndex(index_of(experiments, workload_of(*swept)));
    }
    edited();
}

Parameters PlanForm::parameters() const {
    return {quad_fields.at(field_->currentIndex()), static_cast<std::size_t>(n_->value()),
            static_cast<std::size_t>(r_->value()), static_cast<std::size_t>(reduce_->value())};
}

bench::Plan PlanForm::read_controls() const {
    if (const bench::PublishedTable* const published = table()) {
        bench::Plan plan = reproduction_plan(*published, full_size_->isChecked());
        plan.methods = methods_->ticked();
        return plan;
    }
    bench::Plan plan{.methods = methods_->ticked(),
                     .quad = parameters(),
                     .threads = static_cast<std::size_t>(threads_->value()),
                     .streams = axis() == bench::Axis::size ? 0 : static_cast<std::size_t>(streams_->value()),
                     .word_size = word_sizes.at(word_->currentIndex()),
                     .seed = loaded_.seed,
                     .stopping_rule = loaded_.stopping_rule};
    if (has_workload(plan, WorkloadKind::scheme)) {
        for (const QString& id : scheme_->currentData().toStringList()) plan.schemes.push_back(id.toStdString());
    }
    if (workload() == WorkloadKind::mul) {
        plan.grid = {static_cast<unsigned>(blocks_->value()), static_cast<unsigned>(block_threads_->value())};
    }
    if (const auto swept = axis()) plan.sweep = bench::parse_sweep(*swept, values_->text().toStdString());
    plan.name = default_name(plan);
    return plan;
}

void PlanForm::set_plan(const bench::Plan& plan) {
    loading_ = untouched_ = true;
    loaded_ = plan;
    if (loaded_.name.empty()) loaded_.name = default_name(plan);
    const auto preset = std::ranges::find(presets_, plan.name, &bench::Plan::name);
    preset_->setItemText(preset_->count() - 1,
                         preset != presets_.end() || loaded_.name == default_name(plan) ? "Custom" : to_qt(plan.name));
    preset_->setCurrentIndex(static_cast<int>(preset - presets_.begin()));
    {
        const QSignalBlocker quiet(show_all_);
        show_all_->setChecked(false);
    }
    experiment_->setCurrentIndex(index_of(experiments, only_workload(plan)));
    choose_schemes(*scheme_, plan.schemes);
    field_->setCurrentIndex(index_of(quad_fields, plan.quad.field));
    n_->setValue(static_cast<int>(plan.quad.n));
    r_->setValue(static_cast<int>(plan.quad.r));
    reduce_->setValue(static_cast<int>(plan.quad.reduce));
    word_->setCurrentIndex(index_of(word_sizes, plan.word_size));
    full_size_->setChecked(plan.full_size);
    streams_->setValue(static_cast<int>(plan.streams));
    threads_->setValue(static_cast<int>(plan.threads));
    blocks_->setValue(static_cast<int>(plan.grid.blocks));
    block_threads_->setValue(static_cast<int>(plan.grid.threads));
    axis_->setCurrentIndex(plan.sweep ? 1 + static_cast<int>(plan.sweep->axis) : 0);
    QStringList values;
    const bench::Sweep sweep = plan.sweep.value_or(bench::Sweep{});
    for (const std::size_t value : sweep.values) values << to_qt(to_string(sweep.axis, value));
    values_->setText(values.join(", "));
    methods_->set_ticked(plan.methods);
    refresh();
    loading_ = false;
    emit changed();
}

void PlanForm::choose_preset(int index) {
    if (loading_) return;
    if (index < std::ssize(presets_)) {
        set_plan(presets_[index]);
    } else if (table() != nullptr) {
        set_plan({.methods = methods_->ticked(), .quad = parameters(), .threads = 1});
    }
}

void PlanForm::edited() {
    if (loading_) return;
    untouched_ = false;
    if (table() == nullptr) {
        preset_->setItemText(preset_->count() - 1, "Custom");
        preset_->setCurrentIndex(preset_->count() - 1);
    }
    refresh();
    emit changed();
}

void PlanForm::refresh() {
    const Field field = parameters().field;
    const Limits limits = run_limits(field);

    n_->setToolTip(QString("Elements of state: 1 to %1 over %2").arg(limits.max_n).arg(field_label(field)));
    r_->setToolTip(QString("Elements of output a step: 1 to %1 over %2").arg(limits.max_r).arg(field_label(field)));

    const bool has_one_field = table() == nullptr && axis() != bench::Axis::field;
    methods_->filter(workload(), has_one_field ? std::optional(field) : std::nullopt,
                     table() == nullptr && show_all_->isChecked());
    toggle_->setText(methods_->ticked().empty() ? "All" : "None");
    show_controls();
    validate();
}

void PlanForm::show_controls() {
    const bench::PublishedTable* const published = table();
    const auto show = [&](std::initializer_list<QWidget*> controls, bool shown) {
        for (QWidget* control : controls) {
            control->setVisible(shown && published == nullptr);
            captions_.at(control)->setVisible(shown && published == nullptr);
        }
    };
    show({experiment_, streams_, threads_, axis_}, true);
    show({scheme_}, workload() == WorkloadKind::scheme);
    show({field_, n_, r_}, has_quad());
    show({reduce_, word_}, workload() != WorkloadKind::mul);
    show({blocks_, block_threads_}, workload() == WorkloadKind::mul);
    show({values_}, axis().has_value());
    streams_->setEnabled(has_quad() && axis() != bench::Axis::streams && axis() != bench::Axis::size);
    word_->setEnabled(bench::uses_word_size({.methods = methods_->ticked()}) && axis() != bench::Axis::word_bits);
    using enum bench::Axis;
    for (const auto& [control, own] :
         std::initializer_list<std::pair<QWidget*, bench::Axis>>{{field_, field},
                                                                 {r_, r},
                                                                 {reduce_, reduce},
                                                                 {threads_, threads},
                                                                 {blocks_, blocks},
                                                                 {block_threads_, block_threads}})
        control->setEnabled(axis() != own && (control != reduce_ || has_quad()));

    for (const bench::AxisTraits& each : bench::all_axes) {
        qobject_cast<QStandardItemModel*>(axis_->model())
            ->item(1 + static_cast<int>(each.axis))
            ->setEnabled(each.axis == threads || workload() != WorkloadKind::scheme);
    }
    show_all_->setVisible(published == nullptr);
    full_size_->setVisible(published != nullptr);
    show_text(source_, published == nullptr ? "" : "Reruns, on one thread: " + to_qt(published->source) + ".");
    if (published != nullptr)
        full_size_->setText(published->amount.empty() ? "Full size: longer samples"
                                                      : "Full size: " + to_qt(published->amount).replace("^26", "²⁶"));
}

void PlanForm::validate() {
    const Parameters quad = parameters();
    const QWidget* suspect = nullptr;
    try {
        const Limits limits = run_limits(quad.field);
        suspect = quad.n > limits.max_n ? n_ : quad.r > limits.max_r ? r_ : reduce_;
        if (has_quad() && axis() != bench::Axis::field) require_runnable(quad);
        suspect = n_;
        if (axis() == bench::Axis::size) files::require_writable({{quad.field, quad.n, quad.r}, true});
        suspect = methods_->ticked().empty() ? nullptr : values_;
        plan_ = untouched_ ? loaded_ : read_controls();
        const std::vector<bench::Case> cases = list_cases(*plan_);
        suspect = nullptr;
        // A paper's table still has its figures to show.
        if (table() == nullptr &&
            std::ranges::none_of(cases, [](const bench::Case& job) { return obstacle(job).empty(); })) {
            throw UsageError("none of the ticked methods can run here");
        }
        show_text(mistake_, {});
    } catch (const UsageError& error) {
        plan_.reset();
        show_text(mistake_, with_superscripts(sentence(error.what())));
    }
    for (QWidget* control : std::initializer_list<QWidget*>{n_, r_, reduce_, values_})
        set_role(control, control == suspect ? "error" : "");
}

}  // namespace quadlab::ui
