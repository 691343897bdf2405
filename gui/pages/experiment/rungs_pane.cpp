#include "gui/pages/experiment/rungs_pane.h"

#include "gui/charts/rung_ladder.h"
#include "gui/look/display.h"

#include <QScrollArea>

namespace thresher::gui {

RungsPane::RungsPane(AppContext& app, Leaderboard& board) {
    auto* ladder = new RungLadder(board);
    auto* why = new LineLabel(TextRole::Caption);
    why->setIndent(6);
    setLayout(column({{makeScrollArea(ladder), 1}, why}, 2));
    layout()->setContentsMargins(6, 6, 6, 6);
    connect(ladder, &TrialCanvas::activated, &app, &AppContext::trialWanted);
    const auto showReason = [why, &board] {
        if (const int row = board.selected().empty() ? -1 : board.trials().rowOf(*board.selected().begin()); row >= 0) {
            const api::TrialView& trial = board.trials().rows()[row].trial;
            why->setText(nameText(trial.id) + " · " + (trial.reason ? textOf(trial.reason) : textOf(trial.state)));
        } else {
            why->setText(tr("Click a trial, or rest on it, to see why it went on or stopped."));
        }
    };
    connect(&board, &Leaderboard::selectionChanged, this, showReason);
    showReason();
}

} // namespace thresher::gui
