#include "gui/client/draft_marks.h"
#include "gui/client/save_pattern.h"
#include "gui/client/script_draft.h"
#include "gui/editor/yaml_view.h"
#include "tests/support/desktop.h"

#include <QComboBox>
#include <QDialog>
#include <QPushButton>

namespace thresher::test {

/// A draft, and what a test adds to it.
class DraftTest : public QObject, Desktop {
    Q_OBJECT

    [[nodiscard]] QString yaml() const { return find<gui::YamlView>()->toPlainText(); }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void aTestShowsWhatItReadAndCompletesTheDraftInOneStep() {
        folder->write("code/train.py", R"(import argparse, pathlib, time
parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float, default=0.01)
parser.add_argument("--epochs", type=int, default=50)
parser.add_argument("--resume")
given = parser.parse_args()
for epoch in range(int(pathlib.Path(given.resume).read_text()) if given.resume else 0, given.epochs):
    print(f"<b>epoch {epoch + 1}</b> val_" + "error: 0.25", flush=True)
    pathlib.Path("last.pt").write_text(str(epoch + 1))
    time.sleep(0.6)
)");
        drop(*folder / "code/train.py");
        await("lr: {type: loguniform, minval: 0.001, maxval: 0.1}");
        const QString drafted = yaml();
        press("Test");
        await("The test has passed");
        VERIFY_CONTAINS(yaml().toStdString(), "\ncheckpoint_pattern: \"*.pt\"\nresume_args: --resume {{checkpoint}}\n");
        VERIFY_CONTAINS(yaml().toStdString(), "\n  metric: val_error\n");
        await("</b> val_error: 0.25");
        await("val_error = 0.25");
        QVERIFY(!yaml().contains("# Test"));
        shoot(window.get(), "test-readings");
        QTest::keySequence(find<gui::YamlView>(), QKeySequence::Undo);
        QCOMPARE(yaml(), drafted);
    }

    void oneClickAnswersTheQuestionOfATest() {
        folder->write("code/train.py", "for epoch in range(1, 4):\n"
                                       "    print(f'epoch {epoch} cifar val_acc: 0.25')\n"
                                       "    print(f'epoch {epoch} svhn val_acc: 0.75')\n");
        folder->write("code/a.yaml", "entrypoint: python3 train.py\nsearcher:\n  name: single\n  metric: val_acc\n");
        drop(*folder / "code");
        await("metric: val_acc");
        press("Test");
        await("The test has failed");
        await("svhn val_acc: 0.75");
        shoot(window.get(), "test-question");
        auto* answer = peek<QPushButton>([](QPushButton* button) { return button->text().contains("svhn"); });
        QVERIFY(answer != nullptr);
        answer->click();
        QVERIFY(yaml().contains("svhn"));
        press("Test");
        await("The test has passed");
        await("was 0.75");
    }

    void aTestCountsInEpochsAndDoubtsTheDirection() {
        folder->write("code/train.py", "import sys, time\n"
                                       "start = int(open(sys.argv[1]).read()) if sys.argv[1:] else 0\n"
                                       "for epoch in range(start + 1, 500):\n"
                                       "    print(f'step={epoch * 390} train/loss=1.5')\n"
                                       "    print(f'epoch={epoch} val/acc=0.5', flush=True)\n"
                                       "    with open('last.pt', 'w') as file:\n"
                                       "        file.write(str(epoch))\n"
                                       "    time.sleep(0.5)\n");
        folder->write("code/a.yaml", "entrypoint: python3 train.py\ncheckpoint_pattern: last.pt\n"
                                     "resume_args: '{{checkpoint}}'\n"
                                     "searcher: {name: single, metric: val/acc, smaller_is_better: true}\n");
        drop(*folder / "code");
        await("metric: val/acc");
        press("Test");
        await("The test has passed, with warnings");
        QVERIFY2(screenText().contains(QRegularExpression(R"(checkpoint of epoch \d+, and went on at epoch \d+\.)")),
                 qPrintable(screenText()));
        QCOMPARE(screenText().count("val/acc sounds better when it is larger"), 2);
    }

    void aDroppedScriptIsDraftedItsObjectiveIsPickedAndPauseWarns() {
        folder->write("code/train.py", "import argparse, time\n"
                                       "parser = argparse.ArgumentParser()\n"
                                       "parser.add_argument('--lr', type=float, default=0.01)\n"
                                       "for epoch in (1, 2):\n"
                                       "    print('epoch', epoch, 'error=0.5 val_score:', parser.parse_args().lr)\n"
                                       "time.sleep(1000)\n");
        drop(*folder / "code/train.py");
        await("lr: {type: loguniform, minval: 0.001, maxval: 0.1}");
        press("Test");
        await("The test has passed");
        QCOMPARE(find<QComboBox>("Objective")->currentText(), "val_score");
        QVERIFY(button("Minimise")->isChecked() && !button("Maximise")->isChecked());
        press("Maximise");
        QVERIFY(!button("Minimise")->isChecked() && button("Maximise")->isChecked());
        QVERIFY(yaml().contains("metric: val_score\n  smaller_is_better: false"));
        shoot(window.get(), "objective");
        press("Start");
        AWAIT(!app->experiments().all().empty() && app->experiments().all().back().bestMetric &&
              !app->experiments().all().back().isTest);
        press("Pause");
        await("Its script cannot resume.");
        shoot(find<QDialog>(), "pause-warning");
        QCOMPARE(app->experiments().all().back().state, ExperimentState::Active);
        press("Pause it");
        AWAIT(app->experiments().all().back().state == ExperimentState::Paused);
    }

    static void thePatternFitsOtherTrialsToo_data() {
        QTest::addColumn<QString>("paths");
        QTest::addColumn<QString>("pattern");
        const auto add = [](const char* paths, const char* pattern) { QTest::newRow(paths) << paths << pattern; };
        add("output/ckpt.pt output/log.txt", "{{output_dir}}/*.pt");
        add("output/20240101-resnet/last.pth.tar", "{{output_dir}}/**/*.pth.tar");
        add("output/checkpoint-8/model.safetensors output/a.pt output/b.pt", "{{output_dir}}/checkpoint-*");
        add("output/ppo/evaluations.npz output/ppo/best_model.zip", "{{output_dir}}/**/*model*.zip");
        add("code/runs/adam/epoch=3.ckpt", "runs/*/*.ckpt");
        add("code/lr0.1/model.txt", "*/*model.txt");
        add("up1/saved/net.pth", "../saved/*.pth");
        add("code/pretrained/backbone.pth code/torchhub/net.pt code/downloads/a.h5", "");
        add("code/weights/large.pth output/head.pt", "{{output_dir}}/*.pt");
        add("code/weights/large.pth code/out/head1.pt code/out/head2.pt", "out/*.pt");
        add("code/a/small.pth code/b/large.pth", "b/*.pth");
        add("code/data/processed/training.pt code/scaler.pkl code/model_config.json", "");
    }
    static void thePatternFitsOtherTrialsToo() {
        QFETCH(const QString, paths);
        QFETCH(const QString, pattern);
        std::vector<api::OutputFile> outputs;
        for (const QString& path : paths.split(' ')) {
            outputs.push_back({.stored = {.path = path.toStdString(), .size = path.contains("large") ? 1000 : 1}});
        }
        QCOMPARE(QString::fromStdString(checkpointPatternFor(outputs)), pattern);
    }
};

const bool hasDraftTest = addSuite<DraftTest>("draft");

} // namespace thresher::test

#include "draft_test.moc"
