#include "tests/support/desktop.h"

#include <QComboBox>
#include <QSpinBox>
#include <QTreeWidget>

namespace thresher::test {

class DownloadsTest : public QObject, Desktop {
    Q_OBJECT

    /// Each trial's best checkpoint is of step 1, and its latest of step 2. A lower `size` is better.
    void run(const std::string& bytes) const {
        folder->write("code/a.yaml", "name: ../my net\nentrypoint: python3 a.py\nsearcher: {name: grid, metric: loss}\n"
                                     "hyperparameters: {size: {type: categorical, vals: [" +
                                         bytes + "]}}\n");
        folder->write("code/a.py",
                      "import thresher\n"
                      "size = thresher.get_cluster_info().trial.hparams['size']\n"
                      "with thresher.core.init() as core:\n"
                      "    for step in (1, 2):\n"
                      "        core.train.report_validation_metrics(step, {'loss': size + step})\n"
                      "        with core.checkpoint.store_path({'steps_completed': step}) as (folder, _):\n"
                      "            (folder / 'weights').write_bytes(b'w' * size ** (2 - step))\n");
        awaitEnd(submit(*folder / "code/a.yaml"));
        press("Download…");
        Hands::type(find<QLineEdit>("Folder"), gui::textOf(*folder / "out"));
    }

    [[nodiscard]] std::set<std::string> downloaded() const {
        AWAIT(app->downloads().pendingCount() == 0);
        std::set<std::string> names;
        for (const auto& entry : fs::directory_iterator(*folder / "out")) {
            names.insert(entry.path().filename());
        }
        return names;
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void bestLatestOrAnyOfTheTopTrials() {
        run("30, 10, 20");
        find<QSpinBox>()->setValue(2);
        press("Download");
        QVERIFY((downloaded() == std::set<std::string>{"my-net-trial-2-step-1", "my-net-trial-3-step-1"}));
        find<QComboBox>("Which checkpoint")->setCurrentText("Any checkpoints");
        QCOMPARE(find<QTreeWidget>("Checkpoints")->topLevelItemCount(), 4);
        find<QSpinBox>()->setValue(1);
        find<QComboBox>("Which checkpoint")->setCurrentText("The latest checkpoint");
        press("Download");
        QVERIFY(downloaded().contains("my-net-trial-2-step-2") && downloaded().size() == 3);

        folder->write("out/my-net-trial-2-step-2/weights", "the user's own");
        press("Download");
        await("exists with other contents");
        QCOMPARE(readFile(*folder / "out/my-net-trial-2-step-2/weights"), "the user's own");
        press("Overwrite files that differ");
        QTRY_COMPARE(readFile(*folder / "out/my-net-trial-2-step-2/weights"), "w");
    }

    void aWinnerWithoutACheckpointLeadsToItsOutputs() {
        folder->write(
            "code/a.yaml",
            "name: A model beside the script\nentrypoint: python3 a.py {{x}}\nsearcher: {name: grid, metric: quality}\n"
            "hyperparameters: {x: {type: categorical, vals: [1, 2]}}\n");
        folder->write("code/a.py",
                      "import os, sys\n"
                      "os.mkdir('samples')\n"
                      "for step in range(6):\n"
                      "    print(f'epoch {step + 1} quality={step + int(sys.argv[1])}')\n"
                      "    open(f'samples/<b>é {step} ' + 'long ' * 8 * step + '.png', 'w').write('p' * 9 ** step)\n"
                      "open('model.pt', 'w').write(sys.argv[1])\n");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        await("Is a larger quality better?");
        shoot(window.get(), "direction");
        press("Larger is better");
        awaitEnd(id);
        await("Highest quality: 7, in trial 2");
        press("Download…");
        press("Show its outputs");
        await("7 file");
        shoot(window.get(), "outputs");
        Hands::type(find<QLineEdit>("Folder"), gui::textOf(*folder / "out"));
        auto* table = find<QTreeWidget>("Outputs");
        clickItem(table, itemOf(table, "model.pt"));
        press("Download");
        await("and the hashes are right");
        QCOMPARE(readFile(*folder / "out/A-model-beside-the-script-trial-2-outputs/model.pt"), "2");
        QVERIFY(!fs::exists(*folder / "out/A-model-beside-the-script-trial-2-outputs/samples"));

        window->goTo({gui::Place::Kind::Servers});
        openTab("Disk use");
        await("Outputs of #1 A model beside the script");
        shoot(window.get(), "disk-outputs");
        window->goTo({gui::Place::Kind::Trial, "2"});
        press("Delete all…");
        press("Delete them");
        await("No outputs");
    }

    void aDownloadIsCanceledResumedAndOutlivesTheWindow() {
        constexpr std::int64_t size = 300'000'000;
        run(std::to_string(size));
        const fs::path target = *folder / "out/my-net-trial-1-step-1";
        const auto partSize = [&] {
            std::error_code absent;
            std::uintmax_t largest = 0;
            for (const auto& entry : fs::directory_iterator(target, absent)) {
                largest = std::max(largest, entry.path().extension() == ".part" ? entry.file_size(absent) : 0);
            }
            return absent ? 0 : largest;
        };
        press("Download");
        QVERIFY(QTest::qWaitFor([&] { return partSize() > 100'000; }, patience));
        press("Cancel");
        await("Canceled at");
        QVERIFY(!fs::exists(target / "weights"));
        press("Resume");
        quit();
        QVERIFY(partSize() > 100'000);
        launch();
        goTo("Downloads");
        await("286.1 MiB, and the hashes are right");
        QCOMPARE(fs::file_size(target / "weights"), size);
    }

    void aVersionIsAnnotatedAndDeleted() {
        run("1");
        press("Close");
        Q_EMIT app->trialWanted(TrialId{1});
        openTab("Checkpoints");
        for (const QString version : {"1", "2"}) {
            press("Register…");
            press("Register");
            await("It is version " + version);
        }
        press("Show the models");
        await("Version 2");
        Hands::type(find<QPlainTextEdit>("Notes"), "in production");
        const auto model = [this] { return client().call(api::ListModels{}).models.at(0); };
        AWAIT(model().versions.back().notes == "in production");
        press("Delete the version…");
        press("Delete it");
        await("Version 1");
        QCOMPARE(model().versions.size(), 1U);
    }
};

const bool hasDownloadsTest = addSuite<DownloadsTest>("downloads");

} // namespace thresher::test

#include "downloads_test.moc"
