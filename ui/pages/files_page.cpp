#include "ui/pages/files_page.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QProgressBar>
#include <QStackedWidget>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QTableView>

#include "engine/text/units.hpp"
#include "ui/widgets/parts.hpp"
#include "ui/widgets/secret_form.hpp"
#include "ui/widgets/security_panel.hpp"
#include "ui/widgets/suite_box.hpp"
#include "ui/widgets/theme.hpp"

namespace quadlab::ui {
namespace {

using files::Direction;

constexpr int progress_steps = 1000;

class StatusDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, gap);
    }

private:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.data(FileQueueModel::failed_role).toBool()) option->palette.setColor(QPalette::Text, theme().danger);
    }
};

QString start_text(std::size_t to_encrypt, std::size_t to_decrypt) {
    if (to_encrypt + to_decrypt == 0) return "Encrypt or decrypt";
    if (to_decrypt == 0) return "Encrypt " + to_qt(format_count(to_encrypt, "file"));
    if (to_encrypt == 0) return "Decrypt " + to_qt(format_count(to_decrypt, "file"));
    return QString("Encrypt %1, decrypt %2").arg(to_encrypt).arg(to_decrypt);
}

void list_devices(QComboBox* box) {
    box->addItem("Automatic", "auto");
    box->addItem("CPU", "cpu");
    for (const Device& device : cuda_devices()) {
        const bool usable = device.obstacle.empty();
        box->addItem(usable ? to_qt(device.name) : "GPU (unavailable)", to_qt(device_id(device)));
        QStandardItem* const item = qobject_cast<QStandardItemModel*>(box->model())->item(box->count() - 1);
        item->setEnabled(usable);
        item->setToolTip(sentence(device.obstacle));
    }
}

}  // namespace

FilesPage::FilesPage(Worker& worker)
    : worker_(worker),
      controller_(worker),
      queue_or_drop_zone_(new QStackedWidget),
      table_(table("File queue")),
      remove_(button("Remove", "Take the selected file off the list. The file itself stays")),
      clear_(button("Clear", "Empty the list. The files themselves stay")),
      progress_(named(new QProgressBar, "File progress", "The file in hand")),
      secret_(new SecretForm),
      suite_(named(new SuiteBox, "Parameters", "For encrypting. An encrypted file names its own")),
      device_(named(new QComboBox, "Device", "Where to compute the keystream")),
      start_(button("Start", "Results are saved beside the originals", "primary")) {
    queue_or_drop_zone_->addWidget(make_drop_zone());
    queue_or_drop_zone_->addWidget(make_queue());
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins(gap, gap, gap, gap);
    layout->setSpacing(gap);
    QHBoxLayout* const columns = row({queue_or_drop_zone_, make_settings()}, 0);
    columns->setSpacing(gap);
    layout->addLayout(columns, 1);
    layout->addWidget(paragraph(
        "QUAD is a research cipher and this program is unaudited: for real secrets, use age or GnuPG.", "notice"));

    connect(start_, &QPushButton::clicked, this, [this] { is_working() ? worker_.stop() : start(false); });
    connect(secret_, &SecretForm::submitted, start_, &QPushButton::click);
    connect(&controller_.queue(), &FileQueueModel::changed, this, &FilesPage::update_controls);
    connect(&worker, &Worker::busy_changed, this, &FilesPage::update_controls);
    connect(&worker, &Worker::busy_changed, this, &FilesPage::update_rates);
    connect(&controller_.queue(), &FileQueueModel::changed, this, [this] {
        if (controller_.queue().files().empty()) secret_->forget();
    });
    connect(&controller_, &FileController::progressed, this,
            [this](double fraction) { progress_->setValue(static_cast<int>(fraction * progress_steps)); });
    update_controls();
}

QWidget* FilesPage::make_drop_zone() const {
    QPushButton* const choose = button("Choose files…", "Pick files to encrypt or decrypt", "primary");
    connect(choose, &QPushButton::clicked, this, &FilesPage::pick_files);
    const Card zone = card();
    zone.frame->setProperty("role", "drop");
    zone.layout->addWidget(empty_state("drop", "Drop files here",
                                       "Ordinary files are encrypted, and encrypted ones are decrypted.\n"
                                       "Each result is saved beside its original, which is never removed or replaced.",
                                       choose));
    return zone.frame;
}

QWidget* FilesPage::make_queue() {
    FileQueueModel& queue = controller_.queue();
    table_->setModel(&queue);
    table_->setItemDelegateForColumn(FileQueueModel::status, new StatusDelegate(table_));
    table_->setTextElideMode(Qt::ElideMiddle);
    when_restyled(table_, [this] { table_->verticalHeader()->setMinimumSectionSize(2 * line_height() + gap); });
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("888 MiB") + 3 * gap);
    table_->setColumnWidth(FileQueueModel::name, 32 * fontMetrics().averageCharWidth());

    QPushButton* const add = button("Add files…", "Pick more files. Dropping them here works too");
    connect(add, &QPushButton::clicked, this, &FilesPage::pick_files);
    connect(remove_, &QPushButton::clicked, this, [this, &queue] {
        if (table_->currentIndex().isValid()) queue.remove(table_->currentIndex().row());
    });
    connect(clear_, &QPushButton::clicked, &queue, &FileQueueModel::clear);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &FilesPage::update_controls);

    const Card list = card();
    list.layout->addLayout(row({label("Files", "heading"), nullptr, add, remove_, clear_}));
    list.layout->addWidget(table_, 1);
    list.layout->addWidget(
        label("Drop more files anywhere on the window. Results are saved beside the originals.", "muted"));
    return list.frame;
}

