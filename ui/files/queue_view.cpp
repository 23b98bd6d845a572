#include "ui/files/queue_view.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QShortcut>
#include <QStyledItemDelegate>

#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"
#include "ui/files/row_dialogs.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

class QueueDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, gap);
    }

private:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.column() == FileQueueModel::reveal) {
            option->font.setUnderline(true);
            option->palette.setColor(QPalette::Text, theme().accent_text);
        } else if (index.data(FileQueueModel::failed_role).toBool()) {
            option->palette.setColor(QPalette::Text, theme().danger);
        }
    }
};

}  // namespace

QueueView::QueueView(FileQueueModel& queue) : queue_(queue) {
    addWidget(card({empty_state("drop", "Drop files or folders here",
                                "Ordinary files are encrypted, and encrypted ones are decrypted.\n"
                                "A folder becomes one file, which hides the names inside.\n"
                                "No result ever replaces a file.",
                                {picker("Choose files…", false, "primary"), picker("Choose a folder…", true)})}));
    widget(0)->setProperty("role", "drop");
    addWidget(card(
        {title_bar("Files", {picker("Add files…", false), picker("Add a folder…", true), remove_, clear_}),
         {table_, 1},
         row({{column({summary_, nullptr}), 1}, column({nullptr, browse_, leave_out_, trash_, delete_, salvage_})}),
         recipient_}));
    set_up_table();
    connect(&queue, &FileQueueModel::changed, this, &QueueView::refresh);
    refresh();
}

void QueueView::pick(bool folder) {
    const QStringList names = folder ? QStringList(QFileDialog::getExistingDirectory(this, "Choose a folder"))
                                     : QFileDialog::getOpenFileNames(this, "Choose files");
    for (const QString& name : names) {
        if (!name.isEmpty()) emit picked(to_path(name));
    }
}

QPushButton* QueueView::picker(const QString& text, bool folder, const char* role) {
    return button(
        text, folder ? "Pick a folder to encrypt as one file" : "Pick files to encrypt or decrypt",
        [this, folder] { pick(folder); }, role);
}

// In a narrow window the status needs the room, and the main button says what will be done.
void QueueView::fit_columns() {
    const bool is_narrow = width() < 42 * text_width("nn");
    const int padding = is_narrow ? gap + 2 : 2 * gap;
    table_->setColumnHidden(FileQueueModel::action, is_narrow);
    table_->setColumnWidth(FileQueueModel::name, std::max(text_width("photos.quad") + padding, width() / 5));
    table_->setColumnWidth(FileQueueModel::size, text_width("1,000 MiB") + padding);
    if (!is_narrow) table_->setColumnWidth(FileQueueModel::action, text_width("Decrypt") + padding);
    table_->setColumnWidth(FileQueueModel::reveal, text_width("Show in folder") + padding);
}

void QueueView::set_up_table() {
    table_->setModel(&queue_);
    for (const int column : {FileQueueModel::status, FileQueueModel::reveal})
        table_->setItemDelegateForColumn(column, new QueueDelegate(table_));
    table_->setTextElideMode(Qt::ElideMiddle);
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    QHeaderView* const header = table_->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft);
    header->setSectionResizeMode(FileQueueModel::status, QHeaderView::Stretch);
    connect(header, &QHeaderView::sectionResized, table_, &QTableView::resizeRowsToContents);
    when_restyled(table_, [this] {
        table_->verticalHeader()->setMinimumSectionSize(2 * line_height() + gap);
        fit_columns();
    });
    connect(table_, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == FileQueueModel::reveal) reveal(index);
    });
    const auto* const enter = new QShortcut(Qt::Key_Return, table_, nullptr, nullptr, Qt::WidgetShortcut);
    connect(enter, &QShortcut::activated, this, [this] { open_row(table_->currentIndex()); });
    connect(table_, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (index.column() != FileQueueModel::reveal) open_row(index);
    });
    const auto on_key = [this](Qt::Key key, const std::function<void(std::size_t)>& action) {
        connect(new QShortcut(key, table_, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
                [this, action] {
                    if (table_->currentIndex().isValid() && !running_) action(table_->currentIndex().row());
                });
    };
    on_key(Qt::Key_Delete, [this](std::size_t row) { queue_.remove(row); });
    on_key(Qt::Key_F2, [this](std::size_t row) {
        if (can_be_named(queue_.files().at(row))) ask_for_result_name(this, queue_, row);
    });
    table_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(table_, &QWidget::customContextMenuRequested, this, &QueueView::show_menu);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &QueueView::refresh);
}

