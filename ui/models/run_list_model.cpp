#include "ui/models/run_list_model.hpp"

#include "engine/text/units.hpp"
#include "ui/models/labels.hpp"

namespace quadlab::ui {

void RunListModel::set_entries(std::vector<store::RunEntry> entries) {
    beginResetModel();
    entries_ = std::move(entries);
    endResetModel();
}

int RunListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
}

QVariant RunListModel::data(const QModelIndex& index, int role) const {
    const store::RunEntry& entry = entries_.at(index.row());
    if (role == Qt::ToolTipRole) return plain_tooltip(to_qt("Run " + entry.id + " on " + entry.cpu));
    if (role != Qt::DisplayRole) return {};
    return with_superscripts(to_qt(entry.name)) + "\n" + time_label(entry.started) + " · " +
           to_qt(format_count(entry.results, "case")) + (entry.complete ? "" : " (partial)");
}

}  // namespace quadlab::ui
