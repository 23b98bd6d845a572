#include "ui/history/record_list.hpp"

#include <nlohmann/json.hpp>

#include <utility>

#include "engine/store/attacks.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/export_button.hpp"

namespace quadlab::ui {

struct RecordList::Words {
    QString one, title, origin, vacancy, remedy;
};

const RecordList::Words& RecordList::words() const {
    static const Words attacks{
        "attack", "Attacks on toys",
        "Each attack from the Security page or from quadlab-cli is kept here, without its key or keystream.",
        "No toy has been attacked yet.", "Attack a toy"};
    static const Words solutions{"answer", "Solved systems",
                                 "Each answer that the Security page finds is kept here, without its system.",
                                 "No system has been solved in this window yet.", "Solve a system"};
    return kind_ == store::Records::attacks ? attacks : solutions;
}

RecordList::RecordList(std::filesystem::path database, store::Records kind)
    : database_(std::move(database)),
      kind_(kind),
      view_(new ReportTable("Stored " + words().one + "s", {"guesses", "field"})) {
    auto* const save = new ExportButton("Export", "Save this table", [this] { return words().one + "s"; });
    save->offer_table([this] { return exported_; });
    connect(pages_, &QStackedWidget::currentChanged, save, [save](int page) { save->setEnabled(page == 1); });
    QPushButton* const remedy = button(words().remedy, "Open the Security page",
                                       [this] { emit solver_requested(kind_ == store::Records::attacks); });
    pages_->addWidget(brief_empty_state(paragraph(words().vacancy, "muted"), remedy));
    pages_->addWidget(view_);
    take_spare_height(view_, 5);
    setLayout(row({card({title_bar(words().title, {make_delete_button(), save}), {pages_, 1}, status_})}));
}

QWidget* RecordList::make_delete_button() {
    QPushButton* const remove = button("Delete…", {}, [this] {
        view_->setFocus();
        const std::int64_t id = ids_.at(view_->selected_row().value_or(0));
        ask_first(this, "Delete an " + words().one, "Delete the selected " + words().one + "? This cannot be undone.",
                  "Delete for good", [this, id] { delete_record(id); });
    });
    named(remove, "Delete " + words().one, "Delete the selected " + words().one)->setEnabled(false);
    bind_key(remove, QKeySequence::Delete, view_, Qt::WidgetWithChildrenShortcut);
    connect(view_, &ReportTable::selection_changed, this,
            [this, remove] { remove->setEnabled(view_->selected_row().has_value()); });
    return remove;
}

void RecordList::delete_record(std::int64_t id) {
    deletions_.run(
        [database = database_, kind = kind_, id] {
            store::RunStore(database).remove_record(kind, id);
            return id;
        },
        [this](std::int64_t /*id*/) { reload(); }, [this](const QString& message) { status_->setText(message); });
}

void RecordList::reload() {
    query_.run([database = database_, kind = kind_] { return store::list_records(database, kind); },
               [this](const Json& records) {
                   const std::optional<std::size_t> line = view_->selected_row();
                   const std::vector<std::int64_t> before = std::exchange(ids_, {});
                   for (const Json& record : records) ids_.push_back(record.at("id"));
                   Table shown = exported_ = store::record_table(kind_, records);
                   shown.columns.front().help = "In this computer's time zone";
                   for (auto place = std::ssize(shown.rows); std::vector<Cell> & row : shown.rows)
                       row.front() = {time_label(row.front().text).toStdString(), place--};
                   view_->set_table(std::move(shown));
                   pages_->setCurrentIndex(records.empty() ? 0 : 1);
                   const auto kept = line ? std::ranges::find(ids_, before.at(*line)) : ids_.end();
                   if (kept != ids_.end()) view_->select_row(kept - ids_.begin());
                   status_->setText(words().origin);
               },
               [this](const QString& message) { status_->setText(message); });
}

}  // namespace quadlab::ui
