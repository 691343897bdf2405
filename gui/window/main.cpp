#include "common/messages/wording.h"
#include "common/os/places.h"
#include "gui/look/theme.h"
#include "gui/window/bundle_paths.h"
#include "gui/window/hosted_master.h"
#include "gui/window/language.h"
#include "gui/window/main_window.h"
#include "gui/window/single_instance.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

#include <iostream>

namespace thresher::gui {
namespace {

int run(QApplication& application) {
    applyLanguage(storedLanguage());
    applyAppearance(storedAppearance());
    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "Thresher's window: runs searches and charts them."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"workspace", QApplication::translate("main", "The data folder."), "DIR"});
    parser.addOption({"demo", QApplication::translate("main", "Start the demo search.")});
    parser.addPositionalArgument(
        "FILE", QApplication::translate("main", "A config, a script or a project's folder to open."), "[FILE]");
    if (!parser.parse(QApplication::arguments())) {
        refuse("cli.usage", {{"cause", parser.errorText().chopped(1).toStdString()}, {"command", "thresher-gui"}});
    }
    parser.process(application);
    QStringList files;
    for (const QString& file : parser.positionalArguments()) {
        files << QFileInfo(file).absoluteFilePath();
    }

    const Workspace workspace(parser.value("workspace").toStdString());
    const SingleInstance instance(workspace);
    if (!instance.isFirst() && instance.handOver(files, parser.isSet("demo"))) {
        return 0;
    }
    Session session(workspace, std::make_unique<HostedMaster>());
    AppContext app(session);
    std::unique_ptr<MainWindow> window;
    const std::function<void()> makeWindow = [&] {
        // The old window stores its drafts and its place for the new, and its closing must not end the program.
        QApplication::setQuitOnLastWindowClosed(false);
        if (window) {
            window->close();
            applyLanguage(storedLanguage());
        }
        window = std::make_unique<MainWindow>(app);
        window->show();
        QApplication::setQuitOnLastWindowClosed(true);
        QObject::connect(window.get(), &MainWindow::languageChanged, &app, makeWindow, Qt::QueuedConnection);
    };
    makeWindow();
    const auto present = [&](const QStringList& paths, bool demo) {
        window->raise();
        window->activateWindow();
        for (const QString& path : paths) {
            window->openPath(path);
        }
        if (demo) {
            window->runDemo();
        }
    };
    QObject::connect(&instance, &SingleInstance::launchedAgain, &app, present);
    // Ctrl+C closes the window in good order, so that its searches are handed on.
    const QSocketNotifier stop(stopSignal().descriptor(), QSocketNotifier::Read);
    QObject::connect(&stop, &QSocketNotifier::activated, &application, [&] {
        window->close();
        QApplication::exit(0);
    });
    present(files, parser.isSet("demo"));
    return QApplication::exec();
}

} // namespace
} // namespace thresher::gui

int main(int argc, char** argv) {
    std::optional<thresher::gui::BundlePaths> bundle(std::in_place);
    QApplication application(argc, argv);
    bundle.reset();
    QApplication::setDesktopFileName("thresher");
    QApplication::setOrganizationName("thresher");
    QApplication::setApplicationName("thresher-gui");
    QApplication::setApplicationDisplayName("Thresher");
    QApplication::setApplicationVersion(THRESHER_VERSION);
    try {
        QApplication::setWindowIcon(QIcon(QString::fromStdString(thresher::sharedDataFolder() / "icons/thresher.svg")));
        return thresher::gui::run(application);
    } catch (const std::exception& error) {
        std::cerr << "thresher-gui: " << wording(thresher::messageOf(error)) << '\n';
        return thresher::exitStatusOf(error);
    }
}
