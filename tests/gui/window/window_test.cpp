#include "gui/charts/gpu_chart.h"
#include "gui/pages/servers/add_server_wizard.h"
#include "gui/pages/trial/log_view.h"
#include "gui/window/edit_menu.h"
#include "gui/window/manual_window.h"
#include "gui/window/single_instance.h"
#include "tests/support/desktop.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QDialog>
#include <QLineSeries>
#include <QListWidget>
#include <QMessageBox>
#include <QSignalSpy>
#include <QTextBrowser>
#include <QTreeWidget>

namespace thresher::test {

class WindowTest : public QObject, Desktop {
    Q_OBJECT

    // NOLINTNEXTLINE(modernize-use-nodiscard): a test that reads the screen needs no id.
    ExperimentId submitQuick(const std::string& name) const {
        folder->write("quick/a.yaml", "entrypoint: 'true'\nsearcher: {name: single, metric: ''}\nname: " + name);
        const ExperimentId id = submit(*folder / "quick/a.yaml");
        awaitEnd(id);
        return id;
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void aServerIsAddedByItsNameSetUpWatchedAndRemoved() {
        pretendServer();
        press("Add a server…");
        QTest::keyClicks(find<QLineEdit>("SSH name"), "ssh gpu-a");
        const QSize firstSize = find<QDialog>()->size();
        press("Next");
        press("Add");
        await("is not a name for ssh");
        shoot(find<QDialog>(), "add-server");
        find<QLineEdit>("SSH name")->setText("me@gpu-a");
        press("Next");
        openTab("Slots and network");
        find<QLineEdit>("Cool-down, in seconds")->setText("7");
        shoot(find<QDialog>(), "server-settings");
        press("Add");
        answerSsh();
        answerSsh();
        await("gpu-a is added, with 2 GPU slots.");
        await("Driver 555.55");
        await("This machine runs only the demo");
        QCOMPARE(find<QDialog>()->size(), firstSize);
        shoot(find<QDialog>(), "server-added");
        press("Close");
        QTRY_COMPARE(find<QTreeWidget>("Servers")->currentItem()->text(0), "gpu-a");
        QCOMPARE(client().call(api::ChangeAgent{"gpu-a"}).settings().cooldownSeconds, 7);

        writeEndlessProject();
        drop(*folder / "code/search.yaml");
        press("Start");
        await("gpu-a: 1 of 2 GPU slots busy");
        await("Did you mean");
        Q_EMIT app->trialWanted(TrialId{1});
        await("Driver|555.55|");
        await("GPU|1: ");
        goTo("Servers");
        await("Trial 1\n");
        await("(thresher-tests, process ");
        const QChart* chart = find<gui::GpuChart>("Temperature, °C")->chart();
        QTRY_COMPARE(chart->series().size(), 2);
        QCOMPARE(qobject_cast<QLineSeries*>(chart->series().front())->points().back().y(), 74);

        press("Settings…");
        openTab("Slots and network");
        find<QLineEdit>("Trials on each GPU")->setText("0");
        press("Save");
        await("must be at least 1");
        find<QLineEdit>("Trials on each GPU")->setText("3");
        press("Save");
        await("gpu-a: 1 of 6 GPU slots busy");
        press("Check…");
        answerSsh();
        await("Driver 555.55");
        shoot(find<QDialog>(), "doctor");
        press("Close");
        trigger("Disable: move its trials away");
        await("gpu-a|Disabled|0 of 6 GPU slots busy|");
        openTab("Queue");
        await("1|<b>endless</b>|42|Waiting for a free slot. gpu-a: It is disabled");
        openTab("The master's log");
        await("Experiment 1 is active");
        trigger("Remove…");
        press("Remove it");
        AWAIT(fs::is_empty(*folder / ".local/state/thresher"));
    }

    void aServerShowsItsMigInstancesAndADriverThatFails() {
        pretendServer();
        folder->write("gpus.json", R"({"gpus": [{"uuid": "GPU-aa", "mig": [{"uuid": "MIG-a"}, {"uuid": "MIG-b"}]},
                                                {"uuid": "GPU-bb", "name": "<b>Other</b> card"}]})");
        press("Add a server…");
        find<QLineEdit>("SSH name")->setText("me@gpu-a");
        press("Next");
        press("Add");
        answerSsh();
        answerSsh();
        await("gpu-a is added, with 3 GPU slots.");
        press("Close");
        await("0 (MIG 1): Stand-in GPU MIG 1g.16gb");
        shoot(window.get(), "mig");
        folder->write("gpus.json", R"({"broken": true, "gpus": [{"uuid": "GPU-aa"}]})");
        await("gpu-a|Driver fails|");
        await("Driver/library version mismatch");
        shoot(window.get(), "driver-fails");
        trigger("Remove…");
        press("Remove it");
        AWAIT(fs::is_empty(*folder / ".local/state/thresher"));
    }

    static void theWizardKnowsTheHostsOfAnSshConfig() {
        QCOMPARE(gui::sshHostsIn("Host gpu-a gpu-b # ours\n  HostName x\nhost=jump\nHost * !x gpu-?\n"),
                 (QStringList{"gpu-a", "gpu-b", "jump"}));
    }

