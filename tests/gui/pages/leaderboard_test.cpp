#include "gui/charts/parallel_chart.h"
#include "gui/charts/plot.h"
#include "gui/charts/rung_ladder.h"
#include "gui/charts/slot_timeline.h"
#include "gui/look/trial_colours.h"
#include "tests/support/viewer.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QHeaderView>
#include <QScrollBar>
#include <QTreeWidget>

namespace thresher::test {

/// The table of an experiment's trials, and the views that share its filter.
class LeaderboardTest : public QObject, Viewer {
    Q_OBJECT

    using Kind = gui::ColumnKind;

    /// Trials 1 to 3 are adamw, of which 3 diverges. 4 to 6 are sgd: 4 is the best of all, since it trains far longer,
    /// and 6 fails after one step.
    ExperimentId runOptimizers() {
        folder->write("code/a.yaml", "name: optimizers\nentrypoint: python3 a.py\nmax_restarts: 0\n"
                                     "searcher: {name: grid, metric: val/loss}\nhyperparameters:\n"
                                     "  optimizer: {type: categorical, vals: [adamw, sgd]}\n"
                                     "  seed: {type: categorical, vals: [1, 2, 3]}\n");
        folder->write("code/a.py", R"py(
import thresher
values = thresher.get_cluster_info().trial.hparams
curve = {"adamw": [[4, 1, 0.9, 0.8], [4, 2, 1.9, 1.8], [4, 1e6, 1e6, 1e6]],
         "sgd": [[5, 3, 2, 1, 0.5, 0.25, 0.5], [5, 4, 3, 2], [5]]}[values["optimizer"]][values["seed"] - 1]
with thresher.core.init() as core:
    for step, loss in enumerate(curve, 1):
        core.train.report_validation_metrics(step, {"val/loss": loss, "val/acc": 1 / (1 + loss)})
    assert len(curve) > 1
)py");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        awaitEnd(id);
        await("6|Failed|");
        return id;
    }

    [[nodiscard]] QString shownIds() const {
        QStringList ids;
        for (int row = 0; row < board().rowCount(); ++row) {
            ids << gui::idText(board().at(row).trial.id);
        }
        return ids.join(' ');
    }

