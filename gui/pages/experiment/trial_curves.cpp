#include "gui/pages/experiment/trial_curves.h"

#include "gui/charts/board_curves.h"
#include "gui/charts/colour_legend.h"

#include <QComboBox>

namespace thresher::gui {

TrialCurves::TrialCurves(Session& session, Leaderboard& board) : CurvesPane(session) {
    auto* refresher = new Refresher(session, this, 150,
                                    [this, &board] { setContent(curvesOf(board), !board.trials().rows().empty()); });
    QComboBox* best = makeChoice(tr("Trials to draw"), {tr("All trials")});
    for (const int count : {5, 10, 20, 50}) {
        best->addItem(tr("Best %1").arg(count), count);
    }
    addControl(best);
    addControl(new ColourLegend(board));
    ViewState& view = board.view();
    setView(view);
    connect(&view, &ViewState::replaced, this, [best, refresher, &view] {
        best->setCurrentIndex(std::max(0, best->findData(view.get<int>(chartedBestKey))));
        refresher->markStale();
    });
    connect(best, &QComboBox::activated, this, [best, refresher, &view](int index) {
        view.set(chartedBestKey, index > 0 ? Json(best->itemData(index).toInt()) : Json());
        refresher->markStale();
    });
    connect(&board, &Leaderboard::modelReset, this,
            [this, &board] { setSubject({{board.experiment().id}}, board.experiment().metric); });
    connect(&board, &Leaderboard::changed, this, [this, refresher] {
        // The first trials need not wait for the rest after a load that found none.
        if (content().sources.empty()) {
            refresher->restart();
        } else {
            refresher->markStale();
        }
    });
    connect(this, &CurvesPane::picked, &board, &Leaderboard::pick);
    connect(this, &CurvesPane::hidingWanted, this, [this, &session](TrialId trial) {
        session.request(api::MarkTrials{.trials = {trial}, .isHidden = true}, this);
    });
}

} // namespace thresher::gui
