#include "gui/charts/plot.h"
#include "gui/editor/editor_page.h"
#include "gui/editor/test_pane.h"
#include "gui/models/comparison.h"
#include "gui/pages/experiment/experiment_page.h"
#include "gui/pages/experiment/grouping_choice.h"
#include "gui/pages/experiments/experiments_page.h"
#include "gui/pages/servers/add_server_wizard.h"
#include "gui/pages/servers/server_settings_dialog.h"
#include "gui/pages/servers/slots_pane.h"
#include "gui/pages/shared/checkpoint_table.h"
#include "gui/pages/shared/export_dialog.h"
#include "gui/session/refresher.h"
#include "gui/window/attach_dialog.h"
#include "gui/window/edit_menu.h"
#include "gui/window/language.h"
#include "tests/support/desktop.h"
#include "tests/support/layout_check.h"

#include <QSettings>

namespace thresher::test {

/// Visits every view at 1280 by 720, in each language and theme. CTest runs it at 100% and at 200%, and the guide's
/// pictures are its screenshots. THRESHER_TOUR_MESSY=1 has it show a larger search with crashes, which takes longer.
class TourTest : public QObject, Desktop {
    Q_OBJECT

    using Where = gui::Place::Kind;

    void look(QWidget* view, const QString& name) {
        // Those that ask for ever, or rest for long, have loaded once no thread works for them.
        const auto isQuiet = [&] {
            QCoreApplication::processEvents();
            return QThreadPool::globalInstance()->activeThreadCount() == 0 &&
                   !screenText().contains(gui::Placeholder::tr("Loading…")) &&
                   std::ranges::all_of(window->findChildren<gui::Refresher*>(), &gui::Refresher::isSettled);
        };
        QVERIFY2(QTest::qWaitFor([&] { return isQuiet() && isQuiet(); }, patience), qPrintable(name));
        shoot(view, QString("%1-%2").arg(name, QTest::currentDataTag()));
        for (const QString& flaw : LayoutCheck(*view).flaws) {
            m_flaws << name + ": " + flaw;
        }
    }

    void visit(const gui::Place& place, const QStringList& tabs) {
        window->goTo(place);
        for (int tab = 0; tab < tabs.size(); ++tab) {
            if (tabs.size() > 1) {
                QCOMPARE(find<QTabWidget>()->count(), tabs.size());
                if (!find<QTabWidget>()->isTabVisible(tab)) {
                    continue;
                }
                find<QTabWidget>()->setCurrentIndex(tab);
            }
            look(window.get(), tabs[tab]);
        }
    }

    void lookAtCluster() {
        auto* servers = find<QTreeWidget>();
        for (const QString name : {"hpc/1", "hpc"}) {
            servers->setCurrentItem(servers->findItems(name, Qt::MatchExactly).at(0));
            await(name == "hpc" ? gui::SlotsPane::tr("%1 is a login node").arg(name)
                                : gui::SlotsPane::tr("No job runs for %1").arg(name));
            QVERIFY(name == "hpc" || screenText().contains("QOSMaxGRESPerUser"));
            QVERIFY(!screenText().contains("Stand-in GPU") && !screenText().contains("hpc/1: "));
            look(window.get(), name == "hpc" ? "login-node" : "job");
        }
        const auto agents = app->agents();
        const auto login = std::ranges::find_if(agents, [](const auto& agent) { return agent.server.isCluster(); });
        auto* settings = new gui::ServerSettingsDialog(*session, *login, window.get());
        settings->open();
        auto* kinds = settings->findChild<QTabWidget*>();
        for (const int tab : {1, 2}) {
            kinds->setCurrentIndex(tab);
            look(settings, tab == 1 ? "slot-settings" : "slurm-settings");
        }
        delete settings;
        servers->setCurrentItem(servers->topLevelItem(0));
    }

    /// A Slurm whose one job waits for ever.
    void addCluster() {
        standIn("sbatch",
                "#!/bin/sh\nfor word; do case $word in --job-name=*) echo \"${word#*=}\" >~/job; esac; done\n");
        standIn("squeue",
                "#!/bin/sh\n[ ! -s ~/job ] || echo \"job|4711|PENDING|4:00:00|||QOSMaxGRESPerUser|$(cat ~/job)\"\n");
        standIn("scancel", "#!/bin/sh\nrm ~/job\n");
        const Json settings{{"batch", "slurm"}, {"partition", "gpu"},   {"max_jobs", 2},
                            {"label", "large"}, {"idle_seconds", 3600}, {"data_folder", "~/cluster"}};
        client().call(api::AddAgent{{.name = "hpc", .sshHost = "hpc", .settings = settings}});
        answerSsh();
        AWAIT(std::ranges::any_of(app->agents(), [](const auto& agent) { return agent.job && agent.isConnected; }));
    }