void QueueView::open_row(const QModelIndex& index) {
    if (!index.isValid()) return;
    if (!queue_.files().at(index.row()).is_browsable()) return reveal(index);
    if (!busy_) emit browsing_requested(index.row());
}

void QueueView::show_menu(const QPoint& place) {
    // The menu key names no row, but a place in the middle of the table.
    const QModelIndex index = table_->selectionModel()->selectedRows().value(0, table_->indexAt(place));
    if (!index.isValid()) return;
    const auto row = static_cast<std::size_t>(index.row());
    const QueuedFile& file = queue_.files().at(row);
    QMenu* const menu = named(new QMenu(this), "Row menu", {});
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, bool applies, bool is_possible, const std::function<void()>& action) {
        if (applies) menu->addAction(text, this, action)->setEnabled(is_possible);
    };
    const bool is_encrypted = !file.encrypts() && file.is_pending();
    offer("Browse…", file.is_browsable(), !busy_, [=, this] { emit browsing_requested(row); });
    offer("Salvage", is_encrypted, !busy_, [=, this] { emit salvage_requested(row); });
    offer("What was lost…", !file.losses.empty(), true, [=, this] { show_losses(this, queue_.files().at(row)); });
    offer("Name the result…", can_be_named(file), !running_, [=, this] { ask_for_result_name(this, queue_, row); });
    offer("Show in folder", !file.written().empty(), true, [=, this] { reveal(index); });
    offer("Copy the status", true, true, [text = file.message] { QApplication::clipboard()->setText(text); });
    menu->addSeparator();
    offer("Remove from the list", true, !running_, [=, this] { queue_.remove(row); });
    menu->popup(table_->viewport()->mapToGlobal(place));
}

std::optional<std::size_t> QueueView::row_that(bool (QueuedFile::*fits)() const) const {
    const std::vector<QueuedFile>& files = queue_.files();
    if (const QModelIndex current = table_->currentIndex(); current.isValid() && (files.at(current.row()).*fits)())
        return current.row();
    const auto first = std::ranges::find_if(files, fits);
    return first == files.end() ? std::nullopt : std::optional<std::size_t>(first - files.begin());
}

void QueueView::reveal(const QModelIndex& index) {
    if (!index.isValid()) return;
    const std::filesystem::path folder = queue_.files().at(index.row()).written().parent_path();
    if (folder.empty()) return;
    // QUrl::fromLocalFile would lose a name that is not UTF-8.
    const QByteArray start = folder.has_root_name() ? "file:///" : "file://";
    if (!QDesktopServices::openUrl(
            QUrl::fromEncoded(start + QByteArray::fromStdString(folder.generic_string()).toPercentEncoding("/:"))))
        complain(this, "No file manager could be started", "The result is in " + to_qt(folder.string()) + ".");
}

BatchSummary::Count QueueView::matched(bool on_removable_drives) const {
    BatchSummary::Count count;
    for (const QueuedFile& file : queue_.files()) {
        if (file.matched && file.is_on_removable_drive == on_removable_drives) count.add(file);
    }
    return count;
}

QStringList QueueView::obstacles() const {
    QStringList names;
    for (const QueuedFile& file : queue_.files()) {
        for (const std::string& path : file.obstacles)
            names << to_qt(without_controls(file.bundle.empty() ? file.path.filename().string() + '/' + path : path));
    }
    return names;
}

