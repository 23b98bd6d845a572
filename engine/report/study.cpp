#include "engine/report/study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "engine/report/usage.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::bench {
namespace {

using Dimensions = std::vector<std::string_view>;
using Key = std::vector<Coordinate>;

struct Observation {
    StudyPoint point;
    const Experiment* experiment;
    std::map<std::string_view, Coordinate> at;

    Coordinate in(std::string_view dimension) const { return dimension.empty() ? Coordinate() : at.at(dimension); }
    Key key(const Dimensions& dimensions) const {
        Key values;
        for (const std::string_view each : dimensions) values.push_back(in(each));
        return values;
    }
};

std::optional<Interval> range_of(const Result& result, const RateUnit& unit, bool is_interval) {
    const std::optional<Evidence> evidence = evidence_of(result);
    const Summary rates = result.summary().value_or(Summary());
    if (!evidence || evidence->is_single) return std::nullopt;
    const double factor = std::exp(evidence->in_wall_time.error);
    const double a = unit.value(is_interval ? rates.median / factor : rates.lower_quartile);
    const double b = unit.value(is_interval ? rates.median * factor : rates.upper_quartile);
    return Interval{std::min(a, b), std::max(a, b)};
}

std::vector<Observation> observe(std::span<const Run* const> runs, const FigureChoices& choices, const RateUnit& unit,
                                 std::set<std::string_view> chosen) {
    Coordinates coordinates(runs, std::move(chosen));
    const Dimensions dimensions = dimension_ids();
    std::vector<Observation> list;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const Plan& plan = runs[i]->plan;
        for (const Result& result : runs[i]->results) {
            StudyPoint point{runs[i], &result};
            const RateUnit own = result.unit(unit);
            if (const auto summary = result.summary(); summary && own.is_known()) {
                point.value = own.value(summary->median);
                point.range = range_of(result, own, choices.bands);
            }
            if (choices.published == true && unit.kind != RateUnit::Kind::cycles)
                point.published = find_publication(plan, result).value_or(Publication{}).row;
            if ((!point.value && point.published == nullptr) || (choices.own_only == true && !is_users(result.method)))
                continue;
            Observation& each = list.emplace_back(Observation{point, &experiment_of(plan, result.workload)});
            for (const std::string_view id : dimensions) each.at[id] = coordinates.of(i, result, id);
        }
    }
    return list;
}

std::set<Coordinate> values_in(std::span<const Observation> list, std::string_view dimension) {
    std::set<Coordinate> values;
    for (const Observation& each : list) values.insert(each.in(dimension));
    values.erase(Coordinate());
    return values;
}

bool varies(std::span<const Observation> list, std::string_view dimension) {
    return values_in(list, dimension).size() > 1;
}

std::size_t count_keys(std::span<const Observation> list, const Dimensions& dimensions) {
    std::set<std::pair<const Experiment*, Key>> keys;
    for (const Observation& each : list) keys.emplace(each.experiment, each.key(dimensions));
    return keys.size();
}

std::string words_of(const Key& key) {
    std::vector<std::string> labels = names_of(key, &Coordinate::label);
    std::erase(labels, "");
    return fmt::to_string(fmt::join(labels, ", "));
}

std::string subject_of(std::span<const Run* const> runs, const Experiment& experiment,
                       std::span<const Observation> list) {
    std::set<std::string> names;
    for (const Run* run : runs) {
        if (std::ranges::count(experiments_of(run->plan), &experiment) != 0) names.insert(experiment.name(run->plan));
    }
    std::string subject = names.size() == 1 ? *names.begin() : std::string(experiment.title);
    if (experiment.workload == WorkloadKind::scheme)
        subject = "Public-key operations (these schemes are unsafe to use)";
    const std::set<Coordinate> devices = values_in(list, "device");
    return subject + (devices.size() == 1 && devices.begin()->label != "CPU" ? ", " + devices.begin()->label : "");
}

class Arrangement {
public:
    Arrangement(std::span<const Run* const> runs, FigureChoices choices, const RateUnit& unit)
        : runs_(runs), unit_(unit) {
        settle_choices(choices, runs);
        study_.choices = choices;
        study_.is_ranking = setting_of(choices.x) == nullptr && choices.x != "date";
        list_ = observe(runs, choices, unit, {study_.choices.x, study_.choices.series, study_.choices.panels});
        const std::size_t all = list_.size();
        if (!study_.is_ranking)
            std::erase_if(list_, [&](const Observation& each) { return each.in(choices.x).label.empty(); });
        if (list_.size() < all)
            note_cut(fmt::format("without {} of no {}", format_count(all - list_.size(), "case"),
                                 dimension_title(choices.x)));
        find_splits();
    }

