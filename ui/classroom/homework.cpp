#include "ui/classroom/homework.hpp"

#include <QFile>
#include <QRegularExpression>
#include <QXmlStreamWriter>

#include "engine/files/secret.hpp"
#include "engine/lessons/homework.hpp"
#include "engine/report/export.hpp"
#include "ui/classroom/handouts.hpp"

namespace quadlab::ui {
namespace {

constexpr std::array homework_files{"sheets.pdf", "marking.pdf", "answers.csv", "moodle.xml"};

/// An exercise, with its variant on each sheet.
struct SetExercise {
    /// "3.2".
    QString number;
    QString lesson;
    std::vector<lessons::Exercise> variants;
};

using SetWork = std::vector<SetExercise>;

/// Every page names its sheet, since pages come apart.
QByteArray sheets_pdf(const SetWork& all, std::size_t sheets) {
    constexpr std::size_t on_a_page = 4;
    constexpr qsizetype lines_for_each = 10;
    constexpr qsizetype letters_in_a_line = 80;
    QString html;
    for (std::size_t sheet = 0; sheet < sheets; ++sheet) {
        const QString name = QString("Sheet %1").arg(sheet + 1);
        html += QString(
                    "<h1 style='page-break-before: %1'>QUAD homework: %2</h1><p>Name: "
                    "______________________________</p><p>%3</p>")
                    .arg(sheet == 0 ? "auto" : "always", name, notation_in_html());
        for (std::size_t place = 0; const SetExercise& each : all) {
            if (place != 0 && place % on_a_page == 0)
                html += QString("<h3 style='page-break-before: always'>%1, continued</h3>").arg(name);
            ++place;
            const std::string& question = each.variants[sheet].question;
            qsizetype lines = 0;
            for (const QString& line : to_qt(question).split('\n')) lines += 1 + line.size() / letters_in_a_line;
            html += QString("<p><b>%1</b>&nbsp; %2%3Answer: ______________________</p>")
                        .arg(each.number, as_html(question),
                             QString("<br>").repeated(std::max<qsizetype>(5, lines_for_each + 2 - lines)));
        }
    }
    return to_pdf_document("QUAD homework", html);
}

/// The answers of a sheet stand together, in the order in which they are marked.
QByteArray marking_pdf(const SetWork& all, std::size_t sheets) {
    QString html = "<h1>QUAD homework: key for marking</h1>";
    for (std::size_t sheet = 0; sheet < sheets; ++sheet) {
        const bool starts_page = sheet != 0 && sheet % std::max<std::size_t>(1, 32 / (all.size() + 2)) == 0;
        html += QString("<h3 style='page-break-before: %1'>Sheet %2</h3><table cellpadding='1' width='100%'>")
                    .arg(starts_page ? "always" : "auto")
                    .arg(sheet + 1);
        for (const SetExercise& each : all) {
            html += QString("<tr><td width='7%'>%1</td><td width='14%'><b>%2</b></td><td><small>%3</small></td></tr>")
                        .arg(each.number, as_html(each.variants[sheet].answer_text()),
                             as_html(each.variants[sheet].working));
        }
        html += "</table>";
    }
    return to_pdf_document("QUAD homework: key for marking", html);
}

QByteArray answers_csv(const SetWork& all, std::size_t sheets) {
    Table table{.columns = {{"sheet"}, {"exercise"}, {"answer"}}};
    for (std::size_t sheet = 0; sheet < sheets; ++sheet) {
        for (const SetExercise& each : all)
            table.rows.push_back(
                {{std::to_string(sheet + 1)}, {each.number.toStdString()}, {each.variants[sheet].answer_text()}});
    }
    return QByteArray::fromStdString(bench::to_csv(table));
}

void write_moodle_text(QXmlStreamWriter& xml, const QString& element, const QString& text, bool is_html = false) {
    xml.writeStartElement(element);
    if (is_html) xml.writeAttribute("format", "html");
    xml.writeTextElement("text", text);
    xml.writeEndElement();
}

// A short answer is compared with each spelling in turn, whatever its case. The last, a star, takes all else.
void write_moodle_question(QXmlStreamWriter& xml, const QString& name, const lessons::Exercise& exercise) {
    const auto write_answer = [&](const QString& spelling, const char* percent, const QString& feedback) {
        xml.writeStartElement("answer");
        xml.writeAttribute("fraction", percent);
        xml.writeTextElement("text", spelling);
        if (!feedback.isEmpty()) write_moodle_text(xml, "feedback", feedback, true);
        xml.writeEndElement();
    };
    xml.writeStartElement("question");
    xml.writeAttribute("type", "shortanswer");
    write_moodle_text(xml, "name", name);
    const bool has_hex =
        exercise.notation == lessons::Exercise::hex || exercise.question.find("0x") != std::string::npos;
    write_moodle_text(xml, "questiontext",
                      "<p>" + as_html(exercise.question) + "</p><p>Type " + as_html(exercise.wanted_form()) +
                          ", and nothing else.</p>" + (has_hex ? "<p>" + notation_in_html() + "</p>" : ""),
                      true);
    write_moodle_text(xml, "generalfeedback", as_html(exercise.working), true);
    xml.writeTextElement("defaultgrade", "1");
    xml.writeTextElement("usecase", "0");
    for (const std::string& spelling : spellings_of(exercise)) write_answer(to_qt(spelling), "100", {});
    write_answer("*", "0", as_html(exercise.hint));
    xml.writeEndElement();
}

// The file's first line holds the comment, by which it is known again.
QByteArray moodle_xml(const SetWork& all) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.writeStartDocument();
    xml.writeComment(" Homework by QUAD Lab ");
    xml.setAutoFormatting(true);
    xml.writeStartElement("quiz");
    for (const SetExercise& each : all) {
        xml.writeStartElement("question");
        xml.writeAttribute("type", "category");
        write_moodle_text(xml, "category", "$course$/top/QUAD homework/" + each.number + " " + each.lesson);
        xml.writeEndElement();
        for (int sheet = 0; const lessons::Exercise& exercise : each.variants)
            write_moodle_question(xml, QString("%1, variant %2").arg(each.number).arg(++sheet), exercise);
    }
    xml.writeEndDocument();
    return bytes;
}

/// A new key would part the sheets that are out from their answers.
files::Secret key_in(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / "key.txt";
    require_no_stream(path);
    if (exists(path)) return files::read_key_file(path);
    for (const char* const name : homework_files) {
        if (exists(folder / name))
            throw Error(platform::quoted(folder) + " holds " + name +
                        " but no key.txt: put the key back to write that homework again, or choose another folder");
    }
    create_handout_folder(folder);
    files::write_key_file(path);
    return files::read_key_file(path);
}

/// Sheets that are out must keep their answers.
void require_all_kept(const std::filesystem::path& path, const QByteArray& answers) {
    require_no_stream(path);
    QFile old(path);
    if (!old.open(QFile::ReadOnly)) return;
    const QList<QByteArray> lines = answers.split('\n');
    const std::set<QByteArray> kept(lines.begin(), lines.end());
    for (const QByteArray& line : old.read(answers.size() + 1).split('\n')) {
        if (kept.contains(line) && old.size() <= answers.size()) continue;
        throw Error(platform::quoted(path) +
                    " holds sheets, lessons or changes that would be lost: ask for at least the same sheets and "
                    "lessons, or choose another folder");
    }
}

}  // namespace

