// Short background work.
#pragma once

#include <QObject>
#include <QThreadPool>

#include <stop_token>
#include <utility>

#include "engine/platform/work.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {

/// Tasks that are all done, in order.
class Errands : public QObject {
public:
    Errands() { pool_.setMaxThreadCount(1); }

    /// Calls ask() in the background, and then either answer(value) or fail(message) on this thread.
    template <class Ask, class Answer, class Fail>
    void run(const Ask& ask, const Answer& answer, const Fail& fail) {
        pool_.start([this, ask, answer, fail] {
            std::function<void()> reply;
            try {
                reply = [answer, value = ask()] { answer(value); };
            } catch (const std::exception& error) {
                reply = [fail, message = sentence(reason_for(error))] { fail(message); };
            }
            QMetaObject::invokeMethod(this, reply);
        });
    }

    void drop_waiting() { pool_.clear(); }

private:
    QThreadPool pool_;
};

/// Tasks of which only the newest matters.
class LatestQuery {
public:
    LatestQuery() = default;
    LatestQuery(const LatestQuery&) = delete;
    LatestQuery& operator=(const LatestQuery&) = delete;
    ~LatestQuery() { cancel(); }

    /// As Errands::run(), but there is no reply once a newer query has started. `ask` may take a stop token.
    template <class Ask, class Answer, class Fail>
    void run(const Ask& ask, const Answer& answer, const Fail& fail) {
        cancel();
        const std::stop_token stop = source_.get_token();
        errands_.run(
            [ask, stop] {
                if constexpr (std::is_invocable_v<Ask, std::stop_token>) {
                    return ask(stop);
                } else {
                    return ask();
                }
            },
            [answer, stop](const auto& value) {
                if (!stop.stop_requested()) answer(value);
            },
            [fail, stop](const QString& message) {
                if (!stop.stop_requested()) fail(message);
            });
    }

    void cancel() {
        errands_.drop_waiting();
        std::exchange(source_, {}).request_stop();
    }

private:
    std::stop_source source_;
    Errands errands_;
};

}  // namespace quadlab::ui
