#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

#include <QTabWidget>

namespace thresher::gui {

class ExperimentDetails;
class ExperimentMedia;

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
    QWidget* makeCurves(AppContext& app);

    Leaderboard& m_board;
    ExperimentDetails* m_details;
    ExperimentMedia* m_media;
    QStringList m_keys;
    /// The tabs that a job has no use for.
    std::vector<int> m_comparing;
    /// The tab changes for another reason than the user's choice.
    bool m_isRestoring = false;
};

} // namespace thresher::gui