    void lookAtDialog(const QString& name) {
        look(find<QDialog>(), name);
        delete find<QDialog>();
    }

    [[nodiscard]] static gui::Place placeOf(ExperimentId id) {
        return {Where::Experiment, QString::number(numberOf(id))};
    }

    ExperimentId m_search{};
    ExperimentId m_failed{};
    std::vector<api::TrialView> m_best;
    fs::path m_config;
    QStringList m_flaws;

private Q_SLOTS:
    void initTestCase() {
        setUp();
        QSettings().setValue("download/folder", "~/Downloads");
        QSettings().setValue("export/folder", "~/paper");
        const fs::path messy = fs::path(THRESHER_SOURCE_DIR) / "tests/support/messy_search";
        fs::copy(qEnvironmentVariableIsSet("THRESHER_TOUR_MESSY") ? messy : exampleConfig().parent_path(),
                 *folder / "project", fs::copy_options::recursive);
        m_config = gui::draftFor(*folder / "project").file;
        folder->write("broken/a.yaml", "name: A typo in the script\nentrypoint: python3 -c 'import "
                                       "torhc'\nmax_restarts: 0\nsearcher: {name: single, metric: loss}");
        awaitEnd(m_failed = submit(*folder / "broken/a.yaml"));
        awaitEnd(m_search = submit(m_config));
        m_best = client().call(api::ListTrials{m_search}).trials;
        const bool smallerIsBetter = app->experiments().find(m_search)->smallerIsBetter;
        std::ranges::sort(m_best, {}, [&](const api::TrialView& trial) { return trial.rank(smallerIsBetter); });
        folder->write("project/notes.txt", "Fewer trials, for a quick look.\n");
        const ExperimentId second =
            submit(m_config, {"searcher.max_trials=2", "name=A quick look", "labels=[baseline]"});
        awaitEnd(second);
        m_best.insert(m_best.begin() + 1, client().call(api::ListTrials{second}).trials.front());
        const api::CheckpointView checkpoint =
            client().call(api::ListCheckpoints{m_search, m_best.front().id}).checkpoints.back();
        client().call(api::ChangeModel{
            .kind = api::ChangeModel::Kind::Register, .model = "classifier", .checkpoint = checkpoint.uuid});
        app->downloads().add({checkpoint, *folder / "downloads/best"});

        pretendServer();
        client().call(api::AddAgent{{.name = "gpu-a", .sshHost = "gpu-a"}});
        answerSsh();
        writeEndlessProject();
        client().call(prepareSubmission(*folder / "code/search.yaml", {},
                                        {"name=On the server", "searcher={name: random, metric: los, max_trials: 4}"},
                                        session->workspace()));
        await("gpu-a: 1 of 2 GPU slots busy");
        addCluster();
    }

    void cleanupTestCase() {
        gui::applyLanguage("en");
        const auto stop = qScopeGuard([this] { tearDown(); });
        client().call(api::RemoveAgent{"gpu-a", true});
        client().call(api::RemoveAgent{"hpc", true});
        AWAIT(fs::is_empty(*folder / "cluster"));
        AWAIT(fs::is_empty(*folder / ".local/state/thresher"));
    }

    static void noTextIsCutOffAndAllIsInReach_data() {
        QTest::addColumn<QString>("language");
        QTest::addColumn<bool>("isDark");
        QTest::newRow("light") << "en" << false;
        QTest::newRow("dark") << "en" << true;
        QTest::newRow("de") << "de" << false;
        QTest::newRow("zh") << "zh_CN" << true;
    }

