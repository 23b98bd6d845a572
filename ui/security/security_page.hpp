// The Security page: a choice of parameters with its estimate, and tabs that plot it, work it out, and put it to the
// test.
#pragma once

#include <QWidget>

#include "ui/security/security_controller.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QSlider;
class QSpinBox;
class QTabBar;

namespace quadlab::ui {

class SecurityPanel;
class SystemView;

class SecurityPage : public QWidget {
    Q_OBJECT

public:
    SecurityPage(Worker& worker, const std::filesystem::path& database);

    /// A result has been stored.
    void reload_rates();

    /// Whether a dropped file is meant for this page.
    bool shows_systems() const;
    void open_system(const std::filesystem::path& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_side();
    void connect_controls();
    Parameters parameters() const;
    void set_parameters(const Parameters& parameters);
    void parameters_changed();

    Worker& worker_;
    SecurityController controller_;
    QComboBox* field_;
    QSpinBox* n_;
    QSlider* slider_;
    QSpinBox* r_;
    QSpinBox* reduce_;
    QPushButton* measure_;
    SecurityPanel* panel_;
    QLabel* alert_;
    QTabBar* tabs_;
    SystemView* systems_;
    /// The n that r follows while the two are equal.
    int last_n_ = 0;
};

}  // namespace quadlab::ui
