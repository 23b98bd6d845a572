// A small table of plain text that is filled all at once.
#pragma once

#include <QStandardItemModel>
#include <QWidget>

class QTableView;

namespace quadlab::ui {

class TextTable : public QWidget {
    Q_OBJECT

public:
    /// A heading that starts with '>' is that of a column of numbers, which stand to the right.
    TextTable(const QString& name, const QStringList& headings);

    void set_rows(const std::vector<QStringList>& rows);
    /// Fixes its height.
    void show_lines(int lines);
    void scroll_to_end();

signals:
    void row_chosen(int row);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    void fit_height();

    QStandardItemModel model_;
    QTableView* view_;
    int lines_ = 0;
};

}  // namespace quadlab::ui
