// The stored runs, newest first.
#pragma once

#include <QAbstractListModel>

#include "engine/store/run_store.hpp"

namespace quadlab::ui {

class RunListModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    const std::vector<store::RunEntry>& entries() const { return entries_; }
    void set_entries(std::vector<store::RunEntry> entries);

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<store::RunEntry> entries_;
};

}  // namespace quadlab::ui
