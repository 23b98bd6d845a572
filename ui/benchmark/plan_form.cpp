#include "ui/benchmark/plan_form.hpp"

#include <QAbstractItemView>
#include <QGridLayout>
#include <QScopedValueRollback>
#include <QStandardItemModel>

#include "engine/text/parse.hpp"
#include "ui/benchmark/bench_controller.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/preferences.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

using bench::Experiment;
using bench::Setting;

/// Selects the entry with that data, and adds one if there is none.
void show_choice(QComboBox& box, const QVariant& data, const QString& text) {
    if (box.findData(data) < 0) box.addItem(text, data);
    box.setCurrentIndex(box.findData(data));
}

/// The combo boxes of the experiment and of the axis start with an entry that stands for none.
int entry_of(const Experiment* experiment) {
    const auto list = bench::all_experiments();
    return experiment == nullptr ? 0 : 1 + static_cast<int>(std::ranges::find(list, experiment) - list.begin());
}

int entry_of(const Setting* setting) {
    return setting == nullptr ? 0 : 1 + static_cast<int>(setting - bench::all_settings().data());
}

QString group_of(const bench::Plan& plan) {
    if (plan.paper() == nullptr) return plan.is_swept() ? "Sweep a parameter" : "Compare methods";
    return has_workload(plan, WorkloadKind::scheme) ? "Rerun a paper on schemes" : "Rerun a paper on QUAD";
}

std::vector<bench::Plan> grouped(std::vector<bench::Plan> plans) {
    std::ranges::stable_sort(
        plans, {}, [](const bench::Plan& plan) { return std::pair(plan.paper() != nullptr, group_of(plan)); });
    return plans;
}

}  // namespace

PlanForm::PlanForm() : draft_(grouped(ready_made_plans())) {
    list_presets();
    for (const Experiment* each : bench::all_experiments()) experiment_->addItem(with_superscripts(to_qt(each->title)));
    scheme_->addItem("All four", QStringList());
    for (const schemes::Scheme& scheme : schemes::all_schemes())
        scheme_->addItem(to_qt(scheme.title), QStringList{to_qt(scheme.id)});
    device_->addItem("any", "auto");
    for (const Setting& setting : bench::all_settings()) {
        if (setting.place != Setting::Place::sweep) controls_[&setting] = make_control(setting);
    }
    make_sweep_controls();
    seconds_->setRange(0, 600);
    seconds_->setSingleStep(0.1);
    seconds_->setSuffix(" s");
    seconds_->setSpecialValueText("auto");
    for (QComboBox* box : {preset_, scheme_}) box->setMaxVisibleItems(box->count());
    lay_out();
    connect_controls();
    edit([] {});
}

void PlanForm::make_sweep_controls() {
    constexpr std::array names{"Sweep", "Second sweep", "Third sweep"};
    for (std::size_t place = 0; place < bench::max_sweeps; ++place) {
        QComboBox* const axis = axes_.at(place) =
            combo_box(names.at(place),
                      place == 0 ? "Repeat the run for several values of a parameter"
                                 : "Measure every combination with this parameter too",
                      {"none"});
        for (const Setting& setting : bench::all_settings()) axis->addItem(to_qt(setting.title));
        axis->setMaxVisibleItems(axis->count());
        const QLineEdit* const values = values_.at(place) =
            named(new QLineEdit, names.at(place) + QString(" values"),
                  "Whole numbers or ranges, with commas between them.\n16..64:8 goes in steps of 8, and 1..1024*2 "
                  "doubles.\nK is 1,024, and M is 1,024 K");
        connect(axis, &QComboBox::currentIndexChanged, this, [this, place](int entry) {
            edit([&] { draft_.choose_axis(entry > 0 ? &bench::all_settings()[entry - 1] : nullptr, place); });
        });
        connect(values, &QLineEdit::textEdited, this,
                [this, place](const QString& text) { edit([&] { draft_.set_values(text.toStdString(), place); }); });
    }
}

