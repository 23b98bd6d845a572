#include "engine/lessons/lab.hpp"
#include "ui/classroom/lesson.hpp"

namespace quadlab::ui {
namespace {

void draw_route(Sketch& sketch) {
    constexpr std::array stops{"Start\n\nshift, test,\nand add", "Step 1\n\nmasks, and one\nreduction",
                               "Step 2\n\nthe CPU's own\ninstruction", "Step 3\n\n64 products\nat a time"};
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const QRectF box =
            sketch.box({30 + 245 * real(i), 70, 205, 170}, stops.at(i), i == 0 ? Ink::muted : Ink::first);
        if (i + 1 < stops.size()) sketch.arrow({{box.right() + 6, 155}, {box.right() + 34, 155}});
        sketch.arrow({{box.center().x(), 248}, {box.center().x(), 322}});
    }
    sketch.box({30, 330, 940, 100},
               "Save and run: your file is compiled, checked against the reference,\nand ranked among the papers' "
               "twelve methods",
               Ink::result);
}

void draw_handing_in(Sketch& sketch) {
    constexpr std::array stops{"You\n\ntype your name under\nNumbers, open the lab,\nand run once more",
                               "You\n\nchoose Export, then JSON,\non the Benchmark page,\nand send the file",
                               "The lecturer\n\ndrops all the files\non History, and\nselects their runs"};
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const QRectF box =
            sketch.box({5 + 340 * real(i), 150, 310, 180}, stops.at(i), i < 2 ? Ink::first : Ink::result);
        if (i + 1 < stops.size()) sketch.arrow({{box.right() + 4, 240}, {box.right() + 26, 240}});
    }
}

Steps prepare_lab(const Answers& answers, const std::stop_token& /*stop*/) {
    const bool is_solved = answers.number("code", 0, 1) == 1;
    const auto code_step = [&](std::size_t step, const QString& title, const QString& place, const QString& text) {
        const auto draw = [=](Sketch& sketch) {
            sketch.text({60, 50}, place, Ink::muted, Qt::AlignLeft, 1.2);
            const QRectF area = sketch.code({60, 110}, to_qt(lessons::lab_code(step, is_solved)));
            sketch.touchable(area.adjusted(-12, -12, 12, 12), 1, 1, "code",
                             [=](const Spot&) { return is_solved ? "0" : "1"; });
        };
        return Step{title, text, draw,
                    is_solved ? "Click the code to hide the solution." : "Stuck? Click the code for the solution."};
    };
    return {{"Correct, and slow",
             "Press “Open the lab” to edit a multiplication in C: the one by shifting and adding from lesson 6. In the "
             "editor, “Save and run” shows its rank. The editor stays open while you read the three steps here, and "
             "your file is kept.",
             draw_route},
            code_step(0, "Step 1: masks", "The new body of product():",
                      "A test of a secret bit can leak it through the time that it takes. A mask needs no test: it has "
                      "all its bits set if the bit is 1, and none if it is 0. Subtracting 1 from 0 sets all bits. Add "
                      "the shifted copies in 64 bits, and reduce once. Expect safety, and only a small gain."),
            code_step(1, "Step 2: one instruction", "The new body of product():",
                      "Your whole loop is a carry-less multiplication, which most CPUs do in one instruction. Look at "
                      "the top of your file for the function that calls it. If the compiler does not know it, your CPU "
                      "lacks the instruction."),
            code_step(2, "Step 3: many at a time", "The new body of quadlab_mul():",
                      "Now the reduction takes most of the time. It is only shifts and XORs, which a CPU can do on "
                      "several words at once. The compiler arranges that if the reduction has a loop to itself. Which "
                      "of the twelve are still ahead of you?"),
            {"Hand it in",
             "A run holds your name, your source and its rate. The class's runs then make one ranking by name; for "
             "just two runs, choose In one plot. In it your file is called user-lab. Rates depend on the computer, so "
             "a fair race needs one kind of computer for all.",
             draw_handing_in}};
}

}  // namespace

Lesson lab_lesson() {
    return {"lab",
            "Lab: your multiplication",
            {{.kind = Question::text,
              .id = "name",
              .name = "Your name",
              .help = "It names your runs, for the class's ranking",
              .placeholder = "for the ranking",
              .longest_stored = 100},
             {.kind = Question::choice,
              .id = "code",
              .name = "Code",
              .help = "Whether the steps show their solutions",
              .choices = {"With gaps", "Solved"}}},
            prepare_lab,
            lessons::Topic::lab};
}

}  // namespace quadlab::ui
