#include "gui/client/crashes.h"
#include "searcher/analysis/insight.h"
#include "searcher/space/space.h"
#include "tests/searcher/analysis/made_up_searches.h"

namespace thresher::test {

/// THRESHER_INSIGHT_SEEDS=FIRST,COUNT measures the ranking on other seeds than 1 to 20.
class InsightTest : public QObject {
    Q_OBJECT

    struct Marking {
        /// No order that it claims is false.
        bool isRight = true;
        /// It puts one of the first tier above all that have no effect, and names no other as a possible first.
        bool tells = false;
        int truePairs = 0;
        int toldPairs = 0;
    };

    static Marking marked(const Insight& insight, const MadeUpTraining& training) {
        const auto tierOf = [&](const std::string& name) {
            return std::ranges::find_if(training.tiers,
                                        [&](const auto& tier) { return std::ranges::count(tier, name) > 0; });
        };
        Marking marking{.tells = !insight.influences.empty()};
        for (const Influence& one : insight.influences) {
            marking.tells = marking.tells && (one.bestPlace > 1 || tierOf(one.name) == training.tiers.begin());
            for (const Influence& other : insight.influences) {
                const bool isClaimed = std::ranges::count(one.outranks, other.name) > 0;
                const bool isTrue = tierOf(one.name) < tierOf(other.name);
                const bool isFalse = tierOf(one.name) > tierOf(other.name) || tierOf(one.name) == training.tiers.end();
                marking.isRight = marking.isRight && !(isClaimed && isFalse);
                marking.truePairs += isTrue ? 1 : 0;
                marking.toldPairs += isTrue && isClaimed ? 1 : 0;
            }
        }
        return marking;
    }

    static std::vector<Lesson> drawnLessons(const ExperimentConfig& config, int count,
                                            const std::function<double(const Json&)>& loss) {
        std::vector<Lesson> lessons;
        for (int number = 0; number < count; ++number) {
            const Json point = drawPoint(config.space, config.seed, number);
            lessons.push_back({point, {{16, loss(point)}}});
        }
        return lessons;
    }

    static Message exitedWith(const std::string& line) {
        return {"run.exited", {{"status", 1}, {"output", Message{"run.last_words", {{"line", line}}}}}};
    }

private Q_SLOTS:
    static void knownEffectsAreRankedRightlyUnderAshaWithCrashes_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<bool>("learns");
        for (int index = 0; index < std::ssize(madeUpTrainings()); ++index) {
            QTest::addRow("%s, random", madeUpTrainings()[index].name) << index << false;
            QTest::addRow("%s, models", madeUpTrainings()[index].name) << index << true;
        }
    }
    static void knownEffectsAreRankedRightlyUnderAshaWithCrashes() {
        QFETCH(const int, index);
        QFETCH(const bool, learns);
        const MadeUpTraining& training = madeUpTrainings()[index];
        const QStringList seeds = qEnvironmentVariable("THRESHER_INSIGHT_SEEDS", "1,20").split(',');
        const int count = seeds.back().toInt();
        int right = 0;
        int told = 0;
        Marking sum;
        for (int seed = seeds.front().toInt(); seed < seeds.front().toInt() + count; ++seed) {
            const auto config =
                madeUpConfig(training.space, learns ? std::array{"tpe", "forest", "gp"}.at(seed % 3) : "random", seed);
            const Marking marking = marked(insightInto(config, lessonsOfSearch(config, training)), training);
            right += marking.isRight ? 1 : 0;
            told += marking.isRight && marking.tells ? 1 : 0;
            sum.truePairs += marking.truePairs;
            sum.toldPairs += marking.toldPairs;
        }
        qInfo("Of %d: %d with no false claim, %d name the first. %d%% of the true pairs are told.", count, right, told,
              100 * sum.toldPairs / sum.truePairs);
        QCOMPARE_GE(20 * right, 18 * count);
        // A sampler that learns tries few bad settings, and so leaves less to tell from.
        QCOMPARE_GE(20 * told, (learns ? 10 : 18) * count);
    }

    static void noiseGetsNoRankingAndNoAdvice() {
        MadeUpTraining training = madeUpTrainings().front();
        training.loss = [](const Json& /*point*/, double epochs, const std::function<double()>& noise) {
            return fallingTo(1, epochs) + noise();
        };
        int silent = 0;
        for (int seed = 1; seed <= 20; ++seed) {
            const auto config = madeUpConfig(training.space, "random", seed);
            silent += insightInto(config, lessonsOfSearch(config, training)).caveat.code == "insight.unclear" ? 1 : 0;
        }
        QCOMPARE_GE(silent, 19);
    }

