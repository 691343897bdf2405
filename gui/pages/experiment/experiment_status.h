#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

#include <QWidget>

namespace thresher::gui {

class Chip;

/// A line that says which way the metric goes, which trial is best, and how many trials are in each state.
class ExperimentStatus : public QWidget {
    Q_OBJECT

public:
    ExperimentStatus(AppContext& app, Leaderboard& board);

    void setExperiment(const api::ExperimentView& experiment);

private:
    /// A click filters the board by the state, and another takes the filter away.
    Chip* makeCount(const QString& stateName);
    void showObjective(const api::ExperimentView& experiment);

    Leaderboard& m_board;
    Chip* m_objective;
    /// By TrialState.
    std::vector<Chip*> m_counts;
    /// The paused trials that wait at a rung.
    Chip* m_waiting;
};

} // namespace thresher::gui
