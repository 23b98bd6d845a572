#include <QApplication>
#include <QCommandLineParser>

#include <iostream>

#include "engine/platform/terminal.hpp"
#include "engine/platform/work.hpp"
#include "engine/store/run_store.hpp"
#include "kernels/api/error.hpp"
#include "ui/main_window.hpp"
#include "ui/shared/labels.hpp"

namespace {

/// Qt's own copy of an argument has lost any bytes that are not UTF-8.
std::filesystem::path original_argument(const QString& text, std::span<char*> arguments) {
    const auto found =
        std::ranges::find(arguments, text, [](const char* bytes) { return QString::fromLocal8Bit(bytes); });
    return found == arguments.end() ? quadlab::ui::to_path(text) : *found;
}

bool names_a_platform(std::span<char*> arguments) {
    return !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") || std::ranges::any_of(arguments, [](std::string_view word) {
        return word == "-platform" || word == "--platform";
    });
}

int run(int argc, char** argv) {
    // Without a display Qt would abort, even before --help.
    const bool can_show = quadlab::platform::has_display() || names_a_platform(std::span(argv, argc));
    if (!can_show) qputenv("QT_QPA_PLATFORM", "minimal");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("quadlab");
    QApplication::setApplicationName("quadlab");
    QApplication::setDesktopFileName("org.quadlab.QuadLab");  // Wayland finds the icon through it.
    QApplication::setApplicationVersion(quadlab::ui::to_qt(quadlab::bench::version()));

    QCommandLineParser parser;
    const QCommandLineOption database("db", "The run database (default: the one that quadlab-cli uses).", "PATH");
    parser.setApplicationDescription(
        "QUAD Lab: benchmarks, security estimates and file encryption for the QUAD stream cipher.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption(database);
    parser.addPositionalArgument("FILE", "Files or folders to encrypt or decrypt, and a key file for them.",
                                 "[FILE...]");
    parser.process(application);
    if (!can_show) throw quadlab::Error("there is no display for the window; quadlab-cli needs none");

    quadlab::platform::prepare_process();
    quadlab::ui::MainWindow window(parser.isSet(database) ? quadlab::ui::to_path(parser.value(database))
                                                          : quadlab::store::default_database());
    window.show();
    for (const QString& name : parser.positionalArguments()) {
        if (!name.isEmpty()) window.open_file(original_argument(name, std::span(argv, argc)));
    }
    return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "quadlab: " << quadlab::reason_for(error) << '\n';
        return 1;
    }
}