// An entry's data is its place among the presets. A heading has none.
void PlanForm::list_presets() {
    const std::span presets = draft_.presets();
    QString group;
    for (std::size_t i = 0; i < presets.size(); ++i) {
        if (const QString own = group_of(presets[i]); std::exchange(group, own) != own) {
            preset_->addItem(own);
            QStandardItem* const heading =
                qobject_cast<QStandardItemModel*>(preset_->model())->item(preset_->count() - 1);
            heading->setFlags(Qt::NoItemFlags);
            QFont bold;
            bold.setBold(true);
            heading->setFont(bold);
        }
        preset_->addItem(to_qt(presets[i].name), qulonglong{i});
    }
    preset_->insertSeparator(preset_->count());
    preset_->addItem("Custom", qulonglong{presets.size()});
    when_restyled(this, [this, presets] {
        const auto width = [](const bench::Plan& plan) { return text_width(to_qt(plan.name)); };
        preset_->view()->setMinimumWidth(width(std::ranges::max(presets, {}, width)) + 2 * gap);
    });
}

QWidget* PlanForm::make_control(const Setting& setting) {
    const QString name = capitalised(setting.title);
    const auto take = [this, &setting](std::size_t value) { edit([&] { draft_.set(setting, value); }); };
    if (setting.choices.empty()) {
        const int least = setting.zero.empty() ? static_cast<int>(setting.least) : 0;
        QSpinBox* const box = spin_box(name, to_qt(setting.help), least, static_cast<int>(setting.most));
        box->setSpecialValueText(to_qt(setting.zero));
        connect(box, &QSpinBox::valueChanged, this, take);
        return box;
    }
    QComboBox* const box = combo_box(name, to_qt(setting.help));
    for (const std::size_t value : setting.choices) {
        const QString text = value_label(setting, value);
        box->addItem(setting.spelling == Setting::Spelling::field ? "GF(" + text + ")" : text, qulonglong{value});
    }
    connect(box, &QComboBox::currentIndexChanged, this, [box, take] { take(box->currentData().toULongLong()); });
    return box;
}

void PlanForm::lay_out() {
    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(6);
    int line = 0;
    const auto put = [&](std::string_view text, QWidget* control) {
        QLabel* const caption = captions_[control] = label(to_qt(text), "muted");
        caption->setBuddy(control);
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        place(control, 2 * line++, true);
    };
    put("Plan", preset_);
    put("Measure", experiment_);
    put("Scheme", scheme_);
    put("Shapes", shapes_);
    put("Device", device_);
    first_setting_line_ = line;
    for (const auto& [setting, control] : controls_) put(setting->caption, control);
    put("Time", seconds_);
    for (std::size_t place = 0; place < bench::max_sweeps; ++place) {
        put(place == 0 ? "Sweep" : "And sweep", axes_.at(place));
        put("Values", values_.at(place));
    }
    for (QWidget* wide : std::initializer_list<QWidget*>{more_, source_, full_size_, mistake_, rule()}) {
        grid->addWidget(wide, grid->rowCount(), 0, 1, 4);
    }
    grid->addLayout(row({label("Methods", "muted"), nullptr, toggle_, show_all_}), grid->rowCount(), 0, 1, 4);
    grid->addWidget(methods_, grid->rowCount(), 0, 1, 4);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(3, 1);
}

void PlanForm::place(QWidget* control, int cell, bool wide) {
    auto* const grid = qobject_cast<QGridLayout*>(layout());
    grid->removeWidget(captions_.at(control));
    grid->removeWidget(control);
    grid->addWidget(captions_.at(control), cell / 2, cell % 2 * 2);
    grid->addWidget(control, cell / 2, cell % 2 * 2 + 1, 1, wide ? 3 : 1);
}

