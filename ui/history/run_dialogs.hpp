// The dialogs that change stored runs.
#pragma once

#include "ui/history/history_controller.hpp"

class QWidget;

namespace quadlab::ui {

/// The dialog stays open, with the cause, until the name and the note are stored.
void ask_to_annotate(QWidget* parent, HistoryController& history, const bench::Run& run);

void ask_to_delete(QWidget* parent, HistoryController& history, const std::vector<std::string>& ids,
                   const std::string& name);

}  // namespace quadlab::ui
