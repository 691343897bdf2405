#pragma once

#include "gui/models/leaderboard.h"
#include "gui/pages/media/media_board.h"

namespace thresher::gui {

/// The media of an experiment's selected trials, or else of the best that have any.
class ExperimentMedia : public MediaBoard {
    Q_OBJECT

public:
    /// While `page` is on screen, it learns whether there are any.
    ExperimentMedia(AppContext& app, Leaderboard& board, QWidget* page);

    /// Nothing until that is known.
    [[nodiscard]] std::optional<bool> hasAny() const;

Q_SIGNALS:
    void hasAnyChanged();

private:
    void setTrialsWithMedia(std::optional<std::set<TrialId>> trials);
    void showTrials();

    Leaderboard& m_board;
    ExperimentId m_experiment{};
    std::optional<std::set<TrialId>> m_withMedia;
    Refresher* m_survey;
    Refresher* m_choice;
};

} // namespace thresher::gui
