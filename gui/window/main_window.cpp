#include "gui/window/main_window.h"

#include "gui/master/client/submission.h"
#include "gui/models/display.h"
#include "gui/pages/download_dialog.h"
#include "gui/pages/experiment_list.h"
#include "gui/pages/experiment_page.h"
#include "gui/pages/notice_bar.h"
#include "gui/pages/servers_page.h"
#include "gui/pages/start_dialog.h"
#include "gui/pages/welcome_page.h"
#include "gui/pages/widgets.h"
#include "gui/window/background.h"
#include "gui/window/ssh_questions.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QVBoxLayout>

namespace thresher::gui {
namespace {

using api::Action;

QStringList configsIn(const QMimeData& dropped) {
    QStringList files;
    for (const QUrl& url : dropped.urls()) {
        if (const QString file = url.toLocalFile();
            file.endsWith(".yaml", Qt::CaseInsensitive) || file.endsWith(".yml", Qt::CaseInsensitive)) {
            files << file;
        }
    }
    return files;
}

bool allows(const api::ExperimentView& experiment, Action action) {
    switch (action) {
    case Action::Pause:
        return experiment.state == ExperimentState::Active;
    case Action::Resume:
        return experiment.state == ExperimentState::Paused;
    case Action::Cancel:
        return experiment.state <= ExperimentState::Paused;
    case Action::Kill:
        return !hasEnded(experiment.state);
    case Action::Archive:
        return hasEnded(experiment.state) && !experiment.isArchived;
    case Action::Unarchive:
        return experiment.isArchived;
    case Action::Delete:
        break;
    }
    return hasEnded(experiment.state);
}

} // namespace

MainWindow::MainWindow(Session& session)
    : m_session(session), m_experiments(new ExperimentModel(this)), m_list(new ExperimentList(*m_experiments)),
      m_page(new ExperimentPage(session)), m_servers(new ServersPage(session)),
      m_questions(new SshQuestions(session, this)), m_pages(new QStackedWidget), m_notice(new NoticeBar),
      m_agents(makeLabel(TextRole::Caption, tr("Connecting to the master…"))) {
    setAcceptDrops(true);
    createActions();
    createPages();
    m_agents->setWordWrap(false);
    m_agents->setContentsMargins(8, 0, 8, 0);
    statusBar()->addWidget(m_agents, 1);
    resize(1280, 780);
    restoreGeometry(QSettings().value("geometry").toByteArray());

    connect(m_list, &ExperimentList::currentExperimentChanged, this, &MainWindow::showCurrent);
    connect(m_list, &QAbstractItemView::clicked, this, [this] { m_showServers->setChecked(false); });
    connect(&session, &Session::attached, this, &MainWindow::onAttached);
    connect(&session, &Session::changed, this, &MainWindow::onChanged);
    connect(&session, &Session::refused, this, &MainWindow::showError);
    connect(&session, &Session::masterStopped, this, [this](const Message& why) {
        m_isAttached = false;
        m_agents->setText(tr("No master is running."));
        m_notice->setNotice(textOf(why), NoticeBar::Tone::Error, tr("Start the master"),
                            [this] { m_session.attach(); });
    });
    showCurrent();
}

void MainWindow::openConfig(const fs::path& file) {
    auto* dialog = new StartDialog(m_session, file, this);
    connect(dialog, &StartDialog::started, this, &MainWindow::reveal);
    dialog->open();
}

void MainWindow::runDemo() {
    if (!m_isAttached) {
        connect(&m_session, &Session::attached, this, &MainWindow::runDemo, Qt::SingleShotConnection);
        return;
    }
    auto request = std::make_shared<api::Submit>();
    runInBackground(
        this,
        [request, workspace = m_session.workspace()] { *request = prepareSubmission(demoConfig(), {}, {}, workspace); },
        [this, request](const Message& error) {
            request->isLocal = true;
            error ? showError(error) : m_session.request(*request, this, std::bind_front(&MainWindow::reveal, this));
        });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!configsIn(*event->mimeData()).isEmpty()) {
        // Never the proposed action: after a move, the file manager would delete the file.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QString& file : configsIn(*event->mimeData())) {
        openConfig(file.toStdString());
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings().setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::createActions() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    m_open = file->addAction(tr("Open a config…"), QKeySequence::Open, this, &MainWindow::chooseConfig);
    m_demo = file->addAction(tr("Run the demo"), this, &MainWindow::runDemo);
    file->addAction(tr("Add a server…"), this, [this] {
        m_showServers->setChecked(true);
        m_servers->addServer();
    });
    file->addSeparator();
    file->addAction(tr("Quit"), QKeySequence(tr("Ctrl+Q")), this, &QWidget::close);

    QMenu* experiment = menuBar()->addMenu(tr("&Experiment"));
    const auto addChange = [&](Action action, const QString& text, const QKeySequence& keys = {}) {
        m_actions[action] = experiment->addAction(text, keys, this, [this, action] { confirmAndApply(action); });
    };
    addChange(Action::Pause, tr("Pause"), tr("Ctrl+P"));
    addChange(Action::Resume, tr("Resume"), tr("Ctrl+R"));
    addChange(Action::Cancel, tr("Cancel…"));
    addChange(Action::Kill, tr("Kill…"));
    experiment->addSeparator();
    m_download = experiment->addAction(tr("Download a checkpoint…"), tr("Ctrl+D"), this, [this] {
        (new DownloadDialog(m_session, *m_list->current(), m_page->selectedTrial(), this))->open();
    });
    experiment->addSeparator();
    addChange(Action::Archive, tr("Archive"));
    addChange(Action::Unarchive, tr("Unarchive"));
    addChange(Action::Delete, tr("Delete…"));

    QMenu* view = menuBar()->addMenu(tr("&View"));
    m_showServers = view->addAction(tr("Servers"), tr("Ctrl+G"));
    m_showServers->setCheckable(true);
    connect(m_showServers, &QAction::toggled, this, &MainWindow::showCurrent);
    QAction* archived = view->addAction(tr("Show archived experiments"));
    archived->setCheckable(true);
    connect(archived, &QAction::toggled, m_list, &ExperimentList::setShowsArchived);

    QToolBar* tools = addToolBar(tr("Tools"));
    tools->setMovable(false);
    tools->setContextMenuPolicy(Qt::PreventContextMenu);
    tools->addActions({m_open, m_demo});
    tools->addSeparator();
    tools->addActions({m_actions[Action::Pause], m_actions[Action::Resume], m_actions[Action::Cancel]});
    tools->addSeparator();
    tools->addAction(m_download);
    tools->addSeparator();
    tools->addAction(m_showServers);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addActions(experiment->actions());
}

void MainWindow::createPages() {
    m_pages->addWidget(new WelcomePage(*m_open, *m_demo));
    m_pages->addWidget(m_page);
    m_pages->addWidget(m_servers);
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_list);
    splitter->addWidget(m_pages);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({220, 1060});
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_notice);
    column->addWidget(splitter, 1);
}

