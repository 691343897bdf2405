#include "gui/window/main_window.h"

#include "gui/client/submission.h"
#include "gui/editor/editor_page.h"
#include "gui/look/widgets.h"
#include "gui/models/display.h"
#include "gui/pages/experiment_actions.h"
#include "gui/pages/servers_page.h"
#include "gui/window/attach_dialog.h"
#include "gui/window/desktop_notices.h"
#include "gui/window/draft_shelf.h"
#include "gui/window/language.h"

#include <QActionGroup>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace thresher::gui {
namespace {

QStringList pathsIn(const QMimeData& dropped) {
    QStringList paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

void addChoice(QMenu& menu, QActionGroup* group, const QString& text, bool isChosen, const Act& choose) {
    QAction* action = menu.addAction(text, &menu, choose);
    action->setCheckable(true);
    action->setChecked(isChosen);
    group->addAction(action);
}

} // namespace

void MainWindow::createMenus() {
    m_actions = {makeAction(
                     this, tr("Open a folder…"), "folder", [this] { choosePath(true); }, tr("Ctrl+Shift+O")),
                 makeAction(
                     this, tr("Open a config…"), "file", [this] { choosePath(false); }, QKeySequence::Open),
                 makeAction(this, tr("Run the demo"), "play", [this] { runDemo(); }),
                 makeAction(this, tr("Add a server…"), "plus", [this] {
                     goTo({Place::Kind::Servers});
                     static_cast<ServersPage*>(m_pages->currentWidget())->addServer();
                 })};
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addActions({m_actions.openFolder, m_actions.openConfig, m_actions.runDemo, m_actions.addServer});
    file->addAction(tr("Use a master on a server…"), this,
                    [this] { (new AttachDialog(m_desk.session(), this))->open(); });
    file->addSeparator();
    file->addAction(tr("Quit"), QKeySequence(tr("Ctrl+Q")), this, &MainWindow::leave);
    menuBar()->addMenu(tr("&Experiment"))->addActions(m_experimentActions->all());
    createViewMenu();
}

void MainWindow::createViewMenu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    using enum Place::Kind;
    int number = 0;
    for (const auto& [kind, name] : {std::pair{Start, tr("Start")},
                                     {Experiments, tr("Experiments")},
                                     {Servers, tr("Servers")},
                                     {Models, tr("Models")},
                                     {Comparison, tr("Comparison")},
                                     {Downloads, tr("Downloads")}}) {
        view->addAction(name, QKeySequence("Ctrl+" + QString::number(++number)), this, [this, kind] { goTo({kind}); });
    }
    view->addAction(tr("Back"), QKeySequence::Back, this, &MainWindow::goBack);
    view->addAction(tr("Search"), QKeySequence::Find, this, [this] {
        const auto fields = m_pages->findChildren<QLineEdit*>(searchFieldName);
        if (const auto field = std::ranges::find_if(fields, &QWidget::isVisible); field != fields.end()) {
            (*field)->setFocus();
        }
    });
    view->addSeparator();
    QMenu* themes = view->addMenu(tr("Theme"));
    auto* group = new QActionGroup(this);
    for (const auto& [appearance, name] : {std::pair{Appearance::System, tr("As the desktop")},
                                           {Appearance::Light, tr("Light")},
                                           {Appearance::Dark, tr("Dark")}}) {
        addChoice(*themes, group, name, appearance == storedAppearance(), [appearance] {
            storeAppearance(appearance);
            applyAppearance(appearance);
        });
    }
    QMenu* tongues = view->addMenu(tr("Language"));
    group = new QActionGroup(this);
    for (const auto& [code, name] : languages()) {
        addChoice(*tongues, group, name, code == storedLanguage(), [this, code] {
            storeLanguage(code);
            Q_EMIT languageChanged();
        });
    }
    QAction* notices = view->addAction(tr("Desktop notices"), this, &DesktopNotices::setWanted);
    notices->setCheckable(true);
    notices->setChecked(DesktopNotices::areWanted());
    view->addAction(tr("Reset the layout"), this, [this] {
        resetSplitters(*this);
        showNormal();
        resize(1280, 720);
    });
}

void MainWindow::choosePath(bool isFolder) {
    const QString last = QSettings().value("folder").toString();
    const QString path = isFolder ? QFileDialog::getExistingDirectory(this, tr("Open a folder"), last)
                                  : QFileDialog::getOpenFileName(this, tr("Open a config"), last,
                                                                 tr("Configs (*.yaml *.yml);;All files (*)"));
    if (!path.isEmpty()) {
        QSettings().setValue("folder", QFileInfo(path).path());
        openPath(path);
    }
}

void MainWindow::openPath(const QString& path) {
    openDraft([path] { return draftFor(path.toStdString()); });
}

void MainWindow::openDraft(std::function<Draft()> read, const std::optional<Block>& block) {
    computeInBackground(
        this, std::move(read),
        [this, block](const Draft& draft) {
            m_drafts->open(draft);
            block ? applyBlock(textOf(draft.file), *block) : goTo({Place::Kind::Draft, textOf(draft.file)});
        },
        std::bind_front(&MainWindow::showError, this));
}

void MainWindow::fork(ExperimentId id, const std::optional<Block>& block) {
    openDraft(
        [id, workspace = m_desk.session().workspace()] {
            Client client(workspace, Client::IfAbsent::Fail);
            return forkOf(client.call(api::GetExperiment{id}), client.call(api::GetConfig{id}));
        },
        block);
}

void MainWindow::applyBlock(const QString& file, const Block& block) {
    goTo({Place::Kind::Draft, file});
    m_drafts->editorOf(file)->apply(block);
}

void MainWindow::runDemo() {
    if (!m_desk.isAttached()) {
        connect(&m_desk.session(), &Session::attached, this, &MainWindow::runDemo, Qt::SingleShotConnection);
        return;
    }
    const auto submit = [workspace = m_desk.session().workspace()](Client& client) {
        api::Submit request = prepareSubmission(demoConfig(), {}, {}, workspace);
        request.isLocal = true;
        return client.call(request);
    };
    m_desk.session().work(this, submit, std::bind_front(&Desk::reveal, &m_desk));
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

} // namespace thresher::gui