    void noTextIsCutOffAndAllIsInReach() {
        QFETCH(const QString, language);
        QFETCH(const bool, isDark);
        const auto restore = qScopeGuard([usual = QLocale()] { QLocale::setDefault(usual); });
        QLocale::setDefault(QLocale(language));
        window.reset();
        gui::applyLanguage(language);
        gui::applyAppearance(isDark ? gui::Appearance::Dark : gui::Appearance::Light);
        QCOMPARE(gui::textOf(TrialState::Queued) == "Queued", language == "en");
        openWindow();
        window->resize(1280, 720);
        m_flaws.clear();

        visit({Where::Start}, {"start"});
        window->goTo({Where::Comparison});
        AWAIT(app->comparison().view().isLoaded());
        app->comparison().setMembers({});
        visit({Where::Comparison}, {"empty"});
        window->openPath(gui::textOf(m_config));
        press(gui::EditorPage::tr("On this machine"));
        QTest::keyClick(window.get(), Qt::Key_T, Qt::ControlModifier);
        AWAIT(find<gui::TestPane>()->isRunning());
        AWAIT(!find<gui::TestPane>()->isRunning());
        visit({Where::Draft, gui::textOf(m_config)}, {"editor", "editor-files", "editor-test"});
        find<gui::EditorPage>()->apply({gui::Block::Kind::Searcher, {"grid"}});
        look(window.get(), "editor-grid");
        trigger(gui::EditMenu::tr("Undo"));
        visit({Where::Experiments}, {"experiments"});
        press(gui::ExperimentsPage::tr("Trash…"));
        lookAtDialog("trash");
        visit({Where::AllTrials}, {"all-trials"});
        visit(placeOf(m_failed), {"failed"});
        window->goTo(placeOf(m_search));
        // The view of the row before is remembered.
        gui::ViewState& view = find<gui::ExperimentPage>()->board().view();
        AWAIT(view.isLoaded());
        view.reset();
        visit(placeOf(m_search), {"curves"});
        (new gui::ExportDialog(*session, *find<gui::Plot>(), {}, window.get()))->open();
        lookAtDialog("export");
        find<gui::ExperimentPage>()->board().select({m_best.front().id});
        visit(placeOf(m_search), {"selected", "rungs", "parallel", "scatter", "best", "insights", "media", "details"});
        press(gui::ExperimentPage::tr("Steer…"));
        lookAtDialog("steer");
        trigger(gui::ExperimentPage::tr("Add a trial…"));
        lookAtDialog("add-trial");
        trigger(gui::ExperimentPage::tr("Recheck the best…"));
        lookAtDialog("recheck");
        Q_EMIT app->reportWanted(m_search);
        lookAtDialog("report");
        trigger(gui::MainWindow::tr("Run a command…"));
        lookAtDialog("job-dialog");
        find<QTabWidget>()->setCurrentIndex(0);
        auto* grouping = find<QComboBox>(gui::GroupingChoice::tr("Grouping"));
        grouping->setCurrentIndex(static_cast<int>(app->experiments().find(m_search)->searched.size()));
        Q_EMIT grouping->activated(grouping->currentIndex());
        look(window.get(), "groups");
        visit({Where::Trial, gui::idText(m_best.front().id)},
              {"trial", "trial-values", "trial-log", "trial-checkpoints", "trial-outputs", "trial-media", "trial-runs",
               "trial-notes"});
        app->compare({m_best[0].id, m_best[1].id, m_best[2].id});
        visit({Where::Comparison},
              {"compare", "compare-values", "compare-media", "compare-config", "compare-code", "compare-packages"});
        Q_EMIT app->downloadWanted(m_search, {}, {});
        lookAtDialog("download");
        gui::offerToRegister(*app, app->downloads().all().front().checkpoint, window.get());
        lookAtDialog("register");
        visit({Where::Downloads}, {"downloads"});
        visit({Where::Models}, {"models"});
        visit({Where::Servers}, {"servers", "queue", "timeline", "disk", "master-log"});
        find<QTabWidget>()->setCurrentIndex(0);
        lookAtCluster();
        (new gui::AddServerWizard(*session, window.get()))->open();
        look(find<QDialog>(), "wizard");
        Hands::type(find<QLineEdit>(), "gpu-b");
        press(gui::AddServerWizard::tr("Next"));
        lookAtDialog("wizard-settings");
        (new gui::ServerSettingsDialog(*session, app->agents().front(), window.get()))->open();
        lookAtDialog("server-settings");
        (new gui::AttachDialog(*session, window.get()))->open();
        lookAtDialog("attach");
        window->leave();
        lookAtDialog("leaving");
        std::ranges::for_each(m_flaws, [](const QString& flaw) { qWarning("%s", qPrintable(flaw)); });
        QCOMPARE(m_flaws.size(), 0);
    }

    static void theCheckFindsWhatItLooksFor() {
        QWidget page;
        QLabel* label = gui::makeTag(gui::TextRole::Body, "Far too long for its room");
        label->setFixedWidth(30);
        page.setLayout(gui::row({label, new QLineEdit}));
        page.show();
        QCOMPARE(LayoutCheck(page).flaws.size(), 2);
    }
};

const bool hasTourTest = addSuite<TourTest>("tour");

} // namespace thresher::test

#include "tour_test.moc"
