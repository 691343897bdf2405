#pragma once

#include "gui/models/app_context.h"
#include "gui/pages/start/start_page.h"
#include "gui/window/place.h"

#include <QStackedWidget>

namespace thresher::gui {

class ExperimentActions;
class OpenDrafts;

/// The window's pages, and the history of the places that the user has visited. It is empty until the first `goTo`.
class PageStack : public QStackedWidget {
    Q_OBJECT

public:
    PageStack(AppContext& app, ExperimentActions& experimentActions, const StartPage::Actions& startActions);

    /// Does nothing if the place is gone.
    void goTo(const Place& place);
    void goBack();
    /// Opens the servers' page, with its wizard.
    void addServer();
    /// Moves the focus to the search field of the page on screen, if that has one.
    void focusSearchField();

    [[nodiscard]] const Place& place() const { return m_history.back(); }
    [[nodiscard]] bool isAtFirstPlace() const { return m_history.size() == 1; }
    /// Whether its config has been closed, or its experiment removed.
    [[nodiscard]] bool isGone(const Place& place) const;
    [[nodiscard]] OpenDrafts& drafts() const { return *m_drafts; }

Q_SIGNALS:
    /// The history has a new entry.
    void placeVisited();
    /// After each `goTo`, also to the same place.
    void placeShown();
    void exampleWanted(const QString& name);

private:
    /// Pages are made when they are first wanted, which keeps the start quick. Null if the place is gone.
    QWidget* pageFor(const Place& place);
    QWidget* makePage(Place::Kind kind);
    /// Another master means other experiments and trials by the same ids.
    void dropPagesOfIds();

    AppContext& m_app;
    ExperimentActions& m_experimentActions;
    StartPage::Actions m_startActions;
    OpenDrafts* m_drafts;
    std::map<Place::Kind, QWidget*> m_pages;
    /// The last is the current one.
    std::vector<Place> m_history;
};

} // namespace thresher::gui
