#include "ui/shared/worker.hpp"

#include <future>

#include "engine/platform/work.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

/// An update starts a chain of events that ends in painting, and a timer takes its turn behind each link.
void signal_when_idle(QObject* owner, const std::shared_ptr<std::promise<void>>& idle, int links = 4) {
    if (links == 0) return idle->set_value();
    QTimer::singleShot(2, Qt::PreciseTimer, owner, [=] { signal_when_idle(owner, idle, links - 1); });
}

}  // namespace

Worker::Worker() {
    timer_.setInterval(100);
    connect(&timer_, &QTimer::timeout, this, &Worker::run_updates);
}

void Worker::start(const QObject* owner, std::function<void(const std::stop_token&)> job) {
    owner_ = owner;
    timer_.start();
    thread_ = std::jthread([this, job = std::move(job)](const std::stop_token& stop) {
        job(stop);
        post([this] {
            timer_.stop();
            emit busy_changed();
        });
    });
    emit busy_changed();
}

void Worker::start(const QObject* owner, std::function<void(const std::stop_token&)> job,
                   std::function<void(const QString&, bool)> ended_early) {
    start(owner, [this, job = std::move(job), report = std::move(ended_early)](const std::stop_token& stop) {
        try {
            job(stop);
        } catch (const Cancelled&) {
            post([report] { report("Stopped.", false); });
        } catch (const std::exception& error) {
            post([report, message = sentence(reason_for(error))] { report(message, true); });
        }
    });
}

void Worker::post(Update update) {
    const std::scoped_lock lock(mutex_);
    updates_.push_back(std::move(update));
}

void Worker::wait_for_drawing(const std::stop_token& stop) {
    const auto idle = std::make_shared<std::promise<void>>();
    const std::future<void> drawn = idle->get_future();
    QMetaObject::invokeMethod(this, [this, idle] {
        run_updates();
        signal_when_idle(this, idle);
    });
    for (int slice = 0; slice < 100 && !stop.stop_requested(); ++slice) {
        if (drawn.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready) return;
    }
}

void Worker::run_updates() {
    std::vector<Update> updates;
    {
        const std::scoped_lock lock(mutex_);
        updates.swap(updates_);
    }
    for (const Update& update : updates) update();
}

}  // namespace quadlab::ui