std::set<std::size_t> parse_lesson_numbers(const QString& text) {
    static const QRegularExpression range(R"(^\s*(\d{1,3})\s*(?:(?:-|–|\.\.)\s*(\d{1,3})\s*)?$)");
    std::set<std::size_t> numbers;
    for (const QString& part : text.split(',')) {
        const QRegularExpressionMatch match = range.match(part);
        const std::size_t first = match.captured(1).toUInt();
        const std::size_t last = match.captured(match.captured(2).isEmpty() ? 1 : 2).toUInt();
        if (first < 1 || last < first || last > all_lessons().size())
            throw UsageError("--lessons takes numbers from 1 to " + std::to_string(all_lessons().size()) +
                             ", such as 1-4,7");
        for (std::size_t number = first; number <= last; ++number) numbers.insert(number);
    }
    return numbers;
}

void write_homework(const HomeworkOrder& order) {
    if (order.folder.empty()) throw UsageError("the homework needs a folder");
    if (order.sheets < 1 || order.sheets > lessons::max_sheets)
        throw UsageError("--sheets takes a whole number from 1 to 500");
    std::set<std::size_t> numbers;
    for (std::size_t number = 1; number <= all_lessons().size(); ++number) {
        if ((order.lessons.empty() || order.lessons.contains(number)) &&
            !exercises(all_lessons()[number - 1].topic, 1).empty())
            numbers.insert(number);
    }
    if (numbers.empty()) throw UsageError("the lab has no exercises: choose other lessons");
    const files::Secret key = key_in(order.folder);
    SetWork all;
    for (const std::size_t number : numbers) {
        const Lesson& lesson = all_lessons()[number - 1];
        for (int place = 0;
             std::vector<lessons::Exercise> & variants : homework_on(lesson.topic, key.bytes, order.sheets))
            all.push_back({QString("%1.%2").arg(number).arg(++place), lesson.title, std::move(variants)});
    }
    const QByteArray answers = answers_csv(all, order.sheets);
    require_all_kept(order.folder / homework_files[2], answers);
    write_handouts({{homework_files[0], sheets_pdf(all, order.sheets)},
                    {homework_files[1], marking_pdf(all, order.sheets)},
                    {homework_files[2], answers},
                    {homework_files[3], moodle_xml(all)}},
                   order.folder, true);
}

}  // namespace quadlab::ui
