#include "gui/models/comparison.h"
#include "gui/models/line_diff.h"
#include "gui/pages/comparison/side_by_side.h"
#include "tests/support/viewer.h"

#include <QCheckBox>

namespace thresher::test {

/// The comparison of trials.
class ComparisonTest : public QObject, Viewer {
    Q_OBJECT

    /// An experiment of one trial, whose loss is `seed + 100 * rate / step`.
    [[nodiscard]] TrialId runOne(int seed, const std::string& rate, int steps) const {
        folder->write(
            "code/a.py",
            "import thresher\nh = thresher.get_cluster_info().trial.hparams\n"
            "with thresher.core.init() as core:\n"
            "    for step in range(1, h['steps'] + 1):\n"
            "        loss = h['seed'] + 100 * h['rate'] / step\n"
            "        core.train.report_validation_metrics(step, {'loss': loss, 'acc': 1 / loss, 'norm': loss})\n");
        folder->write("code/a.yaml", "name: seed " + std::to_string(seed) +
                                         "\nentrypoint: python3 a.py\n"
                                         "searcher: {name: single, metric: loss}\nhyperparameters: {depth: 3, seed: " +
                                         std::to_string(seed) + ", rate: " + rate +
                                         ", steps: " + std::to_string(steps) + "}\n");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        awaitEnd(id);
        return client().call(api::ListTrials{id}).trials.front().id;
    }

    void restart() {
        // A reply comes only after what was sent before it.
        bool isAnswered = false;
        session->request(api::ListViews{{"comparison"}}, window.get(),
                         [&](const api::Views& /*views*/) { isAnswered = true; });
        AWAIT(isAnswered);
        quit();
        launch();
        await("slots busy");
        goTo("Comparison");
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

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

    static void valuesThatDifferNeverLookAlike() {
        QCOMPARE(gui::distinctTexts({0.1 + 0.2, 0.123456, Json()}), (QStringList{"0.3", "0.1235", ""}));
        QCOMPARE(gui::distinctTexts({0.123411, 0.123441}), (QStringList{"0.12341", "0.12344"}));
        QCOMPARE(gui::distinctTexts({1, "1", NAN, NAN}), (QStringList{"1", "\"1\"", "NaN", "NaN"}));
    }

    static void theBestIsMarkedOnlyWhereTheDirectionIsKnown() {
        std::vector<gui::ComparedTrial> trials(3);
        for (const auto& [place, value] : {std::pair<int, double>{0, 2}, {1, 1}, {2, -INFINITY}}) {
            trials[place].experiment.metric = "score";
            trials[place].experiment.smallerIsBetter = false;
            for (const char* name : {"acc", "loss", "norm", "score"}) {
                trials[place].trial.summary[validationGroup][name].last = value;
            }
        }
        const auto marks = [&] {
            QString text;
            for (const auto& row : gui::SideBySide::ofValues(trials, api::TrialColumn::Kind::Last).rows) {
                for (int place = 0; place < std::ssize(row.cells); ++place) {
                    text += row.cells[place].isBest ? row.name + QString::number(place) + ' ' : QString();
                }
            }
            return text;
        };
        QCOMPARE(marks(), "score0 acc0 loss1 ");
        trials[1].experiment.smallerIsBetter = true;
        QCOMPARE(marks(), "acc0 loss1 ");
    }

    void seedsOfSeveralExperimentsAreComparedAveragedAndKept() {
        const std::vector trials{runOne(1, "0.04", 4), runOne(2, "0.04", 4), runOne(6, "0.04", 2),
                                 runOne(1, "0.08", 4)};
        client().call(api::MarkTrials{{trials[0]}, "<b>base</b>"});
        app->compare(trials);
        await("<b>base</b>|#1 seed 1|Completed|2|4|0.04|1|4|");
        shoot(window.get(), "comparison-curves");
        openTab("Values");
        await("depth|3|3|3|3|");
        await("loss ↓|2|3  (+1)|8  (+6)|3  (+1)|");
        await("These trials have not trained equally long.");
        shoot(window.get(), "comparison-values");
        choose("Which value of each metric", "Highest values");
        press("Only what differs");
        await("loss ↓|5|6  (+1)|10  (+5)|9  (+4)|");
        QVERIFY(!screenText().contains("depth|"));
        openTab("Config");
        await("hyperparameters.rate|0.04|0.04|0.04|0.08|");
        QVERIFY(!screenText().contains("entrypoint"));
        press("Only what differs");
        await("entrypoint|python3 a.py|");
        QVERIFY(!screenText().contains("registry_auth"));
        shoot(window.get(), "comparison-config");

        // At step 2, which all have reached, the losses are 3, 4 and 8, and 5.
        choose("Groups", "Group by rate");
        await("rate = 0.04|4.0|3.0|3.5|6.0|5.0|2.646|3|3|0|0|");
        openTab("Curves");
        shoot(window.get(), "comparison-groups");
        app->comparison().view().saveAs("rates");
        openTab("Values");
        restart();
        await("loss ↓|5|6  (+1)|10  (+5)|9  (+4)|");
        QCOMPARE(find<QComboBox>("Groups")->currentText(), "Group by rate");

        app->compareGroups({{"low", {trials[0], trials[1]}}});
        await("2 trials taken out");
        QCOMPARE(app->compared().size(), 2);
        app->comparison().view().restore("rates");
        QCOMPARE(app->compared(), trials);

        client().call(api::ChangeExperiment{ExperimentId{2}, api::Action::Delete});
        await("1 trial of a deleted experiment left out.");
        QCOMPARE(app->compared().size(), 3);
        shoot(window.get(), "comparison-deleted");
        client().call(api::ChangeExperiment{ExperimentId{2}, api::Action::Restore});
        AWAIT(app->compared() == trials);
    }

    void aFullComparisonDropsNothing() {
        const TrialId first = runOne(1, "0.04", 1);
        app->compare({first});
        std::vector<TrialId> many;
        std::generate_n(std::back_inserter(many), gui::Comparison::mostTrials,
                        [id = 1000]() mutable { return TrialId{++id}; });
        app->compare(many);
        await("A comparison holds 200 trials, so there is no room for 200 more.");
        QCOMPARE(app->compared(), std::vector{first});
        press("Compare only those");
        QCOMPARE(app->comparison().members().size(), 200);
        press("Undo");
        QCOMPARE(app->compared(), std::vector{first});
    }
};

const bool hasComparisonTest = addSuite<ComparisonTest>("comparison");

} // namespace thresher::test

#include "comparison_test.moc"
