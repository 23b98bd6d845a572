#include "ui/models/labels.hpp"

#include <QDateTime>
#include <QFile>

#include "engine/text/units.hpp"

namespace quadlab::ui {
namespace {

QString field_size(Field field) {
    const QString superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    QString text = "2";
    if (field == gf2) return text;
    for (const QChar digit : QString::number(field.bits)) text += superscripts[digit.digitValue()];
    return text;
}

}  // namespace

std::filesystem::path to_path(const QString& name) { return QFile::encodeName(name).toStdString(); }

QString sentence(std::string_view message) {
    QString text = to_qt(message);
    if (text.isEmpty()) return text;
    // Symbols such as n, and method ids, keep their case.
    const QString first_word = text.section(' ', 0, 0);
    if ((first_word.size() > 1 || first_word == "a") && !first_word.contains('-')) text[0] = text[0].toUpper();
    return text.endsWith('.') ? text : text + '.';
}

QString plain_tooltip(const QString& text) {
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QString field_label(Field field) { return "GF(" + field_size(field) + ")"; }

QString quad_label(const Parameters& parameters) {
    return QString("QUAD(%1, %2, %3)").arg(field_size(parameters.field)).arg(parameters.n).arg(parameters.r) +
           reduction_label(parameters);
}

QString reduction_label(const Parameters& parameters) {
    return parameters.reduce == 0 ? "" : QString(", c = %1").arg(parameters.reduce);
}

QString method_label(const bench::Result& result) {
    const Method* const method = result.method == bench::automatic.id ? &bench::automatic : find_method(result.method);
    return (result.device == DeviceKind::cuda ? "GPU: " : "") +
           to_qt(method != nullptr ? method->title : result.method) + (result.peer ? " (peer)" : "");
}

QString work_label(const bench::Result& result) {
    if (result.workload == WorkloadKind::mul) return "Products";
    return result.quad ? "QUAD" : "Cipher";
}

bool parameters_vary(const bench::Plan& plan) {
    const bench::PublishedTable* const table = bench::find_table(plan.table);
    return table != nullptr && std::ranges::any_of(table->rows, [&](const bench::PublishedRow& row) {
               return row.quad != table->rows.front().quad;
           });
}

QString setting_label(const bench::Plan& plan, const std::optional<Parameters>& quad,
                      std::optional<WordSize> word_size) {
    if (quad && parameters_vary(plan))
        return QString("(%1, %2)").arg(field_size(quad->field)).arg(quad->n) + reduction_label(*quad);
    return word_size && !plan.table.empty() ? word_label(*word_size) : QString();
}

QString word_label(WordSize size) { return QString("%1-bit").arg(static_cast<int>(size)); }

QString figure_label(const bench::PublishedFigure& figure) {
    return to_qt(format_rate(figure.rate) + " on " + figure.hardware +
                 (figure.remark.empty() ? "" : " (" + figure.remark + ")"));
}

QString case_label(const bench::Result& result) {
    QStringList parts{result.quad ? quad_label(*result.quad) : work_label(result)};
    if (result.word_size) parts << word_label(*result.word_size);
    if (result.streams) parts << to_qt(format_count(*result.streams, "stream"));
    if (result.device == DeviceKind::cpu) parts << to_qt(format_count(result.threads, "thread"));
    return parts.join(", ");
}

QString with_superscripts(QString text) {
    for (const Field field : quad_fields) text.replace("(" + to_qt(to_string(field)), "(" + field_size(field));
    return text;
}

QStringList figure_row(const security::Figure& figure) {
    return {to_qt(figure.name), figure.bits ? QString::number(*figure.bits, 'f', 2) : "–", to_qt(figure.detail),
            to_qt(figure.source)};
}

QString time_label(const std::string& started) {
    return QDateTime::fromString(to_qt(started), Qt::ISODate).toLocalTime().toString("d MMM yyyy, HH:mm");
}

}  // namespace quadlab::ui
