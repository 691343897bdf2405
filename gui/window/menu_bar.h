#pragma once

#include "gui/pages/start/start_page.h"

#include <QMenuBar>

namespace thresher::gui {

class ExperimentActions;
class PageStack;
class Session;

/// The File, Experiment and View menus.
class MenuBar : public QMenuBar {
    Q_OBJECT

public:
    MenuBar(Session& session, PageStack& pages, const StartPage::Actions& startActions,
            const ExperimentActions& experimentActions);

Q_SIGNALS:
    void quitWanted();
    void layoutResetWanted();
    void languageChanged();

private:
    void addViewMenu(PageStack& pages);
    static void addThemeMenu(QMenu& view);
    void addLanguageMenu(QMenu& view);
};

} // namespace thresher::gui
