#include "common/messages/wording.h"
#include "searcher/analysis/insight.h"
#include "searcher/methods/searcher.h"
#include "searcher/space/space.h"
#include "tests/support/suite.h"

#include <cmath>
#include <deque>

namespace thresher::test {

class SamplersTest : public QObject {
    Q_OBJECT

    using Objective = std::function<double(const Json&)>;

    static constexpr const char* mixedSpace = R"(hyperparameters:
  rate: {type: log, base: 10, minval: -6, maxval: 0}
  layers: {type: int, minval: 1, maxval: 8}
  optimizer: {type: categorical, vals: [adam, sgd, lion]}
  momentum: {type: double, minval: 0, maxval: 1, when: {optimizer: sgd}}
)";

    static double bowl(const Json& point) {
        return std::pow(std::log10(point["rate"].get<double>()) + 4, 2) + std::abs(point["layers"].get<int>() - 3) +
               (point["optimizer"] == "sgd" ? std::pow(point["momentum"].get<double>() - 0.9, 2) : 1);
    }

    /// With four workers, and each fit one result behind, as under a master. NaN is a crash.
    static Searcher searched(const std::string& keys, const std::string& space, const Objective& objective) {
        Searcher searcher(configWith("max_concurrent_trials: 4, " + keys, space));
        std::deque<TrialNumber> running;
        const auto begin = [&](const Searcher::Changes& changes) {
            for (const TrialNumber number : changes) {
                if (searcher.target(number) > 0 && std::ranges::count(running, number) == 0) {
                    searcher.begin(running.emplace_back(number));
                }
            }
            if (const auto fit = searcher.takeFit()) {
                searcher.stock(sampling::propose(*fit));
            }
        };
        for (begin(searcher.start()); !running.empty();) {
            const TrialNumber number = running.front();
            running.pop_front();
            const double value = objective(searcher.hyperparameters(number));
            begin(std::isnan(value) ? searcher.withdraw(number)
                                    : searcher.report(number, searcher.target(number), value));
        }
        return searcher;
    }

    static std::vector<Json> pointsOf(const Searcher& searcher) {
        std::vector<Json> points;
        std::ranges::transform(searcher.lessons(), std::back_inserter(points), &Lesson::point);
        return points;
    }

    static std::string keysFor(int trials) {
        return "name: random, max_length: 1, max_trials: " + std::to_string(trials) +
               ", sampler: " + QTest::currentDataTag();
    }

    static void addModels() {
        QTest::addColumn<bool>("unused");
        for (const char* name : {"tpe", "forest", "gp"}) {
            QTest::newRow(name) << false;
        }
    }

private Q_SLOTS:
    static void modelsLearnFromEarlyRungsAndKeepToTheSpace_data() { addModels(); }
    static void modelsLearnFromEarlyRungsAndKeepToTheSpace() {
        const auto lateMean = [](const std::string& sampler) {
            const Searcher searcher =
                searched("name: async_halving, num_rungs: 3, max_length: 16, max_trials: 60, sampler: " + sampler,
                         mixedSpace, bowl);
            const std::vector<Json> points = pointsOf(searcher);
            QCOMPARE(std::set(points.begin(), points.end()).size(), 60U);
            double sum = 0;
            for (const Json& point : points | std::views::drop(30)) {
                QVERIFY2(searcher.drawer().encoding().holds(point), shown(point).c_str());
                QVERIFY(point["layers"].is_number_integer());
                QCOMPARE(point.contains("momentum"), point["optimizer"] == "sgd");
                sum += bowl(point);
            }
            return sum / 30;
        };
        QCOMPARE_LT(lateMean(QTest::currentDataTag()), lateMean("random") / 2);
    }

    static void onlyRanksCount_data() { addModels(); }
    static void onlyRanksCount() {
        const auto stretched = [](const Json& point) { return bowl(point) > 6 ? 1e19 * bowl(point) : bowl(point) - 7; };
        QCOMPARE(shown(pointsOf(searched(keysFor(25), mixedSpace, stretched))),
                 shown(pointsOf(searched(keysFor(25), mixedSpace, bowl))));
    }

    static void regionsThatFailAreAvoided_data() { addModels(); }
    static void regionsThatFailAreAvoided() {
        const auto fails = [](const Json& point) { return point["rate"] > 1e-3; };
        const auto points = pointsOf(
            searched(keysFor(60), mixedSpace, [&](const Json& point) { return fails(point) ? NAN : bowl(point); }));
        // Random draws would fail 20 times.
        QCOMPARE_LT(std::ranges::count_if(points | std::views::drop(20), fails), 9);
    }

