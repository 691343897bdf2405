#include "gui/charts/parallel_chart.h"
#include "gui/charts/plot.h"
#include "gui/charts/rung_ladder.h"
#include "gui/pages/experiment/crash_bar.h"
#include "gui/pages/experiment/effect_chart.h"
#include "gui/pages/experiment/experiment_notices.h"
#include "gui/pages/experiment/experiment_page.h"
#include "tests/support/desktop.h"

#include <QComboBox>
#include <QDialog>
#include <QSpinBox>

namespace thresher::test {

class SteeringTest : public QObject, Desktop {
    Q_OBJECT

    [[nodiscard]] gui::Leaderboard& board() const { return find<gui::ExperimentPage>()->board(); }

    [[nodiscard]] ExperimentId runSearch(int trials) const {
        folder->write("code/a.yaml", "entrypoint: python3 a.py\nreproducibility: {experiment_seed: 1}\n"
                                     "searcher: {name: random, metric: loss, max_trials: " +
                                         std::to_string(trials) +
                                         "}\nhyperparameters:\n  rate: {type: log, base: 10, minval: -4, maxval: 0}\n"
                                         "  shape: {type: categorical, vals: [flat, deep]}\n");
        folder->write("code/a.py", "import thresher\n"
                                   "trial = thresher.get_cluster_info().trial\n"
                                   "loss = trial.hparams['rate'] * (1 + trial.trial_seed % 10 / 100)\n"
                                   "thresher.core.init().train.report_validation_metrics(1, {'loss': loss})\n");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        awaitEnd(id);
        return id;
    }

    /// A script that speaks to the supervisor as a plain script's watcher does.
    void writeWatcher(const std::string& script) const {
        folder->write("code/a.py", R"py(
import json, os
from thresher._backend import _dial

def send(type, **fields):
    with _dial(os.environ["THRESHER_SOCKET"]) as peer:
        peer.sendall(json.dumps({"type": type, **fields}).encode() + b"\n")
        assert peer.recv(1000) == b"{}\n"
)py" + script);
    }

