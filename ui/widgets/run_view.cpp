#include "ui/widgets/run_view.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QSplitter>
#include <QStackedWidget>

#include "ui/models/labels.hpp"
#include "ui/plots/rate_plot.hpp"
#include "ui/widgets/method_note.hpp"
#include "ui/widgets/parts.hpp"
#include "ui/widgets/result_table.hpp"
#include "ui/widgets/security_panel.hpp"

namespace quadlab::ui {

RunView::RunView(ResultModel& model, QWidget* placeholder)
    : model_(model),
      plot_(new RatePlot(model)),
      style_(named(new QComboBox, "Plot style", "How to draw the results")),
      logarithmic_(named(new QCheckBox("Log"), "Log scale", "Draw rates on a logarithmic axis")),
      published_(named(new QCheckBox("Published"), "Published figures",
                       "Show the papers' figures for the same methods and parameters")),
      plot_or_placeholder_(new QStackedWidget),
      security_(new SecurityPanel(SecurityPanel::Detail::main_figures)),
      note_(new MethodNote) {
    plot_or_placeholder_->addWidget(placeholder);
    plot_or_placeholder_->addWidget(make_plot_page());
    const Card plot_card = card();
    plot_card.layout->addWidget(plot_or_placeholder_);

    const Card security_card = card();
    security_card.layout->addWidget(scrolling(security_));
    security_card_ = security_card.frame;
    security_card_->setFixedWidth(fontMetrics().horizontalAdvance("Time-memory-data trade-off  unknown") + 4 * gap);

    auto* const results = new ResultTable(model);
    const Card table_card = card();
    table_card.layout->addWidget(results);
    table_card_ = table_card.frame;
    table_card_->hide();

    auto* const top = new QWidget;
    top->setLayout(row({plot_card.frame, security_card_}, 0));
    top->layout()->setContentsMargins({});
    top->layout()->setSpacing(gap);
    auto* const splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(gap);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(top);
    splitter->addWidget(table_card_);
    splitter->setSizes({5600, 4400});

    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(gap);
    layout->addWidget(splitter, 1);
    layout->addWidget(note_);

    connect(&model, &ResultModel::modelReset, this, &RunView::run_replaced);
    connect(results, &ResultTable::selected, this, [this](const bench::Result& result) {
        note_->explain_result(result, model_.publication(result));
        if (result.quad && parameters_vary(model_.run().plan)) show_security(result.quad);
    });
    connect(results, &ResultTable::selected, this, &RunView::result_selected);
}

QWidget* RunView::make_plot_page() {
    style_->addItems({"Ranked bars", "Samples over time"});
    style_->setSizeAdjustPolicy(QComboBox::AdjustToContents);

    QPushButton* const reset =
        named(button("Fit", {}), "Reset zoom", "Show everything. Ctrl and the wheel zoom, and dragging moves");
    reset->setEnabled(false);
    connect(style_, &QComboBox::currentIndexChanged, plot_, [this](int index) { plot_->show_samples(index == 1); });
    connect(published_, &QCheckBox::clicked, this, [this](bool shown) {
        model_.show_published(shown);
        if (shown && !model_.has_publications())
            note_->setText(
                "No paper has a figure for these methods and parameters. The plans that are named after a paper do.");
    });
    connect(logarithmic_, &QCheckBox::toggled, plot_, &RatePlot::set_logarithmic);
    connect(reset, &QPushButton::clicked, plot_, &RatePlot::reset_zoom);
    connect(plot_, &RatePlot::zoom_changed, reset, &QPushButton::setEnabled);

    auto* const page = new QWidget;
    auto* const layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(row({label("Throughput", "heading"), nullptr, style_, logarithmic_, published_, reset}));
    layout->addWidget(plot_, 1);
    return page;
}

void RunView::run_replaced() {
    const bool has_run = !model_.run().id.empty();
    plot_or_placeholder_->setCurrentIndex(has_run ? 1 : 0);
    table_card_->setVisible(has_run);
    note_->reset();
    published_->setChecked(model_.shows_published());
    if (const bench::PublishedTable* const table = bench::find_table(model_.run().plan.table)) {
        note_->explain_table(*table);
        logarithmic_->setChecked(true);  // The papers' hardware is up to a thousand times slower.
    }
    style_->setItemText(0, model_.run().plan.sweep ? "Lines" : "Ranked bars");
}

void RunView::show_security(const std::optional<Parameters>& parameters) {
    security_card_->setVisible(parameters.has_value());
    if (parameters) security_->set_parameters(*parameters);
}

}  // namespace quadlab::ui