    Study finish() && {
        for (const Observation& each : list_) study_.ticks[each.in(x()).number] = each.in(x()).tick;
        for (const Run* run : runs_) {
            for (const Sweep& sweep : run->plan.sweeps()) {
                if (sweep.axis != x()) continue;
                for (const std::size_t value : sweep.values)
                    study_.ticks[static_cast<double>(value)] = sweep.setting().format(value);
            }
        }
        if (study_.ticks.contains(0)) study_.choices.log_x = false;
        give_looks();
        for (const Experiment* experiment : all_experiments()) add_section(*experiment);
        if (panels_ > max_panels) note_cut(fmt::format("{} of {} panels", max_panels, panels_));
        return std::move(study_);
    }

private:
    struct Look {
        std::string name;
        std::size_t colour = 0, marker = 0;
    };

    std::string_view x() const { return study_.choices.x; }
    /// Streams and threads go with the method, so such a panel's title states them, and not the legend.
    bool has_method_panels() const { return study_.choices.panels == "method"; }
    void note_cut(const std::string& words) { study_.cut += (study_.cut.empty() ? "" : "; ") + words; }

    /// A line holds all that varies constant, but for x. Runs, and in a ranking machines and users' methods, are told
    /// apart only where two cases would otherwise fall together.
    void find_splits() {
        FigureChoices& choices = study_.choices;
        const bool are_all_own =
            std::ranges::all_of(list_, [](const Observation& each) { return is_users(each.point.result->method); });
        Dimensions order{"work", "method", "device", "machine"};
        std::ranges::transform(all_settings(), std::back_inserter(order), &Setting::id);
        Dimensions reserve;
        for (const std::string_view id : order) {
            if (id == x() || id == choices.panels || id == choices.series || !varies(list_, id)) continue;
            const bool is_optional = study_.is_ranking && (id == "machine" || (id == "method" && are_all_own));
            (is_optional ? reserve : splits_).push_back(id);
        }
        reserve.emplace_back("run");
        for (const std::string_view id : reserve) {
            Dimensions known = splits_;
            known.insert(known.end(), {x(), choices.panels, choices.series});
            const std::size_t before = count_keys(list_, known);
            known.push_back(id);
            if (count_keys(list_, known) > before) splits_.push_back(id);
        }
        if (choices.series.empty() && study_.is_ranking) {
            for (const std::string_view id : {"machine", "device"}) {
                if (choices.series.empty() && id != x() && id != choices.panels && varies(list_, id))
                    choices.series = id;
            }
        } else if (choices.series.empty() && !splits_.empty()) {
            choices.series = std::ranges::count(splits_, "method") != 0 ? "method" : splits_.front();
        }
        // A ranking's row must be told from the others by its name alone.
        if (!study_.is_ranking) std::erase(splits_, choices.series);
        series_dimensions_ = {choices.series};
        if (!study_.is_ranking) series_dimensions_.insert(series_dimensions_.end(), splits_.begin(), splits_.end());
    }

    std::string usage_of(std::span<const Result* const> line) const { return describe_usage(usage_, line); }

    void give_looks() {
        std::map<Key, std::vector<const Result*>> lines;
        std::vector<const Result*> all;
        for (const Observation& each : list_) {
            if (each.point.value) all.push_back(each.point.result);
            lines[each.key(series_dimensions_)].push_back(each.point.result);
        }
        usage_ = usage_to_show(runs_.size() == 1 ? runs_.front()->plan : Plan(), all);
        const auto is_explicit = [&](std::string_view id) {
            return runs_.size() > 1 && (id == x() || id == study_.choices.series || id == study_.choices.panels);
        };
        usage_ = {usage_.streams && !is_explicit("streams"), usage_.threads && !is_explicit("threads")};
        if (lines.size() > max_lines) note_cut(fmt::format("{} of {} series", max_lines, lines.size()));
        std::map<Coordinate, std::size_t> colours;
        std::map<Key, std::size_t> markers;
        for (const auto& [key, results] : lines) {
            if (looks_.size() == max_lines) break;
            colours.try_emplace(key.front(), colours.size());
            markers.try_emplace(Key(key.begin() + 1, key.end()), markers.size());
            std::string name = words_of(key);
            if (name.empty() && !varies(list_, "method")) name = list_.front().in("method").label;
            if (const std::string usage = study_.is_ranking || has_method_panels() ? "" : usage_of(results);
                !usage.empty() && name.find(usage) == std::string::npos)
                name += (name.empty() ? "" : ", ") + usage;
            looks_[key] = {name, colours.at(key.front()), markers.at(Key(key.begin() + 1, key.end()))};
        }
        // Where colours or markers would repeat, or one of them says nothing, each series gets a pair of its own.
        constexpr std::size_t distinct_looks = 5;
        if (markers.size() > 1 && colours.size() > 1 && std::max(markers.size(), colours.size()) <= distinct_looks)
            return;
        for (std::size_t place = 0; auto& [key, look] : looks_) look.colour = look.marker = place++;
    }

