// The list of stored runs with its filter. Its selection survives a reload.
#pragma once

#include <QListView>

#include "ui/history/run_list_model.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class RunList : public QWidget {
    Q_OBJECT

public:
    RunList();

    /// Selects `wanted` if it is there, else a run that is new at the top if it `follows_newest`, else what was
    /// selected.
    void set_entries(const std::vector<store::RunEntry>& entries, const std::vector<std::string>& wanted,
                     bool follows_newest);
    /// Oldest first.
    std::vector<std::string> selected() const;
    int shown_runs() const { return runs_.rowCount({}); }
    /// Adds the nearest run of the same name to the selection, or else a neighbour. A lone run gets the recorded one
    /// that matches most of its cases.
    void select_partner(const bench::Run& run);
    void show_recorded() { recorded_->setChecked(true); }

signals:
    /// Also when a selected run may have changed.
    void selection_changed();

private:
    void reselect(const std::vector<std::string>& ids, int fallback_row);

    RunListModel runs_;
    QLineEdit* filter_ =
        named(new QLineEdit, "Filter",
              "Words of a name, note, machine or id, a date such as 2026-03, partial or imported (Ctrl+F)");
    QCheckBox* recorded_ = named(new QCheckBox("With recorded GPU runs"), "Recorded runs",
                                 "Also list the runs that ship with the program, to compare yours with them");
    QListView* list_ = named(new QListView, "Stored runs", "Select two runs, with Ctrl or Shift, to compare them");
    QLabel* no_match_ = paragraph("No run matches the filter.", "muted");
};

}  // namespace quadlab::ui
