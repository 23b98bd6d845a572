#include "ui/history/run_list_model.hpp"

#include "engine/text/units.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {

void RunListModel::set_entries(std::vector<store::RunEntry> entries) {
    beginResetModel();
    entries_ = std::move(entries);
    searchable_.clear();
    apply_filter();
    endResetModel();
}

void RunListModel::set_filter(const QString& words, bool with_recorded) {
    beginResetModel();
    shows_recorded_ = with_recorded;
    words_ = words.simplified().toCaseFolded().split(' ', Qt::SkipEmptyParts);
    apply_filter();
    endResetModel();
}

void RunListModel::apply_filter() {
    if (!words_.isEmpty() && searchable_.isEmpty()) {
        for (const store::RunEntry& run : entries_) {
            searchable_ << to_qt(run.name + " " + run.note + " " + run.cpu + " " + run.gpus + " " + run.hosts + " " +
                                 run.started + (run.complete ? "" : " partial") + (run.imported ? " imported" : ""))
                               .toCaseFolded();
        }
    }
    shown_.clear();
    for (qsizetype i = 0; i < std::ssize(entries_); ++i) {
        const auto fits = [&](const QString& word) {
            return searchable_[i].contains(word) || to_qt(entries_[i].id).startsWith(word);
        };
        if ((shows_recorded_ || !entries_[i].recorded) && std::ranges::all_of(words_, fits)) shown_.push_back(i);
    }
}

QModelIndex RunListModel::find(const std::string& id) const {
    const auto found =
        std::ranges::find(shown_, id, [&](std::size_t i) -> const std::string& { return entries_[i].id; });
    return index(static_cast<int>(found - shown_.begin()));
}

int RunListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_.size());
}

QVariant RunListModel::data(const QModelIndex& index, int role) const {
    const store::RunEntry& run = entry(index.row());
    if (role == Qt::ToolTipRole) return plain_tooltip(to_qt(run.name + "\nRun " + run.id + " on " + run.cpu));
    if (role != Qt::DisplayRole) return {};
    return with_superscripts(to_qt(run.name)).simplified() + "\n" +
           (run.recorded ? "Recorded elsewhere" : time_label(run.started)) + " · " +
           to_qt(format_count(run.results, "case")) + (run.complete ? "" : " · partial") + "\n" +
           (run.imported ? "Imported · " : "") +
           to_qt(!run.note.empty() && !run.recorded ? run.note
                 : !run.hosts.empty()               ? "On " + run.hosts
                 : run.gpus.empty()                 ? run.cpu
                                                    : run.gpus)
               .simplified();
}

}  // namespace quadlab::ui
