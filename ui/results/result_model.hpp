// The run or the runs that a page shows, and how the user views it. The results change while the run goes on.
#pragma once

#include <QObject>

#include <map>

#include "engine/report/run_table.hpp"

namespace quadlab::ui {

class ResultModel : public QObject {
    Q_OBJECT

public:
    ResultModel();

    const bench::Run& run() const { return run_; }
    /// The run with recorded results in the place of its skipped cases, while the view shows those.
    const bench::Run& shown_run() const { return shown_run_ ? *shown_run_ : run_; }
    const bench::View& view() const { return view_; }
    /// What a plot draws: the shown run, or those of set_runs().
    std::vector<const bench::Run*> plotted_runs() const;
    /// With the view's own choices among them.
    bench::FigureChoices choices() const;
    bool is_live(std::size_t position) const { return view_.live && run_.results.at(position).unfinished; }

    /// The figure's choices become its plan's. They stay if the same plan has only been run again.
    void set_run(bench::Run run);
    /// Several runs, oldest first, for a plot alone.
    void set_runs(std::vector<bench::Run> runs);
    void change_choices(const std::function<void(bench::FigureChoices&)>& change);
    /// The scale of rates for the runs from now on whose plans have no figure.
    void prefer_log_y(std::optional<bool> log_y) { preferred_log_y_ = log_y; }
    /// A server has joined the run.
    void set_hosts(std::map<std::string, bench::Machine> hosts) { run_.hosts = std::move(hosts); }
    /// Replaces results, or adds the next ones, by their positions. The run is live from then until end().
    void put(const std::map<std::size_t, bench::Result>& results);
    void end(bool complete);
    void change_view(const std::function<void(bench::View&)>& change);

    /// A run of a paper's table shows the papers' figures, and any other does once the user has asked for them.
    bool shows_published() const { return view_.shows_published(run_.plan); }
    bool has_publications() const;
    /// Empty while the papers' figures are not shown.
    std::optional<bench::Publication> publication(const bench::Result& result) const;

signals:
    /// Another run is shown.
    void replaced();
    void changed();
    void choices_changed();

private:
    void find_recordings();

    bench::Run run_;
    std::optional<bench::Run> shown_run_;
    std::vector<bench::Run> runs_;
    bench::View view_;
    bench::FigureChoices choices_;
    std::optional<bool> preferred_log_y_;
};

}  // namespace quadlab::ui
