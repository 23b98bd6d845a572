#include "ui/history/attack_list.hpp"

#include <nlohmann/json.hpp>

#include "engine/store/attacks.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"

namespace quadlab::ui {

AttackList::AttackList(std::filesystem::path database)
    : database_(std::move(database)),
      view_(new ReportTable("Stored attacks")),
      status_(named(paragraph({}, "muted"), "Attacks status", {})),
      delete_(named(button("Delete", {}), "Delete attack", "Delete the selected attack")) {
    QPushButton* const back = button("Back to runs", "Show the benchmarks again");
    auto* const save = new ExportButton("Export", "Save the table of attacks", [] { return "attacks"; });
    save->offer_table([this] { return table_; });
    connect(back, &QPushButton::clicked, this, &AttackList::runs_requested);
    connect(view_, &ReportTable::selection_changed, this,
            [this] { delete_->setEnabled(view_->selected_row().has_value()); });
    connect(delete_, &QPushButton::clicked, this, [this] {
        view_->setFocus();
        if (const auto row = view_->selected_row()) reload(ids_.at(*row));
        view_->select_row({});
    });
    delete_->setEnabled(false);

    const Card page = card();
    page.layout->addLayout(row({label("Attacks", "heading"), nullptr, delete_, save, back}));
    page.layout->addWidget(view_, 1);
    page.layout->addWidget(status_);
    setLayout(row({page.frame}));
    layout()->setContentsMargins({});
}

void AttackList::reload(std::optional<std::int64_t> unwanted) {
    query_.run(
        [database = database_, unwanted] {
            if (unwanted) store::remove_attack(database, *unwanted);
            return store::list_attacks(database);
        },
        [this](const Json& attacks) {
            ids_.clear();
            for (const Json& attack : attacks) ids_.push_back(attack.at("id"));
            view_->set_table(table_ = store::attack_table(attacks));
            status_->setText(
                "Each attack from the Security page or from quadlab-cli is kept here, without its key or keystream.");
        },
        [this](const QString& message) { status_->setText(message); });
}

}  // namespace quadlab::ui
