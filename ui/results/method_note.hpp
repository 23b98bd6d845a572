// How a method works, and the details of a measurement of it.
#pragma once

#include <QLabel>

#include "engine/bench/published.hpp"

namespace quadlab::ui {

class MethodNote : public QLabel {
public:
    MethodNote();

    void reset();
    /// A brief note takes no room until it has something to explain.
    void set_brief(bool brief);
    void set_suppressed(bool suppressed);
    void explain(const Method& method);
    void explain_result(const bench::Result& result, const std::optional<bench::Publication>& publication);
    void explain_table(const bench::PublishedTable& table);

private:
    void say(const QString& words);

    bool suppressed_ = false;
    bool brief_ = false;
};

}  // namespace quadlab::ui