    void add_section(const Experiment& experiment) {
        std::vector<Observation> own;
        std::ranges::copy_if(list_, std::back_inserter(own),
                             [&](const Observation& each) { return each.experiment == &experiment; });
        const bool is_awaited =
            runs_.size() == 1 && std::ranges::count(experiments_of(runs_.front()->plan), &experiment) != 0;
        if (own.empty() && !is_awaited) return;
        StudySection section{subject_of(runs_, experiment, own),
                             experiment.counts_operations && unit_.kind == RateUnit::Kind::rate ? unit_for(1) : unit_};
        if (const std::set<Coordinate> methods = values_in(own, "method");
            methods.size() == 1 && !study_.choices.series.empty() && study_.choices.series != "method")
            section.subject += ", " + methods.begin()->label;
        std::map<Coordinate, std::vector<const Observation*>> panels;
        for (const Observation& each : own) panels[each.in(study_.choices.panels)].push_back(&each);
        if (panels.empty()) section.panels.emplace_back();
        for (auto& [place, members] : panels) {
            if (++panels_ <= max_panels) section.panels.push_back(make_panel(place.label, members));
        }
        if (!section.panels.empty()) study_.sections.push_back(std::move(section));
    }

    StudyPanel make_panel(const std::string& title, std::vector<const Observation*> members) {
        if (study_.is_ranking) {
            std::erase_if(members, [](const Observation* each) { return !each->point.value; });
            std::ranges::stable_sort(members, std::greater(), [](const Observation* each) {
                return each->point.result->unit().value(each->point.result->summary().value_or(Summary()).median);
            });
            if (members.size() > max_bars && study_.cut.find("fastest") == std::string::npos)
                note_cut(fmt::format("the fastest {}", max_bars));
            members.resize(std::min(members.size(), max_bars));
        } else {
            std::ranges::stable_sort(members, {}, [&](const Observation* each) { return each->in(x()).number; });
        }
        std::map<Key, std::vector<StudyPoint>> lines;
        for (std::size_t row = 0; row < members.size(); ++row) {
            const Observation& each = *members[row];
            StudyPoint& point = lines[each.key(series_dimensions_)].emplace_back(each.point);
            point.x = study_.is_ranking ? static_cast<double>(row) : each.in(x()).number;
            if (study_.is_ranking) point.name = row_name(each);
        }
        std::vector<const Result*> results;
        std::ranges::transform(members, std::back_inserter(results),
                               [](const Observation* each) { return each->point.result; });
        const std::string usage = has_method_panels() && !study_.is_ranking ? usage_of(results) : "";
        StudyPanel panel{usage.empty() ? title : title + ", " + usage};
        for (auto& [key, points] : lines) {
            if (!looks_.contains(key)) continue;
            const Look& look = looks_.at(key);
            StudySeries& series =
                panel.series.emplace_back(StudySeries{look.name, look.colour, look.marker, std::move(points)});
            if (!study_.choices.fit || setting_of(x()) == nullptr) continue;
            std::vector<std::pair<double, double>> pairs;
            pairs.reserve(series.points.size());
            for (const StudyPoint& point : series.points) pairs.emplace_back(point.x, point.value.value_or(0));
            series.fit = fit_power(pairs);
        }
        return panel;
    }

    std::string row_name(const Observation& each) const {
        Dimensions named{x()};
        named.insert(named.end(), splits_.begin(), splits_.end());
        const std::string usage = usage_of({&each.point.result, 1});
        Key key = each.key(named);
        // The legend names a recorded card in full.
        for (std::size_t i = 0; i < named.size(); ++i) {
            if (named[i] == "device" && study_.choices.series == "device") key[i].label = key[i].tick;
        }
        const std::string name = words_of(key);
        return name + (usage.empty() || name.find(usage) != std::string::npos ? "" : " (" + usage + ")");
    }