void PlanForm::connect_controls() {
    const auto on = [this](const auto* control, auto signal, const std::function<void()>& change) {
        connect(control, signal, this, [this, change] { edit(change); });
    };
    on(preset_, &QComboBox::currentIndexChanged, [this] {
        if (!preset_->currentData().isValid()) return;
        draft_.choose_preset(preset_->currentData().toULongLong());
        methods_->set_ticks(draft_.ticks());
    });
    on(experiment_, &QComboBox::currentIndexChanged, [this] {
        const int entry = experiment_->currentIndex();
        draft_.choose_experiment(entry > 0 ? bench::all_experiments()[entry - 1] : nullptr);
    });
    on(seconds_, &QDoubleSpinBox::valueChanged, [this] { draft_.set_seconds(seconds_->value()); });
    on(shapes_, &QLineEdit::textEdited, [this] { draft_.set_shapes(shapes_->text().toStdString()); });
    on(methods_, &MethodList::ticks_changed, [this] { draft_.set_ticks_by_host(methods_->ticks_by_host()); });
    on(methods_, &MethodList::cards_changed, [this] { draft_.set_cards(methods_->cards()); });
    on(device_, &QComboBox::currentIndexChanged,
       [this] { draft_.set_device(parse_device_choice(device_->currentData().toString().toStdString())); });
    on(scheme_, &QComboBox::currentIndexChanged,
       [this] { draft_.set_schemes(names_of(scheme_->currentData().toStringList(), &QString::toStdString)); });
    on(full_size_, &QCheckBox::toggled, [this] { draft_.set_full_size(full_size_->isChecked()); });
    connect(show_all_, &QCheckBox::toggled, this, [this](bool all) {
        draft_.show_all(all);
        show_methods();
    });
    remember(more_, "benchmark/more");
    connect(more_, &QCheckBox::clicked, this, &PlanForm::show_controls);
    connect(toggle_, &QPushButton::clicked, methods_, &MethodList::toggle_all);
}

void PlanForm::set_plan(const bench::Plan& plan) {
    edit([&] {
        draft_.load(plan);
        methods_->set_ticks(draft_.ticks());
    });
}

void PlanForm::set_computers(const Computers& computers) {
    edit([&] { draft_.set_computers(computers); });
}

void PlanForm::add_file(const MethodFilePointer& file) {
    edit([&] { draft_.add_file(file); });
}

void PlanForm::renew_file(const MethodFilePointer& file) {
    edit([&] { draft_.renew_file(file); });
}

void PlanForm::remove_file(const std::string& id) {
    edit([&] { draft_.remove_file(id); });
}

void PlanForm::untick(const std::string& id) {
    std::set<std::string> ticks = draft_.ticks();
    ticks.erase(id);
    edit([&] { draft_.set_ticks(ticks); });
}

void PlanForm::edit(const std::function<void()>& change) {
    if (loading_) return;
    const QScopedValueRollback loading(loading_, true);
    change();
    show_values();
    show_methods();
    show_controls();
    show_remarks();
    emit changed();
}

void PlanForm::show_values() {
    const bench::Plan& plan = draft_.current();
    preset_->setItemText(preset_->count() - 1, draft_.has_own_name() ? to_qt(plan.name) : "Custom");
    preset_->setCurrentIndex(preset_->findData(qulonglong{draft_.preset()}));
    experiment_->setCurrentIndex(entry_of(draft_.experiment()));
    std::vector lines{std::pair(shapes_, draft_.shapes())};
    for (std::size_t place = 0; place < bench::max_sweeps; ++place) {
        axes_.at(place)->setCurrentIndex(entry_of(draft_.axis(place)));
        lines.emplace_back(values_.at(place), draft_.values(place));
    }
    // Setting a value again would move the cursor of someone who is typing it.
    const bench::StoppingRule& rule = plan.stopping_rule;
    if (const double fixed = rule.min_seconds == rule.max_seconds ? rule.max_seconds : 0; seconds_->value() != fixed)
        seconds_->setValue(fixed);
    for (const auto& [line, text] : lines) {
        if (line->text() != to_qt(text)) line->setText(to_qt(text));
        if (!line->hasFocus() && !line->isModified()) line->setCursorPosition(0);
    }
    for (const auto& [setting, control] : controls_) {
        const qulonglong value = setting->get(plan.base);
        const auto shown = static_cast<int>(std::min<qulonglong>(value, setting->most));
        if (auto* const box = qobject_cast<QComboBox*>(control)) box->setCurrentIndex(box->findData(value));
        if (auto* const box = qobject_cast<QSpinBox*>(control); box != nullptr && box->value() != shown)
            box->setValue(shown);
    }
    QStringList ids;
    for (const std::string& id : plan.schemes) ids << to_qt(id);
    show_choice(*scheme_, ids, ids.join(", "));
    show_choice(*device_, to_qt(to_string(plan.device)), to_qt(to_string(plan.device)));
    full_size_->setChecked(plan.paper() != nullptr && plan.paper()->full_size);
    show_all_->setChecked(draft_.shows_all());
}

