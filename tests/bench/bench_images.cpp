// Times stepping through the images of six trials, in the real window on its real master, off screen. Exits with 1 if
// the target is missed.

#include "gui/client/submission.h"
#include "gui/pages/media/media_board.h"
#include "tests/bench/window_bench.h"

#include <QSlider>
#include <QTabWidget>

#include <numeric>
#include <random>

namespace thresher::gui {
namespace {

constexpr int stepCount = 60;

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
void timeSteps(MediaBoard& board, const QString& what, const std::vector<int>& places, double target) {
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
    report(what + ", median", times[times.size() / 2]);
    report(what + ", p95", times[times.size() * 95 / 100], target);
}

void timeImages(const fs::path& root, const Workspace& workspace) {
    Bench bench(workspace.root());
    AppContext& app = bench.app;
    bench.window.resize(1440, 900);

    const api::ExperimentView experiment =
        Client(workspace).call(prepareSubmission(writeProject(root / "code"), {}, {}, workspace));
    app.reveal(experiment);
    runUntil([&] { return hasEnded(app.experiments().find(experiment.id)->state); });
    MediaBoard& board = *bench.window.findChild<MediaBoard*>();
    auto* tabs = qobject_cast<QTabWidget*>(board.parentWidget()->parentWidget());
    runUntil([&] { return tabs->isTabVisible(tabs->indexOf(&board)); });
    tabs->setCurrentWidget(&board);
    runUntil([&] { return board.tiles().size() == 6 && board.isIdle(); });

    std::vector<int> places(stepCount);
    std::iota(places.begin(), places.end(), 0);
    timeSteps(board, "6 images of 512 by 512: the next step, not yet fetched", places, INFINITY);
    timeSteps(board, "The next step, once fetched", places, 50);
    std::ranges::shuffle(places, std::mt19937(1)); // NOLINT(bugprone-random-generator-seed): the same jumps each time
    timeSteps(board, "A jump to any step, once fetched", places, 50);
    // Larger tiles need every image anew, as does a step whose images the cache has dropped.
    bench.window.resize(2560, 1440);
    runFor(500);
    timeSteps(board, "A jump to images that are fetched, but not decoded", places, INFINITY);
}

} // namespace
} // namespace thresher::gui

int main(int argc, char** argv) {
    using namespace thresher;
    return gui::runBenchmark(argc, argv, [](const fs::path& root) {
        gui::within(
            root / "workspace", [](Store& /*store*/) {},
            [&](const fs::path& workspace) { gui::timeImages(root, Workspace(workspace)); });
    });
}
