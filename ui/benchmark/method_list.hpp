// Every method as a tick list, grouped by device.
#pragma once

#include <QTreeWidget>

#include <set>

#include "engine/methods/placement.hpp"

namespace quadlab::ui {

class MethodList : public QTreeWidget {
    Q_OBJECT

public:
    MethodList();

    /// The ids of the methods that are ticked and shown.
    std::vector<std::string> ticked() const;
    void set_ticked(const std::vector<std::string>& ids);
    /// Ticks every shown method if none is ticked, and otherwise clears them.
    void toggle_all();

    /// Shows the methods of one workload, or of products and QUAD, that work over the field. Unless `everything` is
    /// set, it leaves out those that have not been ticked since set_ticked(). Greys those that cannot run on this
    /// computer.
    void filter(std::optional<WorkloadKind> workload, std::optional<Field> field, bool everything);

signals:
    void ticks_changed();
    void method_selected(const quadlab::Method& method);

private:
    void add_group(DeviceKind kind);

    std::vector<std::pair<QTreeWidgetItem*, const Method*>> rows_;
    std::set<const Method*> ever_ticked_;
};

}  // namespace quadlab::ui
