#include "common/places.h"
#include "gui/window/main_window.h"
#include "gui/window/single_instance.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

#include <iostream>

namespace thresher::gui {
namespace {

int run(QApplication& application) {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "Thresher's window: runs searches and charts them."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"workspace", QApplication::translate("main", "The data folder."), "DIR"});
    parser.addOption({"demo", QApplication::translate("main", "Start the demo search.")});
    parser.addPositionalArgument("FILE", QApplication::translate("main", "A config to open."), "[FILE]");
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
    Session session(workspace);
    MainWindow window(session);
    const auto present = [&](const QStringList& configs, bool demo) {
        window.show();
        window.raise();
        window.activateWindow();
        for (const QString& config : configs) {
            window.openConfig(config.toStdString());
        }
        if (demo) {
            window.runDemo();
        }
    };
    QObject::connect(&instance, &SingleInstance::launchedAgain, &window, present);
    // Ctrl+C closes it in good order, so that its searches are handed on.
    const QSocketNotifier stop(stopSignal().descriptor(), QSocketNotifier::Read);
    QObject::connect(&stop, &QSocketNotifier::activated, &application, [] { QApplication::exit(0); });
    present(files, parser.isSet("demo"));
    return QApplication::exec();
}

} // namespace
} // namespace thresher::gui

int main(int argc, char** argv) {
    QApplication application(argc, argv);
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
