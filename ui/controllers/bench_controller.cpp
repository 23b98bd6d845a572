#include "ui/controllers/bench_controller.hpp"

#include <QDir>

#include "engine/bench/json.hpp"
#include "engine/bench/runner.hpp"
#include "engine/store/run_store.hpp"
#include "ui/models/labels.hpp"

namespace quadlab::ui {
namespace {

class WindowSink final : public bench::RunSink {
public:
    WindowSink(Worker& worker, BenchController& controller) : worker_(worker), controller_(&controller) {}

    void run_started(const bench::Run& run, std::size_t cases) override {
        cases_ = static_cast<int>(cases);
        worker_.post([controller = controller_, run, cases = cases_] {
            controller->results().set_run(run);
            emit controller->progressed(0, cases);
        });
    }

    void case_changed(const bench::Run& run, std::size_t position) override {
        const auto finished = static_cast<int>(std::ranges::count(run.results, false, &bench::Result::unfinished));
        worker_.post([controller = controller_, position, result = run.results[position], finished, cases = cases_] {
            controller->results().put(position, result);
            if (!result.unfinished) emit controller->progressed(finished, cases);
        });
    }

private:
    Worker& worker_;
    BenchController* controller_;
    int cases_ = 0;
};

}  // namespace

void BenchController::start(const bench::Plan& plan) {
    worker_.start(this, [this, &worker = worker_, database = database_, plan](const std::stop_token& stop) {
        bool complete = false;
        QString problem;
        try {
            store::StoreSink stored(database);
            WindowSink shown(worker, *this);
            complete = run_plan(plan, std::array<bench::RunSink*, 2>{&stored, &shown}, stop).complete;
            if (!stored.failure().empty()) problem = "This run was not saved. " + sentence(stored.failure());
        } catch (const std::exception& error) {
            problem = sentence(error.what());
        }
        worker.post([this, complete, problem] {
            results_.end(complete);
            emit finished(complete, problem);
        });
    });
}

std::vector<bench::Plan> ready_made_plans() {
    std::vector<bench::Plan> plans;
    for (const QFileInfo& entry : QDir(":/plans").entryInfoList(QDir::Files, QDir::Name)) {
        QFile file(entry.filePath());
        if (file.open(QFile::ReadOnly)) plans.push_back(bench::parse_plan(file.readAll().toStdString()));
    }
    for (const bench::PublishedTable& table : bench::published_tables())
        plans.push_back(reproduction_plan(table, false));
    return plans;
}

}  // namespace quadlab::ui
