#include "gui/window/main_window.h"

#include "gui/client/submission.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/pages/downloads/download_dialog.h"
#include "gui/pages/report/sharing.h"
#include "gui/pages/shared/annotation_form.h"
#include "gui/pages/shared/experiment_actions.h"
#include "gui/pages/start/job_dialog.h"
#include "gui/window/away_summary.h"
#include "gui/window/deletion_undo.h"
#include "gui/window/desktop_notices.h"
#include "gui/window/draft_opener.h"
#include "gui/window/leaving_dialog.h"
#include "gui/window/menu_bar.h"
#include "gui/window/notice_area.h"
#include "gui/window/open_drafts.h"
#include "gui/window/page_stack.h"
#include "gui/window/sidebar_controller.h"
#include "gui/window/ssh_questions.h"
#include "gui/window/status_label.h"

#include <QCloseEvent>
#include <QGuiApplication>
#include <QMimeData>
#include <QSettings>
#include <QStatusBar>

namespace thresher::gui {
namespace {

constexpr QSize firstWindowSize(1280, 720);

QStringList pathsIn(const QMimeData& dropped) {
    QStringList paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(AppContext& app)
    : m_app(app), m_awaySummary(new AwaySummary(app, this)), m_deletions(new DeletionUndo(app, this)) {
    auto* experimentActions = new ExperimentActions(app, this);
    const StartPage::Actions startActions = makeStartActions();
    m_pages = new PageStack(app, *experimentActions, startActions);
    m_opener = new DraftOpener(app, *m_pages);

    auto* menus = new MenuBar(app.session(), *m_pages, startActions, *experimentActions, *m_deletions);
    connect(menus, &MenuBar::quitWanted, this, &MainWindow::leave);
    connect(menus, &MenuBar::layoutResetWanted, this, &MainWindow::resetLayout);
    connect(menus, &MenuBar::languageChanged, this, &MainWindow::languageChanged);
    setMenuBar(menus);
    // The notices float in a frame around the pages, since the stack would raise each page above them.
    QWidget* frame = widgetOf(column({m_pages}));
    setCentralWidget(widgetOf(row({makeSidebar(), {column({makeNoticeArea(frame), {frame, 1}}, 0), 1}}, 0)));
    statusBar()->addWidget(new StatusLabel(app), 1);
    statusBar()->setSizeGripEnabled(false);
    setAcceptDrops(true);
    resize(firstWindowSize);
    restoreGeometry(QSettings().value("layout/window").toByteArray());

    new DesktopNotices(app, this);
    new Sharing(app, this);
    auto* questions = new SshQuestions(app.session(), this);
    connect(&app, &AppContext::agentsChanged, this,
            [this, questions] { questions->onAgentsChanged(m_app.allAgents()); });
    connect(&app, &AppContext::jobWanted, this, &MainWindow::openJobDialog);
    connect(&app, &AppContext::quitWanted, this, &MainWindow::leave);
    connect(&app, &AppContext::downloadWanted, this, &MainWindow::openDownloadDialog);

    goTo({});
    if (app.isAttached()) {
        returnToLastPlace();
    } else {
        connect(&app.session(), &Session::attached, this, &MainWindow::returnToLastPlace, Qt::SingleShotConnection);
    }
}

StartPage::Actions MainWindow::makeStartActions() {
    const auto chooseFolder = [this] { m_opener->chooseFolder(); };
    const auto chooseConfig = [this] { m_opener->chooseConfig(); };
    return {makeAction(this, tr("Open a folder…"), "folder", chooseFolder, tr("Ctrl+Shift+O")),
            makeAction(this, tr("Open a config…"), "file", chooseConfig, QKeySequence::Open),
            makeAction(
                this, tr("Run a command…"), "play", [this] { openJobDialog({}); }, tr("Ctrl+J")),
            makeAction(this, tr("Run the demo"), "play", [this] { runDemo(); }),
            makeAction(this, tr("Add a server…"), "plus", [this] { m_pages->addServer(); }),
            &m_app};
}

QWidget* MainWindow::makeSidebar() {
    auto* sidebar = new Sidebar;
    auto* controller = new SidebarController(m_app, *m_pages, *sidebar);
    connect(controller, &SidebarController::titleChanged, this, &QWidget::setWindowTitle);
    connect(sidebar, &Sidebar::blockDropped, this, [this](const QString& place, const Block& block) {
        m_opener->applyBlock(Place::from(place).subject, block);
    });
    return sidebar;
}

QWidget* MainWindow::makeNoticeArea(QWidget* pages) {
    auto* notices = new NoticeArea(m_app, *m_deletions, pages);
    connect(notices, &NoticeArea::placeWanted, m_pages, &PageStack::goTo);
    connect(m_pages, &PageStack::placeVisited, notices, &NoticeArea::onPlaceVisited);
    connect(m_awaySummary, &AwaySummary::summedUp, notices, &NoticeArea::showAwaySummary);
    return notices;
}

void MainWindow::openPath(const QString& path) {
    m_opener->openPath(path);
}

void MainWindow::goTo(const Place& place) {
    m_pages->goTo(place);
}

void MainWindow::openJobDialog(std::optional<ExperimentId> earlier) {
    const auto show = [this](JobOrder order) { (new JobDialog(m_app, std::move(order), this))->open(); };
    if (earlier) {
        m_app.session().request(api::GetConfig{*earlier}, this,
                                [show](const api::Config& config) { show(jobOrderOf(config)); });
    } else {
        show({});
    }
}

void MainWindow::runDemo() {
    if (!m_app.isAttached()) {
        connect(&m_app.session(), &Session::attached, this, &MainWindow::runDemo, Qt::SingleShotConnection);
        return;
    }
    const auto submit = [workspace = m_app.session().workspace()](Client& client) {
        api::Submit request = prepareSubmission(demoConfig(), {}, {}, workspace);
        request.isLocal = true;
        return client.call(request);
    };
    m_app.session().work(this, submit, std::bind_front(&AppContext::reveal, &m_app));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!pathsIn(*event->mimeData()).isEmpty()) {
        // Never the proposed action: after a move, the file manager would delete the file.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    std::ranges::for_each(pathsIn(*event->mimeData()), std::bind_front(&MainWindow::openPath, this));
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::openDownloadDialog(ExperimentId id, std::optional<TrialId> trial, const std::string& checkpoint) {
    if (const api::ExperimentView* experiment = m_app.experiments().find(id)) {
        (new DownloadDialog(m_app, *experiment, trial, checkpoint, this))->show();
    }
}

void MainWindow::resetLayout() {
    resetSplitters(*this);
    showNormal();
    resize(firstWindowSize);
}

void MainWindow::returnToLastPlace() {
    if (m_pages->isAtFirstPlace()) {
        goTo(Place::from(QSettings().value(lastPlaceKey()).toString()));
    }
}

void MainWindow::leave() {
    if (LeavingDialog::concerned(m_app).empty()) {
        close();
    } else if (findChild<LeavingDialog*>() == nullptr) {
        auto* dialog = new LeavingDialog(m_app, this);
        connect(dialog, &QDialog::accepted, this, &QWidget::close, Qt::QueuedConnection);
        dialog->open();
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // A logout must not be held up by a question.
    if (event->spontaneous() && !qGuiApp->isSavingSession() && !LeavingDialog::concerned(m_app).empty()) {
        event->ignore();
        leave();
        return;
    }
    m_awaySummary->store();
    for (AnnotationForm* form : findChildren<AnnotationForm*>()) {
        form->flush();
    }
    m_pages->drafts().store();
    QSettings().setValue("layout/window", saveGeometry());
    QSettings().setValue(lastPlaceKey(), m_pages->place().text());
    QMainWindow::closeEvent(event);
}

QString MainWindow::lastPlaceKey() const {
    return "places/" + textOf(m_app.session().workspace().root()).toUtf8().toPercentEncoding();
}

} // namespace thresher::gui
