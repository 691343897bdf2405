#include "gui/pages/experiments/experiments_page.h"
#include "tests/support/viewer.h"

#include <QMessageBox>

namespace thresher::test {

/// The list of experiments.
class ExperimentsTest : public QObject, Viewer {
    Q_OBJECT

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void experimentsAreAnnotatedSearchedAndArchived() {
        folder->write("code/a.yaml", "entrypoint: 'true'\nsearcher: {name: single, metric: loss}");
        awaitEnd(submit(*folder / "code/a.yaml"));
        awaitEnd(submit(*folder / "code/a.yaml", {"name=second"}));
        openTab("Notes and config");
        Hands::type(find<QLineEdit>("Labels"), "paper, final,");
        Hands::type(find<QPlainTextEdit>("Notes"), "For figure 3");
        goTo("Experiments");
        await("|paper, final|");
        const auto* table = find<QTreeView>("Experiments");
        Hands::type(find<QLineEdit>("Search"), "FIGURE paper");
        QTRY_COMPARE(table->model()->rowCount(), 1);
        clickItem(find<QTreeView>("Experiments"), table->model()->index(0, 1));
        trigger("Archive");
        await("No experiment matches");
        press("Show archived");
        await("2|second|Archived|");

        Q_EMIT app->trialWanted(TrialId{1});
        await("code  ·  Completed");
        client().call(api::ChangeExperiment{ExperimentId{1}, api::Action::Delete});
        await("2|second|Archived|");
    }

    void manyAreMovedLabelledAndDeletedAtOnce() {
        folder->write(
            "code/a.yaml",
            "name: <b>run\nentrypoint: python3 a.py\nmax_restarts: 0\nsearcher: {name: single, metric: loss}");
        folder->write("code/a.py", "import thresher\nwith thresher.core.init() as core:\n"
                                   "    with core.checkpoint.store_path({'steps_completed': 1}) as (path, uuid):\n"
                                   "        (path / 'w').write_text('w')\n"
                                   "    core.train.report_validation_metrics(1, {'loss': 1})\n");
        awaitEnd(submit(*folder / "code/a.yaml"));
        awaitEnd(submit(*folder / "code/a.yaml", {"entrypoint=python3 -c 'import timm2'"}));
        awaitEnd(submit(*folder / "code/a.yaml", {"entrypoint='true'", "name=third"}));
        client().call(api::ChangeModel{
            .kind = api::ChangeModel::Kind::Register,
            .model = "winner",
            .checkpoint = client().call(api::ListCheckpoints{ExperimentId{1}}).checkpoints.at(0).uuid});
        goTo("Experiments");
        await("|1 crashed: ModuleNotFoundError: No module named 'timm2'|");
        choose("State", "With problems");
        await("1 listed");
        choose("State", "All states");
        find<QTreeView>("Experiments")->selectAll();
        trigger("Move to a project…");
        find<QComboBox>("Project")->setCurrentText("paper");
        press("Move");
        await("3|third|Completed|paper|");
        trigger("Label…");
        Hands::type(find<QLineEdit>("Labels to add"), "a, b");
        press("Apply");
        AWAIT(screenText().count("|code|a, b|") == 3);

        trigger("Delete");
        await("Move 2 experiment");
        await("#1 <b>run: The model “winner” has a checkpoint of it.");
        shoot(find<QMessageBox>(), "delete-many");
        press("Delete");
        await("2 experiments are in the trash");
        await("1 listed");
        shoot(window.get(), "deleted-many");
        press("Undo");
        await("3 listed");

        find<QTreeView>("Experiments")->selectAll();
        trigger("Archive");
        await("Archive 3 experiment");
        client().call(api::ChangeExperiment{ExperimentId{3}, api::Action::Delete});
        press("Archive");
        await("1 refused:\n#3: Experiment 3 is in the trash.");

        press("Show archived");
        choose("Project", "paper");
        Hands::type(find<QLineEdit>("Search"), "#2");
        await("1 listed");
        window.reset();
        openWindow();
        goTo("Experiments");
        await("1 listed");
        QCOMPARE(find<QComboBox>("Project")->currentText(), "paper");
        std::vector<ExperimentId> wanted;
        connect(find<gui::ExperimentsPage>(), &gui::ExperimentsPage::trialsWanted, this,
                [&](const auto& ids) { wanted = ids; });
        press("Show their trials");
        QCOMPARE(wanted, std::vector{ExperimentId{2}});
    }
};

const bool hasExperimentsTest = addSuite<ExperimentsTest>("experiments");

} // namespace thresher::test

#include "experiments_test.moc"
