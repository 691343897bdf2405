#include "gui/pages/experiment/trial_curves.h"

#include <ranges>

namespace thresher::gui {

TrialCurves::TrialCurves(Session& session, Leaderboard& board) : CurvesPane(session), m_board(board) {
    connect(&board, &Leaderboard::modelReset, this,
            [this] { setSubject({{m_board.experiment().id}}, m_board.experiment().metric); });
    connect(&board, &Leaderboard::changed, new Refresher(session, this, 150, [this] { showTrials(); }),
            &Refresher::markStale);
    connect(this, &CurvesPane::picked, &board, &Leaderboard::pick);
}

void TrialCurves::showTrials() {
    constexpr std::size_t mostCurves = 500;
    constexpr std::size_t mostGroups = 20;
    setRungs(m_board.experiment());
    std::vector<CurveContent::Source> sources;
    if (const auto groups = m_board.groups(); !groups.empty()) {
        for (const TrialGroup& group : groups | std::views::take(mostGroups)) {
            const api::TrialView& first =
                m_board.trials().rows().at(m_board.trials().rowOf(group.trials.front())).trial;
            sources.push_back({group.trials, true, group.name, group.plainName, group.colour, first.axes});
        }
        setSources(std::move(sources), {},
                   groups.size() > mostGroups ? tr("Mean and standard deviation of the best %1 groups").arg(mostGroups)
                                              : tr("Mean and standard deviation"));
        return;
    }
    auto rows = m_board.shown();
    const bool areTooMany = rows.size() > mostCurves;
    std::ranges::stable_partition(
        rows, [&](const auto* row) { return areTooMany && row->trial.state == TrialState::Running; });
    std::ranges::stable_partition(rows, [&](const auto* row) { return m_board.selected().contains(row->trial.id); });
    for (const TrialModel::Row* row : rows | std::views::take(mostCurves)) {
        sources.push_back(sourceOf(row->trial));
    }
    setSources(std::move(sources), m_board.selected(),
               areTooMany ? tr("%1 trials: the selected, the running and the best").arg(mostCurves) : QString());
}

} // namespace thresher::gui