    static void aCrashLeavesNoResultAndADivergedTrialDoes() {
        Searcher searcher(configWith("name: async_halving, num_rungs: 2, divisor: 2, max_length: 4, max_trials: 4, "
                                     "max_concurrent_trials: 4"));
        for (const TrialNumber number : searcher.start()) {
            searcher.begin(number);
        }
        searcher.report(0, 2, NAN);
        searcher.withdraw(1);
        searcher.withdraw(2, 0.9);
        searcher.report(3, 2, 0.5);
        searcher.withdraw(3);
        Json results;
        for (const Lesson& lesson : measuredLessons(searcher, {{0}, {1}, {2}, {3}})) {
            results.push_back(lesson.values);
        }
        QCOMPARE(shown(results), R"([[[2,"NaN"]],[[2,0.5]]])");
    }

    static void narrowingARangeChangesNoFindingButEndsTheAdvice() {
        const auto spaceTo = [](const std::string& most, const std::string& kinds) {
            return madeUpConfig("x: {type: double, minval: 0, maxval: " + most +
                                    "}, kind: {type: categorical, vals: " + kinds + "}",
                                "random", 1);
        };
        const auto lessons = drawnLessons(spaceTo("1", "[a, b, c]"), 50, [](const Json& point) {
            return (point["kind"] == "c" ? 0.3 : 0) - numberAt(point, "x");
        });
        const Insight before = insightInto(spaceTo("1", "[a, b, c]"), lessons);
        const Insight after = insightInto(spaceTo("0.5", "[a, b]"), lessons);
        QCOMPARE(wording(before.verdict), "x matters most.");
        QCOMPARE(after.influences.front().importance, before.influences.front().importance);
        QCOMPARE(shown({before.warnings.size(), before.warnings.at(0).code, after.warnings.size()}),
                 R"([1,"insight.upper_edge",0])");
        const auto& curve = before.influences.front().marginal;
        QCOMPARE(std::ranges::max(curve, {}, &Influence::Mark::beats).value, curve.back().value);
    }

    static void crashesAreGroupedByCauseWithWhatTheyShare() {
        const auto config = madeUpConfig(madeUpTrainings().front().space, "random", 1);
        std::vector<TrialFate> fates;
        for (int number = 0; number < 90; ++number) {
            TrialFate& fate = fates.emplace_back(TrialFate{TrialId{number}, drawPoint(config.space, 1, number)});
            const std::string own = std::to_string(number);
            if (madeUpTrainings().front().crashes(fate.hparams, 1, 0)) {
                fate.cause = {"run.out_of_memory", {{"evidence", "Tried to allocate " + own + " MiB"}}};
            } else if (number % 20 == 0) {
                fate.cause =
                    exitedWith("OSError: [Errno " + own + "] cannot read '/data/" + std::string(number + 1, 'x') + "'");
            } else if (number == 1 || number == 2) {
                fate.cause = exitedWith(number == 1 ? "KeyError: 'a'" : "KeyError: 'b'");
            }
        }
        const auto groups = crashGroupsOf({"batch", "decay", "depth", "dropout", "lr", "optimizer"}, fates);
        QCOMPARE(groups.size(), 4U);
        VERIFY_CONTAINS(wording(groups[0].headline()), " out of memory, all with batch 256 and depth ≥ 9");
        QCOMPARE(groups[0].ground.others, 0U);
        VERIFY_CONTAINS(wording(groups[1].headline()), " crashed: OSError: [Errno ");
    }

    static void crashesAtRandomOrOfOneSettingGetNoExplanation() {
        const auto config = madeUpConfig(madeUpTrainings().front().space, "random", 1);
        const std::vector<std::string> names{"batch", "decay", "depth", "dropout", "lr", "optimizer"};
        int explained = 0;
        for (int seed = 0; seed < 200; ++seed) {
            std::vector<TrialFate> fates;
            for (int number = 0; number < 40; ++number) {
                const bool crashes = number < 2 + (seed % 8);
                // Every other search has all its crashes in the seeds of one setting.
                fates.push_back({TrialId{number}, drawPoint(config.space, seed, crashes && seed % 2 == 0 ? 0 : number),
                                 crashes ? exitedWith("Error") : Message{}});
            }
            explained += crashGroupsOf(names, fates).front().ground.conditions.empty() ? 0 : 1;
        }
        QCOMPARE_LE(explained, 2);
    }
};

const bool hasInsightTest = addSuite<InsightTest>("insight");

} // namespace thresher::test

#include "insight_test.moc"
