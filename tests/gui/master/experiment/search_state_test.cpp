#include "common/base/invariant.h"
#include "gui/master/experiment/state/causes.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_index.h"
#include "searcher/engine/questions.h"
#include "tests/support/suite.h"

namespace thresher::test {

class SearchStateTest : public QObject {
    Q_OBJECT

    static Run runOn(const std::string& agent, std::int64_t trial, int attempt) {
        Run run;
        run.id = {TrialId{trial}, 1, attempt};
        run.agent = agent;
        return run;
    }

private Q_SLOTS:
    static void theIndexKeepsOneEntryOfEachTrial() {
        TrialIndex index;
        index.update(TrialId{1}, {.queueKey = 0, .validationKey = 0.5});
        index.update(TrialId{2}, {.queueKey = -4, .rank = TrialRank::of(4, 0.7, true), .validationKey = 0.7});
        QCOMPARE(index.queue().begin()->second, TrialId{2});
        QCOMPARE(index.withBestValidation(), TrialId{1});

        index.update(TrialId{2},
                     {.state = TrialState::Running, .rank = TrialRank::of(4, 0.1, true), .validationKey = 0.1});
        index.update(TrialId{1}, {.state = TrialState::Failed, .validationKey = NAN});
        QVERIFY(index.queue().empty());
        QCOMPARE(index.ranking().size(), 1U);
        QCOMPARE(index.withBestValidation(), TrialId{2});
        QCOMPARE(shown(index.counts()), "[0,1,0,0,0,0,1]");
    }

    static void laterRunsOfATrialWaitBehindItsFirstAndOnlyTheNewestTakesSlots() {
        Run first = runOn("a", 1, 1);
        first.phase = Run::Phase::EndedOffline;
        LiveRuns runs({first, runOn("a", 1, 2), runOn("b", 2, 1)});
        QCOMPARE(runs.at(TrialId{1}).occupant()->id.attempt, 2);
        QVERIFY(!runs.isLiveOn({TrialId{1}, 1, 2}, "a"));
        QVERIFY(runs.expects({TrialId{1}, 1, 2}, "a"));
        QVERIFY(!runs.expects({TrialId{1}, 1, 2}, "b"));
        QCOMPARE(runs.counts().at("a").launched, 1);
        QVERIFY_THROWS_EXCEPTION(BrokenInvariant, runs.add(runOn("b", 2, 2)));
    }

    static void aRunOnTwoHostsFreesItsSlotsWhenBothHaveLeftThem() {
        Run run = runOn("a", 1, 1);
        run.followers.push_back({.agent = "b"});
        vacate(run, "b", 10);
        QCOMPARE(run.vacated, std::nullopt);
        vacate(run, "a", 20);
        QCOMPARE(run.vacated, 20);
    }

    static void onlyANewWarningChangesTheExperiment() {
        StoredExperiment experiment(Experiment{.warnings = {{"metric.apart", {{"name", "a"}}}}});
        experiment.warn({"metric.apart", {{"name", "b"}}});
        experiment.dropWarnings("queue.");
        experiment.addSlotMillis(5);
        QVERIFY(!experiment.hasChanged());
        experiment.warn({"metric.apart", {{"name", "b"}}}, 2);
        QVERIFY(experiment.hasChanged());
        QCOMPARE(experiment->warnings.size(), 2U);
    }

    static void aCauseComesBackFromItsStoredReason() {
        for (const EndCause cause :
             {EndCause::None, EndCause::KilledByUser, EndCause::StoppedByUser, EndCause::ExperimentEnded}) {
            QCOMPARE(endCauseOf(Trial{.reason = reasonFor(cause)}), cause);
        }
        QCOMPARE(pauseCauseOf(Experiment{.reason = askingOf({}, {})}), PauseCause::Question);
    }
};

const bool hasSearchStateTest = addSuite<SearchStateTest>("search_state");

} // namespace thresher::test

#include "search_state_test.moc"
