#include "searcher/analysis/preview.h"
#include "searcher/methods/halving.h"
#include "searcher/methods/searcher.h"
#include "searcher/space/space.h"
#include "tests/support/suite.h"

#include <cmath>
#include <deque>

namespace thresher::test {

/// The results that Determined's own tests and docs expect. Each test is named by the example's number.
class WorkedExamplesTest : public QObject {
    Q_OBJECT

    /// [trials, concurrency, rungs] for each bracket.
    static std::string planOf(const std::string& searcher) {
        Json plans;
        for (const BracketPlan& plan : planSearch(configWith("name: adaptive_asha, " + searcher))) {
            plans.push_back({plan.trials, plan.concurrency, plan.rungs});
        }
        return shown(plans);
    }

    /// Runs operations in the order they were given out. Trial n always reports `values[n]`, and fails on NaN.
    static Searcher play(const std::string& keys, const std::vector<double>& values) {
        Searcher searcher(configWith(keys));
        std::deque<TrialNumber> work;
        for (auto changes = searcher.start();; work.pop_front()) {
            std::ranges::copy_if(changes, std::back_inserter(work), [&](TrialNumber number) {
                return searcher.target(number) > 0 && std::ranges::count(work, number) == 0;
            });
            if (work.empty()) {
                return searcher;
            }
            const TrialNumber next = std::exchange(work.front(), -1);
            const double value = values.at(next);
            changes = std::isnan(value) ? searcher.withdraw(next) : searcher.report(next, searcher.target(next), value);
        }
    }

    static std::string lastRungs(const std::string& keys, const std::vector<double>& values) {
        const Searcher searcher =
            play("name: async_halving, num_rungs: 3, divisor: 3, max_length: 9000, max_trials: 12, " + keys, values);
        std::string rungs = searcher.isDone() ? "" : "unfinished ";
        for (TrialNumber number = 0; number < 12; ++number) {
            rungs += std::to_string(searcher.candidate(number).results.size() - 1);
        }
        return rungs;
    }

    static std::string lengths(const std::string& keys, const std::vector<double>& values) {
        const Searcher searcher = play(keys, values);
        Json reached;
        for (TrialNumber number = 0; number < std::ssize(values); ++number) {
            reached.push_back(searcher.judged(number));
        }
        return shown(reached);
    }

    static std::string gridOf(const std::string& leaf) {
        const Space space = configWith("name: grid", "hyperparameters: {x: " + leaf + "}").space;
        Json values;
        for (std::int64_t index = 0; index < gridSize(space); ++index) {
            values.push_back(gridPoint(space, index)["x"]);
        }
        return shown(values);
    }

    std::vector<double> m_roundRobin{.01, .02, .03, .04, .01, .02, .03, .04, .01, .02, .03, .04};

private Q_SLOTS:
    static void example1() {
        Json modes;
        for (int rungs = 1; rungs <= 5; ++rungs) {
            modes.push_back(bracketsForMode(SearcherConfig::Mode::Standard, rungs));
        }
        QCOMPARE(shown(modes), "[[1],[2,1],[3,2],[4,3,2],[5,4,3]]");
    }
    static void example2() { QCOMPARE(shown(shareTrials({3, 2, 1}, 20, 3)), "[12,5,3]"); }
    static void example3() {
        QCOMPARE(shown(shareTrials({4, 3}, 50, 3)), "[35,15]");
        QCOMPARE(shown(shareTrials({3, 2}, 50, 4)), "[37,13]");
    }
    static void example4() { QCOMPARE(shown(shareTrials({4, 3, 2}, 100, 4)), "[70,22,8]"); }
    static void example5() {
        QCOMPARE(shown(shareConcurrency({9, 3, 1}, 0, 3)), "[3,3,3]");
        QCOMPARE(shown(shareConcurrency({9, 3, 1}, 11, 3)), "[4,4,3]");
        QCOMPARE(shown(shareConcurrency({40, 10}, 0, 4)), "[10,10]");
    }
    static void example6() {
        QCOMPARE(planOf("max_length: 100, max_trials: 10, max_concurrent_trials: 2"), "[[7,1,[25,100]],[3,1,[100]]]");
    }
    static void example7() {
        QCOMPARE(planOf("mode: conservative, max_length: 1000, max_trials: 10, divisor: 3, max_concurrent_trials: 5"),
                 "[[7,2,[111,333,1000]],[2,2,[333,1000]],[1,1,[1000]]]");
    }
    static void example8() {
        QCOMPARE(shown({rungLengths(3, 9, 3), rungLengths(4, 10, 2), rungLengths(1, 9, 3), rungLengths(3, 900, 3)}),
                 "[[1,3,9],[1,2,5,10],[9],[100,300,900]]");
    }
    static void example9() {
        const std::string keys = "max_length: 900, max_trials: 10, divisor: 3, max_rungs: 10";
        QCOMPARE(planOf(keys), "[[7,8,[100,300,900]],[3,8,[300,900]]]");
        const Preview preview = previewSearch(configWith("name: adaptive_asha, " + keys));
        QCOMPARE(shown({preview.brackets[0].reaching, preview.brackets[1].reaching}), "[[7,2,1],[3,1]]");
        QCOMPARE(preview.budget, (5 * 100.0) + (3 * 300) + (2 * 900));
        QCOMPARE(preview.fullBudget, 9000.0);
    }
    static void example10() {
        const std::string keys = "name: adaptive_asha, max_length: 900, max_trials: 5, divisor: 3, max_rungs: 2";
        for (const char* rule : {", stop_once: false", ", stop_once: true"}) {
            QCOMPARE(lengths(keys + rule, {.1, .2, .3, .4, .5}), "[900,300,300,900,900]");
        }
    }
    static void example11() {
        const auto reached = [](const std::string& length) {
            return lengths("name: async_halving, num_rungs: 3, divisor: 3, max_trials: 12, max_length: " + length,
                           std::vector<double>(12, 1));
        };
        QCOMPARE(reached("{batches: 9000}"), "[9000,3000,3000,3000,1000,1000,1000,1000,1000,1000,1000,1000]");
        QCOMPARE(reached("{epochs: 12}"), "[12,4,4,4,1,1,1,1,1,1,1,1]");
        QCOMPARE(reached("{records: 576000}"),
                 "[576000,192000,192000,192000,64000,64000,64000,64000,64000,64000,64000,64000]");
    }
    static void example12() {
        QCOMPARE(lastRungs("stop_once: false", {.10, .11, NAN, .01, .02, .03, .04, .05, .06, .07, .08, .09}),
                 "100211100000");
    }
    void example13() { QCOMPARE(lastRungs("stop_once: true", m_roundRobin), "200020002000"); }
    void example14() { QCOMPARE(lastRungs("stop_once: true, smaller_is_better: false", m_roundRobin), "222200120012"); }
    static void example15() {
        QCOMPARE(
            lengths("name: async_halving, num_rungs: 3, divisor: 3, time_metric: t, max_time: 900, max_trials: 10, "
                    "max_concurrent_trials: 3",
                    {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}),
            "[900,100,100,100,100,100,100,100,100,100]");
    }
    static void example18() {
        QCOMPARE(gridOf("{type: int, minval: 0, maxval: 2, count: 100}"), "[0,1,2]");
        QCOMPARE(gridOf("{type: double, minval: 0.1, maxval: 0.5, count: 3}"), "[0.1,0.3,0.5]");
        QCOMPARE(gridOf("{type: log, base: 10, minval: -5, maxval: -3, count: 3}"), "[1e-05,0.0001,0.001]");
    }
    static void example19() {
        QCOMPARE(planOf("max_length: {epochs: 20}, max_trials: 500"), "[[364,8,[1,5,20]],[136,8,[5,20]]]");
    }

