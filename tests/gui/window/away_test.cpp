#include "gui/master/store/database.h"
#include "gui/window/leaving_dialog.h"
#include "tests/support/desktop.h"

#include <QDialog>

namespace thresher::test {

class AwayTest : public QObject, Desktop {
    Q_OBJECT

    /// Three trials on one slot, which wait for the file "go" or for a pause.
    void startSearch() const {
        folder->write("code/a.yaml",
                      "name: <b>night</b>\nentrypoint: python3 a.py " + shellQuoted((*folder / "go").string()) +
                          "\nsearcher: {name: random, metric: loss, max_trials: 3, max_concurrent_trials: 1}");
        folder->write(
            "code/a.py",
            "import os, sys, thresher, time\n"
            "with thresher.core.init() as core:\n"
            "    core.train.report_validation_metrics(1, {'loss': 6 / thresher.get_cluster_info().trial.trial_id})\n"
            "    while not os.path.exists(sys.argv[1]) and not core.preempt.should_preempt():\n"
            "        time.sleep(0.01)\n");
        submit(*folder / "code/a.yaml");
        AWAIT(app->experiments().all().front().bestMetric == 6);
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void quittingSaysWhatGoesOnAndOffersToPause() {
        startSearch();
        QCloseEvent byTheUser;
        QSpontaneKeyEvent::setSpontaneous(&byTheUser);
        qApp->notify(window.get(), &byTheUser);
        QVERIFY(!byTheUser.isAccepted());
        await("<b>night</b>\nIt runs on this machine, for as long as that is awake. It is too early to say for how "
              "long.");
        press("Stay");
        AWAIT(window->findChild<gui::LeavingDialog*>() == nullptr);
        QVERIFY(window->isVisible());
        trigger("Quit");
        press("Pause them, and quit");
        AWAIT(!window->isVisible());
        QCOMPARE(client().call(api::GetExperiment{ExperimentId{1}}).state, ExperimentState::Paused);
    }

    void aCopyOfTheWorkspaceSaysSoAndOffersToTakeOver() {
        startSearch();
        folder->write("go", "");
        awaitEnd(ExperimentId{1});
        tearDown();
        fs::rename(*folder / "workspace", *folder / "original");
        fs::copy(*folder / "original", *folder / "workspace", fs::copy_options::recursive);
        launch();
        await("so it can only be read");
        AWAIT(app->experiments().all().size() == 1);
        app->reveal(*app->experiments().find(ExperimentId{1}));
        await("\n3 trials\n");
        AWAIT(!screenText().contains("No points yet") && !screenText().contains("Loading"));
        shoot(window.get(), "copy");
        press("Take over…");
        press("Take over");
        AWAIT(!screenText().contains("so it can only be read"));
        QVERIFY(!client().whyCopy());
    }

    void aChartNamesThePointsThatDamageHasCost() {
        startSearch();
        folder->write("go", "");
        awaitEnd(ExperimentId{1});
        tearDown();
        Database(*folder / "workspace/thresher.db").runScript("UPDATE blocks SET points = x'0800' WHERE rowid <= 2");
        launch();
        AWAIT(app->experiments().all().size() == 1);
        app->reveal(*app->experiments().find(ExperimentId{1}));
        await("Trial 2 lacks");
        shoot(window.get(), "lost-points");
    }

    void withNothingUnderWayQuittingAsksNothing() {
        trigger("Quit");
        QVERIFY(!window->isVisible());
    }

    void theNextWindowSumsUpWhatAnAgentHasDoneAlone() {
        startSearch();
        trigger("Quit");
        press("Quit, and let them go on");
        AWAIT(!window->isVisible());
        const Workspace workspace = session->workspace();
        quit();
        // The master that took over leaves too, as if the machine had been switched off.
        QTRY_VERIFY(isLocked(workspace.lock()));
        Client(workspace).call(api::Shutdown{.isHandOver = true});
        QTRY_VERIFY(!isLocked(workspace.lock()));
        folder->write("go", "");
        const fs::path last = runsFolder(workspace.localAgent()) / "3.1.1";
        QTRY_VERIFY_WITH_TIMEOUT(fs::exists(last / "journal") && !isLocked(runLock(last)), patience);

        launch();
        await("While you were away\n“<b>night</b>”: 3 trials completed, 0 were cut, 0 failed. The best is now trial 3, "
              "with 2.");
        await("\n3 trials\n");
        shoot(window.get(), "meanwhile");
        press("Show it");
        AWAIT(button("3 completed"));
    }

    void theWindowAttachesToAMasterOnAServerAndDetaches() {
        standIn("ssh", "#!/bin/sh\nexec sh\n");
        const Workspace hub(*folder / "hub");
        const auto stopHub = qScopeGuard([&] { Client(hub).call(api::Shutdown{}); });
        folder->write("code/a.yaml", "name: theirs\nentrypoint: 'true'\nsearcher: {name: single, metric: loss}");
        Client(hub).call(prepareSubmission(*folder / "code/a.yaml", {}, {}, hub));
        submit(*folder / "code/a.yaml", {"name=mine", "searcher.name=random", "searcher.max_trials=2"});
        AWAIT(button("2 completed"));
        AWAIT(find<QTreeView>("Trials")->model()->rowCount() == 2);

        trigger("Use a master on a server…");
        find<QLineEdit>("Address")->setText("hub");
        find<QLineEdit>("Program there")->setText("/absent");
        find<QLineEdit>("Workspace there")->setText(gui::textOf(hub.root()));
        press("Attach");
        await("The master at hub cannot be used.");
        shoot(find<QDialog>(), "attach-refused");
        find<QLineEdit>("Program there")->setText(gui::textOf(programFolder() / "thresher"));
        press("Attach");
        await("Master: hub");
        AWAIT(peek<QDialog>([](QDialog*) { return true; }) == nullptr);
        goTo("theirs");
        AWAIT(button("1 completed"));
        AWAIT(find<QTreeView>("Trials")->model()->rowCount() == 1);
        await("\n1 trial\n");
        AWAIT(!screenText().contains("Loading…"));
        shoot(window.get(), "attached");
        trigger("Use a master on a server…");
        press("Detach");
        goTo("mine");
        QVERIFY(!screenText().contains("Master: hub"));
    }
};

const bool hasAwayTest = addSuite<AwayTest>("away");

} // namespace thresher::test

#include "away_test.moc"
