#include "ui/controllers/worker.hpp"

namespace quadlab::ui {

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

void Worker::post(Update update) {
    const std::scoped_lock lock(mutex_);
    updates_.push_back(std::move(update));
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
