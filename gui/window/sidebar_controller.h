#pragma once

#include "gui/models/app_context.h"
#include "gui/window/place.h"
#include "gui/window/sidebar.h"

namespace thresher::gui {

class PageStack;

/// Lists the places in the sidebar, marks the one on screen, and goes to the one that the user chooses.
class SidebarController : public QObject {
    Q_OBJECT

public:
    SidebarController(AppContext& app, PageStack& pages, Sidebar& sidebar);

Q_SIGNALS:
    /// For the window's title bar.
    void titleChanged(const QString& title);

private:
    using Entries = std::vector<Sidebar::Entry>;

    void refresh();
    [[nodiscard]] QString titleOf(const Place& place, const QString& listedText) const;
    void addFixedPlaces(Entries& entries) const;
    void addOpenConfigs(Entries& entries) const;
    void addRecentExperiments(Entries& entries) const;

    AppContext& m_app;
    PageStack& m_pages;
    Sidebar& m_sidebar;
};

} // namespace thresher::gui
