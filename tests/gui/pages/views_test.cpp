#include "gui/charts/parallel_chart.h"
#include "gui/charts/rung_ladder.h"
#include "gui/charts/slot_timeline.h"
#include "gui/models/line_diff.h"
#include "gui/pages/experiment/experiment_page.h"
#include "gui/pages/shared/curves_pane.h"
#include "tests/support/desktop.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QSlider>
#include <QTreeWidget>

namespace thresher::test {

/// The views of experiments that have run.
class ViewsTest : public QObject, Desktop {
    Q_OBJECT

    [[nodiscard]] gui::Leaderboard& board() const { return find<gui::ExperimentPage>()->board(); }

    void choose(const QString& box, const QString& text) const {
        auto* choice = find<QComboBox>(box);
        choice->setCurrentText(text);
        QCOMPARE(choice->currentText(), text);
        Q_EMIT choice->activated(choice->currentIndex());
    }

    /// Three seeds of two widths, of unequal lengths. One has a NaN, and one crashes once.
    void runSeeds() const {
        folder->write("code/a.yaml",
                      "name: seeds\nentrypoint: python3 a.py\nsearcher: {name: grid, metric: loss}\nhyperparameters:\n"
                      "  seed: {type: categorical, vals: [1, 2, 3]}\n  width: {type: categorical, vals: [8, 16]}\n");
        folder->write("code/curve.py", "import math\n"
                                       "def curve(seed, width):\n"
                                       "    return [math.nan if (seed, step) == (2, 3) else math.sin(seed * step) + "
                                       "width / step for step in range(1, 5 + 2 * seed)]\n");
        folder->write("code/a.py",
                      "import thresher, curve\n"
                      "info = thresher.get_cluster_info()\n"
                      "with thresher.core.init() as core:\n"
                      "    for step, loss in enumerate(curve.curve(**info.trial.hparams), 1):\n"
                      "        core.train.report_validation_metrics(step, {'loss': loss})\n"
                      "        if info.trial.trial_id == 1 and step == 2 and not __import__('os').path.exists(M := " +
                          shown((*folder / "crashed").string()) +
                          "):\n"
                          "            open(M, 'w'); raise SystemExit(1)\n");
        outputOf(
            "sh",
            {"-c", "git init -q -b lab . && git add . && git -c user.name=t -c user.email=t@localhost commit -qm t"},
            *folder / "code");
        awaitEnd(submit(*folder / "code/a.yaml"));
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void selectionFilterAndBrushesReachEveryView() {
        const ExperimentId id = submit(exampleConfig(), {"searcher.sampler=random"});
        const QAbstractItemModelTester trialsTester(&board().trials());
        const QAbstractItemModelTester boardTester(&board());
        awaitEnd(id);
        const TrialId best = *app->experiments().find(id)->bestTrial;
        auto* table = find<QTreeView>("Trials");
        const auto* curves = find<gui::Plot>("Learning curves");
        QTRY_COMPARE(curves->figure().series.size(), 27U);
        QTRY_COMPARE(curves->figure().rules.size(), 3U);
        QCOMPARE(curves->figure().rules[1].position, 90);
        QCOMPARE(table->model()->index(0, 0).data().toString(), gui::idText(best));

        openTab("Rungs");
        auto* ladder = find<gui::RungLadder>();
        QTRY_VERIFY(!ladder->rungs().empty());
        const gui::RungLadder::Mark worst = ladder->rungs().front().marks.back();
        QCOMPARE(worst.fate, gui::RungLadder::Fate::Stopped);
        Hands::click(ladder, worst.area.center().toPoint());
        await(gui::nameText(worst.trial) + " · Stopped at rung 1");
        QCOMPARE(table->selectionModel()->selectedRows().front().data().toString(), gui::idText(worst.trial));

        openTab("Records");
        const auto* records = find<gui::Plot>("Records");
        QTRY_COMPARE(records->figure().dots.size(), 27U);
        QVERIFY(records->figure().highlighted == std::set{worst.trial});
        const auto record = std::ranges::min(client().call(api::ListTrials{id}).trials, {},
                                             [](const api::TrialView& one) { return one.best->value; });
        QCOMPARE(records->figure().series.front().trace->line.back().y(), record.best->value);

        openTab("Parallel coordinates");
        auto* parallel = find<gui::ParallelChart>();
        parallel->repaint();
        QTest::mousePress(parallel, Qt::LeftButton, {}, parallel->pointOn(1, 0.5).toPoint());
        QTest::mouseRelease(parallel, Qt::LeftButton, {}, parallel->pointOn(1, 1.02).toPoint());
        const double lowest = board().brushes().begin()->second.range.low;
        const auto countOf = [&](const auto& holds) {
            return std::ranges::count_if(client().call(api::ListTrials{id}).trials,
                                         [&](const api::TrialView& one) { return holds(one.hparams); });
        };
        QVERIFY(lowest > 0.35 && lowest < 0.6);
        QCOMPARE(board().rowCount(), countOf([&](const Json& values) { return values["momentum"] >= lowest; }));
        Hands::type(find<QLineEdit>("Filter"), "learning_rate < 1e-2");
        const auto both =
            countOf([&](const Json& values) { return values["momentum"] >= lowest && values["learning_rate"] < 0.01; });
        QTRY_COMPARE(board().rowCount(), both);
        openTab("Scatter");
        QTRY_COMPARE(std::ssize(find<gui::Plot>("Scatter")->figure().dots), both);
        Hands::type(find<QLineEdit>("Filter"), "momentun>1");
        await("There is no column “momentun”. Did you mean 'momentum'?");
        press("Clear the brushes");
        QCOMPARE(board().rowCount(), 27);

        goTo("Servers");
        openTab("Timeline");
        QTRY_VERIFY(find<gui::SlotTimeline>()->bars().size() >= 27);
        openTab("Disk use");
        await("#1 Line fit|");
    }

    void chartsShareTheirZoomAndCursor() {
        awaitEnd(submit(exampleConfig(), {"searcher.max_trials=3"}));
        const auto& charts = find<gui::CurvesPane>()->charts();
        QTRY_COMPARE(charts.size(), 2U);
        gui::Plot& validation = charts[0]->plot();
        gui::Plot& training = charts[1]->plot();
        QTRY_COMPARE(training.figure().series.size(), 3U);
        QCOMPARE(charts[1]->series().group, "training");
        QTest::mouseMove(&validation, validation.area().center().toPoint());
        QTRY_VERIFY(!training.readings().empty());
        QTest::keyClick(&training, Qt::Key_Plus);
        QVERIFY(validation.zoom() && validation.zoom() == training.zoom());
        find<QSlider>("Smoothing")->setValue(10);
        QTRY_VERIFY(!training.figure().series.front().trace->raw.empty());
        QCOMPARE(training.figure().y.title, "training loss, smoothed");
        choose("Horizontal axis", "By time");
        QTRY_COMPARE(training.figure().x.title, "Training time");
        QVERIFY(!training.zoom());
    }

    void groupsMatchNumPyWithUnequalLengths() {
        runSeeds();
        choose("Grouping", "Average over seed");
        const auto* plot = find<gui::Plot>("Learning curves");
        QTRY_COMPARE(plot->figure().series.size(), 2U);
        const Json expected = Json::parse(outputOf("python", {"-c", R"(
import json, curve, numpy
table = numpy.full((3, 10), numpy.nan)
for seed in (1, 2, 3):
    table[seed - 1, : 4 + 2 * seed] = curve.curve(seed, 8)
count = numpy.isfinite(table).sum(0)
deviation = [numpy.nanstd(column, ddof=1) if n > 1 else 0 for column, n in zip(table.T, count)]
best = numpy.nanmin(table, 1)
print(json.dumps([numpy.nanmean(table, 0).tolist(), deviation, count.tolist(), f"{best.mean():.4g}|{best.std(ddof=1):.4g}|3|3|"]))
)"},
                                                   *folder / "code")
                                              .toStdString());
        const gui::Series& narrow = plot->figure().series.front();
        QCOMPARE(narrow.name, "width = 8");
        QCOMPARE(narrow.trace->line.size(), 10U);
        for (std::size_t step = 0; step < 10; ++step) {
            QCOMPARE(narrow.trace->line[step].y(), expected[0][step].get<double>());
            QCOMPARE(1 + narrow.trace->upper[step].y() - narrow.trace->line[step].y(),
                     1 + expected[1][step].get<double>());
            QCOMPARE(narrow.trace->count[step].y(), expected[2][step].get<double>());
        }
        await("width = 8|" + gui::textOf(expected[3].get<std::string>()));
        shoot(window.get(), "groups");
    }

    void aTrialsPageSaysWhatHappenedAndHowToRepeatIt() {
        runSeeds();
        Q_EMIT app->trialWanted(TrialId{1});
        await("Commit|" + outputOf("git", {"rev-parse", "--short=12", "HEAD"}, *folder / "code").trimmed() + " (lab)|");
        await("python|3.");
        await("seed|1|\nwidth|8|");
        const auto* plot = find<gui::Plot>("Learning curves");
        QTRY_COMPARE(plot->figure().series.size(), 1U);
        QCOMPARE(plot->figure().series.front().trace->restarts, std::vector<double>{1});
        openTab("Runs");
        await("The script exited with status 1.");
        const QString command = find<QLineEdit>("Command that reproduces it")->text();
        VERIFY_CONTAINS(outputOf("sh", {"-c", command}).toStdString(), "seeds #1");
        QCOMPARE(client().call(api::GetExperiment{ExperimentId{2}}).bestMetric,
                 client().call(api::GetTrial{TrialId{1}}).trial.metric());
        Q_EMIT app->trialWanted(TrialId{3});
        openTab("Metrics");
        QTRY_VERIFY(!plot->figure().series.empty() &&
                    plot->figure().series.front().trace->notFinite == std::vector<double>{3});
    }

    void experimentsAreAnnotatedSearchedAndArchived() {
        folder->write("code/a.yaml", "entrypoint: 'true'\nsearcher: {name: single, metric: loss}");
        awaitEnd(submit(*folder / "code/a.yaml"));
        awaitEnd(submit(*folder / "code/a.yaml", {"name=second"}));
        openTab("Notes and config");
        Hands::type(find<QLineEdit>("Labels"), "paper, final,");
        Hands::type(find<QPlainTextEdit>("Notes"), "For figure 3");
        goTo("Experiments");
        await("|paper, final|");
        const auto* table = find<QTreeView>("Experiments");
        Hands::type(find<QLineEdit>("Search"), "FIGURE paper");
        QTRY_COMPARE(table->model()->rowCount(), 1);
        clickItem(find<QTreeView>("Experiments"), table->model()->index(0, 1));
        trigger("Archive");
        await("No experiment matches");
        press("Show archived");
        await("2|second|Archived|");

        Q_EMIT app->trialWanted(TrialId{1});
        await("code  ·  Completed");
        client().call(api::ChangeExperiment{ExperimentId{1}, api::Action::Delete});
        await("2|second|Archived|");
    }

    void manyTrialsArriveInPagesAndStaySortedAndFiltered() {
        folder->write("code/a.yaml",
                      "entrypoint: 'true'\nsearcher: {name: grid, metric: loss, max_concurrent_trials: 0}\n"
                      "hyperparameters: {n: {type: int, minval: 1, maxval: 1200, count: 1200}}");
        api::Submit request = prepareSubmission(*folder / "code/a.yaml", {}, {}, session->workspace());
        request.isPaused = true;
        const ExperimentId id = client().call(request).id;
        AWAIT(app->experiments().find(id) != nullptr);
        Q_EMIT app->experimentWanted(id);
        find<QTreeView>("Trials")->sortByColumn(gui::TrialModel::FirstHyperparameter, Qt::DescendingOrder);
        QTRY_COMPARE(board().rowCount(), 1200);
        QVERIFY(board().at(0).values[0] == 1200 && board().at(700).values[0] == 500);
        board().setFilterText("canceled n<=100");
        QCOMPARE(board().rowCount(), 0);
        client().call(api::ChangeExperiment{id, api::Action::Cancel});
        QTRY_COMPARE(board().rowCount(), 100);
        QVERIFY(board().at(0).values[0] == 100);
    }

    static void aDiffHasTheChangesAndTheirSurroundings() {
        const auto diff = [](const QString& before, const QString& after) {
            QString text;
            for (const gui::DiffLine& line : gui::diffLines(before.split(' '), after.split(' '), 1)) {
                text += std::array{" ", " -", " +", " …"}.at(static_cast<std::size_t>(line.kind)) + line.text;
            }
            return text.trimmed();
        };
        QCOMPARE(diff("a b c", "a b c"), "");
        QCOMPARE(diff("a b c d e f g h", "a b X d e f g h i"), "… b -c +X d … h +i");
        QCOMPARE(diff("a a", "a a a"), "… a +a");
    }
};

const bool hasViewsTest = addSuite<ViewsTest>("views");

} // namespace thresher::test

#include "views_test.moc"