    static void aSmallSpaceIsTriedOnceOver_data() {
        addModels();
        QTest::newRow("sobol") << false;
    }
    static void aSmallSpaceIsTriedOnceOver() {
        const Searcher searcher =
            searched(keysFor(50),
                     "hyperparameters: {a: {type: int, minval: 1, maxval: 6}, b: {type: categorical, vals: [u, v, w]}}",
                     [](const Json& point) { return point["a"].get<double>(); });
        const auto points = pointsOf(searcher);
        QVERIFY(searcher.isDone());
        QCOMPARE(points.size(), 18U);
        QCOMPARE(std::set(points.begin(), points.end()).size(), 18U);
    }

    static void stepsAndLogScalesAreKeptTo_data() {
        aSmallSpaceIsTriedOnceOver_data();
        QTest::newRow("random") << false;
    }
    static void stepsAndLogScalesAreKeptTo() {
        const Searcher searcher =
            searched(keysFor(40), R"(hyperparameters:
  rate: {type: loguniform, minval: 1e-6, maxval: 1}
  width: {type: int, log: true, minval: 1, maxval: 4096}
  dropout: {type: double, minval: 0.1, maxval: 0.45, step: 0.1}
  a: {type: int, minval: 10, maxval: 30, step: 10, when: {dropout: 0.3}}
  b: {type: int, minval: 0, maxval: 1, when: {width: [1, 2, 3]}}
)",
                     [](const Json& point) { return std::abs(std::log2(point["width"].get<double>()) - 2); });
        int narrow = 0;
        for (const Json& point : pointsOf(searcher)) {
            QVERIFY2(searcher.drawer().encoding().holds(point), shown(point).c_str());
            QVERIFY(point["width"].is_number_integer());
            VERIFY_CONTAINS("0.1 0.2 0.3 0.4", shown(point["dropout"]));
            VERIFY_CONTAINS("10 20 30", shown(point.value("a", 10)));
            QCOMPARE(point.contains("a"), point["dropout"] == 0.3);
            QCOMPARE(point.contains("b"), point["width"] <= 3);
            narrow += point["width"] <= 64 ? 1 : 0;
        }
        // On a plain scale, there would be one.
        QCOMPARE_GT(narrow, 12);
    }

    static void loguniformDrawsWhatItsExponentsWould() {
        const Space real =
            configWith("name: single", "hyperparameters: {a: {type: loguniform, minval: 1e-5, maxval: 0.1}}").space;
        const Space exponents =
            configWith("name: single", "hyperparameters: {a: {type: log, base: 10, minval: -5, maxval: -1}}").space;
        for (int number = 0; number < 50; ++number) {
            QCOMPARE(drawPoint(real, 7, number)["a"].get<double>(), drawPoint(exponents, 7, number)["a"].get<double>());
        }
    }

    static void randomUsesUpASmallSpaceBeforeItRepeats() {
        // 2 + 40 * 3 settings, of which those with a high `b` are seldom drawn.
        const auto config = configWith("name: random, max_trials: 999, start_points: [{c: u}, {c: u}, {c: other}]",
                                       R"(hyperparameters:
  a: {type: double, minval: 0, maxval: 1, step: 0.5, when: {c: w}}
  b: {type: int, log: true, minval: 1, maxval: 40, when: {c: w}}
  c: {type: categorical, vals: [u, u, v, w]}
)");
        const Searcher searcher(config);
        const auto pointsIn = [&](int first, int end) {
            std::set<Json> points;
            for (int number = first; number < end; ++number) {
                points.insert(searcher.hyperparameters(number));
            }
            return points.size();
        };
        QCOMPARE(pointsIn(0, 124), 123U);
        QCOMPARE(pointsIn(124, 246), 122U);
        // As a lone agent would, which knows nothing of the other trials.
        for (const int number : {245, 123, 60, 3}) {
            QCOMPARE(shown(Searcher(config).hyperparameters(number)), shown(searcher.hyperparameters(number)));
        }
    }

    static void randomKeepsItsDrawsInAContinuumAndInAStoredExperiment() {
        const std::string keys = "name: random, max_trials: 20";
        Json stored = checkConfig(configText(keys, "hyperparameters: {a: {type: int, minval: 1, maxval: 4}}")).config;
        stored["searcher"].erase("score");
        for (const ExperimentConfig& config : {configWith(keys, mixedSpace), ExperimentConfig::from(stored)}) {
            const Searcher searcher(config);
            for (int number = 0; number < 20; ++number) {
                QCOMPARE(shown(searcher.hyperparameters(number)), shown(drawPoint(config.space, config.seed, number)));
            }
        }
    }

    static void sobolLeavesNoPartOfAnAxisEmpty() {
        std::map<std::string, std::set<int>> parts;
        for (const Json& point : pointsOf(searched("name: random, max_length: 1, max_trials: 32, sampler: sobol",
                                                   "hyperparameters: {a: {type: double, minval: 0, maxval: 32}, b: "
                                                   "{type: double, minval: 0, maxval: 32}}",
                                                   [](const Json& /*point*/) { return 0; }))) {
            parts["a"].insert(point["a"].get<int>());
            parts["b"].insert(point["b"].get<int>());
        }
        QCOMPARE(shown({parts["a"].size(), parts["b"].size()}), "[32,32]");
    }

    static void aDrawNeverWaitsForAFit() {
        Searcher searcher(configWith(
            "name: random, max_length: 1, max_trials: 40, max_concurrent_trials: 1, sampler: gp", mixedSpace));
        searcher.start();
        int fits = 0;
        for (TrialNumber number = 0; number < 40; ++number) {
            fits += searcher.takeFit() ? 1 : 0;
            searcher.begin(number);
            searcher.report(number, 1, bowl(searcher.hyperparameters(number)));
        }
        QCOMPARE(fits, 1);
        QCOMPARE(searcher.candidate(39).draw.value_or(Draw{}).origin, "nearby");
    }

    static void aRungRanksTheMeanOfTheSeeds() {
        Searcher searcher(configWith(
            "name: async_halving, num_rungs: 2, divisor: 2, max_length: 2, max_trials: 2, repeats: 3", mixedSpace));
        std::ranges::for_each(searcher.start(), [&](TrialNumber number) { searcher.begin(number); });
        QCOMPARE(searcher.hyperparameters(0), searcher.hyperparameters(2));
        QVERIFY(searcher.hyperparameters(0) != searcher.hyperparameters(3));
        // The first setting has the best seed, and the second the best mean.
        for (const auto& [number, value] : {std::pair{0, 0.0}, {1, 6.0}, {2, 6.0}, {3, 1.0}, {4, 2.0}}) {
            searcher.report(number, 1, value);
            QCOMPARE(searcher.target(number), 0);
        }
        QVERIFY(searcher.candidate(3).awaitsOtherSeeds());
        searcher.report(5, 1, 6);
        QCOMPARE(shown({searcher.candidate(0).results[0].value, searcher.candidate(4).results[0].value}), "[4.0,3.0]");
        QCOMPARE(shown({searcher.target(0), searcher.target(3), searcher.target(4), searcher.target(5)}), "[0,2,2,2]");
    }

    static void importanceFindsWhatMattersAndSaysWhenItCannot() {
        const std::string space = "hyperparameters: {idle: {type: double, minval: 0, maxval: 1}, "
                                  "vital: {type: double, minval: 0, maxval: 1}}";
        const auto insightOf = [&](int trials, const Objective& objective) {
            const Searcher searcher =
                searched("name: random, max_length: 1, max_trials: " + std::to_string(trials), space, objective);
            return insightInto(searcher.config(), searcher.lessons());
        };
        const auto inside = [](const Json& point) { return std::abs(point["vital"].get<double>() - 0.3); };
        const Insight clear = insightOf(80, inside);
        QCOMPARE(shown({clear.influences.front().name, clear.caveat.code, clear.warnings.size()}), R"(["vital","",0])");
        QCOMPARE_GT(clear.influences.front().importance, 0.95);
        const auto best = std::ranges::max(clear.influences.front().marginal, {}, &Influence::Mark::beats);
        QCOMPARE_LT(std::abs(best.value.get<double>() - 0.3), 0.06);

        QCOMPARE(insightOf(6, inside).caveat.code, "insight.too_few");
        const auto noise = [](const Json& point) { return std::sin(1e6 * point["idle"].get<double>()); };
        QCOMPARE(insightOf(80, noise).caveat.code, "insight.unclear");
        const Insight sloped = insightOf(80, [](const Json& point) { return -point["vital"].get<double>(); });
        QCOMPARE(sloped.warnings.size(), 1U);
        VERIFY_CONTAINS(wording(sloped.warnings.front()), "vital lie at the upper end of its range, 1");
    }

    static void earlyRungsThatMisleadAreReported() {
        const auto config = configWith("name: async_halving, num_rungs: 2, max_length: 4, max_trials: 9");
        for (const double slope : {1, -1}) {
            std::vector<Lesson> lessons(12, {Json::object()});
            for (int index = 0; index < 12; ++index) {
                lessons[index].values = {{1, index}, {4, slope * index}};
            }
            const auto doubts = doubtsAbout(config, lessons);
            QCOMPARE(std::ranges::count(doubts, "insight.rungs_disagree", &Message::code), slope < 0 ? 1 : 0);
        }
    }
};

const bool hasSamplersTest = addSuite<SamplersTest>("samplers");

} // namespace thresher::test

#include "samplers_test.moc"
