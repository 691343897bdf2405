#pragma once

#include "gui/look/widgets.h"
#include "gui/models/leaderboard.h"
#include "gui/session/refresher.h"
#include "searcher/analysis/insight.h"

class QProgressBar;

namespace thresher::gui {

class Placeholder;
class Plot;

/// How much each hyperparameter matters, where along it the results are good, and what is in doubt.
class InsightsPane : public Card {
    Q_OBJECT

public:
    InsightsPane(Session& session, Leaderboard& board);

private:
    struct Panel {
        QWidget* whole;
        QLabel* title;
        QProgressBar* importance;
        Plot* plot;
    };

    void load();
    void showInsight(const Insight& insight);
    Panel makePanel();

    Leaderboard& m_board;
    QHBoxLayout* m_row = row({}, 16);
    QLabel* m_doubts = makeLabel(TextRole::Body);
    std::vector<Panel> m_panels;
    Placeholder* m_placeholder = nullptr;
    Refresher* m_refresher;
};

} // namespace thresher::gui
