// Times the table of all trials on the real window and master, off screen. Exits with 1 if a target is missed.

#include "common/config/check.h"
#include "gui/master/store/store.h"
#include "gui/pages/all_trials/all_trials_page.h"
#include "searcher/space/space.h"
#include "tests/bench/window_bench.h"

#include <QTreeView>

#include <random>

namespace thresher::gui {
namespace {

constexpr int experimentCount = 1000;
constexpr int trialsOfEach = 100;
constexpr int metricCount = 50;

/// The trials have summaries and no points, which the table does not read.
void storeSearches(Store& store) {
    const Json config =
        checkConfig("entrypoint: x\nsearcher: {name: random, metric: m0, max_trials: " + std::to_string(trialsOfEach) +
                    R"(}
reproducibility: {experiment_seed: 1}
hyperparameters:
  rate: {type: log, base: 10, minval: -5, maxval: -1}
  dropout: {type: double, minval: 0, maxval: 1}
  net: {depth: {type: int, minval: 1, maxval: 50}, kind: {type: categorical, vals: [mlp, cnn, vit]}}
)")
            .config;
    const Space space = ExperimentConfig::from(config).space;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same values each time
    std::uniform_real_distribution share(0.0, 1.0);
    for (int count = 0; count < experimentCount; ++count) {
        const IdBlock ids = store.reserveTrialIds(trialsOfEach);
        const Experiment experiment{.id = store.reserveExperimentId(),
                                    .name = "search " + std::to_string(count),
                                    .state = ExperimentState::Completed,
                                    .config = config,
                                    .idBlocks = {ids}};
        store.save(experiment);
        for (int number = 0; number < trialsOfEach; ++number) {
            const Score score{10, share(random)};
            Trial trial{.experiment = experiment.id,
                        .hparams = drawPoint(space, count, number),
                        .state = TrialState::Completed,
                        .steps = score.step,
                        .best = score,
                        .last = score,
                        .runTimes = {1'700'000'000'000 + number, static_cast<Millis>(1e6 * share(random)), "gpu-a"},
                        .isSummarised = true};
            trial.id = TrialId{numberOf(ids.first) + number};
            trial.candidate = {number, 0, Candidate::Standing::Finished, {{score.value, number}}};
            for (int metric = 0; metric < metricCount; ++metric) {
                const double value = share(random);
                trial.summary[validationGroup]["m" + std::to_string(metric)] = {10,        0,         value,
                                                                                value / 2, value * 2, value};
            }
            store.save(trial);
        }
        store.commit();
    }
}

void timeTable(const fs::path& workspace, const QString& name) {
    Bench bench(workspace);
    bench.window.resize(1440, 900);
    CatalogModel* model = nullptr;
    const auto settle = [&] {
        runUntil([&] { return model->catalog().isComplete() && model->rowCount() > 0; });
        bench.window.repaint();
    };
    report(name + "open", millisFor([&] {
               bench.window.goTo({Place::Kind::AllTrials});
               model = &bench.window.findChild<AllTrialsPage*>()->model();
               settle();
           }),
           1000);
    if (model->rowCount() != experimentCount * trialsOfEach) {
        throw std::runtime_error("The table lacks trials");
    }
    double slowest = 0;
    for (int column = 0; column < model->columnCount(); ++column) {
        slowest = std::max(slowest, millisFor([&] {
                               model->sort(column, Qt::AscendingOrder);
                               settle();
                           }));
    }
    report(name + "sort, slowest column", slowest, 100);
    model->sort(3, Qt::AscendingOrder);
    for (const QString filter : {"m1>0.7 net.kind=vit", "m49.max>0.1", "vit", "experiment~12", ""}) {
        report(name + "filter “" + filter + "”", millisFor([&] {
                   model->setFilterText(filter);
                   settle();
               }),
               100);
    }
    // For the next opening.
    std::vector<api::TrialColumn> columns = model->catalog().titles().offered();
    std::erase_if(columns, [](const api::TrialColumn& one) { return one.kind > ColumnKind::Metric; });
    model->chooseColumns(columns);
    settle();
}

} // namespace
} // namespace thresher::gui

int main(int argc, char** argv) {
    return thresher::gui::runBenchmark(argc, argv, [](const thresher::fs::path& root) {
        using namespace thresher;
        gui::within(root / "workspace", gui::storeSearches, [](const fs::path& workspace) {
            // The master stores the columns of an experiment when that ends. Here all of them end at its first start.
            gui::report("The master takes in the experiments",
                        gui::millisFor([&] { const gui::Bench first(workspace); }));
            gui::timeTable(workspace, "100,000 trials, the usual columns: ");
            gui::timeTable(workspace, "100,000 trials, all 50 metrics: ");
        });
    });
}
