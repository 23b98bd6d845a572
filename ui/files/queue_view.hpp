// The list of the Files page, and what stands below it.
#pragma once

#include <QStackedWidget>

#include "ui/files/batch_summary.hpp"

class QLabel;
class QPushButton;
class QTableView;

namespace quadlab::ui {

/// While the queue is empty, it shows where to drop files.
class QueueView : public QStackedWidget {
    Q_OBJECT

public:
    explicit QueueView(FileQueueModel& queue);

    /// No row may be removed while `running`, and no job can start while `busy`.
    void set_state(bool running, bool busy);
    /// Empty text hides the summary.
    void show_summary(const QString& text, bool has_failures);
    /// Says what the recipient of an encrypted result needs.
    void set_secret_kind(files::SecretKind kind);

signals:
    void picked(const std::filesystem::path& path);
    void clear_requested();
    void trash_confirmed();

private:
    QWidget* make_drop_zone();
    QWidget* make_list();
    void set_up_table();
    QPushButton* picker(const QString& text, bool folder, const char* role = "");
    void reveal(const QModelIndex& index);
    BatchSummary::Count matched() const;
    void offer_trash();
    void refresh();

    FileQueueModel& queue_;
    bool running_ = false;
    bool busy_ = false;
    QTableView* table_;
    QPushButton* remove_;
    QPushButton* clear_;
    QLabel* summary_;
    QPushButton* trash_;
    QLabel* recipient_;
};

}  // namespace quadlab::ui
