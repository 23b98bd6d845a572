// A bar from 0 to 256 bits, with marks at the usual levels of 80 and 128.
#pragma once

#include <QWidget>

namespace quadlab::ui {

class SecurityGauge : public QWidget {
public:
    SecurityGauge();

    void set_bits(double bits, bool weak);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double bits_ = 0;
    bool weak_ = false;
};

}  // namespace quadlab::ui
