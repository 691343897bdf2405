#include "gui/pages/experiment/rungs_pane.h"

#include "gui/charts/colour_legend.h"
#include "gui/charts/rung_ladder.h"

#include <QScrollArea>

namespace thresher::gui {

RungsPane::RungsPane(AppContext& app, Leaderboard& board) {
    auto* ladder = new RungLadder(board);
    auto* hint = new LineLabel(
        TextRole::Caption, tr("A rung judges the value at its length. A trial's result may be from another length."));
    hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hint->setMinimumWidth(hint->minimumSizeHint().width());
    setLayout(column({row({new ColourLegend(board), {hint, 1}}), {makeScrollArea(ladder), 1}}, 0));
    layout()->setContentsMargins(12, 8, 8, 2);
    connect(ladder, &TrialCanvas::activated, &app, &AppContext::trialWanted);
}

} // namespace thresher::gui
