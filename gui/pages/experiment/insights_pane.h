#pragma once

#include "gui/look/widgets.h"
#include "gui/models/leaderboard.h"
#include "gui/session/refresher.h"

class QGridLayout;

namespace thresher {
struct Insight;
}

namespace thresher::gui {

class CrashList;
class EffectChart;
class ImportanceChart;
class Placeholder;

/// How much each hyperparameter matters, where along it the results are good, which crash, and what is in doubt.
class InsightsPane : public Card {
    Q_OBJECT

public:
    InsightsPane(Session& session, Leaderboard& board);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void load();
    void showInsight(const Insight& insight);
    /// In as many columns as fit.
    void arrangeCharts();

    Leaderboard& m_board;
    QLabel* m_verdict = makeLabel(TextRole::Heading);
    ImportanceChart* m_importance;
    QLabel* m_warnings = makeLabel(TextRole::Body);
    QWidget* m_advice;
    CrashList* m_crashes;
    QLabel* m_basis = makeLabel(TextRole::Caption);
    QScrollArea* m_findings = nullptr;
    QGridLayout* m_grid;
    std::vector<EffectChart*> m_charts;
    Placeholder* m_placeholder = nullptr;
    Refresher* m_refresher;
};

} // namespace thresher::gui
