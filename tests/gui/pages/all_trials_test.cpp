#include "gui/look/widgets.h"
#include "gui/pages/all_trials/all_trials_page.h"
#include "gui/pages/shared/groups_table.h"
#include "tests/support/viewer.h"

#include <QAbstractItemModelTester>
#include <QInputDialog>
#include <QMenu>
#include <QSpinBox>

namespace thresher::test {

/// The table of the trials of many experiments.
class AllTrialsTest : public QObject, Viewer {
    Q_OBJECT

    /// Its loss at a step is (width + seed) / step, and it trains for `seed + 2` steps.
    ExperimentId run(const std::string& searcher, const std::string& hyperparameters, const std::string& project) {
        folder->write("code/a.yaml", "name: net\nproject: " + project +
                                         "\nentrypoint: python3 a.py\nsearcher: {name: " + searcher +
                                         ", metric: loss}\nhyperparameters: " + hyperparameters);
        folder->write("code/a.py", R"(import thresher
values = thresher.get_cluster_info().trial.hparams
with thresher.core.init() as core:
    for step in range(1, values["seed"] + 3):
        core.train.report_validation_metrics(step, {"loss": (values["width"] + values["seed"]) / step, "acc": values["width"] / 10})
)");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        awaitEnd(id);
        return id;
    }

    [[nodiscard]] gui::CatalogModel& model() const { return find<gui::AllTrialsPage>()->model(); }

    [[nodiscard]] QString shownIds() const {
        QStringList ids;
        for (int row = 0; row < model().rowCount(); ++row) {
            ids << gui::idText(model().trialAt(row));
        }
        return ids.join(' ');
    }

    void filter(const QString& text) const {
        auto* field = find<gui::AllTrialsPage>()->findChild<QLineEdit*>(gui::searchFieldName);
        field->selectAll();
        QTest::keyClick(field, Qt::Key_Delete);
        QTest::keyClicks(field, text);
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void seedsOfSeveralExperimentsAreAveragedAtEqualLength() {
        for (const int seed : {1, 2, 3, 6}) {
            run("single", "{width: 6, seed: " + std::to_string(seed) + "}", "seeds");
        }
        run("single", "{width: 1, seed: 1}", "other");
        goTo("All trials");
        QTRY_COMPARE(shownIds(), "5 4 3 2 1");
        choose("Experiments", "seeds");
        QTRY_COMPARE(shownIds(), "4 3 2 1");
        choose("Grouping", "Average over seeds");
        auto* groups = find<gui::GroupsTable>();
        const auto numberUnder = [&](const QString& title) {
            const gui::PlainTable table = groups->plainTable();
            return table.rows.size() == 1
                       ? table.rows[0].at(table.titles.indexOf(title)).number.value_or(0).get<double>()
                       : 0;
        };
        // Half of them have reached step 5.
        QTRY_COMPARE(numberUnder("Mean"), (9.0 + 12.0) / 5 / 2);
        find<QSpinBox>("Length")->setValue(2);
        QTRY_COMPARE(numberUnder("Mean"), (7.0 + 8.0 + 9.0 + 12.0) / 2 / 4);
        QCOMPARE(numberUnder("Median"), 8.5 / 2);
        QCOMPARE(numberUnder("Best"), 7.0 / 2);
        shoot(window.get(), "all-trials-groups");
        press("Compare");
        QTRY_COMPARE(app->compared().size(), 4U);
    }

    void jobsAreAveragedOnlyWithThoseOfTheSameOptions() {
        folder->write("code/job.py", R"(import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--seed", type=int)
given = parser.parse_args()
print(f"epoch=1 val_loss={given.lr + given.seed}")
)");
        for (const QString options : {"--lr 10 --seed 1", "--lr 10 --seed 2", "--lr 20 --seed 1"}) {
            const QString words = "run --local -- python3 job.py " + options;
            outputOf(gui::textOf(programFolder() / "thresher"),
                     QStringList{"--workspace", gui::textOf(*folder / "workspace")} + words.split(' '),
                     *folder / "code");
        }
        goTo("All trials");
        QTRY_COMPARE(shownIds(), "3 2 1");
        choose("Grouping", "Average over seeds");
        const auto* groups = find<gui::GroupsTable>();
        QTRY_COMPARE(groups->plainTable().rows.size(), 2U);
        QCOMPARE(groups->plainTable().rows[0][1].number, Json(11.5));
        QCOMPARE(groups->plainTable().rows[1][1].number, Json(21));
    }

