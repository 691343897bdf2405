#include "gui/pages/shared/curves_pane.h"
#include "tests/support/viewer.h"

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
};

const bool hasTrialPageTest = addSuite<TrialPageTest>("trial_page");

} // namespace thresher::test

#include "trial_page_test.moc"
