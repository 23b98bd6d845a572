#include <QListWidget>
#include <QPicture>
#include <QPushButton>

#include "tests/ui/window_test.hpp"
#include "ui/classroom/lesson.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;

class Classroom : public WindowTest {
protected:
    Classroom() { click("Classroom"); }

    void open_lesson(int number) const {
        get<QListWidget>("Lessons").setCurrentRow(number - 1);
        EXPECT_TRUE(comes_to_say("Step position", "Step 1 "));
    }
};

TEST_F(Classroom, WorksTheUsersNumbersAndStartsAgainWhenOneChanges) {
    type("a", "57");
    type("b", "0x83");
    ASSERT_TRUE(comes_to_say("Step text", "a = 57 by b = 83"));
    click("Next");
    click("Next");
    EXPECT_THAT(text("Step text"), HasSubstr("leaves c1"));
    choose("Field", "GF(2⁴)");
    EXPECT_TRUE(comes_to_say("Lesson mistake", "a must be hex, from 0 to f"));
    EXPECT_FALSE(get<QPushButton>("Export").isEnabled());
    choose("Field", "GF(2⁸)");
    EXPECT_TRUE(comes_to_say("Step position", "Step 1 of 8"));
    EXPECT_EQ(text("Lesson mistake"), "");
}

TEST_F(Classroom, ASeedRepeatsWhatWasRehearsed) {
    open_lesson(5);
    const std::string first = text("Step text");
    type("Seed", "42");
    ASSERT_TRUE(comes_to_say("Step position", "Step 1 "));
    const std::string rehearsed = text("Step text");
    EXPECT_NE(rehearsed, first);
    const std::string picture = exported("Whole lesson as PNG", "a.png");
    restart();
    ASSERT_TRUE(comes_to_say("Step text", rehearsed));
    EXPECT_TRUE(exported("Whole lesson as PNG", "b.png") == picture);
    EXPECT_THAT(exported("This step as SVG", "a.svg"), HasSubstr("Flip one key bit: Two keys"));
}

TEST_F(Classroom, BackReachesTheEndOfTheLessonBefore) {
    open_lesson(2);
    click("Back");
    EXPECT_TRUE(comes_to_say("Step position", "Step 8 of 8"));
    EXPECT_THAT(exported("Whole lesson as PDF", "a.pdf"), HasSubstr("/Count 8"));
}

TEST_F(Classroom, LeavingPresentRestoresTheFont) {
    const QFontInfo before = get<QWidget>("Seed").fontInfo();
    window->resize(1280, 720);
    click("Present");
    EXPECT_FALSE(get<QPushButton>("Side panel").isChecked());
    click("Present");
    EXPECT_EQ(get<QWidget>("Seed").fontInfo().pixelSize(), before.pixelSize());
}

TEST_F(Classroom, AFileThatIsNoPictureIsFlagged) {
    open_lesson(6);
    type("Picture B", QString::fromStdString(home.write("fake.png", pattern(100))));
    EXPECT_TRUE(comes_to_say("Lesson mistake", "cannot be read"));
}

/// The lesson's own first answers, with some replaced.
ui::Answers answers_for(const ui::Lesson& lesson, const std::map<QString, QString>& changes) {
    ui::Answers answers{changes, 3};
    for (const ui::Question& question : lesson.questions) {
        answers.texts.emplace(question.name,
                              question.kind == ui::Question::number ? QString::number(question.start) : "");
    }
    return answers;
}

TEST(Sketches, StayOnTheCanvasAtTheEndsOfEveryRange) {
    const std::vector<std::pair<std::size_t, std::map<QString, QString>>> cases{
        {1, {{"Field", "2^4"}, {"a", "0"}}},
        {1, {{"Field", "2^4"}, {"a", "f"}, {"b", "f"}}},
        {1, {{"Field", "2^8"}, {"a", "ff"}, {"b", "ff"}}},
        {2, {{"Field", "2^4"}, {"Place", "1"}}},
        {2, {{"Field", "2^16"}}},
        {2, {{"Field", "2^32"}, {"Place", "32"}}},
        {3, {{"Field", "2"}, {"State n", "2"}, {"Output r", "1"}}},
        {3, {{"Field", "2^4"}, {"State n", "6"}, {"Output r", "6"}}},
        {4, {{"State n", "3"}, {"Polynomial", "6"}}},
        {4, {{"Drop c", "7"}, {"Polynomial", "16"}}},
        {5, {{"Field", "2"}, {"State n", "4"}, {"Flip bit", "0"}}},
        {5, {{"Field", "2"}, {"State n", "64"}, {"Flip bit", "63"}}},
        {5, {{"Field", "2^8"}, {"State n", "8"}}},
        {6, {}},
        {7, {{"Field", "2"}, {"State n", "20"}}},
        {7, {{"Field", "2^4"}, {"State n", "2"}}},
        {7, {{"Field", "2^8"}, {"State n", "6"}}},
        {8, {{"Size s", "2"}}},
        {8, {{"Size s", "5"}}},
        {8, {{"Message", "000000000000000000"}}}};
    for (const auto& [number, changes] : cases) {
        const ui::Lesson& lesson = ui::all_lessons().at(number - 1);
        for (const ui::Step& step : lesson.prepare(answers_for(lesson, changes), {})) {
            QPicture picture;
            QPainter painter(&picture);
            ui::Sketch sketch(painter);
            step.draw(sketch);
            EXPECT_TRUE(QRectF({}, ui::canvas).contains(sketch.extent()))
                << step.title.toStdString() << ": " << QDebug::toString(sketch.extent()).toStdString();
        }
    }
}

}  // namespace
}  // namespace quadlab::test
