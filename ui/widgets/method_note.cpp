#include "ui/widgets/method_note.hpp"

#include "engine/text/units.hpp"
#include "ui/models/labels.hpp"

namespace quadlab::ui {
namespace {

QString html(std::string_view text) { return to_qt(text).toHtmlEscaped(); }

QString describe(const Method& method) {
    return "<b>" + html(method.title) + ".</b> " + html(method.summary) + "<br><i>" + html(method.formula) + "</i>. " +
           html(method.cost) + ". Source: " + html(method.source) + ".";
}

std::string details(const bench::Result& result) {
    const auto summary = result.summary();
    if (!summary) return result.reason.empty() ? "" : result.reason + ".";
    std::string text = format_count(result.samples.size(), "sample") + " on the " + result.path + " path";
    if (result.quad && result.setup_seconds)
        text += ", after " + format_duration(*result.setup_seconds) + " to build the tables";
    if (!result.quad && result.end_to_end_rate)
        text += "; " + format_rate(*result.end_to_end_rate) + " with copying and conversion";
    return text + ".";
}

}  // namespace

MethodNote::MethodNote() {
    setObjectName("Method note");
    setProperty("role", "notice");
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    reset();
}

void MethodNote::reset() { setText("Select a method, in the list or in the table, to read how it works."); }

void MethodNote::explain(const Method& method) { setText(describe(method)); }

void MethodNote::explain_result(const bench::Result& result) {
    const Method* const method = find_method(result.method);
    const QString measured = html(details(result));
    setText((method != nullptr ? describe(*method) : html(result.method)) +
            (measured.isEmpty()
                 ? ""
                 : QString(result.summary() ? " <b>Measured:</b> " : " <b>Not measured:</b> ") + measured));
}

}  // namespace quadlab::ui
