// Times stepping through the images of six trials, in the real window on its real master, off screen. Exits with 1 if
// the target is missed.

#include "common/os/places.h"
#include "gui/client/submission.h"
#include "gui/look/display.h"
#include "gui/pages/media/media_board.h"
#include "gui/window/hosted_master.h"
#include "gui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QSlider>
#include <QTabWidget>
#include <QTemporaryDir>

#include <iostream>
#include <numeric>
#include <random>
#include <thread>

namespace thresher::gui {
namespace {

constexpr int stepCount = 60;
constexpr double target = 50;

/// Gives the milliseconds that it took.
double runUntil(const std::function<bool()>& isDone) {
    QElapsedTimer clock;
    for (clock.start(); !isDone(); std::this_thread::sleep_for(std::chrono::microseconds(200))) {
        QCoreApplication::processEvents();
        if (clock.elapsed() > 300'000) {
            throw std::runtime_error("The window did not get there in five minutes");
        }
    }
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// More pixels than the window keeps decoded, so that a jump has to decode.
fs::path writeProject(const fs::path& folder) {
    fs::create_directories(folder);
    writeFile(folder / "a.yaml", "entrypoint: python3 a.py\nsearcher: {name: grid, metric: loss}\n"
                                 "hyperparameters: {seed: {type: categorical, vals: [1, 2, 3, 4, 5, 6]}}\n");
    writeFile(folder / "a.py", "STEPS = " + std::to_string(stepCount) + R"(
import numpy, thresher
seed = thresher.get_cluster_info().trial.hparams["seed"]
y, x = numpy.mgrid[:512, :512]
grain = numpy.random.default_rng(seed).integers(0, 4, (512, 512, 3))
with thresher.core.init() as core:
    for step in range(STEPS):
        image = (numpy.stack([x + step, y * seed, x + y], -1) // 4 + grain).astype("uint8")
        core.train.report_image(step, "samples", image, caption=f"step {step}")
    core.train.report_validation_metrics(STEPS, {"loss": seed})
)");
    return folder / "a.yaml";
}

/// From the slider's move until all six images are painted. A held key repeats every 33 ms.
bool timeSteps(MediaBoard& board, const QString& what, const std::vector<int>& places, bool hasTarget) {
    std::vector<double> times;
    for (const int place : places) {
        QElapsedTimer clock;
        clock.start();
        board.findChild<QSlider*>()->setValue(place);
        runUntil([&] { return std::ranges::all_of(board.tiles(), &MediaTile::isReady); });
        board.repaint();
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
        runUntil([&] { return clock.elapsed() >= 33; });
    }
    std::ranges::sort(times);
    const double slow = times[times.size() * 95 / 100];
    const bool hasMissed = hasTarget && slow >= target;
    std::cout << QString("%1 median %2 ms, 95th percentile %3 ms%4\n")
                     .arg(what, -56)
                     .arg(times[times.size() / 2], 6, 'f', 1)
                     .arg(slow, 6, 'f', 1)
                     .arg(hasTarget ? QString("  (%1 %2)").arg(hasMissed ? "MISSES" : "under").arg(target) : "")
                     .toStdString();
    return !hasMissed;
}

bool runAll() {
    const QTemporaryDir scratch;
    const fs::path root = scratch.path().toStdString();
    qputenv("XDG_CONFIG_HOME", scratch.path().toUtf8());
    const Workspace workspace(root / "workspace");
    const auto stop = qScopeGuard([&] {
        QProcess::execute(textOf(programFolder() / "thresher"), {"--workspace", textOf(workspace.root()), "shutdown"});
    });
    Session session(workspace, std::make_unique<HostedMaster>());
    AppContext app(session);
    MainWindow window(app);
    window.resize(1440, 900);
    window.show();
    runUntil([&] { return app.isAttached(); });

    const api::ExperimentView experiment =
        Client(workspace).call(prepareSubmission(writeProject(root / "code"), {}, {}, workspace));
    app.reveal(experiment);
    runUntil([&] { return hasEnded(app.experiments().find(experiment.id)->state); });
    MediaBoard& board = *window.findChild<MediaBoard*>();
    auto* tabs = qobject_cast<QTabWidget*>(board.parentWidget()->parentWidget());
    runUntil([&] { return tabs->isTabVisible(tabs->indexOf(&board)); });
    tabs->setCurrentWidget(&board);
    runUntil([&] { return board.tiles().size() == 6 && board.isIdle(); });

    std::vector<int> places(stepCount);
    std::iota(places.begin(), places.end(), 0);
    timeSteps(board, "6 images of 512 by 512: the next step, not yet fetched", places, false);
    const bool stepsInTime = timeSteps(board, "The next step, once fetched", places, true);
    std::ranges::shuffle(places, std::mt19937(1)); // NOLINT(bugprone-random-generator-seed): the same jumps each time
    return timeSteps(board, "A jump to any step, once fetched", places, true) && stepsInTime;
}

} // namespace
} // namespace thresher::gui

int main(int argc, char** argv) {
    using namespace thresher::gui;
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    applyAppearance(Appearance::Light);
    return runAll() ? 0 : 1;
}
