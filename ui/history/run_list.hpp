// The list of stored runs with its filter. Its selection survives a reload.
#pragma once

#include <QWidget>

#include "ui/history/run_list_model.hpp"

class QCheckBox;
class QLabel;
class QLineEdit;
class QListView;

namespace quadlab::ui {

class RunList : public QWidget {
    Q_OBJECT

public:
    RunList();

    /// Selects `wanted` if it is there, else a run that is new at the top, else what was selected.
    void set_entries(const std::vector<store::RunEntry>& entries, const std::string& wanted);
    /// Oldest first.
    std::vector<std::string> selected() const;
    int shown_runs() const { return runs_.rowCount({}); }
    /// Adds the nearest run of the same name to the selection, or else a neighbour. A lone run gets a recorded one.
    void select_partner();
    void show_recorded();

signals:
    /// Also when a selected run may have changed.
    void selection_changed();
    void delete_requested();

private:
    void reselect(const std::vector<std::string>& ids, int fallback_row);

    RunListModel runs_;
    QLineEdit* filter_;
    QCheckBox* recorded_;
    QListView* list_;
    QLabel* no_match_;
};

}  // namespace quadlab::ui
