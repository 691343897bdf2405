#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

#include <QTabWidget>

namespace thresher::gui {

class ExperimentDetails;

/// The views of an experiment's trials, a tab for each.
class ExperimentTabs : public QTabWidget {
    Q_OBJECT

public:
    ExperimentTabs(AppContext& app, Leaderboard& board);

    void setExperiment(const api::ExperimentView& experiment);
    [[nodiscard]] ExperimentDetails& details() const { return *m_details; }

private:
    /// `key` names the tab in saved views.
    void add(const char* key, const QString& title, QWidget* view, bool comparesTrials);
    void restoreTab();

    Leaderboard& m_board;
    ExperimentDetails* m_details;
    QStringList m_keys;
    /// The tabs that a job has no use for.
    std::vector<int> m_comparing;
};

} // namespace thresher::gui