void QueueView::offer_removal(bool on_removable_drives) {
    std::vector<std::filesystem::path> names;
    for (const QueuedFile& file : queue_.files()) {
        if (file.matched && file.is_on_removable_drive == on_removable_drives)
            std::ranges::copy(file.originals(), std::back_inserter(names));
    }
    const QString count = to_text(matched(on_removable_drives));
    const auto confirm = [this, on_removable_drives] { emit removal_confirmed(on_removable_drives); };
    if (on_removable_drives) {
        return ask_first(this, "Delete from a removable drive",
                         "Delete " + count + " for good?\n\n" + a_few_lines(names) +
                             "\n\nThe trash of a removable drive is a hidden folder on that drive, so this deletes "
                             "instead. Only the secret can then bring the contents back, from the encrypted copy. "
                             "Deleting overwrites nothing: a recovery program may still find them.",
                         "Delete for good", confirm);
    }
    ask_first(
        this, "Move to the trash",
        "Move " + count + " to the trash?\n\n" + a_few_lines(names) +
            "\n\nOnce the trash is emptied, only the secret can bring the contents back, from the encrypted copy. "
            "Until then, anyone at this computer can read them there.",
        "Move to the trash", confirm);
}

void QueueView::offer_leaving_out() {
    const QStringList names = obstacles();
    ask_first(this, "Leave entries out",
              "Encrypt without " + to_qt(format_count(names.size(), "entry")) + "?\n\n" + a_few_lines(names) +
                  "\n\nWhat is left out stays where it is, and gets no encrypted copy.",
              "Leave out and encrypt", [this] { emit leaving_out_confirmed(); });
}

void QueueView::set_state(bool running, bool busy, bool bundles) {
    bundles_ = bundles;
    running_ = running;
    busy_ = busy;
    refresh();
}

void QueueView::show_summary(const QString& text, bool has_failures) {
    set_role(summary_, has_failures ? "alert" : "notice");
    show_text(summary_, text);
}

void QueueView::set_secret_kind(files::SecretKind kind) {
    recipient_->setText(
        QString(
            "To open an encrypted file, its recipient needs this release of QUAD Lab, or a later one, and the %1. Do "
            "not send the %1 together with the file.")
            .arg(kind == files::SecretKind::key ? "key file" : "passphrase"));
}

void QueueView::refresh() {
    setCurrentIndex(queue_.files().empty() ? 0 : 1);
    if (queue_.files().empty()) summary_->hide();
    remove_->setEnabled(!running_ && table_->selectionModel()->hasSelection());
    clear_->setEnabled(!running_);
    recipient_->setVisible(std::ranges::any_of(queue_.files(), &QueuedFile::encrypts));
    const auto offer = [this](QPushButton* action, std::size_t count, const QString& text, const char* noun) {
        action->setVisible(count != 0 && !running_);
        action->setEnabled(!busy_);
        action->setText(text.arg(to_qt(format_count(count, noun))));
    };
    offer(trash_, matched(false).total(), "Move %1 to the trash…", "original");
    offer(delete_, matched(true).total(), "Delete %1…", "original");
    offer(leave_out_, obstacles().size(), "Leave out %1…", "entry");
    const auto offer_for = [this](QPushButton* action, bool (QueuedFile::*fits)() const, const QString& text) {
        const std::optional<std::size_t> row = row_that(fits);
        action->setVisible(row && !running_);
        action->setEnabled(!busy_);
        if (!row) return;
        const QString name = to_qt(without_controls(queue_.files().at(*row).path.filename().string()));
        action->setText(
            text.arg(fontMetrics().elidedText(name, Qt::ElideMiddle, 22 * text_width("n")).replace('&', "&&")));
    };
    offer_for(browse_, &QueuedFile::is_browsable, "Browse %1…");
    offer_for(salvage_, &QueuedFile::is_salvageable, "Salvage %1");
}

}  // namespace quadlab::ui