    void itFiltersSortsFollowsChangesAndIsRemembered() {
        // Enough trials for their columns to be stored.
        run("grid", "{seed: 0, width: {type: int, minval: 1, maxval: 8, count: 8}}", "a");
        goTo("All trials");
        const QAbstractItemModelTester tester(&model());
        QTRY_COMPARE(shownIds(), "8 7 6 5 4 3 2 1");
        filter("acc>0.55");
        QTRY_COMPARE(shownIds(), "8 7 6");
        const auto result = std::ranges::find(model().columns(), api::TrialColumn{gui::ColumnKind::Result});
        find<QTreeView>("All trials")
            ->sortByColumn(static_cast<int>(result - model().columns().begin()), Qt::AscendingOrder);
        QTRY_COMPARE(shownIds(), "6 7 8");

        const ExperimentId later = run("single", "{seed: 0, width: 6.5}", "a");
        goTo("All trials");
        QTRY_COMPARE(shownIds(), "6 9 7 8");
        auto* table = find<QTreeView>("All trials");
        clickItem(table, model().index(1, 2));
        clickItem(table, model().index(3, 2), Qt::ControlModifier);
        trigger("Add a star");
        filter("loss.max>0 and starred");
        QTRY_COMPARE(shownIds(), "9 8");
        shoot(window.get(), "all-trials");

        quit();
        launch();
        QTRY_COMPARE(shownIds(), "9 8");
        client().call(api::ChangeExperiment{later, api::Action::Delete});
        QTRY_COMPARE(shownIds(), "8");
    }

    void aNamedViewFollowsABackup() {
        run("grid", "{seed: 0, width: {type: int, minval: 1, maxval: 2, count: 2}}", "a");
        goTo("All trials");
        QTRY_COMPARE(shownIds(), "2 1");
        filter("width=2");
        QTRY_COMPARE(shownIds(), "2");
        const auto useViews = [&](const QString& action) {
            AWAIT(button("Views"));
            QMenu* menu = static_cast<QPushButton*>(button("Views"))->menu();
            Q_EMIT menu->aboutToShow();
            const QList<QAction*> actions = menu->actions();
            const auto found = std::ranges::find(actions, action, &QAction::text);
            QVERIFY(found != actions.end());
            (*found)->trigger();
        };
        useViews("Save this view as…");
        find<QInputDialog>()->setTextValue("wide & <b>");
        find<QInputDialog>()->accept();
        useViews("Back to the default view");
        QTRY_COMPARE(shownIds(), "2 1");
        const api::ListViews request{{"all trials"}};
        QTRY_VERIFY(client().call(request).views.contains("wide & <b>"));

        const QStringList workspace{"--workspace", gui::textOf(*folder / "workspace"), "workspace"};
        const QString program = gui::textOf(programFolder() / "thresher");
        outputOf(program, workspace + QStringList{"backup", "saved"}, folder->path());
        client().call(api::SaveView{request.subject, "wide & <b>", Json()});
        quit();
        outputOf(program, workspace + QStringList{"restore", "saved", "--force"}, folder->path());
        launch();
        QTRY_COMPARE(shownIds(), "2 1");
        useViews("wide && <b>");
        QTRY_COMPARE(shownIds(), "2");
    }

    static void cellsKeepEveryKindOfValue() {
        const std::vector<Json> values{0.25, 3,      nullptr,  "3",        true,   9'007'199'254'740'993,
                                       "3",  -1e300, INFINITY, {1, "two"}, nullptr};
        api::Cells cells(values.size() + 1);
        for (std::size_t row = 0; row < values.size(); ++row) {
            cells.set(row, values[row]);
        }
        cells.set(values.size(), -NAN);
        const api::Cells read(cells.packed());
        for (std::size_t row = 0; row < values.size(); ++row) {
            QCOMPARE(toStrictJson(read.at(row)), toStrictJson(values[row]));
        }
        QVERIFY(std::isnan(read.at(values.size()).get<double>()));
        QCOMPARE(read.others().size(), 5U);
    }
};

const bool hasAllTrialsTest = addSuite<AllTrialsTest>("all_trials");

} // namespace thresher::test

#include "all_trials_test.moc"
