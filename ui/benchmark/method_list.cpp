#include "ui/benchmark/method_list.hpp"

#include <QHeaderView>

#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

/// Readable on either theme.
const QColor grey(0x80879A);

/// The methods for small fields are known by their papers' first authors.
QString kind_label(const Method& method) {
    if (method.peer) return "peer";
    if (method.workload() == WorkloadKind::mul) return "product";
    if (method.workload() == WorkloadKind::scheme) return method.has<DecrypterFactory>() ? "ABC" : "scheme";
    return supports(method, gf2_32) ? "QUAD" : to_qt(method.source.substr(0, method.source.find_first_of(", ")));
}

}  // namespace

MethodList::MethodList() {
    named(this, "Methods", "Space ticks a method");
    when_restyled(this, [this] { setMinimumHeight(6 * line_height()); });
    setColumnCount(2);
    setHeaderHidden(true);
    setIndentation(0);
    setItemsExpandable(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    for (const Backend* each : all_backends()) add_group(each->kind);

    connect(this, &QTreeWidget::itemChanged, this, &MethodList::ticks_changed);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* current) {
        for (const auto& [item, method] : rows_) {
            if (item == current) emit method_selected(*method);
        }
    });
}

void MethodList::add_group(DeviceKind kind) {
    const Device device = find_device(kind);
    const bool usable = device.unavailable.empty();
    auto* const group = new QTreeWidgetItem(
        this, {(kind == DeviceKind::cpu ? "CPU · " : "GPU · ") + (usable ? to_qt(device.name) : "unavailable")});
    QFont bold;
    bold.setBold(true);
    group->setFont(0, bold);
    group->setToolTip(0, plain_tooltip(usable ? to_qt(device.detail) : sentence(device.unavailable)));
    group->setFlags(Qt::ItemIsEnabled);
    group->setFirstColumnSpanned(true);
    group->setExpanded(true);
    if (!usable) {
        auto* const reason = new QTreeWidgetItem(group);
        reason->setFlags(Qt::NoItemFlags);
        reason->setFirstColumnSpanned(true);
        when_restyled(this, [this, reason] {
            const QSignalBlocker quiet(this);
            reason->setSizeHint(0, {0, 2 * line_height() + 8});
        });
        setItemWidget(reason, 0, paragraph(sentence(device.unavailable), "muted"));
    }
    for (const Method* method : all_methods()) {
        if (method->device != kind) continue;
        auto* const item = new QTreeWidgetItem(group, {to_qt(method->title), kind_label(*method)});
        item->setCheckState(0, Qt::Unchecked);
        item->setForeground(1, grey);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        rows_.emplace_back(item, method);
    }
}

std::vector<std::string> MethodList::ticked() const {
    std::vector<std::string> ids;
    for (const auto& [item, method] : rows_) {
        if (!item->isHidden() && item->checkState(0) == Qt::Checked) ids.emplace_back(method->id);
    }
    return ids;
}

void MethodList::set_ticked(const std::vector<std::string>& ids) {
    ever_ticked_.clear();
    const QSignalBlocker quiet(this);
    for (const auto& [item, method] : rows_) {
        item->setCheckState(0, std::ranges::count(ids, method->id) != 0 ? Qt::Checked : Qt::Unchecked);
    }
}

void MethodList::toggle_all() {
    const Qt::CheckState state = ticked().empty() ? Qt::Checked : Qt::Unchecked;
    {
        const QSignalBlocker quiet(this);
        for (const auto& [item, method] : rows_) {
            if (!item->isHidden()) item->setCheckState(0, state);
        }
    }
    emit ticks_changed();
}

void MethodList::filter(std::optional<WorkloadKind> workload, std::optional<Field> field, bool everything) {
    const QSignalBlocker quiet(this);
    for (const auto& [item, method] : rows_) {
        const bool fits = !field || !method->has<EvaluatorFactory>() || supports(*method, *field);
        const std::string reason = why_unavailable(*method, find_device(method->device));
        if (item->checkState(0) == Qt::Checked) ever_ticked_.insert(method);
        const bool is_offered = everything && (workload || method->workload() != WorkloadKind::scheme);
        item->setHidden((workload && workload != method->workload()) || !fits ||
                        !(is_offered || ever_ticked_.contains(method)));
        item->setData(0, Qt::ForegroundRole, reason.empty() ? QVariant() : grey);
        item->setToolTip(0, plain_tooltip(reason.empty() ? to_qt(method->id) + "\n" + to_qt(method->source)
                                                         : sentence("will be skipped: " + reason)));
    }
    for (int i = 0; i < topLevelItemCount(); ++i) {
        QTreeWidgetItem* const group = topLevelItem(i);
        group->setHidden(std::ranges::all_of(
            rows_, [&](const auto& row) { return row.first->parent() != group || row.first->isHidden(); }));
    }
}

}  // namespace quadlab::ui
