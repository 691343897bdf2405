#include "gui/window/main_window.h"

#include "gui/editor/editor_page.h"
#include "gui/look/notice_bar.h"
#include "gui/models/display.h"
#include "gui/pages/compare_page.h"
#include "gui/pages/download_dialog.h"
#include "gui/pages/downloads_view.h"
#include "gui/pages/experiment_actions.h"
#include "gui/pages/experiment_page.h"
#include "gui/pages/experiments_page.h"
#include "gui/pages/models_page.h"
#include "gui/pages/servers_page.h"
#include "gui/pages/trial_page.h"
#include "gui/window/desktop_notices.h"
#include "gui/window/draft_shelf.h"
#include "gui/window/leaving_dialog.h"
#include "gui/window/meanwhile.h"
#include "gui/window/sidebar.h"
#include "gui/window/ssh_questions.h"

#include <QCloseEvent>
#include <QGuiApplication>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>

#include <ranges>

namespace thresher::gui {
namespace {

using Where = Place::Kind;

Place placeOf(ExperimentId experiment) {
    return {Where::Experiment, QString::number(numberOf(experiment))};
}

/// A login node counts the slots of its running jobs.
api::AgentView withItsJobs(api::AgentView server, const std::vector<api::AgentView>& agents) {
    for (const api::AgentView& node : agents) {
        if (node.server.cluster == server.server.name && (!node.report.closure || node.busySlots > 0)) {
            server.kind = node.kind;
            server.slots += node.slots;
            server.busySlots += node.busySlots;
        }
    }
    return server;
}

} // namespace

MainWindow::MainWindow(Desk& desk)
    : m_desk(desk), m_sidebar(new Sidebar), m_pages(new QStackedWidget), m_drafts(new DraftShelf(desk, *m_pages)),
      m_notice(new NoticeBar), m_summary(new NoticeBar), m_meanwhile(new Meanwhile(desk, this)),
      m_agents(new LineLabel(TextRole::Caption, tr("Connecting to the master…"))),
      m_experimentActions(new ExperimentActions(desk, this)) {
    setAcceptDrops(true);
    createMenus();
    // As wide as the page, and of no height while it is hidden.
    QWidget* notice = holding(column({m_notice, m_summary}), {16, 0, 16, 0});
    setCentralWidget(holding(row({m_sidebar, {column({notice, {m_pages, 1}}, 0), 1}}, 0)));
    m_agents->setContentsMargins(8, 0, 8, 0);
    statusBar()->addWidget(m_agents, 1);
    statusBar()->setSizeGripEnabled(false);
    resize(1280, 720);
    restoreGeometry(QSettings().value("layout/window").toByteArray());
    new DesktopNotices(desk, this);
    followDesk();
    goTo({});
    const auto returnToLastPlace = [this, last = Place::from(QSettings().value(placeKey()).toString())] {
        if (m_history.size() == 1) {
            goTo(last);
        }
    };
    desk.isAttached()
        ? returnToLastPlace()
        : void(connect(&desk.session(), &Session::attached, this, returnToLastPlace, Qt::SingleShotConnection));
}

void MainWindow::followDesk() {
    Session& session = m_desk.session();
    auto* questions = new SshQuestions(session, this);
    connect(&m_desk, &Desk::agentsChanged, this, [this, questions] {
        showAgents();
        questions->follow(m_desk.allAgents());
    });
    connect(&m_desk, &Desk::masterReplaced, this, &MainWindow::dropPagesOfIds);
    connect(&session, &Session::attached, m_notice, &QWidget::hide);
    connect(&session, &Session::refused, this, &MainWindow::showError);
    connect(&session, &Session::masterStopped, this, [this](const Message& why) {
        if (why.code == "master.unavailable") {
            m_agents->setText(tr("Waiting for the master…"));
            m_notice->report(textOf(why), NoticeBar::Tone::Warning);
            return;
        }
        m_agents->setText(tr("No master is running."));
        m_notice->report(textOf(why), NoticeBar::Tone::Error, tr("Start the master"),
                         [this] { m_desk.session().attach(); });
    });
    connect(&m_desk, &Desk::serverWentOffline, this, [this](const QString& name) {
        m_offlineNotice = tr("%1 is offline. Its trials go on, and nothing of theirs is lost.").arg(name);
        m_notice->report(m_offlineNotice, NoticeBar::Tone::Warning, tr("Show the servers"),
                         [this] { goTo({Where::Servers}); });
    });
    connect(m_meanwhile, &Meanwhile::summedUp, this, [this](const QString& text, ExperimentId id) {
        m_summary->report(text, NoticeBar::Tone::Good, tr("Show it"), [this, id] { goTo(placeOf(id)); });
    });
    connect(&m_desk, &Desk::movedToTrash, this, [this](const api::ExperimentView& experiment) {
        // In the bar that outlasts the change of page which follows.
        m_summary->report(tr("“%1” is in the trash for a week.").arg(textOf(experiment.name)), NoticeBar::Tone::Good,
                          tr("Undo"), [this, id = experiment.id] {
                              m_desk.session().request(api::ChangeExperiment{id, api::Action::Restore}, this,
                                                       std::bind_front(&Desk::reveal, &m_desk));
                          });
    });
    connect(&m_desk, &Desk::downloadsWanted, this, [this] { goTo({Where::Downloads}); });
    connect(&m_desk, &Desk::quitWanted, this, &MainWindow::leave);
    connect(&m_desk, &Desk::modelRegistered, this, [this](const Model& model) {
        m_notice->report(tr("It is version %1 of “%2”.").arg(model.lastNumber).arg(textOf(model.name)),
                         NoticeBar::Tone::Good, tr("Show the models"), [this] { goTo({Where::Models}); });
    });

    connect(&m_desk, &Desk::experimentWanted, this, [this](ExperimentId id) { goTo(placeOf(id)); });
    connect(&m_desk, &Desk::trialWanted, this, [this](TrialId id) { goTo({Where::Trial, idText(id)}); });
    connect(&m_desk, &Desk::serversWanted, this, [this] { goTo({Where::Servers}); });
    connect(&m_desk, &Desk::pathWanted, this, &MainWindow::openPath);
    connect(&m_desk, &Desk::forkWanted, this, &MainWindow::fork);

    connect(&m_desk, &Desk::comparisonWanted, this, [this] { goTo({Where::Comparison}); });
    connect(&m_desk, &Desk::comparedChanged, this, &MainWindow::showPlaces);
    connect(&m_desk, &Desk::downloadWanted, this,
            [this](ExperimentId id, std::optional<TrialId> trial, const std::string& uuid) {
                if (const api::ExperimentView* experiment = m_desk.experiments().find(id)) {
                    (new DownloadDialog(m_desk, *experiment, trial, uuid, this))->show();
                }
            });

    auto* places = new Refresher(session, m_sidebar, 150, [this] { showPlaces(); });
    connect(&m_desk, &Desk::experimentsChanged, places, &Refresher::ask);
    connect(&m_desk.downloads(), &DownloadQueue::changed, places, &Refresher::ask);
    connect(m_drafts, &DraftShelf::changed, this, &MainWindow::showPlaces);
    onThemeChange(this, [this] { showPlaces(); });
    connect(m_sidebar, &Sidebar::placeChosen, this, [this](const QString& place) { goTo(Place::from(place)); });
    connect(m_sidebar, &Sidebar::blockDropped, this,
            [this](const QString& place, const Block& block) { applyBlock(Place::from(place).subject, block); });
    if (m_desk.isAttached()) {
        showAgents();
    }
}

void MainWindow::goTo(const Place& place) {
    QWidget* wanted = pageFor(place);
    if (wanted == nullptr) {
        return;
    }
    if (m_history.empty() || m_history.back() != place) {
        m_history.push_back(place);
        // What was refused on one page means nothing on the next.
        if (m_desk.isAttached() && m_notice->text() != m_offlineNotice) {
            m_notice->hide();
        }
    }
    if (wanted != m_pages->currentWidget()) {
        m_experimentActions->setTarget({});
        m_pages->setCurrentWidget(wanted);
    }
    showPlaces();
}

void MainWindow::goBack() {
    do {
        m_history.pop_back();
    } while (!m_history.empty() && pageFor(m_history.back()) == nullptr);
    goTo(m_history.empty() ? Place{} : Place(m_history.back()));
}

void MainWindow::dropPagesOfIds() {
    for (const Where kind : {Where::Experiment, Where::Trial}) {
        if (m_history.back().kind == kind) {
            goTo({Where::Experiments});
        }
        std::erase_if(m_history, [&](const Place& place) { return place.kind == kind; });
        delete std::exchange(m_made[kind], nullptr);
    }
}

QWidget* MainWindow::pageFor(const Place& place) {
    const std::int64_t id = place.subject.toLongLong();
    if (place.kind == Where::Draft) {
        return m_drafts->editorOf(place.subject);
    }
    if (place.kind == Where::Experiment && m_desk.experiments().find(ExperimentId{id}) == nullptr) {
        return nullptr;
    }
    QWidget*& made = m_made[place.kind];
    if (made == nullptr) {
        made = makePage(place.kind);
        m_pages->addWidget(made);
    }
    if (place.kind == Where::Experiment) {
        static_cast<ExperimentPage*>(made)->setExperiment(ExperimentId{id});
    } else if (place.kind == Where::Trial) {
        static_cast<TrialPage*>(made)->setTrial(TrialId{id});
    }
    return made;
}

QWidget* MainWindow::makePage(Place::Kind kind) {
    switch (kind) {
    case Where::Experiments:
        return new ExperimentsPage(m_desk, *m_experimentActions, m_actions.openFolder);
    case Where::Servers:
        return new ServersPage(m_desk);
    case Where::Models:
        return new ModelsPage(m_desk);
    case Where::Experiment:
        return new ExperimentPage(m_desk, *m_experimentActions);
    case Where::Trial: {
        auto* trial = new TrialPage(m_desk);
        connect(trial, &TrialPage::gone, this, [this] {
            if (m_history.back().kind == Where::Trial) {
                goBack();
            }
        });
        return trial;
    }
    case Where::Downloads: {
        auto* downloads = new QWidget;
        layOutPage(*downloads, {makeTag(TextRole::Title, tr("Downloads")), {new DownloadsView(m_desk), 1}});
        return downloads;
    }
    case Where::Comparison:
        return new ComparePage(m_desk);
    default: {
        auto* start = new StartPage(m_actions);
        connect(start, &StartPage::exampleWanted, this, [this](const QString& name) {
            openDraft([name, folder = m_desk.session().workspace().root() / "examples"] {
                return draftOfExample(name.toStdString(), folder);
            });
        });
        return start;
    }
    }
}

void MainWindow::showPlaces() {
    constexpr int mostRecent = 8;
    const auto badge = [](std::int64_t count) { return count > 0 ? valueText(count) : QString(); };
    const auto fixed = [](Where kind, const QString& text, const QString& symbol, const QString& count = {}) {
        return Sidebar::Entry{Place{kind}.text(), text, icon(symbol), count};
    };
    std::vector entries{fixed(Where::Start, tr("Start"), "home"),
                        fixed(Where::Experiments, tr("Experiments"), "flask"),
                        fixed(Where::Servers, tr("Servers"), "server"),
                        fixed(Where::Models, tr("Models"), "box"),
                        fixed(Where::Comparison, tr("Comparison"), "compare", badge(std::ssize(m_desk.compared()))),
                        fixed(Where::Downloads, tr("Downloads"), "download", badge(m_desk.downloads().pendingCount()))};
    for (const Draft& draft : m_drafts->drafts()) {
        if (&draft == m_drafts->drafts().data()) {
            entries.push_back({.text = tr("Open configs")});
        }
        const fs::path file = draft.file;
        const auto isNamesake = [&](const Draft& other) { return fs::path(other.file).filename() == file.filename(); };
        const fs::path name = std::ranges::count_if(m_drafts->drafts(), isNamesake) > 1
                                  ? file.parent_path().filename() / file.filename()
                                  : file.filename();
        entries.push_back({Place{Where::Draft, textOf(draft.file)}.text(), textOf(name), icon("file", &Theme::muted),
                           draft.isSaved() ? "" : "•", true});
    }
    const Place current = m_history.back();
    const auto others = entries.size();
    const auto isListed = [](const api::ExperimentView& one) { return !one.isArchived && !one.isTest; };
    for (const api::ExperimentView& one :
         m_desk.experiments().all() | std::views::filter(isListed) | std::views::take(mostRecent)) {
        if (entries.size() == others) {
            entries.push_back({.text = tr("Recent experiments")});
        }
        entries.push_back({placeOf(one.id).text(), textOf(one.name), dotIcon(colourOf(one.state)),
                           hasEnded(one.state) ? "#" + QString::number(numberOf(one.id)) : percentText(one.progress)});
    }
    const auto own = std::ranges::find(entries, current.text(), &Sidebar::Entry::place);
    const bool isGone = (current.kind == Where::Draft && own == entries.end()) ||
                        (current.kind == Where::Experiment &&
                         m_desk.experiments().find(ExperimentId{current.subject.toLongLong()}) == nullptr);
    if (isGone) {
        goBack();
        return;
    }
    m_sidebar->setEntries(entries, own != entries.end() ? own->place : Place{Where::Experiments}.text());
    setWindowTitle(own != entries.end() && current.kind != Where::Start ? own->text.simplified().remove("[*]")
                                                                        : QString());
}

void MainWindow::showAgents() {
    QStringList parts;
    if (const QString master = m_desk.remoteMaster(); !master.isEmpty()) {
        parts << tr("Master: %1").arg(master);
    }
    bool isAnyOffline = false;
    const auto agents = m_desk.agents();
    for (const api::AgentView& agent : agents) {
        const QString away = agent.problem ? tr("offline") : tr("connecting…");
        if (agent.server.cluster.empty()) {
            parts << nameText(agent) + ": " + (agent.isConnected ? slotsText(withItsJobs(agent, agents)) : away);
        }
        isAnyOffline = isAnyOffline || !agent.isConnected;
    }
    m_agents->setText(parts.join("   ·   "));
    if (!isAnyOffline && m_notice->text() == m_offlineNotice) {
        m_notice->hide();
    }
}

void MainWindow::showError(const Message& error) {
    // While there is no master, the bar says so and offers the remedy.
    if (m_desk.isAttached() || !error.code.starts_with("master.")) {
        m_notice->report(textOf(error));
    }
}

void MainWindow::leave() {
    if (LeavingDialog::concerned(m_desk).empty()) {
        close();
    } else if (findChild<LeavingDialog*>() == nullptr) {
        auto* dialog = new LeavingDialog(m_desk, this);
        connect(dialog, &QDialog::accepted, this, &QWidget::close, Qt::QueuedConnection);
        dialog->open();
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // A logout must not be held up by a question.
    if (event->spontaneous() && !qGuiApp->isSavingSession() && !LeavingDialog::concerned(m_desk).empty()) {
        event->ignore();
        leave();
        return;
    }
    m_meanwhile->store();
    for (AnnotationForm* form : findChildren<AnnotationForm*>()) {
        form->flush();
    }
    m_drafts->store();
    QSettings().setValue("layout/window", saveGeometry());
    QSettings().setValue(placeKey(), m_history.back().text());
    QMainWindow::closeEvent(event);
}

QString MainWindow::placeKey() const {
    return "places/" + textOf(m_desk.session().workspace().root()).toUtf8().toPercentEncoding();
}

} // namespace thresher::gui
