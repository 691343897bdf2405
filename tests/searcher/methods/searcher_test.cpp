#include "common/messages/wording.h"
#include "common/serial/packing.h"
#include "searcher/methods/searcher.h"
#include "searcher/space/space.h"
#include "tests/searcher/methods/reference_asha.h"
#include "tests/support/suite.h"

#include <cmath>
#include <random>

namespace thresher::test {

class SearcherTest : public QObject {
    Q_OBJECT

    using Standing = Candidate::Standing;

    /// A search whose workers finish in a random order.
    struct Lab {
        Lab(const ExperimentConfig& config, std::uint32_t seed) : searcher(config), random(seed) {
            note(searcher.start());
        }

        void note(const Searcher::Changes& changes) {
            for (const TrialNumber number : changes) {
                stored[number] = searcher.candidate(number);
            }
        }
        [[nodiscard]] std::vector<TrialNumber> standing(Standing wanted) const {
            std::vector<TrialNumber> numbers;
            for (const auto& [number, candidate] : stored) {
                if (candidate.standing == wanted) {
                    numbers.push_back(number);
                }
            }
            return numbers;
        }
        TrialNumber anyTraining() {
            const auto training = standing(Standing::Training);
            return training.at(random() % training.size());
        }
        /// A result with many ties, a NaN, a failure or an InvalidHP.
        void anyEvent() {
            const TrialNumber number = anyTraining();
            const auto kind = random() % 12;
            const double value = kind == 2 ? NAN : static_cast<double>(random() % 5);
            if (kind < 2) {
                note(kind == 0 ? searcher.withdraw(number) : searcher.invalidate(number));
            } else {
                note(searcher.report(number, searcher.target(number), value));
            }
        }
        [[nodiscard]] std::vector<Candidate> candidates() const {
            std::vector<Candidate> all;
            all.reserve(stored.size());
            for (const auto& [number, candidate] : stored) {
                all.push_back(unpack<Candidate>(pack(candidate)));
            }
            return all;
        }

        Searcher searcher;
        std::mt19937 random;
        std::map<TrialNumber, Candidate> stored;
    };

    static std::string numberIn(int low, int high) {
        return std::to_string(*rc::gen::resize(100, rc::gen::inRange(low, high + 1)));
    }

    static ExperimentConfig anyAsha() {
        const std::string method = *rc::gen::element<std::string>("adaptive_asha", "adaptive_asha, mode: conservative",
                                                                  "async_halving, num_rungs: " + numberIn(1, 5));
        return configWith("name: " + method + ", max_trials: " + numberIn(1, 40) + ", max_length: " + numberIn(1, 100) +
                          ", divisor: " + *rc::gen::element<std::string>("2", "2.5", "3", "4") +
                          ", max_concurrent_trials: " + numberIn(0, 6) +
                          ", stop_once: " + *rc::gen::element<std::string>("true", "false"));
    }

    /// Empty if each decision equals the reference's.
    static std::string differenceFromReference(int trials, int divisor, bool stops, std::uint32_t seed,
                                               const std::function<double(TrialNumber, std::int64_t)>& curve) {
        Lab lab(configWith("name: async_halving, num_rungs: 3, max_length: 48, max_concurrent_trials: 5, max_trials: " +
                           std::to_string(trials) + ", divisor: " + std::to_string(divisor) +
                           ", stop_once: " + shown(stops)),
                seed);
        ReferenceAsha reference(3, divisor, stops);
        while (!lab.searcher.isDone()) {
            const TrialNumber number = lab.anyTraining();
            const std::int64_t length = lab.searcher.target(number);
            const auto expected = reference.report(number, lab.stored[number].results.size(), curve(number, length));
            const auto changes = lab.searcher.report(number, length, curve(number, length));
            lab.note(changes);
            std::set<std::int64_t> sentOn;
            for (const TrialNumber changed : changes) {
                if (lab.stored[changed].standing == Standing::Training && !lab.stored[changed].results.empty()) {
                    sentOn.insert(changed);
                }
            }
            if (sentOn != expected) {
                return shown({number, length, sentOn, expected});
            }
        }
        return {};
    }

private Q_SLOTS:
    static void decisionsEqualAnIndependentReferenceTiesIncluded() {
        QVERIFY(rc::check([](bool stops, std::uint32_t seed) {
            std::mt19937 random(seed);
            const auto curve = [&, values = std::map<std::pair<TrialNumber, std::int64_t>, double>()](
                                   TrialNumber number, std::int64_t length) mutable {
                return values.try_emplace({number, length}, random() % 6).first->second;
            };
            RC_ASSERT(differenceFromReference(std::stoi(numberIn(1, 60)), std::stoi(numberIn(2, 4)), stops, seed, curve)
                          .empty());
        }));
    }

