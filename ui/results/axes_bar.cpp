#include "ui/results/axes_bar.hpp"

#include "engine/report/study.hpp"
#include "ui/results/rate_plot.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {

using bench::FigureChoices;

AxesBar::AxesBar(ResultModel& model) : model_(model) {
    QComboBox* const x =
        make_box(&FigureChoices::x, "X axis",
                 "A setting or the date on this axis draws lines. A name, such as the method, draws ranked bars");
    QComboBox* const series = make_box(&FigureChoices::series, "Series", "What the colours stand for");
    QComboBox* const panels =
        make_box(&FigureChoices::panels, "Panels", "Each value of this choice gets a plot of its own");
    setLayout(column({row({label("X axis", "muted"),
                           {x, 1},
                           label("Series", "muted"),
                           {series, 1},
                           label("Panels", "muted"),
                           {panels, 1}}),
                      row({log_x_, fit_, bands_, own_only_, nullptr})},
                     4));
    const auto on = [this](const QCheckBox* box, const std::function<void(FigureChoices&, bool)>& set) {
        connect(box, &QCheckBox::toggled, this, [this, set](bool ticked) {
            model_.change_choices([&](FigureChoices& choices) { set(choices, ticked); });
        });
    };
    on(log_x_, [](FigureChoices& choices, bool ticked) { choices.log_x = ticked; });
    on(log_y_, [](FigureChoices& choices, bool ticked) { choices.log_y = ticked; });
    on(bands_, [](FigureChoices& choices, bool ticked) { choices.bands = ticked; });
    on(own_only_, [](FigureChoices& choices, bool ticked) { choices.own_only = ticked; });
    on(fit_, [](FigureChoices& choices, bool ticked) {
        choices.fit = ticked;
        if (ticked) choices.log_x = choices.log_y = true;
    });
    for (const auto signal : {&ResultModel::replaced, &ResultModel::choices_changed})
        connect(&model, signal, this, &AxesBar::follow);
    connect(&model, &ResultModel::changed, this, [this] {
        if (isVisible() && !model_.view().live) follow();
    });
}

// A dimension that takes a new role gives up its old one.
QComboBox* AxesBar::make_box(Role role, const QString& name, const QString& tooltip) {
    QComboBox* const box = combo_box(name, tooltip);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, role] {
        const std::string id = box->currentData().toString().toStdString();
        model_.change_choices([&](FigureChoices& choices) {
            for (const auto& [other, its_role] : boxes_) {
                if (choices.*its_role == id) (choices.*its_role).clear();
            }
            choices.*role = id;
            choices.samples = false;
        });
    });
    boxes_.emplace_back(box, role);
    return box;
}

void AxesBar::follow() {
    const std::vector<const bench::Run*> runs = model_.plotted_runs();
    const FigureChoices chosen = model_.choices();
    FigureChoices settled = chosen;
    settle_choices(settled, runs);
    const auto show = [](QCheckBox* box, bool ticked) {
        const QSignalBlocker quiet(box);
        box->setChecked(ticked);
    };
    show(log_y_, settled.log_y == true);
    if (!isVisible()) return;
    if (is_study(model_)) settled = make_study(runs, chosen, {}).choices;
    const std::vector<std::string_view> varying = varying_dimensions(runs);
    for (const auto& [box, role] : boxes_) {
        const QSignalBlocker quiet(box);
        box->clear();
        const bool is_open = (chosen.*role).empty() && !(settled.*role).empty();
        box->addItem(is_open ? "auto: " + to_qt(bench::dimension_title(settled.*role)) : "auto", "");
        for (const std::string_view id : bench::dimension_ids()) {
            if (id == chosen.*role || std::ranges::count(varying, id) != 0)
                box->addItem(to_qt(bench::dimension_title(id)), to_qt(id));
        }
        box->setCurrentIndex(box->findData(to_qt(chosen.*role)));
    }
    const bool has_numbers = bench::setting_of(settled.x) != nullptr;
    show(log_x_, settled.log_x == true);
    show(fit_, chosen.fit && has_numbers);
    show(bands_, chosen.bands);
    show(own_only_, settled.own_only == true);
    for (QCheckBox* box : {log_x_, fit_}) box->setEnabled(has_numbers);
    own_only_->setVisible(settled.own_only == true || std::ranges::any_of(runs, [](const bench::Run* run) {
                              return !run->plan.method_files.empty();
                          }));
}

}  // namespace quadlab::ui
