#pragma once

#include "gui/pages/start/start_page.h"

#include <QMenuBar>

namespace thresher::gui {

class DeletionUndo;
class ExperimentActions;
class PageStack;
class Session;

/// The File, Edit, Experiment, View and Help menus.
class MenuBar : public QMenuBar {
    Q_OBJECT

public:
    MenuBar(Session& session, PageStack& pages, const StartPage::Actions& startActions,
            const ExperimentActions& experimentActions, DeletionUndo& deletions);

Q_SIGNALS:
    void quitWanted();
    void layoutResetWanted();
    void languageChanged();

private:
    void addViewMenu(PageStack& pages);
    void addHelpMenu(const Session& session, PageStack& pages);
    static void addThemeMenu(QMenu& view);
    void addLanguageMenu(QMenu& view);
};

} // namespace thresher::gui
