// Threads that take tasks in the order of their arrival.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace quadlab {

/// A thread starts only when a task finds none idle. The destructor drops the tasks that wait, and joins the threads.
class Workers {
public:
    /// With no threads, or where none can be started, submit() runs the task itself.
    explicit Workers(std::size_t most) : most_(most) {}
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// The task may handle secrets: its stack is wiped.
    std::future<void> submit(std::function<void()> task);

private:
    void serve();

    std::size_t most_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::packaged_task<void()>> waiting_;
    std::size_t running_ = 0;
    bool closing_ = false;
    /// Last, so that they end before what they use.
    std::vector<std::jthread> threads_;
};

}  // namespace quadlab