    void awaitTrials(ExperimentId id, int count) const {
        AWAIT(app->experiments().find(id)->count(TrialState::Completed) == count);
        awaitEnd(id);
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void aBrushNarrowsAFinishedSearch() {
        const ExperimentId id = runSearch(12);
        openTab("Insights");
        await("rate matters most.");
        const Influence& rate = find<gui::EffectChart>("Effect of rate")->influence();
        QCOMPARE_GT(rate.marginal.front().beats, rate.marginal.back().beats + 0.3);
        openTab("Parallel coordinates");
        auto* parallel = find<gui::ParallelChart>();
        parallel->repaint();
        QTest::mousePress(parallel, Qt::LeftButton, {}, parallel->pointOn(0, 0.2).toPoint());
        QTest::mouseRelease(parallel, Qt::LeftButton, {}, parallel->pointOn(0, 0.4).toPoint());
        const gui::Extent brushed = board().brushes().begin()->second.range;
        press("Search here…");
        const double from = find<QLineEdit>("rate from")->text().toDouble();
        const double to = find<QLineEdit>("rate to")->text().toDouble();
        QCOMPARE_LT(std::abs(std::log10(from) - brushed.low) + std::abs(std::log10(to) - brushed.high), 0.01);
        press("flat");
        QCOMPARE(find<QLineEdit>("Trials")->text(), "18");
        for (const auto& [typed, problem] : {std::pair{"12", "Raise “Trials”"},
                                             {"5", "“Trials” is 12, and can only be raised"},
                                             {"many", "“Trials” needs a number"},
                                             {"0", "“Trials” is 0, but must be"}}) {
            Hands::type(find<QLineEdit>("Trials"), typed);
            press("Continue");
            await(problem);
        }
        shoot(find<QDialog>(), "steer");
        Hands::type(find<QLineEdit>("Trials"), "16");
        press("Continue");
        awaitTrials(id, 16);
        await("revision 2");
        QTRY_COMPARE(board().rowCount(), 16);
        for (const api::TrialView& trial : client().call(api::ListTrials{id, 12}).trials) {
            QVERIFY(trial.hparams["rate"] >= from && trial.hparams["rate"] <= to && trial.hparams["shape"] == "deep");
        }
    }

    void steeringTurnsTheRankingRound() {
        const ExperimentId id = runSearch(2);
        await("#1  ·  Completed");
        await("↓ Lowest loss");
        press("Steer…");
        find<QComboBox>("Direction")->setCurrentText("Larger is better");
        press("Continue");
        await("↑ Highest loss");
        QCOMPARE(app->experiments().find(id)->endedTrials(), 2);
    }

    void crashesAreGroupedWhileTheSearchRunsAndAreNoResults() {
        folder->write("code/a.yaml", "name: wide\nentrypoint: sh a.sh {{width}} {{depth}}\nmax_restarts: 0\n"
                                     "searcher: {name: grid, metric: loss}\nhyperparameters:\n"
                                     "  width: {type: categorical, vals: [8, 16]}\n"
                                     "  depth: {type: int, minval: 1, maxval: 10, count: 10}\n");
        folder->write("code/a.sh",
                      "case $1-$2 in\n"
                      "16-10) while [ ! -e '" +
                          (*folder / "go").string() +
                          "' ]; do sleep 0.05; done;;\n"
                          "8-2) echo \"KeyError: '<b>'\" >&2; exit 1;;\n"
                          "8-*) echo \"RuntimeError: CUDA out of memory. Tried to allocate $2 GiB\" >&2; exit 1;;\n"
                          "esac\necho loss=0.$2\n");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        const QString headline = "9 out of memory, all with width 8";
        press(headline);
        QTRY_COMPARE(board().rowCount(), 9);
        press("10 failed");
        QTRY_COMPARE(board().rowCount(), 10);
        press(gui::CrashBar::tr("%n more cause(s)", nullptr, 1));
        await("1 crashed: KeyError: '<b>'");
        shoot(window.get(), "crashes");
        shoot(button("Open a log")->window(), "causes");
        press("Open a log");
        await("Tried to allocate 1 GiB\n");
        goTo("Experiments");
        await("|10 failed  ·  " + headline);
        QCOMPARE(app->experiments().find(id)->state, ExperimentState::Active);
        folder->write("go", "");
        awaitEnd(id);
        const std::vector<Lesson> lessons = client().call(api::GetLessons{id}).lessons;
        QCOMPARE(lessons.size(), 10U);
        QVERIFY(std::ranges::all_of(lessons, [](const Lesson& lesson) { return lesson.point["width"] == 16; }));
    }

    void aDismissedNoticeStaysDismissedAndMovesNothing() {
        folder->write("code/a.yaml",
                      "name: broken\nentrypoint: 'exit 3'\nmax_restarts: 0\nsearcher: {name: single, metric: loss}");
        awaitEnd(submit(*folder / "code/a.yaml"));
        await("No trial succeeded.");
        const auto placeOfTabs = [&] { return find<QTabBar>()->mapTo(window.get(), QPoint()); };
        const QPoint before = placeOfTabs();
        press("Dismiss");
        await("1 notice");
        QCOMPARE(placeOfTabs(), before);
        window.reset();
        openWindow();
        Q_EMIT app->experimentWanted(ExperimentId{1});
        await("1 notice");
        QVERIFY(!screenText().contains("No trial succeeded."));
        press(gui::ExperimentNotices::tr("%n notice(s)", nullptr, 1));
        await("No trial succeeded.");
    }

    void aClickAnswersWhichQuantityIsTheObjective() {
        folder->write("code/a.yaml", "entrypoint: python3 a.py\nsearcher: {name: single, metric: val_loss}\n");
        writeWatcher(R"py(
curves = {"val_loss (Test)": [0.9, 0.2, 0.7], "val_loss (<b>R&D)": [0.8, 0.6, 0.5]}
send("options", options={"batch_size": 64, "model": {"depth": 18}})
send("axes", axes=dict.fromkeys(curves, "epoch"))
for epoch in range(3):
    send("metrics", group="validation", step=epoch + 1, metrics={name: curves[name][epoch] for name in curves})
    send("metrics", group="training", step=100 * epoch, metrics={"loss": 1 / (epoch + 1)})
send("question", kind="objective", choices=[
    {"name": name, "lines": [f"<i>{name}: {value}" for value in values], "values": values}
    for name, values in curves.items()])
)py");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        await("Several quantities fit val_loss.");
        await("<i>val_loss (Test): 0.2");
        AWAIT(app->experiments().find(id)->count(TrialState::Completed) == 1);
        shoot(window.get(), "objective-question");
        press("val_loss (<b>R&&D)");
        awaitEnd(id);
        QCOMPARE(app->experiments().find(id)->bestMetric, 0.5);
        const auto chartOver = [&](const QString& title) {
            return peek<gui::Plot>([&](gui::Plot* plot) { return plot->figure().x.title == title; });
        };
        AWAIT(chartOver("Epoch") && chartOver("Step"));
        QTRY_COMPARE(board().trials().titleOf({api::TrialColumn::Kind::Steps}), "Epoch");
        AWAIT(!screenText().contains("Several quantities") && !screenText().contains("Loading"));
        shoot(window.get(), "objective-answered");
        Q_EMIT app->trialWanted(*app->experiments().find(id)->bestTrial);
        await("model.depth|18|");
        AWAIT(chartOver("Epoch"));
        shoot(window.get(), "parsed-options");
    }

    void aNumberAnswersHowFarResultsLieApart() {
        folder->write("code/a.yaml", "entrypoint: python3 a.py\nmetrics: {source: none}\n"
                                     "searcher: {name: async_halving, metric: loss, max_length: 4, max_trials: 1, "
                                     "num_rungs: 1}\n");
        writeWatcher(R"py(
send("question", kind="length", results=16, length=4, lines=["loss 0.5"], choices=[{"every": 0.25}, {"every": 1}])
)py");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        await("gave 16 results for loss where max_length is 4");
        AWAIT(button("A result every 0.25"));
        shoot(window.get(), "length-question");
        Hands::type(find<QLineEdit>("Another number"), "0.5");
        QTest::keyClick(find<QLineEdit>("Another number"), Qt::Key_Return);
        AWAIT(client().call(api::GetConfig{id}).config["metrics"]["result_every"] == 0.5);
    }

    void aTrialIsAddedAndTheBestAreRechecked() {
        const ExperimentId id = runSearch(3);
        trigger("Add a trial…");
        QCOMPARE(find<QComboBox>("shape")->itemText(1), "flat");
        Hands::type(find<QLineEdit>("rate"), "tiny");
        press("Add it");
        await("rate needs a number, not 'tiny'.");
        Hands::type(find<QLineEdit>("rate"), "1e-6");
        press("Add it");
        awaitTrials(id, 4);
        openTab("Rungs");
        QTRY_COMPARE(find<gui::RungLadder>()->rungs().size(), 2U);
        QCOMPARE(find<gui::RungLadder>()->rungs().front().detail, "3 of 3 passed");

        trigger("Recheck the best…");
        find<QSpinBox>("Best settings")->setValue(2);
        find<QSpinBox>("Seeds for each")->setValue(3);
        press("Start");
        AWAIT(board().experiment().repeats == 3);
        awaitTrials(board().experiment().id, 6);
        const gui::TrialModel& trials = board().trials();
        QCOMPARE(trials.titleOf({api::TrialColumn::Kind::Mean}), "Mean");
        QTRY_COMPARE(trials.value(board().at(0), {api::TrialColumn::Kind::Seeds}), 3);
        QCOMPARE(board().at(0).trial.hparams["rate"], 1e-6);
        shoot(window.get(), "rechecked");
    }
};

const bool hasSteeringTest = addSuite<SteeringTest>("steering");

} // namespace thresher::test

#include "steering_test.moc"
