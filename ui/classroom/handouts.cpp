#include "ui/classroom/handouts.hpp"

#include <QFile>
#include <QPagedPaintDevice>

#include "engine/platform/output_file.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

/// `say` gives the HTML of an exercise.
QByteArray exercise_sheet(const QString& title, unsigned seed, const QString& introduction,
                          const std::function<QString(const lessons::Exercise&)>& say) {
    QString html = QString("<h1>%1</h1><p>Seed %2. %3</p>").arg(title).arg(seed).arg(introduction);
    int number = 0;
    for (const Lesson& lesson : all_lessons()) {
        if (lessons::exercises(lesson.topic, seed).empty()) continue;
        // Three lessons fill a page of the worksheet.
        const bool starts_page = number % 3 == 0 && number != 0;
        html += QString("<h3 style='page-break-before: %1'>%2. %3</h3><table cellpadding='4'>")
                    .arg(starts_page ? "always" : "auto")
                    .arg(++number)
                    .arg(lesson.title);
        int part = 0;
        for (const lessons::Exercise& exercise : lessons::exercises(lesson.topic, seed))
            html += QString("<tr><td width='45'><b>%1.%2</b></td><td>%3</td></tr>")
                        .arg(number)
                        .arg(++part)
                        .arg(say(exercise));
        html += "</table>";
    }
    return to_pdf_document(title, html);
}

}  // namespace

QString as_html(const std::string& text) { return to_qt(text).toHtmlEscaped().replace('\n', "<br>"); }

QString notation_in_html() {
    QStringList digits;
    for (int digit = 0; digit < 16; ++digit)
        digits << QString("%1&nbsp;=&nbsp;%2").arg(digit, 0, 16).arg(digit, 4, 2, QChar('0'));
    return "⊕ is XOR. A number that starts with 0x is in hex, where " + digits.join(", ") + ".";
}

Drawing slides(const QString& prefix, Steps steps) {
    constexpr int margin = 30;
    constexpr int heading = 50;
    constexpr int caption = 100;
    const QSize panel = canvas.toSize() + QSize(2 * margin, heading + caption + margin);
    const auto pages = static_cast<int>(steps.size());
    const QSize whole(panel.width(), panel.height() * pages);
    return {whole,
            [=, steps = std::move(steps)](QPaintDevice& device) {
                QPainter painter(&device);
                painter.fillRect(QRect({}, whole), theme().card);
                painter.translate(margin, margin + heading);
                int page = 0;
                for (const Step& step : steps) {
                    Sketch sketch(painter);
                    step.draw(sketch);
                    sketch.text({0, -heading}, prefix + step.title, Ink::text, Qt::AlignLeft | Qt::AlignTop, 1.35);
                    sketch.paragraph({0, canvas.height() + 8, canvas.width(), caption}, step.text, 0.95);
                    if (++page; pages > 1)
                        sketch.text({canvas.width(), -heading}, QString("%1 of %2").arg(page).arg(pages), Ink::muted,
                                    Qt::AlignRight | Qt::AlignTop, 0.8);
                    if (page == pages) break;
                    auto* const paper = dynamic_cast<QPagedPaintDevice*>(&device);
                    if (paper == nullptr || !paper->newPage()) painter.translate(0, panel.height());
                }
            },
            pages};
}

Steps whole_course(const std::vector<Answers>& answers, const std::stop_token& stop) {
    Steps course;
    for (std::size_t i = 0; i < all_lessons().size(); ++i) {
        const Lesson& lesson = all_lessons()[i];
        try {
            for (Step& step : steps_of(lesson, answers.at(i), stop)) {
                step.title = QString("%1. %2: %3").arg(i + 1).arg(lesson.title, step.title);
                course.push_back(std::move(step));
            }
        } catch (const WrongAnswer& error) {
            throw Error("in lesson " + std::to_string(i + 1) + ", " + error.what());
        }
    }
    return course;
}

Handouts draw_handouts(const Steps& course, unsigned seed) {
    const PaperColours paper;
    const auto ask = [](const lessons::Exercise& each) {
        return as_html(each.question) + "<br><br><br>Answer: ______________________<br>";
    };
    const auto answer = [](const lessons::Exercise& each) {
        return as_html(each.question) + "<br><b>" + as_html(each.answer_text()) + "</b>.&nbsp; " +
               as_html(each.working);
    };
    return {{"slides.pdf", to_pdf(slides({}, course))},
            {"worksheet.pdf", exercise_sheet("QUAD: exercises", seed,
                                             notation_in_html() + "<br><br>Name: ______________________________", ask)},
            {"answers.pdf",
             exercise_sheet("QUAD: answers", seed, "These answers fit only the worksheet with this seed.", answer)}};
}

void create_handout_folder(const std::filesystem::path& folder) {
    std::error_code error;
    if (create_directories(folder, error); error)
        throw Error("cannot create the folder " + platform::quoted(folder) + ": " + error.message());
}

void write_handouts(const Handouts& handouts, const std::filesystem::path& folder, bool are_private) {
    create_handout_folder(folder);
    for (const auto& [name, contents] : handouts) {
        require_no_stream(folder / name);
        // A text file is known by its first line.
        const auto is_own = [first_line = contents.left(contents.indexOf('\n') + 1),
                             is_pdf = name.ends_with(".pdf")](const QByteArray& start) {
            return is_pdf ? is_own_pdf(start) : start.startsWith(first_line);
        };
        if (QFile old(folder / name); old.exists() && !(old.open(QFile::ReadOnly) && is_own(old.read(1024))))
            throw Error("'" + (folder / name).string() +
                        "' exists, and is not as QUAD Lab writes it: move it, or choose another folder");
    }
    for (const auto& [name, contents] : handouts) {
        platform::OutputFile file(folder / name, {.replace = true, .is_private = are_private});
        file.write(bytes_of(std::string_view(contents.data(), contents.size())));
        file.commit();
    }
}

}  // namespace quadlab::ui
