#pragma once

#include "gui/models/app_context.h"
#include "gui/pages/comparison/compared_groups.h"
#include "gui/session/refresher.h"

namespace thresher::gui {

/// The comparison's trials as they are now. They are kept fresh while the page is on screen.
class ComparedTrials : public QObject {
    Q_OBJECT

public:
    ComparedTrials(AppContext& app, QWidget* page);

    /// A trial in a group has that group's colour.
    [[nodiscard]] const std::vector<ComparedTrial>& all() const { return m_trials; }
    /// None unless the trials are grouped. They have no statistics.
    [[nodiscard]] const std::vector<TrialGroup>& groups() const { return m_groups; }
    [[nodiscard]] Refresher* refresher() const { return m_refresher; }

Q_SIGNALS:
    /// Which trials there are, or their names or colours. `changed` follows.
    void namesChanged();
    void changed();

private:
    void load();
    void rebuild();
    void reloadAll();

    AppContext& m_app;
    /// Nothing for a trial that the master does not know.
    std::map<TrialId, std::optional<api::TrialView>> m_views;
    std::set<TrialId> m_stale;
    std::vector<ComparedTrial> m_trials;
    std::vector<TrialGroup> m_groups;
    Refresher* m_refresher;
};

} // namespace thresher::gui
