#include "gui/window/menu_bar.h"

#include "gui/look/display.h"
#include "gui/look/theme.h"
#include "gui/look/widgets.h"
#include "gui/pages/servers/servers_page.h"
#include "gui/pages/shared/experiment_actions.h"
#include "gui/window/about_dialog.h"
#include "gui/window/attach_dialog.h"
#include "gui/window/desktop_notices.h"
#include "gui/window/edit_menu.h"
#include "gui/window/language.h"
#include "gui/window/manual_window.h"
#include "gui/window/page_stack.h"
#include "gui/window/shortcuts_dialog.h"

#include <QActionGroup>
#include <QDesktopServices>

namespace thresher::gui {
namespace {

void addChoice(QMenu& menu, QActionGroup* group, const QString& text, bool isChosen, const Callback& choose) {
    QAction* action = menu.addAction(text, &menu, choose);
    action->setCheckable(true);
    action->setChecked(isChosen);
    group->addAction(action);
}

} // namespace

MenuBar::MenuBar(Session& session, PageStack& pages, const StartPage::Actions& startActions,
                 const ExperimentActions& experimentActions, DeletionUndo& deletions) {
    QMenu* file = addMenu(tr("&File"));
    file->addActions({startActions.openFolder, startActions.openConfig, startActions.runCommand, startActions.runDemo,
                      startActions.addServer});
    file->addAction(tr("Use a master on a server…"), this,
                    [this, &session] { (new AttachDialog(session, window()))->open(); });
    file->addSeparator();
    file->addAction(tr("Quit"), QKeySequence(tr("Ctrl+Q")), this, &MenuBar::quitWanted);
    addMenu(new EditMenu(pages, deletions, this));
    addMenu(tr("E&xperiment"))->addActions(experimentActions.all());
    addViewMenu(pages);
    addHelpMenu(session, pages);
}

void MenuBar::addViewMenu(PageStack& pages) {
    QMenu* view = addMenu(tr("&View"));
    int number = 0;
    for (const FixedPlace& place : fixedPlaces()) {
        view->addAction(place.title, QKeySequence("Ctrl+" + QString::number(++number)), &pages,
                        [&pages, kind = place.kind] { pages.goTo({kind}); });
    }
    view->addAction(tr("Back"), QKeySequence::Back, &pages, &PageStack::goBack);
    view->addSeparator();
    addThemeMenu(*view);
    addLanguageMenu(*view);
    QAction* notices = view->addAction(tr("Desktop notices"), this, &DesktopNotices::setWanted);
    notices->setCheckable(true);
    notices->setChecked(DesktopNotices::areWanted());
    view->addAction(tr("Reset the layout"), this, &MenuBar::layoutResetWanted);
}

void MenuBar::addHelpMenu(const Session& session, PageStack& pages) {
    QMenu* help = addMenu(tr("&Help"));
    if (documentsFolder().exists("window.md")) {
        help->addAction(tr("Manual"), Qt::Key_F1, this, [this] {
            auto* manual = window()->findChild<ManualWindow*>();
            manual = manual != nullptr ? manual : new ManualWindow(documentsFolder(), window());
            manual->show();
            manual->activateWindow();
        });
    }
    help->addAction(tr("Keyboard shortcuts"), QKeySequence(tr("Ctrl+?")), this,
                    [this] { (new ShortcutsDialog(*this, window()))->open(); });
    help->addSeparator();
    help->addAction(tr("Open the workspace's folder"), this,
                    [&session] { QDesktopServices::openUrl(QUrl::fromLocalFile(textOf(session.workspace().root()))); });
    help->addAction(tr("Show the master's log"), this, [&pages] {
        pages.goTo({Place::Kind::Servers});
        pages.findChild<ServersPage*>()->showMasterLog();
    });
    help->addSeparator();
    help->addAction(tr("About Thresher"), this, [this] { (new AboutDialog(window()))->open(); });
}

void MenuBar::addThemeMenu(QMenu& view) {
    QMenu* menu = view.addMenu(tr("Theme"));
    auto* group = new QActionGroup(menu);
    for (const auto& [appearance, name] : {std::pair{Appearance::System, tr("As the desktop")},
                                           {Appearance::Light, tr("Light")},
                                           {Appearance::Dark, tr("Dark")}}) {
        addChoice(*menu, group, name, appearance == storedAppearance(), [appearance] {
            storeAppearance(appearance);
            applyAppearance(appearance);
        });
    }
}

void MenuBar::addLanguageMenu(QMenu& view) {
    QMenu* menu = view.addMenu(tr("Language"));
    auto* group = new QActionGroup(menu);
    for (const auto& [code, name] : languages()) {
        addChoice(*menu, group, name, code == storedLanguage(), [this, code] {
            storeLanguage(code);
            Q_EMIT languageChanged();
        });
    }
}

} // namespace thresher::gui
