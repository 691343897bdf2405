#include "common/places.h"
#include "gui/charts/curve_chart.h"
#include "gui/charts/gpu_chart.h"
#include "gui/master/client/client.h"
#include "gui/models/display.h"
#include "gui/models/experiment_model.h"
#include "gui/models/trial_model.h"
#include "gui/pages/download_dialog.h"
#include "gui/pages/log_view.h"
#include "gui/pages/notice_bar.h"
#include "gui/pages/start_dialog.h"
#include "gui/window/main_window.h"
#include "gui/window/single_instance.h"
#include "tests/suite.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QLineSeries>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTreeWidget>

#include <cmath>

namespace thresher::test {

/// Drives the real window, with its master, agent and trials. THRESHER_SCREENSHOTS names a folder for pictures.
class WindowTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

    template <class Widget>
    [[nodiscard]] Widget* find(const QString& accessibleName = {}) const {
        for (Widget* widget : m_window->findChildren<Widget*>()) {
            if (accessibleName.isEmpty() ? widget->isVisible() : widget->accessibleName() == accessibleName) {
                return widget;
            }
        }
        return nullptr;
    }

    /// A visible button that can be pressed.
    [[nodiscard]] QAbstractButton* button(const QString& text) const {
        for (auto* candidate : m_window->findChildren<QAbstractButton*>()) {
            if (candidate->text() == text && candidate->isVisible() && candidate->isEnabled()) {
                return candidate;
            }
        }
        return nullptr;
    }

    void press(const QString& text) const {
        QTRY_VERIFY2_WITH_TIMEOUT(button(text), qPrintable(text + " in:\n" + screenText()), patience);
        QTest::mouseClick(button(text), Qt::LeftButton);
    }

    [[nodiscard]] QString screenText() const {
        QString text;
        for (const auto* label : m_window->findChildren<QLabel*>()) {
            text += label->isVisible() ? label->text() + '\n' : QString();
        }
        for (const auto* editor : m_window->findChildren<QPlainTextEdit*>()) {
            text += editor->isVisible() ? editor->toPlainText() + '\n' : QString();
        }
        return text;
    }

    void await(const QString& text) const {
        QTRY_VERIFY2_WITH_TIMEOUT(screenText().contains(text), qPrintable(text + " in:\n" + screenText()), patience);
    }

