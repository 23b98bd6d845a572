#include "engine/platform/workers.hpp"

#include "engine/platform/crypto.hpp"

namespace quadlab {

Workers::~Workers() {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    changed_.notify_all();
}

std::future<void> Workers::submit(std::function<void()> task) {
    std::packaged_task<void()> packaged([own = std::move(task)] {
        const crypto::StackWiper wiper;
        own();
    });
    std::future<void> done = packaged.get_future();
    std::unique_lock lock(mutex_);
    if (threads_.size() < most_ && running_ + waiting_.size() >= threads_.size()) {
        try {
            threads_.emplace_back([this] { serve(); });
        } catch (const std::system_error&) {
            most_ = threads_.size();
        }
    }
    if (threads_.empty()) {
        packaged();
        return done;
    }
    waiting_.push_back(std::move(packaged));
    lock.unlock();
    changed_.notify_one();
    return done;
}

void Workers::serve() {
    for (std::unique_lock lock(mutex_);; --running_) {
        changed_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
        if (closing_) return;
        std::packaged_task<void()> task = std::move(waiting_.front());
        waiting_.pop_front();
        ++running_;
        lock.unlock();
        task();
        lock.lock();
    }
}

}  // namespace quadlab
