// A trapdoor small enough to follow by hand, and as much about matrices as the real ones need.
#include "ui/classroom/trapdoor_lesson.hpp"

namespace quadlab::ui {
namespace {

constexpr unsigned hand_prime = 7;

/// u = x1 + (b + 1) x2 and v = x1 + b x2; s = u and t = v + u^2; y1 = s + t and y2 = s + 2t.
struct HandTrapdoor {
    unsigned b, x1, x2;
    unsigned u = (x1 + (b + 1) * x2) % hand_prime;
    unsigned v = (x1 + b * x2) % hand_prime;
    unsigned t = (v + u * u) % hand_prime;
    unsigned y1 = (u + t) % hand_prime;
    unsigned y2 = (u + 2 * t) % hand_prime;

    /// u + k (v + u^2), multiplied out.
    QString public_polynomial(unsigned k) const {
        const unsigned a = b + 1;
        const std::array<std::pair<unsigned, const char*>, 5> terms{
            {{k, "x₁²"}, {2 * k * a, "x₁x₂"}, {k * a * a, "x₂²"}, {1 + k, "x₁"}, {a + k * b, "x₂"}}};
        QStringList parts;
        for (const auto& [whole, monomial] : terms) {
            const unsigned factor = whole % hand_prime;
            if (factor != 0) parts << (factor == 1 ? "" : QString::number(factor)) + monomial;
        }
        return parts.join(" + ");
    }
};

void draw_hand_trapdoor(Sketch& sketch, const HandTrapdoor& work) {
    const std::array<QString, 3> forward{
        QString("L₁: mix\nu = x₁ + %1x₂ = %2\nv = x₁ + %3x₂ = %4").arg(work.b + 1).arg(work.u).arg(work.b).arg(work.v),
        QString("F: easy to undo\ns = u = %1\nt = v + u² = %2").arg(work.u).arg(work.t),
        QString("L₂: mix again\ny₁ = s + t = %1\ny₂ = s + 2t = %2").arg(work.y1).arg(work.y2)};
    const std::array<QString, 3> back{
        QString("x₂ = u − v = %1\nx₁ = v − %2x₂ = %3").arg(work.x2).arg(work.b).arg(work.x1),
        QString("u = s = %1\nv = t − u² = %2").arg(work.u).arg(work.v),
        QString("t = y₂ − y₁ = %1\ns = y₁ − t = %2").arg(work.t).arg(work.u)};
    sketch.text({20, 20}, QString("The message is x₁ = %1, x₂ = %2.").arg(work.x1).arg(work.x2), Ink::text,
                Qt::AlignLeft);
    sketch.text({980, 205}, "The owner goes back, one box at a time.", Ink::text, Qt::AlignRight);
    for (std::size_t i = 0; i < forward.size(); ++i) {
        const double x = 20 + 340 * real(i);
        const Ink ink = i == 1 ? Ink::mark : Ink::first;
        sketch.box({x, 50, 280, 120}, forward.at(i), ink);
        sketch.box({x, 235, 280, 90}, back.at(i), ink);
        if (i == 0) continue;
        sketch.arrow({{x - 52, 110}, {x - 8, 110}});
        sketch.arrow({{x - 8, 280}, {x - 52, 280}});
    }
    const QRectF open = sketch.box(
        {200, 395, 600, 90}, "y₁ = " + work.public_polynomial(1) + "\ny₂ = " + work.public_polynomial(2), Ink::result);
    sketch.above(open, "Everyone else sees only the three boxes multiplied out:", Ink::result);
}

/// A matrix of two rows, times a vector, and the result.
void draw_matrix_times_vector(Sketch& sketch, double x, const std::array<unsigned, 4>& matrix,
                              const std::array<unsigned, 2>& vector, const QString& verdict) {
    const auto sum = [&](std::size_t row) {
        return (matrix.at(2 * row) * vector[0] + matrix.at(2 * row + 1) * vector[1]) % hand_prime;
    };
    const auto grid = [&](double left, std::size_t columns, const QString& name, Ink ink, const auto& at) {
        const QRectF area = sketch.cells({x + left, 70}, {60, 60}, 2, columns,
                                         [&](std::size_t i, std::size_t j) { return value_cell(at(i, j), ink); });
        sketch.above(area, name, ink);
    };
    grid(0, 2, "matrix", Ink::first, [&](std::size_t i, std::size_t j) { return matrix.at(2 * i + j); });
    grid(180, 1, "vector", Ink::second, [&](std::size_t i, std::size_t /*j*/) { return vector.at(i); });
    grid(300, 1, "result", Ink::result, [&](std::size_t i, std::size_t /*j*/) { return sum(i); });
    sketch.text({x + 150, 130}, "×", Ink::text, {}, 1.5);
    sketch.text({x + 270, 130}, "=", Ink::text, {}, 1.5);
    for (std::size_t row = 0; row < 2; ++row) {
        sketch.text({x + 180, 235 + 35 * real(row)}, QString("%1 · %2 + %3 · %4 leaves %5")
                                                         .arg(matrix.at(2 * row))
                                                         .arg(vector[0])
                                                         .arg(matrix.at(2 * row + 1))
                                                         .arg(vector[1])
                                                         .arg(sum(row)));
    }
    sketch.box({x - 40, 320, 440, 130}, verdict, Ink::muted);
}

void draw_hand_matrices(Sketch& sketch, const HandTrapdoor& work) {
    const unsigned b = work.b;
    draw_matrix_times_vector(sketch, 70, {1, b + 1, 1, b}, {work.x1, work.x2},
                             "Invertible: this is L₁.\nEach result comes from one vector,\nso it can be undone.");
    draw_matrix_times_vector(
        sketch, 570, {1, b, 2, 2 * b % hand_prime}, {hand_prime - b, 1},
        "Singular: on the clock, row 2 is 2 · row 1.\nSeveral vectors give zeros,\nso it cannot be undone.");
}

}  // namespace

Steps by_hand_steps(const Answers& answers) {
    SeededRandom random = answers.random("by hand");
    const auto pick = [&](unsigned least, unsigned most) {
        return least + static_cast<unsigned>(random() % (most - least + 1));
    };
    const auto work = std::make_shared<const HandTrapdoor>(HandTrapdoor{pick(2, 5), pick(1, 6), pick(1, 6)});
    return {{"A trapdoor by hand",
             "All numbers here are on the clock of 7. The three boxes are the private key, and each is easy to undo. "
             "Multiplied out, they give the public key, in which the boxes no longer show.",
             showing(draw_hand_trapdoor, work)},
            {"Linear maps are matrices",
             "We stay on the clock of 7. A vector is a list of numbers. A matrix is a table of the factors of linear "
             "sums: each row times the "
             "vector gives one number of the result. To multiply two matrices, treat each column of the second as a "
             "vector.",
             showing(draw_hand_matrices, work)}};
}

}  // namespace quadlab::ui