void PlanForm::show_methods() {
    methods_->show_devices(draft_.current());
    methods_->follow(draft_);
    toggle_->setText(methods_->ticked().empty() ? "All" : "None");
    in_menus_as(toggle_, methods_->ticked().empty() ? "Tick every method" : "Tick no method");
}

void PlanForm::show_controls() {
    const bool is_papers = draft_.table() != nullptr;
    const auto show = [&](QWidget* control, bool shown) {
        for (QWidget* part : {control, static_cast<QWidget*>(captions_.at(control))})
            part->setVisible(shown && !is_papers);
    };
    // A setting that is in use is never hidden.
    const auto is_everyday = [](const Setting& setting) { return setting.place == Setting::Place::quad; };
    const bool needs_more = seconds_->value() != 0 || std::ranges::any_of(controls_, [&](const auto& each) {
                                const Setting& setting = *each.first;
                                return !is_everyday(setting) && draft_.shows(setting) &&
                                       setting.get(draft_.current().base) != setting.get({});
                            });
    if (needs_more && !is_papers) more_->setChecked(true);
    more_->setEnabled(!needs_more);
    more_->setVisible(!is_papers);
    show(experiment_, true);
    show(seconds_, more_->isChecked());
    for (std::size_t place = 0; place < bench::max_sweeps; ++place) {
        show(axes_.at(place), draft_.offers_axis(place));
        show(values_.at(place), draft_.axis(place) != nullptr);
        const auto* const entries = qobject_cast<QStandardItemModel*>(axes_.at(place)->model());
        for (const Setting& setting : bench::all_settings())
            entries->item(entry_of(&setting))->setEnabled(draft_.offers_axis(place, &setting));
    }
    show(scheme_, has_workload(draft_.current(), WorkloadKind::scheme));
    show(shapes_, draft_.experiment() != nullptr && draft_.experiment()->has_shapes);
    show(device_, device_->count() > 1);
    int cell = 2 * first_setting_line_;
    for (const auto& [setting, control] : controls_) {
        show(control, draft_.shows(*setting) && (is_everyday(*setting) || more_->isChecked()));
        control->setEnabled(draft_.enables(*setting));
        if (control->isHidden()) continue;
        const bool wide = setting->spelling == Setting::Spelling::field;
        place(control, cell, wide);
        cell += wide ? 2 : 1;
    }
    place(seconds_, cell, false);
    show_all_->setVisible(!is_papers);
    full_size_->setVisible(is_papers);
}

void PlanForm::show_remarks() {
    QStringList lines;
    if (const bench::PublishedTable* const table = draft_.table()) {
        lines << "This plan reruns " + to_qt(table->source) + ", on one thread.";
        full_size_->setText("Full size: " +
                            (table->amount.empty() ? "longer samples" : with_superscripts(to_qt(table->amount))));
    } else if (const std::size_t points = draft_.points().size(); points != 0) {
        lines << QString("This plan has %1 sets of parameters of its own, until you change the field, n or r.")
                     .arg(points);
    }
    if (const std::string& file = draft_.current().system_file; !file.empty()) {
        lines << "This plan measures the system of " + to_qt(file) + ", until you change the shapes.";
    } else if (!draft_.current().shapes.empty()) {
        lines << "The systems are random. To measure one from a file, open it on the Security page.";
    }
    if (const std::string& note = draft_.current().note; !note.empty())
        lines << "Note: " + to_qt(note).simplified().left(200);
    show_text(source_, lines.join('\n'));

    const PlanDraft::Mistake& mistake = draft_.mistake();
    show_text(mistake_, with_superscripts(sentence(mistake.message)));
    set_role(shapes_, mistake.is_in_shapes ? "error" : "");
    for (std::size_t place = 0; place < bench::max_sweeps; ++place)
        set_role(values_.at(place), mistake.sweep == place ? "error" : "");
    for (const auto& [setting, control] : controls_) set_role(control, setting == mistake.setting ? "error" : "");
}

}  // namespace quadlab::ui
