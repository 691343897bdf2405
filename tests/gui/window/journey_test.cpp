#include "gui/charts/plot.h"
#include "gui/editor/config_form.h"
#include "gui/editor/yaml_view.h"
#include "gui/pages/shared/export_dialog.h"
#include "tests/support/desktop.h"

#include <QClipboard>
#include <QMenu>

namespace thresher::test {

/// From a folder with a script to a checkpoint and a figure, by mouse and keyboard alone. It also runs in a real X
/// window.
class JourneyTest : public QObject, Desktop {
    Q_OBJECT

    /// Its trials wait at their fifth step until the file `go` is there.
    void writeScript() const {
        folder->write("project/train.py", "GO = " + shown((*folder / "go").string()) + R"(
import json, math, os, time, thresher
info = thresher.get_cluster_info()
rate = info.trial.hparams["learning_rate"]
with thresher.core.init() as core:
    step = 0
    if info.latest_checkpoint:
        with core.checkpoint.restore_path(info.latest_checkpoint) as folder:
            step = json.loads((folder / "state.json").read_text())["step"]
    def save():
        with core.checkpoint.store_path({"steps_completed": step}) as (folder, _):
            (folder / "state.json").write_text(json.dumps({"step": step, "rate": rate}))
            (folder / "optimizer.bin").write_bytes(bytes(5000))
    for operation in core.searcher.operations():
        while step < operation.length:
            while step == 5 and not os.path.exists(GO) and not core.preempt.should_preempt():
                time.sleep(0.01)
            if core.preempt.should_preempt():
                save()
                raise SystemExit
            step += 1
            loss = abs(math.log10(rate) + 3) + 1 / step
            core.train.report_training_metrics(step, {"loss": loss})
        core.train.report_validation_metrics(step, {"loss": loss})
        save()
        operation.report_completed(loss)
)");
    }

    void shapeTheConfig() const {
        drop(*folder / "project");
        await("entrypoint: python3 train.py");
        auto* blocks = find<QAbstractItemView>("Blocks");
        QVERIFY(dragItem(blocks, itemOf(blocks, "Log range"), find<gui::ConfigForm>(), QPoint(100, 140)));
        await("learning_rate: {type: loguniform, minval: 1e-5, maxval: 1e-1}");
        QVERIFY(dragItem(blocks, itemOf(blocks, "Adaptive ASHA"), find<gui::YamlView>()->viewport()));
        await("name: adaptive_asha");
        auto* lowest = find<QLineEdit>("hyperparameters.learning_rate.minval");
        QCOMPARE(lowest->text(), "1e-5");
        Hands::type(lowest, "0.0001");
        await("minval: 0.0001,");
    }

    void exportFigure() const {
        press("Chart options");
        auto* menu = find<QMenu>();
        const auto entries = menu->actions();
        Hands::click(menu,
                     menu->actionGeometry(*std::ranges::find(entries, QString("Export…"), &QAction::text)).center());
        Hands::type(find<QLineEdit>("File"), gui::textOf(*folder / "figure.pdf"));
        press("Export");
        await("Saved as");
        QVERIFY(readFile(*folder / "figure.pdf").starts_with("%PDF-1."));
        shoot(find<gui::ExportDialog>(), "journey-export");
        Hands::type(find<QLineEdit>("File"), gui::textOf(*folder / "points.csv"));
        press("Export");
        await("points.csv (");
        QVERIFY(readFile(*folder / "points.csv").starts_with("trial,group,name,step,time,value\n"));
        press("Close");
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void fromAFolderToACheckpointAndAFigure() {
        writeScript();
        shapeTheConfig();
        press("Test");
        await("It resumed from the checkpoint of step 1, and went on at step 2.");
        await("The test has passed");
        shoot(window.get(), "journey-test");
        press("Save");
        AWAIT(fs::exists(*folder / "project/search.yaml"));

        press("Start");
        await("running");
        press("Pause");
        AWAIT(button("Resume") && app->experiments().all().front().count(TrialState::Running) == 0);
        folder->write("go", "");
        press("Resume");
        await("Completed  ·  adaptive_asha");
        QCOMPARE(app->experiments().all().size(), 1U);

        auto* table = find<QTreeView>("Trials");
        const QString best = gui::idText(*app->experiments().all().front().bestTrial);
        QTRY_COMPARE(table->model()->index(0, 0).data().toString(), best);
        clickItem(table, table->model()->index(1, 1));
        clickItem(table, table->model()->index(0, 1), Qt::ControlModifier);
        QTRY_COMPARE(table->selectionModel()->selectedRows().size(), 2);
        press("Compare");
        QTRY_COMPARE(find<QTreeView>("Compared trials")->model()->rowCount(), 2);
        QTRY_COMPARE(find<gui::Plot>()->figure().series.size(), 2U);
        exportFigure();
        openTab("Config");
        await("hyperparameters.learning_rate|");
        openTab("Code");
        await("There is no difference");

        goTo("project");
        find<QTreeView>("Trials")->clearSelection();
        press("Download…");
        await("optimizer.bin|4.9 KiB|");
        auto* files = find<QTreeView>("Files");
        Hands::click(files->viewport(), files->visualRect(itemOf(files, "optimizer.bin")).topLeft() + QPoint(10, 12));
        Hands::type(find<QLineEdit>("Folder"), gui::textOf(*folder / "out"));
        await("is free there");
        press("Download");
        await("and the hashes are right");
        const fs::path downloaded = fs::directory_iterator(*folder / "out")->path();
        VERIFY_CONTAINS(downloaded.string(), "trial-" + best.toStdString() + "-step");
        QVERIFY(!fs::exists(downloaded / "optimizer.bin"));
        press("Copy the lines that load it");
        await("on the clipboard");
        QCOMPARE(
            outputOf("python", {"-c", QApplication::clipboard()->text() + "print(sorted(checkpoint['state.json']))"}),
            "['rate', 'step']\n");
        press("Register…");
        press("Register");
        await("It is version 1 of “project”.");
        press("Close");
        goTo("Models");
        await("project|1|");
        shoot(window.get(), "journey-end");
    }
};

const bool hasJourneyTest = addSuite<JourneyTest>("journey");

} // namespace thresher::test

#include "journey_test.moc"