    std::span<const Run* const> runs_;
    RateUnit unit_;
    Study study_;
    std::vector<Observation> list_;
    /// What tells cases apart besides the x axis and the panels, and for lines besides the series.
    Dimensions splits_;
    Dimensions series_dimensions_;
    UsageShown usage_;
    std::map<Key, Look> looks_;
    std::size_t panels_ = 0;
};

}  // namespace

std::optional<PowerFit> fit_power(std::span<const std::pair<double, double>> points) {
    std::vector<std::pair<double, double>> logs;
    for (const auto& [x, y] : points) {
        if (x > 0 && y > 0) logs.emplace_back(std::log(x), std::log(y));
    }
    const auto count = static_cast<double>(logs.size());
    double mean_x = 0, mean_y = 0, xx = 0, xy = 0, residuals = 0;
    for (const auto& [x, y] : logs) mean_x += x / count, mean_y += y / count;
    for (const auto& [x, y] : logs) xx += (x - mean_x) * (x - mean_x), xy += (x - mean_x) * (y - mean_y);
    if (logs.size() < 3 || xx < 1e-12) return std::nullopt;
    const double slope = xy / xx;
    for (const auto& [x, y] : logs) residuals += std::pow(y - mean_y - slope * (x - mean_x), 2);
    return PowerFit{slope, std::sqrt(residuals / (count - 2) / xx), std::exp(mean_y - slope * mean_x)};
}

void settle_choices(FigureChoices& choices, std::span<const Run* const> runs) {
    const auto is_free = [&](std::string_view id) {
        return id != choices.x && id != choices.series && id != choices.panels;
    };
    const auto has_own = [](const Run* run) { return !run->plan.method_files.empty(); };
    const auto is_swept = [](const Run* run) { return run->plan.is_swept(); };
    const bool is_class = runs.size() > 1 && std::ranges::all_of(runs, has_own) && std::ranges::none_of(runs, is_swept);
    std::set<std::string> names;
    for (const Run* run : runs) names.insert(run->plan.name);
    const auto swept = std::ranges::find_if(runs, is_swept);
    std::vector<std::string> open =
        swept != runs.end() ? names_of((*swept)->plan.sweeps(), &Sweep::axis) : std::vector<std::string>();
    if (choices.x.empty()) {
        std::vector<std::string> wanted = open;
        wanted.insert(wanted.end(), {is_class || (runs.size() > 1 && names.size() == runs.size()) ? "run"
                                     : runs.size() > 1                                            ? "date"
                                                                                                  : "method",
                                     "method", "device", "machine"});
        choices.x = *std::ranges::find_if(wanted, is_free);
    }
    std::erase_if(open, std::not_fn(is_free));
    const bool has_methods = swept != runs.end() && (*swept)->plan.methods.size() > 1 && choices.x != "method";
    if (choices.panels.empty() &&
        open.size() + (has_methods && is_free("method") ? 1 : 0) > (choices.series.empty() ? 1U : 0U))
        choices.panels = !open.empty() ? open.back() : "method";
    const Setting* const setting = setting_of(choices.x);
    choices.own_only = choices.own_only.value_or(is_class);
    choices.log_x = setting != nullptr && choices.log_x.value_or(choices.fit || setting->logarithmic);
    choices.log_y = choices.log_y.value_or(choices.fit || (runs.size() > 1 && !is_class) ||
                                           (runs.size() == 1 && prefers_log_scale(runs.front()->plan)));
}

bool prefers_log_scale(const Plan& plan) {
    const bool has_gpu = std::ranges::any_of(plan.methods, [](const std::string& id) { return family_of(id) != id; });
    return has_gpu || plan.paper() != nullptr || !plan.shapes.empty() || !plan.method_files.empty() ||
           has_workload(plan, WorkloadKind::scheme) || (plan.is_swept() && plan.methods.size() > 6) ||
           plan.sweeps().size() > 1;
}

std::vector<std::string_view> varying_dimensions(std::span<const Run* const> runs) {
    Dimensions ids = dimension_ids();
    const std::vector<Observation> list = observe(runs, {}, {}, {ids.begin(), ids.end()});
    std::erase_if(ids, [&](std::string_view id) {
        const auto is_planned = [&](const Run* run) {
            return run->plan.sweeps(id) || (id == "method" && run->plan.methods.size() > 1);
        };
        return !varies(list, id) && std::ranges::none_of(runs, is_planned);
    });
    return ids;
}

Study make_study(std::span<const Run* const> runs, FigureChoices choices, const RateUnit& unit) {
    return Arrangement(runs, std::move(choices), unit).finish();
}

}  // namespace quadlab::bench
