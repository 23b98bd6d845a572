// The list of the Files page, and what stands below it.
#pragma once

#include "ui/files/batch_summary.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

/// While the queue is empty, it shows where to drop files.
class QueueView : public QStackedWidget {
    Q_OBJECT

public:
    explicit QueueView(FileQueueModel& queue);

    /// No row may be removed while `running`, and no job can start while `busy`. If the page `bundles`, it names the
    /// one result.
    void set_state(bool running, bool busy, bool bundles);
    /// Asks for files, or for a folder.
    void pick(bool folder);
    /// Empty text hides the summary.
    void show_summary(const QString& text, bool has_failures);
    /// Says what the recipient of an encrypted result needs.
    void set_secret_kind(files::SecretKind kind);

signals:
    void picked(const std::filesystem::path& path);
    void clear_requested();
    /// Of the matched originals: those on removable drives, or the others.
    void removal_confirmed(bool on_removable_drives);
    void leaving_out_confirmed();
    void browsing_requested(std::size_t row);
    void salvage_requested(std::size_t row);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { fit_columns(); }

private:
    void fit_columns();
    void set_up_table();
    QPushButton* picker(const QString& text, bool folder, const char* role = "");
    void reveal(const QModelIndex& index);
    /// Shows a result in its folder, or looks inside an encrypted folder.
    void open_row(const QModelIndex& index);
    bool can_be_named(const QueuedFile& file) const { return file.is_pending() && !(bundles_ && file.encrypts()); }
    void show_menu(const QPoint& place);
    /// The selected row if it fits, or else the first that does.
    std::optional<std::size_t> row_that(bool (QueuedFile::*fits)() const) const;
    BatchSummary::Count matched(bool on_removable_drives) const;
    QStringList obstacles() const;
    void offer_removal(bool on_removable_drives);
    void offer_leaving_out();
    void refresh();

    FileQueueModel& queue_;
    bool running_ = false;
    bool busy_ = false;
    bool bundles_ = false;
    QTableView* table_ = table("File queue");
    QPushButton* remove_ = button("Remove", "Take the selected file off the list. The file itself stays", [this] {
        if (table_->currentIndex().isValid()) queue_.remove(table_->currentIndex().row());
    });
    QPushButton* clear_ =
        button("Clear", "Empty the list. The files themselves stay", [this] { emit clear_requested(); });
    QLabel* summary_ = alert("Summary", "notice");
    QPushButton* trash_ =
        button("Move originals to the trash", "Only the originals that match their encrypted copies are moved",
               [this] { offer_removal(false); });
    QPushButton* delete_ =
        button("Delete originals", "They are on a removable drive, whose trash would keep them on that drive",
               [this] { offer_removal(true); });
    QPushButton* leave_out_ = button("Leave out", "Encrypt the folder without the entries that made it fail",
                                     [this] { offer_leaving_out(); });
    QPushButton* browse_ = button("Browse", "Look inside the encrypted folder, and take out only what you need",
                                  [this] { emit browsing_requested(row_that(&QueuedFile::is_browsable).value_or(0)); });
    QPushButton* salvage_ =
        button("Salvage", "Recover all that the damage has left whole. The damaged file stays",
               [this] { emit salvage_requested(row_that(&QueuedFile::is_salvageable).value_or(0)); });
    QLabel* recipient_ = readout("Recipient", "muted");
};

}  // namespace quadlab::ui
