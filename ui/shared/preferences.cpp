#include "ui/shared/preferences.hpp"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>
#include <QSplitter>
#include <QTabBar>

namespace quadlab::ui {
namespace {

auto storing(const QString& key) {
    return [key](int value) { QSettings().setValue(key, value); };
}

int stored_index(const QString& key, int current, int count) {
    const int index = QSettings().value(key, current).toInt();
    return index >= 0 && index < count ? index : current;
}

}  // namespace

void remember(QAbstractButton* option, const QString& key) {
    option->setChecked(QSettings().value(key, option->isChecked()).toBool());
    QObject::connect(option, &QAbstractButton::toggled, option, [key](bool on) { QSettings().setValue(key, on); });
}

void remember(QComboBox* box, const QString& key) {
    box->setCurrentIndex(stored_index(key, box->currentIndex(), box->count()));
    QObject::connect(box, &QComboBox::currentIndexChanged, box, storing(key));
}

void remember(QLineEdit* edit, const QString& key) {
    edit->setText(QSettings().value(key).toString());
    QObject::connect(edit, &QLineEdit::textChanged, edit,
                     [key](const QString& text) { QSettings().setValue(key, text); });
}

void remember(QSpinBox* box, const QString& key) {
    box->setValue(QSettings().value(key, box->value()).toInt());
    QObject::connect(box, &QSpinBox::valueChanged, box, storing(key));
}

void remember(QSplitter* splitter, const QString& key) {
    splitter->restoreState(QSettings().value(key).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
}

void remember(QTabBar* tabs, const QString& key) {
    tabs->setCurrentIndex(stored_index(key, tabs->currentIndex(), tabs->count()));
    QObject::connect(tabs, &QTabBar::currentChanged, tabs, storing(key));
}

}  // namespace quadlab::ui
