#include "gui/charts/plot.h"
#include "gui/client/job.h"
#include "tests/support/desktop.h"

#include <QComboBox>
#include <QDialog>
#include <QTreeWidget>

namespace thresher::test {

class JobsTest : public QObject, Desktop {
    Q_OBJECT

    [[nodiscard]] ExperimentId runJob(const std::vector<std::string>& command) const {
        const api::ExperimentView job = client().call(prepareJob({command, *folder / "code"}, session->workspace()));
        app->reveal(job);
        awaitEnd(job.id);
        return job.id;
    }

    [[nodiscard]] TrialId trialOf(ExperimentId job) const {
        return client().call(api::ListTrials{job}).trials.at(0).id;
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void aCommandRunsAgainAndBecomesASearch() {
        folder->write("code/train.py", "import argparse\n"
                                       "parser = argparse.ArgumentParser()\n"
                                       "parser.add_argument('--lr', type=float, default=0.5)\n"
                                       "parser.add_argument('--note')\n"
                                       "lr = parser.parse_args().lr\n"
                                       "for epoch in range(1, 30):\n"
                                       "    print(f'epoch {epoch} loss {lr / epoch} val_loss {lr + 1 / epoch}')\n");
        press("Run a command…");
        find<QLineEdit>("Command")->setText("python3 trian.py");
        find<QLineEdit>("Folder")->setText(gui::textOf(*folder / "code"));
        press("Start");
        await("trian.py");
        const QString command = "python3 train.py --lr 0.02 --note '<b>a b</b>'";
        find<QLineEdit>("Command")->setText(command);
        shoot(find<QDialog>(), "job-dialog");
        press("Start");
        await("Completed  ·  job");
        const auto optionsOf = [&](int id) {
            return parseJson(client().call(api::GetTrial{trialOf(ExperimentId{id})}).trial.options);
        };
        QCOMPARE(optionsOf(1), Json({{"lr", 0.02}, {"note", "<b>a b</b>"}}));
        QVERIFY(button("Steer…") == nullptr);
        await("1|Completed|||29|");
        AWAIT(!find<gui::Plot>()->figure().series.empty());
        shoot(window.get(), "job");

        press("Run again…");
        QCOMPARE(find<QLineEdit>("Command")->text(), command);
        find<QLineEdit>("Command")->setText("python3 train.py --lr 0.03");
        press("Start");
        await("#2  ·  Completed");
        QCOMPARE(optionsOf(2)["lr"], Json(0.03));

        press("Search from here");
        await("search.yaml");
        shoot(window.get(), "search-from-job");
        await("0.03");
    }

    void aCommandsWordsAreShownAsOneWouldTypeThem() {
        folder->write("code/a.txt", "");
        const std::vector<std::string> words{"A=x y", "printf", "%s|", "--b=it's", "", "$HOME"};
        const JobOrder order = jobOrderOf(client().call(api::GetConfig{runJob(words)}));
        QCOMPARE(order.command, words);
        QCOMPARE(outputOf("sh", {"-c", gui::textOf(order.commandText())}), "--b=it's||$HOME|");
    }

    void aComparisonShowsHowPackagesDiffer() {
        folder->write("code/a.py", "print(1)\n");
        folder->write("code/one/older-1.0.dist-info/METADATA", "");
        folder->write("code/one/both-2.0.dist-info/METADATA", "");
        folder->write("code/two/both-2.1.dist-info/METADATA", "");
        const auto with = [&](const std::string& path) {
            return trialOf(runJob({"PYTHONPATH=" + path, "python3", "a.py"}));
        };
        app->compare({with("one"), with("two")});
        await("Comparison");
        openTab("Packages");
        await("- both 2.0\n+ both 2.1\n- older 1.0\n");
        QVERIFY(!screenText().contains("numpy"));
        shoot(window.get(), "packages");
    }
};

const bool hasJobsTest = addSuite<JobsTest>("jobs");

} // namespace thresher::test

#include "jobs_test.moc"