    static void gridsRoundHalvesAwayFromZeroAndCentreALonePoint() {
        QCOMPARE(gridOf("{type: int, minval: -3, maxval: 0, count: 3}"), "[-3,-2,0]");
        QCOMPARE(gridOf("{type: int, minval: 0, maxval: 3, count: 1}"), "[2]");
        QCOMPARE(gridOf("{type: log, base: 10, minval: -4, maxval: -2, count: 1}"), "[0.001]");
    }
    static void gridsOfStepsAndLogScalesAreRound() {
        QCOMPARE(gridOf("{type: double, minval: 0, maxval: 0.7, step: 0.1}"), "[0.0,0.1,0.2,0.3,0.4,0.5,0.6,0.7]");
        QCOMPARE(gridOf("{type: double, minval: -0.3, maxval: 0.35, step: 0.3}"), "[-0.3,0.0,0.3]");
        QCOMPARE(gridOf("{type: double, minval: 1e-12, maxval: 3e-12, step: 1e-12}"), "[1e-12,2e-12,3e-12]");
        QCOMPARE(gridOf("{type: int, minval: 32, maxval: 130, step: 32}"), "[32,64,96,128]");
        QCOMPARE(gridOf("{type: int, minval: 0, maxval: 40, step: 10, count: 3}"), "[0,20,40]");
        QCOMPARE(gridOf("{type: loguniform, minval: 1e-5, maxval: 1e-2, count: 4}"), "[1e-05,0.0001,0.001,0.01]");
        QCOMPARE(gridOf("{type: loguniform, minval: 3e-4, maxval: 0.3, count: 4}"), "[0.0003,0.003,0.03,0.3]");
        QCOMPARE(gridOf("{type: log, base: 0.1, minval: 1, maxval: 3, count: 3}"), "[0.1,0.01,0.001]");
        QCOMPARE(gridOf("{type: int, log: true, minval: 16, maxval: 256, count: 5}"), "[16,32,64,128,256]");
        QCOMPARE(gridOf("{type: int, log: true, minval: 1, maxval: 10, count: 8}"), "[1,2,3,4,5,6,7,10]");
    }
    static void anExactPowerDoesNotLoseARung() {
        QCOMPARE(planOf("mode: aggressive, max_length: 243, max_trials: 243, divisor: 3, max_rungs: 9"),
                 "[[243,16,[1,3,9,27,81,243]]]");
    }
    static void bracketsNeverExceedMaxTrials() {
        QCOMPARE(planOf("bracket_rungs: [1, 3, 2], max_length: 16, max_trials: 2"), "[[1,8,[1,4,16]],[1,8,[4,16]]]");
    }
};

const bool hasWorkedExamplesTest = addSuite<WorkedExamplesTest>("worked_examples");

} // namespace thresher::test

#include "worked_examples_test.moc"
