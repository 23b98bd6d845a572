#include <cmath>

#include "engine/lessons/warps.hpp"
#include "engine/report/recorded.hpp"
#include "engine/report/run_table.hpp"
#include "engine/store/run_store.hpp"
#include "engine/text/units.hpp"
#include "ui/classroom/lesson.hpp"

namespace quadlab::ui {
namespace {

using lessons::line_words;
using lessons::warp_lanes;

constexpr std::size_t most_threads = 256;
/// The polynomials of the system whose coefficients are loaded.
constexpr std::size_t stored_polynomials = 8;
/// In the order of the question's choices.
enum Layout : std::uint8_t { by_polynomial, by_term };

struct OnGpu {
    std::size_t threads;
    /// The words between neighbouring threads' coefficients.
    std::size_t stride;
    /// A warp's look-ups in a table of 256 words.
    std::vector<std::size_t> look_ups;
    /// The GPU results of one run, and where they are from.
    std::vector<bench::Result> results;
    QString origin;
};

void draw_warps(Sketch& sketch, const OnGpu& work) {
    constexpr std::size_t rows = most_threads / warp_lanes;
    const std::size_t warps = lessons::warps_for(work.threads);
    const QRectF area = sketch.cells({120, 60}, {26, 42}, rows, warp_lanes, [&](std::size_t warp, std::size_t lane) {
        if (warp * warp_lanes + lane < work.threads) return Tile{Ink::first, true};
        return warp < warps ? Tile{Ink::second, true, "✗"} : Tile{Ink::muted};
    });
    for (std::size_t warp = 0; warp < warps; ++warp)
        sketch.left_of(spot_of(area, rows, 1, warp, 0).cell, QString("warp %1").arg(warp + 1));
    sketch.above(area, "32 lanes");
    sketch.text({536, 445},
                QString("threads: %1      warps: %2      idle lanes: %3")
                    .arg(work.threads)
                    .arg(warps)
                    .arg(lessons::idle_lanes(work.threads)),
                Ink::text, {}, 1.4);
    sketch.touchable(area, rows, warp_lanes, "threads",
                     [](const Spot& spot) { return QString::number(spot.row * warp_lanes + spot.column + 1); });
}

double percent_busy(std::size_t threads) { return 100 * real(threads) / real(threads + lessons::idle_lanes(threads)); }

void draw_busy_share(Sketch& sketch, const OnGpu& work) {
    ChartSeries share{"", ChartSeries::dashed_line};
    for (std::size_t threads = 1; threads <= most_threads; ++threads)
        share.data.push_back({real(threads), percent_busy(threads)});
    sketch.chart({80, 60, 800, 370},
                 {{"threads", ChartAxis::linear, 0, most_threads},
                  {"lanes that work, in %", ChartAxis::linear, 0, 100},
                  {share, {"yours\n", ChartSeries::points, 3, {{real(work.threads), percent_busy(work.threads)}}}}});
    sketch.touchable({80, 60, 800, 370}, 1, most_threads / 4, "threads",
                     [](const Spot& spot) { return QString::number(4 * spot.column + 4); });
}

/// Lines of memory, with the words that the first warp reads.
QRectF draw_memory(Sketch& sketch, QPointF corner, QSizeF cell, const std::vector<std::size_t>& addresses) {
    const std::span warp = std::span(addresses).first(std::min(addresses.size(), warp_lanes));
    return sketch.cells(corner, cell, stored_polynomials, line_words, [&](std::size_t line, std::size_t word) {
        if (std::ranges::count(warp, line * line_words + word) != 0) return Tile{Ink::first, true};
        return Tile{std::ranges::any_of(warp, [&](std::size_t each) { return each / line_words == line; })
                        ? Ink::second
                        : Ink::muted};
    });
}

void draw_loads(Sketch& sketch, const OnGpu& work) {
    const std::vector<std::size_t> addresses = lessons::strided_addresses(work.threads, work.stride);
    const QRectF area = draw_memory(sketch, {120, 60}, {26, 42}, addresses);
    for (std::size_t line = 0; line < stored_polynomials; ++line)
        sketch.left_of(spot_of(area, stored_polynomials, 1, line, 0).cell, QString("line %1").arg(line + 1));
    sketch.above(area, "the start of the coefficients in memory: the first warp reads the filled words");
    sketch.text(
        {536, 445},
        QString("threads: %1      lines fetched by all warps: %2").arg(work.threads).arg(lessons::fetches(addresses)),
        Ink::text, {}, 1.4);
    sketch.touchable(area, 1, 1, "layout",
                     [&](const Spot&) { return QString::number(work.stride == 1 ? by_term : by_polynomial); });
}

void draw_look_ups(Sketch& sketch, const OnGpu& work) {
    const auto put = [&](double left, const QString& name, const std::vector<std::size_t>& addresses) {
        const QRectF area = draw_memory(sketch, {left, 110}, {14, 34}, addresses);
        sketch.above(area, name, Ink::text);
        sketch.below(area, QString("lines fetched: %1").arg(lessons::fetches(addresses)), Ink::text);
    };
    put(30, "32 threads look up their own data in a table", work.look_ups);
    put(522, "32 threads read their planes", lessons::strided_addresses(warp_lanes, 1));
}

struct RateBar {
    QString name;
    double rate;
};

/// On a linear scale that the longest fills.
void draw_rate_bars(Sketch& sketch, double y, const QString& title, const std::vector<RateBar>& bars) {
    sketch.text({60, y}, title, Ink::muted, Qt::AlignLeft);
    const double top = std::ranges::max(bars, {}, &RateBar::rate).rate;
    for (const auto& [name, rate] : bars) {
        Tile cell{name == bars.front().name ? Ink::first : Ink::result, true};
        const QRectF bar = sketch.cells({260, (y += 56) - 24}, {std::max(3.0, 560 * rate / top), 46}, 1, 1,
                                        [&](std::size_t, std::size_t) { return cell; });
        sketch.left_of(bar, name, Ink::text);
        sketch.right_of(bar, to_qt(format_rate(rate)), Ink::text);
    }
}

void draw_published_race(Sketch& sketch) {
    const std::vector<bench::PublishedRow>& rows = bench::require_table("tanaka-mul").rows;
    for (const std::string suffix : {"", "-cuda"}) {
        const auto figure = [&](const std::string& method) {
            return std::ranges::find(rows, method + suffix, &bench::PublishedRow::method)->figures.front();
        };
        const bench::PublishedFigure table = figure("mul-polynomial-zech16");
        draw_rate_bars(
            sketch, suffix.empty() ? 50 : 280,
            "Published in 2014, for a " + QString(suffix.empty() ? "CPU: " : "GPU: ") + to_qt(table.hardware),
            {{"logarithm tables", table.rate}, {"bitslicing", figure("mul-polynomial-bitsliced").rate}});
    }
}

double median_rate(const bench::Result& result) { return result.summary().value_or(bench::Summary()).median; }

/// The fastest result with one stream, or with many. Null if there is none.
const bench::Result* fastest_with(const std::vector<bench::Result>& results, bool many) {
    const bench::Result* best = nullptr;
    for (const bench::Result& result : results) {
        if (result.quad == Parameters{gf2_32, 64, 64} && (result.streams > 1) == many &&
            (best == nullptr || median_rate(result) > median_rate(*best)))
            best = &result;
    }
    return best;
}

void draw_streams(Sketch& sketch, const OnGpu& work) {
    for (std::size_t stream = 0; stream < 4; ++stream) {
        for (std::size_t step = 0; step < 4; ++step) {
            const QRectF box = sketch.box({260 + 150 * real(step), 25 + 58 * real(stream), 110, 44},
                                          QString("step %1").arg(step + 1), stream == 0 ? Ink::first : Ink::result);
            if (step == 0) sketch.left_of(box, QString("stream of IV %1").arg(stream + 1));
            sketch.arrow({{box.right() + 6, box.center().y()}, {box.right() + 34, box.center().y()}});
        }
    }
    const bench::Result& many = *fastest_with(work.results, true);
    draw_rate_bars(sketch, 310, work.origin,
                   {{"one stream", median_rate(*fastest_with(work.results, false))},
                    {with_commas(many.streams.value_or(0)) + " streams", median_rate(many)}});
}

void draw_time_shares(Sketch& sketch, const OnGpu& work) {
    sketch.text({60, 40}, work.origin, Ink::muted, Qt::AlignLeft);
    sketch.text({330, 100}, "kernels", Ink::first, Qt::AlignLeft, 1.2);
    sketch.text({950, 100}, "copying, and waiting", Ink::second, Qt::AlignRight, 1.2);
    double y = 60;
    for (const bench::Result& result : work.results) {
        if (!result.kernel_rate || y > 350) continue;
        const double share = std::min(1.0, median_rate(result) / *result.kernel_rate);
        const auto part = [&](double from, double to, Ink ink) {
            Tile cell{ink, true, to - from < 0.12 ? "" : QString::number(100 * (to - from), 'f', 0) + "%"};
            return sketch.cells({330 + 620 * from, y}, {620 * (to - from), 54}, 1, 1,
                                [&](std::size_t, std::size_t) { return cell; });
        };
        y += 70;
        sketch.left_of(part(0, share, Ink::first), work_label(result) + ":\n" + to_qt(bench::family_title(result)),
                       Ink::text);
        part(share, 1, Ink::second);
    }
}

/// Empty unless the run has measured both one stream and many on a GPU.
std::vector<bench::Result> gpu_results(const bench::Run& run) {
    std::vector<bench::Result> results = run.results;
    std::erase_if(results, [](const bench::Result& each) {
        return each.device == DeviceKind::cpu || each.is_cpu_type || !each.summary();
    });
    const std::string host = results.empty() ? "" : results.front().host;
    std::erase_if(results, [&](const bench::Result& each) { return each.host != host; });
    if (fastest_with(results, false) == nullptr || fastest_with(results, true) == nullptr) results.clear();
    return results;
}

bench::Plan gpu_plan() {
    bench::Plan plan{.name = "Tables, planes and streams", .base = {.quad = {gf2_32, 64, 64}}};
    for (const char* const method :
         {"mul-polynomial-zech16", "mul-polynomial-bitsliced", "quad-polynomial-bitsliced", "quad-bitmatrix"}) {
        for (const char* const device : {"", "-cuda", "-opencl"}) plan.methods.push_back(std::string(method) + device);
    }
    return plan;
}

/// This computer's latest run of the lesson's plan. A database that cannot be read is reported by History.
std::vector<bench::Result> local_gpu_results(const std::filesystem::path& database) try {
    return gpu_results(store::latest_run_of(gpu_plan(), database, true).value_or(bench::Run()));
} catch (const Error&) {
    return {};
}

std::shared_ptr<const OnGpu> work_on_gpu(const Answers& answers) {
    OnGpu made{answers.number("threads", 1, most_threads),
               answers.number("layout", by_polynomial, by_term) == by_term ? stored_polynomials : 1};
    SeededRandom random = answers.random("look-ups");
    for (std::size_t lane = 0; lane < warp_lanes; ++lane)
        made.look_ups.push_back(random() % (stored_polynomials * line_words));
    made.results = local_gpu_results(answers.database);
    const bool is_local = !made.results.empty();
    for (const bench::Run& run : bench::recorded_runs()) {
        if (made.results.empty()) made.results = gpu_results(run);
    }
    const std::string& host = made.results.front().host;
    made.origin = is_local ? "Measured on " + to_qt(host.empty() ? "this computer" : host) + ": " +
                                 to_qt(made.results.front().device_name)
                           : "Recorded, not measured here: " + to_qt(describe_recording(made.results.front()));
    return std::make_shared<const OnGpu>(std::move(made));
}

Steps prepare_gpu(const Answers& answers, const std::stop_token& /*stop*/) {
    const auto work = work_on_gpu(answers);
    return {
        {"Threads and warps",
         "A CPU does a few things at once, and a GPU does thousands. Each is a thread, and here each thread multiplies "
         "one term. Threads run in warps of 32, which all follow the same instruction. A place in a warp is a lane, "
         "and a lane without a thread is idle.",
         showing(draw_warps, work), "Click a lane to make it the last thread."},
        {"Multiples of 32",
         QString("A warp takes the same time whether it is full or not. With your count, %1% of the lanes work. That "
                 "is why the research papers behind this program want the threads, and so the terms of a polynomial, "
                 "to be a multiple of 32.")
             .arg(percent_busy(work->threads), 0, 'f', 0),
         showing(draw_busy_share, work), "Click the plot to choose the count."},
        {"Reading memory together",
         "Memory comes in whole lines of 32 words, and each thread needs its term's coefficient. " +
             QString(work->stride == 1 ? "Stored by polynomial, as in the papers, neighbouring threads read "
                                         "neighbouring words. That is a coalesced load: one line serves the warp."
                                       : "Stored by term, the coefficients of 8 polynomials alternate. The load is "
                                         "scattered, and seven of every eight words are fetched in vain."),
         showing(draw_loads, work), "Click the memory to change its layout."},
        {"Tables scatter, planes do not",
         "A look-up in a table goes wherever the data says, so the threads of a warp scatter, though a few may meet in "
         "one word. The pale words are fetched in vain. With bitslicing, neighbouring threads read neighbouring words, "
         "and the rest of their work is ANDs and XORs. A CPU's thread is alone, and finds a small table in its cache.",
         showing(draw_look_ups, work)},
        {"The winners of 2014",
         "These are the paper's own rates for products in GF(2³²). Tables won on its CPU, and bitslicing on its GPU. "
         "Since then a CPU's words have grown to 256 or 512 bits, which multiplies the work that one instruction does "
         "on planes, while a look-up still serves one product. So expect bitslicing to win on your CPU too: press "
         "Measure it, where the tables are called Polynomial over GF(2¹⁶).",
         draw_published_race},
        {"One stream, or many",
         "Each step of QUAD needs the state from the step before, so one stream leaves most of a GPU waiting. Streams "
         "with different IVs do not depend on each other. So a file is cut into chunks, each with its own stream, and "
         "all run at once.",
         showing(draw_streams, work)},
        {"Where the time goes",
         "A kernel is a function that runs on the GPU. Its keystream must then be copied back, and the faster the "
         "kernels are, the more that counts. Each bar is one method. Bit matrix uses the linear forms of lesson 6, and "
         "tensor cores are the parts of a GPU that multiply matrices.",
         showing(draw_time_shares, work)}};
}

}  // namespace

Lesson gpu_lesson() {
    return {"gpu",
            "On a GPU",
            {{Question::number, "threads", "Threads",
              "One for each term, from 1 to 256. A polynomial in 12 variables has 91", 91},
             {.kind = Question::choice,
              .id = "layout",
              .name = "Layout",
              .help = "The order of the coefficients in memory",
              .choices = {"By polynomial", "By term"}}},
            prepare_gpu,
            lessons::Topic::gpu,
            gpu_plan()};
}

}  // namespace quadlab::ui