    void aProgressBarIsOneLiveLineAndASearchReachesTheLogsStart() {
        folder->write("code/search.yaml",
                      "entrypoint: sh bar.sh " + folder->path().string() + "\nsearcher: {name: single, metric: loss}");
        folder->write(
            "code/bar.sh",
            R"(for n in 1 2; do printf "\r$n of 2"; until [ -e $1/$n ]; do sleep 0.01; done; done; echo; until [ -e $1/3 ]; do sleep 0.01; done; seq 300000)");
        submit(*folder / "code/search.yaml");
        Q_EMIT app->trialWanted(TrialId{1});
        openTab("Log");
        const auto* log = find<gui::LogView>();
        for (const std::string step : {"1", "2"}) {
            QTRY_COMPARE_WITH_TIMEOUT(log->text().toStdString(),
                                      "[thresher] Run 1.1.1 starts on local.\n" + step + " of 2", patience);
            folder->write(step, "");
        }
        folder->write("3", "");
        await("\n300000\n[thresher] The script exited with status 0.\n");
        QVERIFY(log->text().count("of 2") <= 1);
        Hands::type(find<QLineEdit>("Search the log"), "OF 2");
        await("Lines that match: 1\n");
        QCOMPARE(log->text(), "2 of 2");
    }

    void aFailureLeadsToItsLog() {
        folder->write("code/a.yaml",
                      "entrypoint: 'echo oops >&2; exit 3'\nmax_restarts: 0\nsearcher: {name: single, metric: loss}");
        submit(*folder / "code/a.yaml");
        await("exited with status 3. Its last line: oops");
        await("1|Failed|");
        shoot(window.get(), "failed");
        press("Show a failed trial");
        await("\noops\n");
    }

    void pauseResumeAndCancelReachTheTrial() {
        const QAbstractItemModelTester tester(&app->experiments());
        writeEndlessProject();
        submit(*folder / "code/search.yaml");
        await("Did you mean 'los'?");
        await("<b>endless</b>");
        press("Pause");
        await("1 paused");
        press("Resume");
        await("1 running");
        trigger("Cancel…");
        shoot(find<QMessageBox>(), "cancel");
        press("Cancel it");
        await("1 canceled");
        QVERIFY(button("Pause") == nullptr);
        trigger("Delete");
        await("Drop your project's folder here");
        shoot(window.get(), "undo");
        press("Undo");
        await("1 canceled");
        trigger("Delete");
        await("Drop your project's folder here");
        window->goTo({gui::Place::Kind::Experiments});
        press("Trash…");
        await("#1 <b>endless</b>");
        shoot(find<QDialog>(), "trash");
        press("Delete for good…");
        press("Delete it");
        await("The trash is empty");
    }

    void aSearchGoesOnAfterTheWindowClosesAndTheNextOneReturnsToIt() {
        writeEndlessProject();
        submit(*folder / "code/search.yaml");
        await("Did you mean");
        openTab("Notes and config");
        Hands::type(find<QPlainTextEdit>("Notes"), "typed just before closing");
        const Workspace workspace = session->workspace();
        quit();
        QTRY_VERIFY(isLocked(workspace.lock()));
        QCOMPARE(Client(workspace, Client::IfAbsent::Fail).call(api::GetTrial{TrialId{1}}).runs.size(), 1U);

        launch();
        await("1 running");
        QCOMPARE(app->experiments().all().front().notes, "typed just before closing");
        Client(workspace).call(api::Shutdown{});
        await("The master was shut down");
        shoot(window.get(), "no-master");
        openTab("Notes and config");
        Hands::type(find<QPlainTextEdit>("Notes"), "typed without a master");
        openTab("Curves");
        press("Start the master");
        await(" busy");
        AWAIT(app->experiments().all().front().notes == "typed without a master");
    }

    void anEndIsAnnouncedToSomebodyWhoLooksElsewhere() {
        standIn("notify-send", "#!/bin/sh\nprintf '%s\\n' \"$@\" >" + shellQuoted((*folder / "notice").string()));
        folder->write(
            "code/a.yaml",
            "name: --x\nentrypoint: echo '<b>'; exit 3\nmax_restarts: 0\nsearcher: {name: single, metric: loss}");
        window->showMinimized();
        submit(*folder / "code/a.yaml");
        AWAIT(fs::exists(*folder / "notice") && readFile(*folder / "notice").ends_with("‹b›\n"));
        VERIFY_CONTAINS(readFile(*folder / "notice"), "--\n“--x” has failed\n");
    }

    void undoBringsBackWhatWasDeletedAndNoNoticeMovesThePage() {
        const ExperimentId id = submitQuick("first");
        window->goTo({gui::Place::Kind::Experiments});
        auto* search = find<QLineEdit>();
        const QPoint before = search->mapTo(window.get(), QPoint());
        window->goTo(gui::Place::of(id));
        trigger("Delete");
        await("“first” is in the trash");
        AWAIT(search->isVisible());
        QCOMPARE(search->mapTo(window.get(), QPoint()), before);
        search->setFocus();
        shoot(window.get(), "deleted");
        QTest::keySequence(search, QKeySequence::Undo);
        AWAIT(window->windowTitle() == "first");
        QVERIFY(!screenText().contains("is in the trash"));
    }

