#include "ui/classroom/answer_bar.hpp"

#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

QString wanted_form(const lessons::Exercise& exercise) {
    if (exercise.notation == lessons::Exercise::binary)
        return "bits, such as " + QString("01101001").left(static_cast<int>(exercise.bits));
    return exercise.notation == lessons::Exercise::hex ? (exercise.bits == 4 ? "hex, such as 0xc" : "hex, such as 0x3f")
                                                       : "a whole number, such as 12";
}

}  // namespace

AnswerBar::AnswerBar() {
    QPushButton* const working = button("Show the working", "Show the answer, and how to get it", [this] {
        emit replied(to_qt("The answer is " + exercise_.answer_text() + ". " + exercise_.working));
        emit settled();
    });
    setLayout(row({label("Your answer", "muted"),
                   {answer_, 1},
                   button("Check", "Check the answer", [this] { check(); }),
                   working}));
    setFocusProxy(answer_);
    answer_->setMaxLength(80);
    connect(answer_, &QLineEdit::returnPressed, this, &AnswerBar::check);
}

void AnswerBar::set_exercise(const std::optional<lessons::Exercise>& exercise) {
    setVisible(exercise.has_value());
    if (!exercise || exercise->question == exercise_.question) return;
    exercise_ = *exercise;
    answer_->clear();
    answer_->setPlaceholderText(wanted_form(exercise_));
}

void AnswerBar::check() {
    const lessons::Mark mark = mark_answer(exercise_, answer_->text().toStdString());
    if (mark == lessons::Mark::unreadable)
        return emit replied("Type " + wanted_form(exercise_) + ", and nothing else.");
    if (mark == lessons::Mark::wrong) return emit replied("✗ Not yet. " + to_qt(exercise_.hint));
    emit replied("✓ Right. " + to_qt(exercise_.working));
    emit settled();
}

}  // namespace quadlab::ui
