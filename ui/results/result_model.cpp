#include "ui/results/result_model.hpp"

#include "engine/bench/sheets.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

struct Heading {
    const char* title;
    const char* help;
};

constexpr std::array<Heading, ResultModel::column_count> headings{{
    {"Method", "Select a row to read how the method works"},
    {"Work", "What was measured"},
    {"Streams", "Keystreams at once"},
    {"Threads", "The CPU threads that had work"},
    {"Rate", "The median sample, in wall time. A product counts as 32 bits"},
    {"Spread", "The interquartile range of the samples, over their median"},
    {"Published", "Not measured: the paper's fastest figure. Select the row for all of them"},
    {"On", "The hardware of the published figure"},
    {"Ratio", "The measured rate over the published one"},
    {"Speed-up", "The rate over that of the baseline method"},
    {"Of ceiling",
     "The rate over what the device's measured ceiling allows the method. Select the row for that ceiling"},
    {"Kernels alone", "The rate in the time of the GPU's kernels, measured by events"},
    {"With transfers", "The rate with copying to and from the GPU"},
    {"Cycles/B", "Cycles of one core per byte, at the clock rate that the system reports"},
    {"Tables", "The memory of the method's tables"},
    {"Const. time", "Constant time: no branch and no address depends on a secret"},
    {"OK", "Checked: the output matched the reference, or a standard's example, before it was timed"},
    {"Flags", "Reasons to doubt the rate. Select the row to read what they mean"},
}};

QString status_text(const bench::Result& result) {
    if (result.status == bench::Status::measured) return "Checking…";
    return sentence(to_string(result.status) + ": " + result.reason);
}

}  // namespace

ResultModel::ResultModel() { connect(&UnitChoice::instance(), &UnitChoice::changed, this, &ResultModel::announce_all); }

void ResultModel::set_run(bench::Run run) {
    beginResetModel();
    run_ = std::move(run);
    live_ = false;
    shows_published_ = shows_published_ || !run_.plan.table.empty();
    endResetModel();
}

void ResultModel::put(const std::map<std::size_t, bench::Result>& changed) {
    live_ = true;
    for (const auto& [position, result] : changed) {
        if (position < run_.results.size()) {
            run_.results[position] = result;
            continue;
        }
        beginInsertRows({}, rowCount({}), rowCount({}));
        run_.results.push_back(result);
        endInsertRows();
    }
    announce_all();
}

void ResultModel::end(bool complete) {
    live_ = false;
    run_.complete = complete;
    announce_all();
}

void ResultModel::set_baseline(WorkloadKind workload, std::string method_id) {
    baselines_[workload] = std::move(method_id);
    announce_all();
}

void ResultModel::show_published(bool shown) {
    shows_published_ = shown;
    announce_all();
}

bool ResultModel::has_publications() const {
    return std::ranges::any_of(run_.results,
                               [&](const bench::Result& result) { return publication(result).has_value(); });
}

std::optional<bench::Publication> ResultModel::publication(const bench::Result& result) const {
    return shows_published_ ? find_publication(run_.plan, result) : std::nullopt;
}

// Any row's speed-up may depend on any other row.
void ResultModel::announce_all() {
    if (!run_.results.empty()) emit dataChanged(index(0, 0), index(rowCount({}) - 1, column_count - 1));
}

int ResultModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(run_.results.size());
}

int ResultModel::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : column_count; }

std::optional<double> ResultModel::baseline_rate(const bench::Result& result) const {
    const auto chosen = baselines_.find(result.workload);
    const bool any = chosen == baselines_.end() || chosen->second.empty();
    for (const bench::Result& other : run_.results) {
        if (other.workload != result.workload || other.sweep_value != result.sweep_value) continue;
        if (other.quad && result.quad && other.quad != result.quad) continue;
        // RSA may be set against any scheme.
        const bool is_like = other.scheme == result.scheme && other.operation == result.operation;
        if (!is_like &&
            (any || (!other.scheme.empty() && !result.scheme.empty()) || other.operation != result.operation))
            continue;
        if (const auto summary = other.summary(); summary && (any || other.method == chosen->second))
            return summary->median / other.unit().bits * result.unit().bits;
    }
    return std::nullopt;
}

