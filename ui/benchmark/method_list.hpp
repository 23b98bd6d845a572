// The methods as a tick list: a row for each method, and a column for each kind of device of each computer.
#pragma once

#include <QTreeWidget>

#include <map>
#include <set>

#include "ui/benchmark/plan_draft.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

/// The devices that cannot run fold into one line. Their ticks stay, so that recorded results can stand in for them.
class MethodList : public QWidget {
    Q_OBJECT

public:
    MethodList();

    /// The ids of the methods that are ticked, and of those among them that the draft admits.
    std::set<std::string> ticks() const;
    std::vector<std::string> ticked() const;
    TicksByHost ticks_by_host() const;
    void set_ticks(const std::set<std::string>& ids);
    /// Ticks every shown method if none is ticked, and otherwise clears them. A CPU behind OpenCL is ticked by hand
    /// only.
    void toggle_all();

    /// The device that the user chose for each kind that has several, unless it is the first.
    std::vector<DeviceChoice> cards() const;
    void show_devices(const bench::Plan& plan);

    /// What the servers' columns take.
    int width_for_servers() const;

    /// Shows the draft's ticks, and the methods that it admits: those that it offers, and those that have had a tick
    /// since set_ticks().
    void follow(const PlanDraft& draft);

signals:
    void ticks_changed();
    void cards_changed();
    void method_selected(const quadlab::Method& method);
    /// A double click or Enter on a user's method.
    void file_activated(const std::string& id);

private:
    struct Tick {
        QTreeWidgetItem* row;
        int column;
        const Method* method;
        /// Empty for this computer.
        std::string host;
        bool passes = true;

        bool is_set() const { return row->checkState(column) == Qt::Checked; }
        void set(bool on) const { row->setCheckState(column, on ? Qt::Checked : Qt::Unchecked); }
    };

    void add_rows();
    /// Gives the user's files their rows, and the servers their columns.
    void show_extras(const MethodFiles& files, const Computers& computers);
    void add_file_rows();
    void describe_columns();
    /// Why the tick's method would be skipped. Empty if it would run.
    std::string obstacle_of(const Tick& tick) const;
    bool counts(const Tick& tick) const { return !tick.host.empty() || computers_.includes_this; }
    void add_chooser(DeviceKind kind, QLayout& layout);
    Device device_of(DeviceKind kind) const;
    void take_click(QTreeWidgetItem* row);
    void refresh();
    void refresh_folded_line();

    QTreeWidget* tree_;
    QPushButton* fold_ =
        named(in_menus_as(button({}, {}, {}, "link"), "Show or hide the devices that cannot run"),
              "Devices that cannot run", "Show why these devices cannot run, and the methods that are ticked for them");
    QLabel* reasons_ = readout("Why devices cannot run", "muted");
    std::map<DeviceKind, QComboBox*> choosers_;
    /// This computer's come first.
    std::vector<Tick> ticks_;
    Computers computers_;
    /// Their ticks follow those of QUAD Lab's methods, and point into them.
    MethodFiles files_;
    QTreeWidgetItem* files_group_ = nullptr;
    /// The host and the backend of each column after this computer's.
    std::vector<std::pair<std::string, DeviceKind>> server_columns_;
    std::set<const QTreeWidgetItem*> offered_, ever_ticked_;
};

}  // namespace quadlab::ui
