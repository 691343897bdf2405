#pragma once

#include "gui/charts/plot.h"
#include "gui/look/widgets.h"
#include "gui/models/leaderboard.h"
#include "gui/session/refresher.h"

class QCheckBox;

namespace thresher::gui {

class Placeholder;

/// A dot for each trial, over any two of its hyperparameters and its metric.
class ScatterPane : public Card {
    Q_OBJECT

public:
    ScatterPane(Session& session, Leaderboard& board);

private:
    void draw();

    Leaderboard& m_board;
    Plot* m_plot;
    std::array<QComboBox*, 2> m_choices;
    std::array<QCheckBox*, 2> m_logs;
    /// Whether the user has chosen the scale. Until then, each axis has the scale that suits it.
    std::array<bool, 2> m_isScaleChosen{};
    QStringList m_titles;
    QLabel* m_leftOut = new LineLabel(TextRole::Caption);
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