    static void decisionsEqualTheReferenceOnRecordedCurves() {
        const Json curves =
            Json::parse(readFile(fs::path(THRESHER_SOURCE_DIR) / "tests/searcher/recorded_curves.json"))["loss"];
        for (const bool stops : {false, true}) {
            for (std::uint32_t seed = 0; seed < 10; ++seed) {
                // Rounded, so that there are ties.
                const auto curve = [&](TrialNumber number, std::int64_t length) {
                    return std::round(curves.at(number).at(length - 1).get<double>() * 20);
                };
                QCOMPARE(differenceFromReference(static_cast<int>(curves.size()), 3, stops, seed, curve), "");
            }
        }
    }

    static void everyMethodActsAsItsTraitsSay() {
        for (const MethodTraits& traits : methodTraits) {
            const ExperimentConfig config =
                configWith(std::string("name: ") + traits.name + ", max_length: 16, max_trials: 16, num_rungs: 2",
                           "hyperparameters: {x: {type: categorical, vals: [1, 2, 3]}}");
            QCOMPARE(nameOf(config.searcher.method), traits.name);
            const BracketPlan first = planSearch(config).front();
            QCOMPARE(first.cuts, traits.judgesAtRungs);
            QCOMPARE(first.rungs.size() > 1, traits.judgesAtRungs);

            Searcher searcher(config);
            QCOMPARE(searcher.plannedTrials() == 1, traits.hasOneSetting());
            QCOMPARE(searcher.plannedTrials() == 3, traits.coversGrid());
            searcher.start();
            searcher.begin(0);
            searcher.report(0, first.rungs.front(), 0.5);
            QCOMPARE(searcher.candidate(0).standing == Standing::Waiting, config.searcher.resumesTrials());
        }
    }

    static void exactlyMaxTrialsEndWhateverFails() {
        QVERIFY(rc::check([](std::uint32_t seed) {
            const ExperimentConfig config = anyAsha();
            const auto plan = planSearch(config);
            Lab lab(config, seed);
            while (!lab.searcher.isDone()) {
                std::vector<std::int64_t> training(plan.size());
                for (const TrialNumber number : lab.standing(Standing::Training)) {
                    const int bracket = lab.stored[number].bracket;
                    RC_ASSERT(++training[bracket] <= plan[bracket].concurrency);
                }
                lab.anyEvent();
            }
            RC_ASSERT(std::ssize(lab.stored) - std::ssize(lab.standing(Standing::Invalid)) ==
                      config.searcher.maxTrials);
            RC_ASSERT(std::ranges::none_of(lab.candidates(), &Candidate::isOpen));
            RC_ASSERT(lab.searcher.progress() == 1.0);
        }));
    }

    static void aSearcherRebuiltAfterEachEventDecidesTheSame() {
        QVERIFY(rc::check([](std::uint32_t seed) {
            const ExperimentConfig config = anyAsha();
            Lab steady(config, seed);
            Lab rebuilt(config, seed);
            while (!steady.searcher.isDone()) {
                steady.anyEvent();
                rebuilt.searcher = Searcher(config, rebuilt.candidates());
                rebuilt.anyEvent();
            }
            RC_ASSERT(rebuilt.searcher.isDone());
            for (const auto& [number, candidate] : steady.stored) {
                RC_ASSERT(shown(candidate.reason) == shown(rebuilt.stored.at(number).reason));
                RC_ASSERT(candidate.standing == rebuilt.stored.at(number).standing);
            }
        }));
    }

    static void valuesThatAreNotFiniteRankLastAndTheOthersAreStillCut() {
        for (const char* keys : {"stop_once: true", "stop_once: false", "stop_once: true, smaller_is_better: false",
                                 "stop_once: false, smaller_is_better: false"}) {
            Lab lab(
                configWith(std::string("name: async_halving, num_rungs: 3, max_length: 16, max_trials: 64, ") + keys),
                7);
            const std::array<double, 3> diverged{NAN, INFINITY, -INFINITY};
            while (!lab.searcher.isDone()) {
                const TrialNumber number = lab.anyTraining();
                const double value = number % 4 == 0 ? diverged.at(number % 3) : std::sin(static_cast<double>(number));
                lab.note(lab.searcher.report(number, lab.searcher.target(number), value));
            }
            for (TrialNumber number = 0; number < 64; number += 4) {
                QCOMPARE(lab.stored[number].reason.code, "search.not_finite");
                QCOMPARE(lab.searcher.judged(number), 1);
            }
            const auto finished = lab.standing(Standing::Finished).size();
            QVERIFY2(finished >= 1 && finished <= 16, shown(finished).c_str());
        }
    }

