#include "ui/classroom/homework_dialog.hpp"

#include <QGridLayout>

#include "engine/lessons/homework.hpp"
#include "ui/classroom/course.hpp"
#include "ui/classroom/homework.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/preferences.hpp"

namespace quadlab::ui {

HomeworkDialog::HomeworkDialog(QWidget* parent)
    : QDialog(parent),
      sheets_(spin_box("Sheets", "One for each student", 1, lessons::max_sheets)),
      save_(button(
          "Save in a folder…", "Write the sheets, the answers and the file for Moodle",
          [this] {
              ask_for_folder(this, "Choose a folder for the homework",
                             [this](const std::filesystem::path& folder) { write(folder); });
          },
          "primary")) {
    constexpr int rows = 6;
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Homework");
    auto* const grid = new QGridLayout;
    for (int place = 0; const Lesson& lesson : all_lessons()) {
        if (exercises(lesson.topic, 1).empty()) continue;
        QCheckBox* const box =
            named(new QCheckBox(QString("%1. %2").arg(place + 1).arg(lesson.title)), lesson.title, "Two exercises");
        box->setChecked(true);
        remember(box, "homework/" + lesson.id);
        connect(box, &QCheckBox::toggled, this, &HomeworkDialog::refresh);
        grid->addWidget(box, place % rows, place / rows);
        lessons_[++place] = box;
    }
    const auto tick_all = [this](bool is_ticked) {
        return [this, is_ticked] {
            for (const auto& [number, box] : lessons_) box->setChecked(is_ticked);
        };
    };
    sheets_->setValue(30);
    remember(sheets_, "homework/sheets");
    status_->setMinimumHeight(5 * line_height());
    status_->setAlignment(Qt::AlignTop);
    status_->setText(
        "Each sheet has numbers of its own, from a new random key. To make the same sheets again, save into the folder "
        "that holds their key.txt.");
    setLayout(padded(column({title_bar("Lessons", {button("All", "Tick every lesson", tick_all(true), "link"),
                                                   button("None", "Tick no lesson", tick_all(false), "link")}),
                             grid, rule(), row({label("Sheets", "muted"), sheets_, nullptr}), status_,
                             row({nullptr, button("Close", "Close this window", [this] { reject(); }), save_})})));
    save_->setDefault(true);
    setMinimumWidth(64 * text_width("n"));
    refresh();
}

void HomeworkDialog::refresh() {
    save_->setEnabled(!is_writing_ &&
                      std::ranges::any_of(lessons_, [](const auto& each) { return each.second->isChecked(); }));
}

void HomeworkDialog::end_with(const QString& words, const char* role) {
    is_writing_ = false;
    set_role(status_, role);
    status_->setText(words);
    refresh();
}

void HomeworkDialog::write(const std::filesystem::path& folder) {
    HomeworkOrder order{folder, static_cast<std::size_t>(sheets_->value())};
    for (const auto& [number, box] : lessons_) {
        if (box->isChecked()) order.lessons.insert(number);
    }
    end_with("Writing…", "muted");
    is_writing_ = true;
    refresh();
    writing_.run([order] { return write_homework(order), true; },
                 [this, folder](bool /*written*/) {
                     end_with("Saved in " + to_qt(folder.string()) +
                                  ". Hand out sheets.pdf alone. marking.pdf and answers.csv hold the answers, and "
                                  "moodle.xml is for Moodle's question bank. Keep key.txt to yourself.",
                              "notice");
                 },
                 [this](const QString& message) { end_with(message, "alert"); });
}

}  // namespace quadlab::ui