QWidget* FilesPage::make_settings() {
    QCheckBox* const show_advanced = named(new QCheckBox("Advanced"), "Advanced", "Parameters and device");
    QWidget* const advanced = make_advanced();
    connect(show_advanced, &QCheckBox::toggled, advanced, &QWidget::setVisible);
    connect(show_advanced, &QCheckBox::toggled, this, &FilesPage::update_rates);
    progress_->setRange(0, progress_steps);
    progress_->setTextVisible(false);

    auto* const content = new QWidget;
    auto* const column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(gap);
    column->addWidget(label("Secret", "heading"));
    column->addWidget(secret_);
    column->addWidget(start_);
    column->addWidget(progress_);
    column->addWidget(rule());
    column->addWidget(show_advanced);
    column->addWidget(advanced);
    column->addStretch(1);
    advanced->hide();

    const Card settings = card();
    fix_side_width(settings.frame, 3 * gap);
    settings.layout->addWidget(scrolling(content));
    return settings.frame;
}

QWidget* FilesPage::make_advanced() {
    list_devices(device_);
    connect(device_, &QComboBox::currentIndexChanged, this, &FilesPage::update_rates);
    QLabel* const rate =
        named(paragraph({}), "Rate", "The keystream of a large file, measured just now. A slow disk can lower it");
    rate->setAccessibleName({});
    connect(suite_, &SuiteBox::rate_changed, rate, &QLabel::setText);
    auto* const security = new SecurityPanel(SecurityPanel::Detail::headline);
    const auto estimate = [this, security] { security->set_parameters(suite_->parameters()); };
    connect(suite_, &QComboBox::currentIndexChanged, security, estimate);
    estimate();

    auto* const advanced = new QWidget;
    auto* const form = new QFormLayout(advanced);
    form->setContentsMargins({});
    form->setVerticalSpacing(8);
    form->addRow(label("Parameters", "muted"), suite_);
    form->addRow(label("Device", "muted"), device_);
    form->addRow(label("Speed", "heading"));
    form->addRow(rate);
    form->addRow(security);
    return advanced;
}

void FilesPage::add_file(const std::filesystem::path& path) {
    controller_.queue().add(path);
    // Only the first file chooses, so that the field never changes its meaning under someone who is about to type.
    const std::vector<QueuedFile>& queued = controller_.queue().files();
    const std::optional<files::SecretKind> needs = queued.back().needs;
    if (needs && std::ranges::count_if(queued, &QueuedFile::is_pending) == 1) secret_->suggest(*needs);
    secret_->take_focus();
}

void FilesPage::pick_files() {
    for (const QString& name : QFileDialog::getOpenFileNames(this, "Choose files")) add_file(to_path(name));
}

void FilesPage::start(bool allow_weak) {
    FileRequest request{.options = {.parameters = suite_->parameters(), .allow_weak = allow_weak},
                        .execution = {.device = chosen_device()}};
    if (!secret_->fill(request)) return;
    try {
        if (controller_.queue().pending(Direction::encrypt) != 0) files::require_writable(request.options);
        start_->setFocus();  // The secret's fields are about to be disabled.
        controller_.start(request);
    } catch (const files::WeakParameters& weak) {
        ask_first(this, "Weak parameters", with_superscripts(sentence(weak.what())), "Encrypt anyway",
                  [this] { start(true); });
    }
}

DeviceChoice FilesPage::chosen_device() const {
    return parse_device_choice(device_->currentData().toString().toStdString());
}

// A measurement beside a job would spoil both.
void FilesPage::update_rates() {
    suite_->isVisibleTo(this) && !worker_.is_busy() ? suite_->measure_on(chosen_device()) : suite_->pause();
}

void FilesPage::update_controls() {
    const FileQueueModel& queue = controller_.queue();
    const std::size_t to_encrypt = queue.pending(Direction::encrypt);
    const std::size_t to_decrypt = queue.pending(Direction::decrypt);
    const bool running = controller_.is_running();
    const bool blocked = worker_.is_busy() && !running;
    queue_or_drop_zone_->setCurrentIndex(queue.files().empty() ? 0 : 1);
    if (!running) secret_->set_encrypting(to_encrypt != 0 || to_decrypt == 0);
    const bool just_ended = !running && !secret_->isEnabled();
    secret_->setEnabled(!running);
    if (just_ended) to_encrypt + to_decrypt == 0 ? secret_->forget() : secret_->take_focus();
    remove_->setEnabled(!running && table_->selectionModel()->hasSelection());
    clear_->setEnabled(!running);
    progress_->setVisible(running);
    start_->setText(running ? "Cancel" : blocked ? "Another job runs" : start_text(to_encrypt, to_decrypt));
    start_->setAccessibleName(start_->text());
    start_->setEnabled(running || (!blocked && to_encrypt + to_decrypt != 0));
}

}  // namespace quadlab::ui
