// The one thread on which the window runs benchmarks and file jobs.
#pragma once

#include <QObject>
#include <QTimer>

#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace quadlab::ui {

/// A job touches no model and no widget. It posts updates, which a 10 Hz timer runs on the window's thread.
class Worker : public QObject {
    Q_OBJECT

public:
    using Update = std::function<void()>;

    Worker();

    bool is_busy() const { return timer_.isActive(); }

    /// Only when not busy. The job must not throw. `owner` says whose job it is.
    void start(const QObject* owner, std::function<void(const std::stop_token&)> job);
    /// Starts a job that may throw. `ended_early` gets a sentence, and whether it was a failure rather than a stop.
    void start(const QObject* owner, std::function<void(const std::stop_token&)> job,
               std::function<void(const QString&, bool)> ended_early);
    void stop() { thread_.request_stop(); }
    void stop_and_wait() { thread_ = {}; }
    bool works_for(const QObject* owner) const { return is_busy() && owner == owner_; }

    /// From the job.
    void post(Update update);
    /// From a job that times things, which drawing would disturb: has the updates run now, and waits while the window
    /// draws them, for a second at most.
    void wait_for_drawing(const std::stop_token& stop);

signals:
    void busy_changed();

private:
    void run_updates();

    QTimer timer_;
    const QObject* owner_ = nullptr;
    std::mutex mutex_;
    std::vector<Update> updates_;
    std::jthread thread_;
};

}  // namespace quadlab::ui
