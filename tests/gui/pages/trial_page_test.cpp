#include "gui/pages/shared/curves_pane.h"
#include "gui/pages/shared/idle_gpu_hint.h"
#include "tests/support/viewer.h"

#include <QTextBlock>
#include <QTreeWidget>

namespace thresher::test {

/// A trial's page.
class TrialPageTest : public QObject, Viewer {
    Q_OBJECT

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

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

    void trialsFollowByRankAndKeepTheirMarks() {
        folder->write("code/a.yaml", "entrypoint: python3 a.py\nsearcher: {name: grid, metric: loss}\n"
                                     "hyperparameters: {n: {type: categorical, vals: [2, 3, 1]}}\n");
        folder->write("code/a.py",
                      "import thresher\n"
                      "n = thresher.get_cluster_info().trial.hparams['n']\n"
                      "with thresher.core.init() as core:\n"
                      "    for step, (loss, acc) in enumerate([(9, 0.25), (n, 0.5), (7, 0.75)], 1):\n"
                      "        core.train.report_validation_metrics(step, {'loss': loss, 'acc': acc})\n"
                      "        with core.checkpoint.store_path({'steps_completed': step}) as (folder, _):\n"
                      "            (folder / 'weights').write_text(str(step))\n"
                      "    for second in range(100, 300, 10):\n"
                      "        core.train.report_metrics('machine', second, {'gpu_percent': 5 if n == 3 else 90})\n");
        awaitEnd(submit(*folder / "code/a.yaml"));
        press("Show the idlest");
        await("Rank 3 of 3");
        await("This trial leaves its GPU mostly idle");
        QVERIFY(button("Next trial") == nullptr);
        press("Previous trial");
        await("Rank 2 of 3");
        QVERIFY(!screenText().contains("mostly idle"));
        openTab("Values");
        await("loss|validation|2|7|2|9|3|\nacc|validation|0.5|0.75|0.25|0.75|3|");

        press("Star");
        openTab("Notes");
        Hands::type(find<QLineEdit>("Name"), "<b>wide</b>");
        Hands::type(find<QLineEdit>("Tags"), "keep, paper");
        press("Previous trial");
        const auto marksOf = [this](int trial) { return client().call(api::GetTrial{TrialId{trial}}).trial.marks; };
        AWAIT((marksOf(1) == TrialMarks{.name = "<b>wide</b>", .tags = {"keep", "paper"}, .isStarred = true}));
        await("Rank 1 of 3");
        QVERIFY(marksOf(3) == TrialMarks{});

        openTab("Checkpoints");
        await("Best|2|1|");
        press("Pin");
        AWAIT(button("Unpin") != nullptr);
        press("Register…");
        await("Trial 3, step 2  ·  loss 1\nIt is the trial's best checkpoint.");
        press("Register");
        await("Best · Pinned · Registered|2|1|");
        clickItem(find<QTreeWidget>("Checkpoints"), itemOf(find<QTreeWidget>("Checkpoints"), "Latest"));
        press("Register…");
        await("It is not the trial's best checkpoint, which is: Trial 3, step 2");
    }

    void theLogFoldsRestartsAndColoursErrors() {
        folder->write("code/a.yaml", "entrypoint: sh a.sh\nmax_restarts: 4\nsearcher: {name: single, metric: loss}");
        folder->write("code/a.sh", "echo top1 error: 0.5; echo ValueError: process $$; exit 3");
        awaitEnd(submit(*folder / "code/a.yaml"));
        Q_EMIT app->trialWanted(TrialId{1});
        await("[3 more run");
        const auto* log = find<QPlainTextEdit>("Log");
        QCOMPARE(log->toPlainText().count("\nValueError"), 2);
        const auto formatsOf = [&](const QString& text) {
            return log->document()->find(text).block().layout()->formats();
        };
        QCOMPARE(formatsOf("ValueError").at(0).format.foreground().color(), gui::theme().bad);
        QVERIFY(formatsOf("top1").isEmpty());
        press("Fold repeated restarts");
        QCOMPARE(log->toPlainText().count("\nValueError"), 5);
        Hands::type(find<QLineEdit>("Search the log"), "P1 E");
        await("Lines that match: 5");
        QCOMPARE(formatsOf("top1").at(0).start, 2);
    }

    static void startUpDoesNotCountAsAnIdleGpu() {
        Points points;
        const auto run = [&](Millis start, int busySamples) {
            for (int sample = 0; sample < 6 + busySamples; ++sample) {
                const std::int64_t second = 3 + (10 * std::ssize(points));
                points.push_back({second, start + (sample * 10'000), sample < 6 ? 0.0 : 80.0});
            }
        };
        run(0, 5);
        QVERIFY(!gui::warmGpuPercent(points));
        run(500'000, 1);
        QCOMPARE(gui::warmGpuPercent(points), 80.0);
    }
};

const bool hasTrialPageTest = addSuite<TrialPageTest>("trial_page");

} // namespace thresher::test

#include "trial_page_test.moc"