    void theEditMenuActsOnTheFocus() {
        const auto choose = [this](const QString& text) {
            const auto actions = window->findChild<gui::EditMenu*>()->actions();
            (*std::ranges::find(actions, text, &QAction::text))->trigger();
        };
        submitQuick("first");
        window->goTo({gui::Place::Kind::Experiments});
        choose("Find");
        auto* search = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        QVERIFY(search != nullptr);
        QTest::keyClicks(search, "fir");
        for (const char* text : {"Select all", "Cut", "Paste", "Paste"}) {
            choose(text);
        }
        QCOMPARE(search->text(), "firfir");
        choose("Undo");
        QCOMPARE(search->text(), "fir");
        auto* table = find<QTreeView>("Experiments");
        table->setFocus();
        choose("Select all");
        choose("Copy");
        QVERIFY(QApplication::clipboard()->text().contains("first\t"));
        QApplication::clipboard()->clear();
        QTest::keySequence(table, QKeySequence::Copy);
        QVERIFY(QApplication::clipboard()->text().contains("first\t"));
    }

    void recentExperimentsAreThoseLastUsed() {
        const ExperimentId old = submitQuick("old");
        writeEndlessProject();
        const api::Submit request = prepareSubmission(*folder / "code/search.yaml", {}, {}, session->workspace());
        for (int count = 0; count < 8; ++count) {
            client().call(api::ChangeExperiment{client().call(request).id, api::Action::Pause});
        }
        const auto isListed = [this] {
            return !find<QListWidget>("Places")->findItems("old", Qt::MatchExactly).isEmpty();
        };
        AWAIT(!isListed());
        window->goTo(gui::Place::of(old));
        QVERIFY(isListed());
        QCOMPARE(window->windowTitle(), "old");
        goTo("Start");
        QTRY_COMPARE(find<QTreeWidget>("Under way")->topLevelItemCount(), 8);
        auto* recent = find<QTreeWidget>("Recently used");
        clickItem(recent, itemOf(recent, "#1 old"));
        QCOMPARE(window->windowTitle(), "old");
    }

    void helpHasTheKeysTheLicencesAndTheManual() {
        trigger("Keyboard shortcuts");
        await("Run a command\nCtrl+J");
        shoot(find<QDialog>(), "shortcuts");
        press("Close");
        trigger("About Thresher");
        await("Version " THRESHER_VERSION);
        await("Qt Charts, under the GPL 3.0");
        shoot(find<QDialog>(), "about");
        press("Close");
        trigger("Show the master's log");
        QVERIFY(find<QPlainTextEdit>("The master's log") != nullptr);

        (new gui::ManualWindow(QDir(THRESHER_SOURCE_DIR "/docs"), window.get()))->show();
        auto* text = find<QTextBrowser>();
        QTRY_VERIFY(text->toPlainText().startsWith("The window"));
        shoot(text->window(), "manual");
        Q_EMIT text->anchorClicked(QUrl("installing.md#licences"));
        const QListWidget* pages = find<QListWidget>("Pages");
        QVERIFY(pages->currentItem()->text().startsWith("Installing"));
        QVERIFY(text->viewport()->rect().intersects(text->cursorRect(text->document()->find("Apache License"))));
        Hands::type(find<QLineEdit>("Search the manual"), "no such words");
        QVERIFY(pages->currentItem()->isHidden());
    }

    static void datesAndCommandsReadWellWithoutALocale() {
        const auto restore = qScopeGuard([usual = QLocale()] { QLocale::setDefault(usual); });
        QLocale::setDefault(QLocale::c());
        QCOMPARE(gui::timeText(QDateTime({2026, 12, 31}, {9, 5}).toMSecsSinceEpoch()), "2026-12-31 09:05");
        VERIFY_CONTAINS(gui::textOf(Message{"doctor.no_board", {{"cause", "`x`"}}}).toStdString(),
                        "`x` Ask the folder's owner to run “chmod 1777” on it.");
    }

    void aSecondLaunchHandsItsFileToTheFirstWindow() {
        const gui::SingleInstance firstLaunch(session->workspace());
        const gui::SingleInstance secondLaunch(session->workspace());
        QSignalSpy launches(&firstLaunch, &gui::SingleInstance::launchedAgain);
        QVERIFY(firstLaunch.isFirst() && !secondLaunch.isFirst());
        QVERIFY(secondLaunch.handOver({"/a b.yaml"}, true));
        QTRY_COMPARE(launches.size(), 1);
        QCOMPARE(launches.front(), (QVariantList{QStringList{"/a b.yaml"}, true}));
    }
};

const bool hasWindowTest = addSuite<WindowTest>("window");

} // namespace thresher::test

#include "window_test.moc"