void MainWindow::chooseConfig() {
    const QString file = QFileDialog::getOpenFileName(this, tr("Open a config"), QSettings().value("folder").toString(),
                                                      tr("Configs (*.yaml *.yml);;All files (*)"));
    if (!file.isEmpty()) {
        QSettings().setValue("folder", QFileInfo(file).path());
        openConfig(file.toStdString());
    }
}

void MainWindow::onAttached(const api::Changes& everything) {
    m_isAttached = true;
    m_notice->hide();
    m_experiments->replaceWith(everything);
    onChanged(everything);
}

void MainWindow::onChanged(const api::Changes& changes) {
    m_experiments->apply(changes);
    if (changes.agents) {
        auto added = *changes.agents;
        std::erase_if(added, [](const api::AgentView& agent) { return agent.server.isProvisional; });
        showAgents(added);
        m_servers->setAgents(std::move(added));
        m_questions->follow(*changes.agents);
    }
    if (const api::ExperimentView* current = m_list->current(); current == nullptr) {
        m_list->setCurrentIndex(m_list->model()->index(0, 0));
        showCurrent();
    } else if (!changes.removed.empty() ||
               std::ranges::count(changes.experiments, current->id, &api::ExperimentView::id) > 0) {
        showCurrent();
    }
}

void MainWindow::reveal(const api::ExperimentView& experiment) {
    // An event may have brought a newer view already.
    if (!m_experiments->indexOf(experiment.id).isValid()) {
        m_experiments->apply({.experiments = {experiment}});
    }
    m_list->select(experiment.id);
    m_showServers->setChecked(false);
}

void MainWindow::showCurrent() {
    const api::ExperimentView* experiment = m_list->current();
    for (const auto& [action, item] : m_actions) {
        item->setEnabled(experiment != nullptr && allows(*experiment, action));
    }
    m_download->setEnabled(experiment != nullptr);
    m_list->setVisible(m_list->model()->rowCount() > 0);
    const int ownPage = experiment != nullptr ? 1 : 0;
    m_pages->setCurrentIndex(m_showServers->isChecked() ? m_pages->indexOf(m_servers) : ownPage);
    setWindowTitle(experiment != nullptr ? textOf(experiment->name) : QString());
    if (experiment != nullptr) {
        m_page->setExperiment(*experiment);
    }
}

void MainWindow::showAgents(const std::vector<api::AgentView>& agents) {
    QStringList parts;
    for (const api::AgentView& agent : agents) {
        const QString name = nameText(agent);
        if (agent.isConnected) {
            parts << tr("%1: %2 of %3 %4 slots busy")
                         .arg(name, valueText(agent.busySlots), valueText(agent.slots),
                              textOf(nameOf(agent.kind)).toUpper());
        } else {
            parts << (agent.problem ? tr("%1: offline") : tr("%1: connecting…")).arg(name);
        }
    }
    m_agents->setText(parts.join("   ·   "));
}

void MainWindow::showError(const Message& error) {
    // While there is no master, the bar says so and offers the remedy.
    if (m_isAttached) {
        m_notice->setNotice(textOf(error), NoticeBar::Tone::Error, tr("Dismiss"));
    }
}

void MainWindow::confirmAndApply(Action action) {
    const api::ExperimentView& experiment = *m_list->current();
    const auto apply = [this, id = experiment.id, action] {
        m_session.request(api::ChangeExperiment{id, action}, this);
    };
    const std::map<Action, std::pair<QString, QString>> questions{
        {Action::Cancel,
         {tr("Cancel “%1”? Its trials are asked to save and exit. It cannot be resumed."), tr("Cancel it")}},
        {Action::Kill, {tr("Kill “%1”? Its trials end at once, without saving. It cannot be resumed."), tr("Kill it")}},
        {Action::Delete, {tr("Delete “%1” for good, with its metrics, logs and checkpoints?"), tr("Delete it")}}};
    if (!questions.contains(action)) {
        apply();
        return;
    }
    const auto& [question, consent] = questions.at(action);
    auto* box = new QMessageBox(this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question.arg(textOf(experiment.name)));
    connect(box->addButton(consent, QMessageBox::DestructiveRole), &QPushButton::clicked, this, apply);
    box->setDefaultButton(box->addButton(tr("Keep it"), QMessageBox::RejectRole));
    box->open();
}

} // namespace thresher::gui
