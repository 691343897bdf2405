#include "gui/charts/parallel_chart.h"
#include "gui/charts/rung_ladder.h"
#include "gui/charts/slot_timeline.h"
#include "gui/pages/shared/curves_pane.h"
#include "tests/support/viewer.h"

#include <QAbstractItemModelTester>

namespace thresher::test {

/// The table of an experiment's trials, and the views that share its filter.
class LeaderboardTest : public QObject, Viewer {
    Q_OBJECT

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

    void manyTrialsArriveInPagesAndStaySortedAndFiltered() {
        folder->write("code/a.yaml",
                      "entrypoint: 'true'\nsearcher: {name: grid, metric: loss, max_concurrent_trials: 0}\n"
                      "hyperparameters: {n: {type: int, minval: 1, maxval: 1200, count: 1200}}");
        api::Submit request = prepareSubmission(*folder / "code/a.yaml", {}, {}, session->workspace());
        request.isPaused = true;
        const ExperimentId id = client().call(request).id;
        AWAIT(app->experiments().find(id) != nullptr);
        Q_EMIT app->experimentWanted(id);
        find<QTreeView>("Trials")->sortByColumn(5, Qt::DescendingOrder);
        QTRY_COMPARE(board().rowCount(), 1200);
        QVERIFY(board().at(0).trial.hparams["n"] == 1200 && board().at(700).trial.hparams["n"] == 500);
        board().setFilterText("canceled n<=100");
        QCOMPARE(board().rowCount(), 0);
        client().call(api::ChangeExperiment{id, api::Action::Cancel});
        QTRY_COMPARE(board().rowCount(), 100);
        QVERIFY(board().at(0).trial.hparams["n"] == 100);
    }
};

const bool hasLeaderboardTest = addSuite<LeaderboardTest>("leaderboard");

} // namespace thresher::test

#include "leaderboard_test.moc"