    static void aStopKeepsItsRungRankAndCutOff() {
        Searcher searcher(
            configWith("name: async_halving, num_rungs: 2, divisor: 2, max_length: 8, max_trials: 4, stop_once: true"));
        searcher.start();
        searcher.report(0, 4, 0.25);
        searcher.report(1, 4, 0.75);
        QCOMPARE(wording(searcher.candidate(1).reason), "Stopped at rung 1 (length 4) in place 2 of 2; cut-off 0.25.");
    }

    static void oneReportMayCrossSeveralRungsAndARepeatCountsOnce() {
        Searcher searcher(
            configWith("name: async_halving, num_rungs: 4, divisor: 2, time_metric: t, max_time: 8, max_trials: 2"));
        searcher.start();
        QVERIFY(searcher.report(0, 0, 1).empty());
        searcher.report(0, 3, 1);
        QCOMPARE(searcher.judged(0), 2);
        QVERIFY(searcher.report(0, 3, 0).empty());
        QCOMPARE(searcher.target(0), 4);
    }

    static void aSearchOfOnlyInvalidDrawsEnds() {
        Lab lab(configWith("name: random, max_trials: 3"), 1);
        while (!lab.searcher.isDone()) {
            lab.note(lab.searcher.invalidate(lab.anyTraining()));
        }
        QVERIFY(lab.searcher.gaveUpDrawing());
        QCOMPARE(lab.stored.size(), 102U);
    }

    static void twentyWorkersRunEachGridPointOnce() {
        Lab lab(configWith("name: grid, max_concurrent_trials: 20",
                           "hyperparameters: {a: {type: int, minval: 1, maxval: 9, count: 9}, "
                           "g: {b: {type: categorical, vals: [x, y, z]}, c: 1}}"),
                3);
        QCOMPARE(lab.stored.size(), 20U);
        std::set<std::string> points;
        while (!lab.searcher.isDone()) {
            const TrialNumber number = lab.anyTraining();
            QVERIFY(points.insert(shown(lab.searcher.hyperparameters(number))).second);
            lab.note(number % 2 == 0 ? lab.searcher.withdraw(number) : lab.searcher.invalidate(number));
        }
        QCOMPARE(points.size(), 27U);
        QCOMPARE(shown(lab.searcher.hyperparameters(1)), shown({{"a", 1}, {"g", {{"b", "y"}, {"c", 1}}}}));
    }

    static void drawsCoverTheirRangesEvenly() {
        const Space space = configWith("name: single", "hyperparameters: {i: {type: int, minval: -1, maxval: 2}, "
                                                       "d: {type: double, minval: 2, maxval: 6}, "
                                                       "l: {type: log, base: 10, minval: -4, maxval: 0}, "
                                                       "c: {type: categorical, vals: [0, 1, 2, 3]}}")
                                .space;
        std::map<std::string, int> quarters;
        for (TrialNumber number = 0; number < 2000; ++number) {
            const Json point = drawPoint(space, 5, number);
            ++quarters["i" + shown(point["i"])];
            ++quarters["c" + shown(point["c"])];
            ++quarters["d" + shown(std::floor(point["d"].get<double>()))];
            ++quarters["l" + shown(std::floor(std::log10(point["l"].get<double>())))];
        }
        QCOMPARE(quarters.size(), 16U);
        for (const auto& [quarter, count] : quarters) {
            QVERIFY2(count > 430 && count < 570, quarter.c_str());
        }
    }

    static void aDrawFollowsFromSeedNumberAndNameAlone() {
        const std::string rate = "hyperparameters:\n  rate: {type: double, minval: 0, maxval: 1}\n";
        const Space alone = configWith("name: single", rate).space;
        const Space amongOthers = configWith("name: single", rate + "  a: {type: int, minval: 0, maxval: 9}").space;
        QCOMPARE(shown(drawPoint(amongOthers, 1, 7)["rate"]), shown(drawPoint(alone, 1, 7)["rate"]));
        QVERIFY(drawPoint(alone, 2, 7) != drawPoint(alone, 1, 7));
        QVERIFY(drawPoint(alone, 1, 8) != drawPoint(alone, 1, 7));
        // Stored searches go on drawing after an upgrade, so these may never change.
        QCOMPARE(shown({drawPoint(alone, 1, 7)["rate"], trialSeed(1, 7)}), "[0.41458360520879534,739968089]");
    }
};

const bool hasSearcherTest = addSuite<SearcherTest>("searcher");

} // namespace thresher::test

#include "searcher_test.moc"