    [[nodiscard]] bool isEnabled(const QString& command) const {
        const auto actions = find<QTreeView>("Trials")->actions();
        return (*std::ranges::find(actions, command, &QAction::text))->isEnabled();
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
        QVERIFY(ladder->rungs().front().cutOff < worst.value);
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

    void everyMetricIsAColumnAndTheSetUpLasts() {
        const ExperimentId id = runOptimizers();
        const QAbstractItemModelTester tester(&board());
        await("4|Completed|0.25||7|0.8000|sgd|1|");
        QCOMPARE(shownIds(), "4 1 2 5 3 6");
        QCOMPARE(board().colourOf(TrialId{4}), gui::colourOnRamp(0));
        QCOMPARE(board().colourOf(TrialId{6}), gui::failedColour);
        for (const auto& [text, ids] : {std::pair{"val/acc>0.5", "4 1"},
                                        {"val/acc.last>0.6", "4"},
                                        {"val/loss.max>100", "3"},
                                        {"failed", "6"},
                                        {"!failed sgd", "4 5"},
                                        {"trial=3,5,9", "5 3"},
                                        {"server=local duration<1h seed=2", "2 5"}}) {
            QCOMPARE(board().setFilterText(text), "");
            QCOMPARE(shownIds(), ids);
            QCOMPARE(find<QLineEdit>("Filter")->text(), text);
        }

        board().setFilterText("val/acc>0.25");
        press("Columns");
        auto* search = find<QLineEdit>("Find a column");
        QTest::keyClicks(search, "acc last");
        QTest::keyClick(search, Qt::Key_Return);
        search->window()->close();
        auto* table = find<QTreeView>("Trials");
        QCOMPARE(board().headerData(3, Qt::Horizontal).toString(), "val/acc.last");
        table->sortByColumn(3, Qt::AscendingOrder);
        QCOMPARE(shownIds(), "5 2 1 4");
        const QPoint edge(table->header()->sectionViewportPosition(4) - 1, 8);
        const int width = table->columnWidth(3) + 700;
        QTest::mousePress(table->header()->viewport(), Qt::LeftButton, {}, edge);
        QTest::mouseMove(table->header()->viewport(), edge + QPoint(700, 0));
        QTest::mouseRelease(table->header()->viewport(), Qt::LeftButton, {}, edge + QPoint(700, 0));
        QTRY_VERIFY(table->horizontalScrollBar()->maximum() > 100);
        table->horizontalScrollBar()->setValue(100);
        QCOMPARE(find<QTreeView>("First columns")->indexAt({5, 5}).data().toString(), "5");
        openTab("Scatter");
        choose("Colour", "Colour by optimizer");
        choose("Vertical axis", "y: val/acc");

        awaitEnd(submit(*folder / "code/a.yaml", {"hyperparameters.seed=1"}));
        QTRY_COMPARE(board().rowCount(), 2);
        QCOMPARE(table->horizontalScrollBar()->value(), 0);
        QCOMPARE(find<QLineEdit>("Filter")->text(), "");
        QCOMPARE(board().headerData(3, Qt::Horizontal).toString(), "Curve");
        QCOMPARE(table->header()->sortIndicatorSection(), 2);
        QVERIFY(table->columnWidth(3) < 200 && board().colouredBy().kind == Kind::Result);

        quit();
        launch();
        AWAIT(app->experiments().find(id) != nullptr);
        Q_EMIT app->experimentWanted(id);
        QTRY_COMPARE(shownIds(), "5 2 1 4");
        QCOMPARE(find<QTreeView>("Trials")->columnWidth(3), width);
        QCOMPARE(find<QLineEdit>("Filter")->text(), "val/acc>0.25");
        QTRY_COMPARE(find<gui::Plot>("Scatter")->figure().y.title, "val/acc");
        QCOMPARE(board().colourOf(TrialId{4}), board().colourOf(TrialId{5}));
    }

    void trialsAreMarkedGroupedAndCopied() {
        runOptimizers();
        auto* table = find<QTreeView>("Trials");
        choose("Grouping", "Group by optimizer");
        choose("Length", "At step 2");
        await("optimizer = adamw|2.00|1.00|1.50|5.00e5|3.33e5|5.77e5|3|3|1|0|\n"
              "optimizer = sgd|3.50|3.00|3.25|3.75|3.50|0.7071|2|3|0|1|");
        choose("Grouping", "No groups");

        clickItem(find<QTreeView>("Trials"), board().index(0, 1));
        QVERIFY(!isEnabled("Stop") && !isEnabled("Revive"));
        trigger("Name, tags and notes…");
        Hands::type(find<QLineEdit>("Name"), "=<b>50%|x");
        press("Save");
        QTRY_COMPARE(board().nameOf(TrialId{4}), "=<b>50%|x (4)");
        board().select({TrialId{4}, TrialId{6}});
        QVERIFY(!isEnabled("Stop") && isEnabled("Revive"));
        trigger("Add a star");
        trigger("Name, tags and notes…");
        Hands::type(find<QLineEdit>("Add tags"), "paper, v2");
        press("Save");
        board().setFilterText("starred tags=v2");
        QTRY_COMPARE(shownIds(), "4 6");
        Hands::click(table->viewport(), table->visualRect(board().index(1, 0)).topLeft() + QPoint(12, 10));
        await("1 hidden");
        QCOMPARE(board().charted().size(), 1U);
        QCOMPARE(board().selected().size(), 2U);
        QTest::keyClick(table, Qt::Key_Escape);
        QVERIFY(board().selected().empty() && !table->selectionModel()->hasSelection());

        board().chooseColumns({{Kind::Result}, {Kind::Tags}});
        trigger("Copy as CSV");
        QCOMPARE(QApplication::clipboard()->text(),
                 "Trial,Name,val/loss,Tags\n4,'=<b>50%|x,0.25,\"paper, v2\"\n6,,5,\"paper, v2\"\n");

        board().setFilterText({});
        openTab("Parallel coordinates");
        auto* parallel = find<gui::ParallelChart>();
        parallel->chooseColumns({{Kind::Hyperparameter, "seed"}, {Kind::Last, "val/loss", "validation"}});
        parallel->repaint();
        QCOMPARE(parallel->figure().axes.back().dimension.axis.title, "val/loss.last");
        QCOMPARE_LT(parallel->figure().axes.back().extent.high, 3);
        QVERIFY(parallel->figure().threads.back().shares.back() > 1);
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
