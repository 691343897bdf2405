#include "gui/pages/experiment/parallel_pane.h"

#include "gui/charts/parallel_chart.h"

#include <QScrollArea>

namespace thresher::gui {

ParallelPane::ParallelPane(AppContext& app, Leaderboard& board) {
    auto* chart = new ParallelChart(board);
    auto* hint = new LineLabel(
        TextRole::Caption, tr("Drag along an axis to narrow the trials in every view. Click the axis to undo that."));
    hint->setIndent(6);
    setLayout(column({{makeScrollArea(chart), 1}, hint}, 2));
    layout()->setContentsMargins(6, 6, 6, 6);
    connect(chart, &TrialCanvas::activated, &app, &AppContext::trialWanted);
}

} // namespace thresher::gui
