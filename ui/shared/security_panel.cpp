#include "ui/shared/security_panel.hpp"

#include <QPainter>

#include <cmath>
#include <utility>

#include "ui/shared/theme.hpp"

namespace quadlab::ui {

namespace {

/// The headline is the smallest count in an attack's own unit, which need not be that of the cheapest attack.
QString name_attacks(const security::Estimate& estimate) {
    const QString cheapest = to_qt(estimate.cheapest.name);
    QString smallest;
    for (const security::Figure& figure : figures(estimate)) {
        if (figure.group != security::Figure::cipher || figure.bits != estimate.bits) continue;
        if (smallest.isEmpty() || figure.key == estimate.cheapest.key) smallest = to_qt(figure.name);
    }
    if (smallest.isEmpty() || smallest == cheapest) return "Cheapest modelled attack: " + cheapest + ".";
    return "Smallest count: " + smallest + ". Fewest bit operations: " + cheapest + ".";
}

}  // namespace

/// A bar from 0 to 256 bits, with marks at the usual levels of 80 and 128.
class SecurityPanel::Gauge final : public QWidget {
public:
    void set_bits(double bits, bool weak) {
        bits_ = bits;
        weak_ = weak;
        update();
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr double full_bits = 256;
        const auto position = [&](double bits) { return width() * std::min(bits, full_bits) / full_bits; };
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().line);
        painter.drawRoundedRect(QRectF(0, 3, width(), 6), 3, 3);
        painter.setBrush(weak_ ? theme().danger : theme().accent);
        painter.drawRoundedRect(QRectF(0, 3, position(bits_), 6), 3, 3);

        painter.setPen(theme().muted);
        for (const int level : {80, 128}) {
            const double x = std::floor(position(level)) + 0.5;
            painter.drawLine(QPointF(x, 0), QPointF(x, 12));
            painter.drawText(QRectF(x - 30, 0, 60, height()), Qt::AlignHCenter | Qt::AlignBottom,
                             QString::number(level));
        }
        painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom, "0");
        painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, QString::number(full_bits));
    }

    double bits_ = 0;
    bool weak_ = false;
};

SecurityPanel::SecurityPanel(Detail detail) : detail_(detail), gauge_(new Gauge) {
    when_restyled(this, [this] { gauge_->setFixedHeight(line_height() + 14); });
    bits_->setObjectName("Security estimate");
    verdict_->setObjectName("Attack named");
    scale_font(bits_, 2);
    figures_->setVerticalSpacing(4);
    figures_->setHorizontalSpacing(6);
    figures_->setColumnStretch(0, 1);

    setLayout(column(
        {title_bar("Security", {subject_}), bits_, category_, gauge_, verdict_, figures_, rule(), caveat_, nullptr},
        4));
}

void SecurityPanel::set_parameters(const Parameters& parameters) {
    if (std::exchange(parameters_, parameters) == parameters) return;
    query_.run([parameters] { return security::estimate(parameters); },
               [this](const security::Estimate& estimate) { show_estimate(estimate); },
               [this, parameters](const QString& message) { show_failure(parameters, message); });
}

void SecurityPanel::show_failure(const Parameters& parameters, const QString& message) {
    subject_->setText(quad_label(parameters));
    bits_->setText("No estimate");
    category_->hide();
    gauge_->set_bits(0, false);
    verdict_->setText("Past the estimator's limits: " + with_superscripts(message));
    caveat_->clear();
    show_figures({});
    emit estimated(std::nullopt);
}

void SecurityPanel::show_headline(const security::Estimate& estimate) {
    const auto number = [](double bits) { return QString::number(bits, 'f', 1); };
    const bool weak = estimate.low_end() < 128;
    show_text(category_, sentence(security::describe_category(estimate.low_bit_operations())));
    bits_->setText("≤ " + number(estimate.low_end()) + (estimate.fewer_variables ? "–" + number(estimate.bits) : "") +
                   " bits");
    gauge_->set_bits(estimate.low_end(), weak);
    set_role(bits_, weak ? "error" : "good");
    verdict_->setText(QString(!weak ? "" : estimate.bits < 128 ? "Weak. " : "Perhaps weak. ") + name_attacks(estimate));
}

void SecurityPanel::show_estimate(const security::Estimate& estimate) {
    subject_->setText(quad_label({estimate.parameters.field, estimate.parameters.n, estimate.parameters.r}));
    show_headline(estimate);
    caveat_->setText(to_qt(caveat(estimate)));
    std::vector<security::Figure> list = figures(estimate);
    const auto is_minor = [&](const security::Figure& figure) {
        return figure.minor && figure.key != estimate.cheapest.key &&
               figure.bits != underlying_bits(estimate).value_or(0);
    };
    if (detail_ == Detail::main_figures) std::erase_if(list, is_minor);
    show_figures(list);
    emit estimated(estimate);
}

void SecurityPanel::show_figures(const std::vector<security::Figure>& list) {
    while (const std::unique_ptr<QLayoutItem> item{figures_->takeAt(0)}) delete item->widget();
    int line = 0;
    const auto add_line = [&](const std::array<QLabel*, 3>& parts, const QString& tip) {
        parts.front()->setWordWrap(true);
        for (int place = 0; place < 3; ++place) {
            parts.at(place)->setToolTip(tip);
            figures_->addWidget(parts.at(place), line, place, place == 0 ? Qt::Alignment() : Qt::AlignRight);
        }
        ++line;
    };
    const auto value = [](std::optional<double> bits) {
        return label(bits ? QString::number(*bits, 'f', *bits < 1000 ? 1 : 0) : "–");
    };
    std::optional<security::Figure::Group> group;
    for (const security::Figure& figure : list) {
        if (std::exchange(group, figure.group) != figure.group) {
            figures_->addWidget(rule(), line++, 0, 1, 3);
            QLabel* const title = label(to_qt(heading(figure.group)), "muted");
            if (line == 1) {
                add_line({title, label("bits", "muted"), label("bit ops", "muted")},
                         "Both are log₂: of the attack's own operations, and of the same cost in bit operations");
            } else {
                figures_->addWidget(title, line++, 0, 1, 3);
            }
        }
        QLabel* const bits = value(figure.bits);
        bits->setObjectName(to_qt(figure.name));
        add_line({label(to_qt(figure.name)), bits, value(figure.bit_operations)},
                 to_qt(figure.detail + ". Source: " + figure.source));
    }
}

}  // namespace quadlab::ui