    void drop(const fs::path& file) const {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(gui::textOf(file))});
        QDragEnterEvent enter({50, 200}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(&*m_window, &enter);
        QDropEvent release({50, 200}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(&*m_window, &release);
    }

    static void shoot(QWidget* widget, const QString& name) {
        if (const QString folder = qEnvironmentVariable("THRESHER_SCREENSHOTS"); !folder.isEmpty()) {
            widget->grab().save(folder + "/" + name + ".png");
        }
    }

    /// A project whose one trial runs until it is asked to stop.
    void writeEndlessProject() const {
        m_folder->write("code/search.yaml",
                        "name: <b>endless</b>\nentrypoint: python3 train.py\nsearcher: {name: single, metric: loss}");
        m_folder->write("code/train.py", "import thresher, time\n"
                                         "with thresher.core.init() as core:\n"
                                         "    core.train.report_validation_metrics(1, {'los': 0.5})\n"
                                         "    while not core.preempt.should_preempt():\n"
                                         "        time.sleep(0.01)\n");
    }

    /// An ssh that asks for the password "secret", and leads to a host with two GPUs, of which this process uses one.
    void pretendServer() const {
        m_folder->write("gpus.json",
                        shown({{"gpus",
                                {{{"uuid", "GPU-aa"},
                                  {"utilization", 93},
                                  {"temperature", 74},
                                  {"used_mib", 9000},
                                  {"compute", {{{"pid", QCoreApplication::applicationPid()}, {"mib", 9000}}}}},
                                 {{"uuid", "GPU-bb"}}}}}));
        m_folder->write("bin/ssh", "#!/bin/sh\n"
                                   R"sh([ "$("$SSH_ASKPASS" "<b>me</b>@gpu-a's password: ")" = secret ] || exit 255)sh"
                                   "\nexport HOME=" +
                                       shellQuoted(m_folder->path().string()) + " LD_LIBRARY_PATH=" +
                                       shellQuoted((programFolder() / "../tests/fake_nvml").string()) +
                                       "\nFAKE_GPUS=$HOME/gpus.json THRESHER_GPU_BOARD=$HOME/board exec sh\n");
        fs::permissions(*m_folder / "bin/ssh", fs::perms::owner_all);
        qputenv("PATH", (*m_folder / "bin").string() + ":" + qgetenv("PATH").toStdString());
    }

    void answerSsh() const {
        await("<b>me</b>@gpu-a's password:");
        const QPointer<QLineEdit> answer = find<QLineEdit>("Answer");
        QCOMPARE(answer->echoMode(), QLineEdit::Password);
        QTest::keyClicks(answer, "secret");
        shoot(answer->window(), "question");
        QTest::keyClick(answer, Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(!answer, patience);
    }

    void trigger(const QString& text) const {
        const auto actions = m_window->findChildren<QAction*>();
        const auto action = std::ranges::find(actions, text, &QAction::text);
        QVERIFY2(action != actions.end() && (*action)->isEnabled(), qPrintable(text));
        (*action)->trigger();
    }

    std::unique_ptr<Folder> m_folder;
    std::unique_ptr<gui::Session> m_session;
    std::unique_ptr<gui::MainWindow> m_window;

private Q_SLOTS:
    /// So that a failure inside a helper ends the test.
    static void initTestCase() { QTest::setThrowOnFail(true); }

    void init() {
        m_folder = std::make_unique<Folder>();
        m_session = std::make_unique<gui::Session>(Workspace(*m_folder / "workspace"));
        m_window = std::make_unique<gui::MainWindow>(*m_session);
        m_window->show();
        await("slots busy");
    }

    void cleanup() {
        m_window.reset();
        m_session.reset();
        QCOMPARE(QProcess::execute(gui::textOf(programFolder() / "thresher"),
                                   {"--workspace", gui::textOf(*m_folder / "workspace"), "shutdown"}),
                 0);
    }

    void aServerIsAddedByItsNameSetUpWatchedAndRemoved() {
        pretendServer();
        press("Servers");
        press("Add a server…");
        QTest::keyClicks(find<QLineEdit>("SSH name"), "ssh gpu-a");
        press("Add");
        await("is not a name for ssh");
        shoot(find<QDialog>(), "add-server");
        find<QLineEdit>("SSH name")->setText("me@gpu-a");
        press("Add");
        answerSsh();
        answerSsh();
        await("gpu-a is ready, with 2 GPU slots.");
        press("Close");

        writeEndlessProject();
        drop(*m_folder / "code/search.yaml");
        press("Start");
        await("gpu-a: 1 of 2 GPU slots busy");
        press("Servers");
        auto* gpus = find<QTreeWidget>("GPUs");
        QCOMPARE(find<QTreeWidget>("Servers")->currentItem()->text(0), "gpu-a");
        QCOMPARE(gpus->topLevelItemCount(), 2);
        QTRY_COMPARE_WITH_TIMEOUT(gpus->topLevelItem(1)->text(4), "Trial 1.", patience);
        VERIFY_CONTAINS(gpus->topLevelItem(0)->text(4).toStdString(), "(thresher-tests, process ");
        const QChart* chart = find<gui::GpuChart>("Temperature, °C")->chart();
        QTRY_COMPARE(chart->series().size(), 2);
        QCOMPARE(qobject_cast<QLineSeries*>(chart->series().front())->points().back().y(), 74);
        shoot(&*m_window, "servers");

        press("Settings…");
        find<QLineEdit>("Trials on each GPU")->setText("0");
        press("Save");
        await("must be at least 1");
        shoot(find<QDialog>(), "server-settings");
        find<QLineEdit>("Trials on each GPU")->setText("3");
        press("Save");
        await("gpu-a: 1 of 6 GPU slots busy");
        press("Check…");
        answerSsh();
        await("Driver 555.55");
        shoot(find<QDialog>(), "doctor");
        press("Close");
        trigger("Disable: move its trials away");
        await("gpu-a: 0 of 6 GPU slots busy");
        QCOMPARE(find<QTreeWidget>("Servers")->topLevelItem(0)->text(4), "Disabled");
        trigger("Remove…");
        press("Remove it");
        QTRY_VERIFY_WITH_TIMEOUT(fs::is_empty(*m_folder / ".local/state/thresher"), patience);
    }

    void aProgressBarIsOneLiveLineInTheLog() {
        m_folder->write("code/search.yaml", "entrypoint: sh bar.sh " + m_folder->path().string() +
                                                "\nsearcher: {name: single, metric: loss}");
        m_folder->write("code/bar.sh",
                        R"(for n in 1 2; do printf "\r$n of 2"; until [ -e $1/$n ]; do sleep 0.01; done; done; echo)");
        drop(*m_folder / "code/search.yaml");
        press("Start");
        await("1 running");
        QTRY_COMPARE(find<QTreeView>("Trials")->model()->rowCount(), 1);
        find<QTabWidget>()->setCurrentIndex(1);
        const auto* log = find<gui::LogView>();
        for (const std::string step : {"1", "2"}) {
            QTRY_COMPARE_WITH_TIMEOUT(log->toPlainText().toStdString(),
                                      "[thresher] Run 1.1.1 starts on local.\n" + step + " of 2", patience);
            shoot(&*m_window, "live-line");
            m_folder->write(step, "");
        }
        await("local.\n2 of 2\n[thresher] The script exited with status 0.\n");
        QCOMPARE(log->toPlainText().count("of 2"), 1);
    }

    void aDroppedConfigRunsAndItsBestCheckpointDownloads() {
        const QAbstractItemModelTester listTester(m_window->findChild<gui::ExperimentModel*>());
        const QAbstractItemModelTester tableTester(m_window->findChild<gui::TrialModel*>());
        shoot(&*m_window, "welcome");
        drop(fs::path(THRESHER_SOURCE_DIR) / "resources/examples/python/search.yaml");
        await("Bracket 1: rungs at 30, 90, 270 batches");
        shoot(find<gui::StartDialog>(), "start");
        press("Start");
        await("Completed");

        auto* table = find<QTreeView>("Trials");
        const auto* chart = find<gui::CurveChart>();
        QTRY_COMPARE(chart->plot().curves.size(), 27U);
        QCOMPARE(table->model()->rowCount(), 27);
        QCOMPARE(chart->plot().rungs.size(), 3U);
        QCOMPARE(chart->plot().rungs[1].step, 90);
        const QString best = table->model()->index(0, 0).data().toString();
        await("in trial " + best);

        QTest::keyClick(find<QComboBox>("Metric"), Qt::Key_Up);
        QTRY_VERIFY(chart->plot().curves.front().points.size() >= 30);
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(0, 0)).center());
        QVERIFY(chart->plot().highlighted == std::set{TrialId{best.toLongLong()}});
        shoot(&*m_window, "curves");
        QTest::keyClick(table, Qt::Key_Return);
        await("Run " + best + ".1.1 starts on local");
        shoot(&*m_window, "log");

        press("Download a checkpoint");
        await("Its files will go into");
        find<QLineEdit>("Folder")->setText(gui::textOf(*m_folder / "out"));
        shoot(find<gui::DownloadDialog>(), "download");
        press("Download");
        await("Downloaded to");
        const fs::path downloaded = fs::directory_iterator(*m_folder / "out")->path();
        VERIFY_CONTAINS(downloaded.string(), "trial-" + best.toStdString() + "-step");
        VERIFY_CONTAINS(readFile(downloaded / "state.json"), "slope");

        writeFile(downloaded / "state.json", "the user's own");
        press("Download");
        await("exists with other contents");
        QCOMPARE(readFile(downloaded / "state.json"), "the user's own");
    }

    void aBadConfigShowsItsErrorsAndCanBeMended() {
        m_folder->write("code/a.yaml", "entrypoint: 'true'\nsearcher: {name: single, metirc: loss}");
        drop(*m_folder / "code/a.yaml");
        await("a.yaml:2:26: Unknown key searcher.metirc. Did you mean 'metric'?");
        QVERIFY(button("Start") == nullptr);
        shoot(find<gui::StartDialog>(), "bad-config");
        m_folder->write("code/a.yaml",
                        "entrypoint: 'echo oops >&2; exit 3'\nmax_restarts: 0\nsearcher: {name: single, metric: loss}");
        press("Check again");
        press("Start");
        await("exited with status 3. Its last line: oops");
        shoot(&*m_window, "failed");
        find<QTabWidget>()->setCurrentIndex(1);
        await("\noops\n");
    }

    void pauseResumeAndCancelReachTheTrial() {
        writeEndlessProject();
        drop(*m_folder / "code/search.yaml");
        press("Start");
        await("Did you mean 'los'?");
        await("<b>endless</b>");
        shoot(&*m_window, "warning");
        press("Pause");
        await("1 paused");
        press("Resume");
        await("1 running");
        press("Cancel");
        shoot(find<QMessageBox>(), "cancel");
        press("Cancel it");
        await("1 canceled");
        QVERIFY(button("Pause") == nullptr);
    }

    void aSearchGoesOnAfterTheWindowClosesAndTheNextOneAttaches() {
        writeEndlessProject();
        drop(*m_folder / "code/search.yaml");
        press("Start");
        await("Did you mean");
        const Workspace workspace = m_session->workspace();
        m_window.reset();
        m_session.reset();
        QTRY_VERIFY(isLocked(workspace.lock()));
        QCOMPARE(Client(workspace, Client::IfAbsent::Fail).call(api::GetTrial{TrialId{1}}).runs.size(), 1U);

        m_session = std::make_unique<gui::Session>(workspace);
        m_window = std::make_unique<gui::MainWindow>(*m_session);
        m_window->show();
        await("1 running");
        Client(workspace).call(api::Shutdown{});
        await("The master was shut down");
        shoot(&*m_window, "no-master");
        press("Start the master");
        await("slots busy");
    }

    static void aChartMarksWhatIsNotFiniteAndSurvivesAnyScale() {
        gui::CurveChart chart;
        chart.resize(700, 360);
        chart.show();
        const auto inkAtTop = [&] {
            QCoreApplication::processEvents(); // The axes are laid out by a posted event.
            const QImage image = chart.grab().toImage();
            const int top = static_cast<int>(chart.chart()->plotArea().top());
            int coloured = 0;
            for (int x = 0; x < image.width(); ++x) {
                coloured += image.pixelColor(x, top).hslSaturation() > 100 ? 1 : 0;
            }
            return coloured;
        };
        for (const double scale : {1e-300, 0.0, 1e19, 1e299, 1.0}) {
            chart.setCurves({{TrialId{1}, {{0, 0, scale}, {5, 0, -scale}, {9, 0, scale / 2}}}});
            QVERIFY2(inkAtTop() == 0, exactText(scale).c_str());
        }
        chart.setCurves({{TrialId{1},
                          {{0, 0, 1}, {2, 0, 0.6}, {4, 0, NAN}, {6, 0, 0.5}, {8, 0, 0.3}},
                          {{{6, 0, 0.7}, {10, 0, 0.6}}}}});
        QVERIFY(inkAtTop() > 0);
        QVERIFY(chart.chart()->plotArea().left() > 20);
        shoot(&chart, "chart");
    }

    void aSecondLaunchHandsItsFileToTheFirstWindow() {
        const gui::SingleInstance firstLaunch(m_session->workspace());
        const gui::SingleInstance secondLaunch(m_session->workspace());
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
