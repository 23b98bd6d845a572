// Short background work where only the newest answer matters.
#pragma once

#include <QObject>
#include <QThreadPool>

#include "ui/models/labels.hpp"

namespace quadlab::ui {

class LatestQuery : public QObject {
public:
    LatestQuery() { pool_.setMaxThreadCount(1); }

    /// Calls ask() in the background. Then, unless a newer query has started, it calls either answer(value) or
    /// fail(message) on this thread.
    template <class Ask, class Answer, class Fail>
    void run(const Ask& ask, const Answer& answer, const Fail& fail) {
        pool_.clear();
        pool_.start([this, ask, answer, fail, mine = ++newest_] {
            std::function<void()> reply;
            try {
                reply = [answer, value = ask()] { answer(value); };
            } catch (const std::exception& error) {
                reply = [fail, message = sentence(error.what())] { fail(message); };
            }
            QMetaObject::invokeMethod(this, [this, mine, reply] {
                if (mine == newest_) reply();
            });
        });
    }

private:
    std::uint64_t newest_ = 0;
    QThreadPool pool_;
};

}  // namespace quadlab::ui