std::optional<double> ResultModel::number(const bench::Result& result, Column column) const {
    if (column == streams) return result.streams;
    if (column == threads) return result.device == DeviceKind::cpu ? std::optional(result.threads) : std::nullopt;
    const auto summary = result.summary();
    if (!summary) return std::nullopt;
    switch (column) {
        case rate: return summary->median;
        case spread: return summary->spread;
        case of_ceiling: return result.share_of_limit();
        case kernel_rate: return result.kernel_rate;
        case transfer_rate: return result.device == DeviceKind::cuda ? result.end_to_end_rate : std::nullopt;
        case cycles: return result.cycles_per_byte;
        case tables: return result.table_bytes != 0 ? std::optional<double>(result.table_bytes) : std::nullopt;
        case published:
        case over_published: {
            const auto found = publication(result);
            if (!found) return std::nullopt;
            const double fastest = found->row->figures.front().rate;
            return column == published ? fastest : summary->median / fastest;
        }
        case speed_up: {
            const auto baseline = baseline_rate(result);
            return baseline ? std::optional(summary->median / *baseline) : std::nullopt;
        }
        default: return std::nullopt;
    }
}

QString ResultModel::text(const bench::Result& result, Column column) const {
    if (column == method) return method_label(result);
    if (column == setting) {
        if (run_.plan.sweeps(bench::Axis::size)) return to_qt(format_exact_size(result.sweep_value.value_or(0)));
        if (const auto& sweep = run_.plan.sweep;
            sweep && sweep->axis != bench::Axis::streams && sweep->axis != bench::Axis::threads)
            return sweep_label(sweep->axis, result.sweep_value.value_or(0));
        const QString varying = setting_label(run_.plan, result.quad, result.word_size);
        if (varying.isEmpty()) return work_label(result);
        return result.scheme.empty() ? varying : work_label(result) + ", " + varying;
    }
    if (column >= rate && !result.summary()) return column == rate ? status_text(result) : "";
    if (column == constant_time) return result.peer ? "–" : result.constant_time ? "yes" : "no";
    if (column == published_on) {
        const auto found = publication(result);
        return found ? to_qt(found->row->figures.front().hardware) : "–";
    }
    if (column == checked) return "✓";
    if (column == flags) return live_ && result.unfinished ? "" : to_qt(describe_flags(result));

    const std::optional<double> value = number(result, column);
    if (!value) return "–";
    switch (column) {
        case streams:
        case threads: return QString::number(*value);
        case spread: return QString::number(100 * *value, 'f', 1) + "%";
        case of_ceiling: return QString::number(100 * *value, 'f', 0) + "%";
        case over_published:
        case speed_up: return to_qt(format_number(*value)) + "×";
        case cycles: return to_qt(format_number(*value));
        case tables: return to_qt(format_size(*value));
        default: return to_qt(rate_text(*value, result.operation_bits));
    }
}

QVariant ResultModel::data(const QModelIndex& index, int role) const {
    const bench::Result& result = run_.results.at(index.row());
    const auto column = static_cast<Column>(index.column());
    const bool is_text = column <= setting || column == published_on || column >= constant_time;
    switch (role) {
        case Qt::DisplayRole: return text(result, column);
        case Qt::ToolTipRole: return plain_tooltip(column == method ? to_qt(result.method) : sentence(result.reason));
        case has_rate_role: return result.summary().has_value();
        case sort_role:
            if (column == setting) {
                const std::size_t n = result.quad ? result.quad->n : 0;
                return QVariant::fromValue<qulonglong>(result.sweep_value.value_or(n));
            }
            if (column == rate || column == published) return number(result, column).value_or(-1) / result.unit().bits;
            return is_text ? QVariant(text(result, column)) : QVariant(number(result, column).value_or(-1));
        case Qt::TextAlignmentRole:
            return column < rate || result.summary() ? headerData(column, Qt::Horizontal, role) : QVariant();
        default: return {};
    }
}

QVariant ResultModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::DisplayRole) return headings.at(section).title;
    if (role == Qt::ToolTipRole) return headings.at(section).help;
    if (role != Qt::TextAlignmentRole) return {};
    const Qt::Alignment side = section <= setting || section == published_on || section == flags ? Qt::AlignLeft
                               : section >= constant_time                                        ? Qt::AlignHCenter
                                                                                                 : Qt::AlignRight;
    return (side | Qt::AlignVCenter).toInt();
}

}  // namespace quadlab::ui
