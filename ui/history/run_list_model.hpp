// The stored runs that pass a filter, newest first.
#pragma once

#include <QAbstractListModel>

#include "engine/store/run_store.hpp"

namespace quadlab::ui {

/// A row's text is three lines: the name, the time and size, and the note or else the machine.
class RunListModel : public QAbstractListModel {
public:
    const std::vector<store::RunEntry>& all() const { return entries_; }
    void set_entries(std::vector<store::RunEntry> entries);
    /// Every word must occur, in any case, in the name, note, machine or date, start the id, or be "partial" or
    /// "imported" for such a run.
    void set_filter(const QString& words, bool with_recorded);

    const store::RunEntry& entry(int row) const { return entries_.at(shown_.at(row)); }
    /// Invalid if the run is not shown.
    QModelIndex find(const std::string& id) const;

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void apply_filter();

    std::vector<store::RunEntry> entries_;
    /// What the filter searches, for each entry. It is made on first use.
    QStringList searchable_;
    QStringList words_;
    bool shows_recorded_ = false;
    std::vector<std::size_t> shown_;
};

}  // namespace quadlab::ui
