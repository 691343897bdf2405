#include "gui/charts/board_curves.h"

#include "gui/models/leaderboard.h"

#include <ranges>

namespace thresher::gui {
namespace {

struct BoardWords {
    Q_DECLARE_TR_FUNCTIONS(BoardWords)
};

void addGroups(CurveContent& content, Leaderboard& board, const std::vector<TrialGroup>& groups, std::size_t most) {
    const TrialModel& trials = board.trials();
    for (const TrialGroup& group : groups | std::views::take(most)) {
        const auto trialOf = [&](TrialId id) -> const api::TrialView& {
            return trials.rows().at(trials.rowOf(id)).trial;
        };
        const TrialId furthest = std::ranges::max(group.trials, {}, [&](TrialId id) { return trialOf(id).reach; });
        content.sources.push_back(
            {group.trials, true, group.name, group.plainName, group.colour, Counters::of(trialOf(furthest))});
    }
    content.caption = groups.size() > most
                          ? BoardWords::tr("Median and spread of the best %n group(s)", nullptr, static_cast<int>(most))
                          : BoardWords::tr("Median and spread");
}

/// The selected are charted beyond `wanted` too.
void addTrials(CurveContent& content, Leaderboard& board, std::size_t wanted) {
    constexpr std::size_t mostCurves = 500;
    const auto rows = board.charted();
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        if (place < wanted || board.selected().contains(rows[place]->trial.id)) {
            places.push_back(place);
        }
    }
    if (places.size() > mostCurves) {
        std::ranges::stable_sort(places, std::greater{}, [&](std::size_t place) {
            const api::TrialView& trial = rows[place]->trial;
            return std::tuple(place == 0, board.selected().contains(trial.id), trial.state == TrialState::Running);
        });
        places.resize(mostCurves);
        std::ranges::sort(places);
        content.caption = BoardWords::tr("%1 trials: the selected, the running and the best").arg(mostCurves);
    }
    for (const std::size_t place : places) {
        const api::TrialView& trial = rows[place]->trial;
        CurveContent::Source& source = content.sources.emplace_back(sourceOf(trial, board.nameOf(trial.id)));
        source.colour = board.colourOf(trial.id);
        source.details = board.detailsOf(trial.id);
    }
}

} // namespace

CurveContent curvesOf(Leaderboard& board) {
    constexpr std::size_t mostGroups = 20;
    const api::ExperimentView& experiment = board.experiment();
    CurveContent content{.best = experiment.bestTrial,
                         .objective = experiment.metric,
                         .rungs = Rungs::of(experiment),
                         .settings = CurveSettings::in(board.view())};
    const auto wanted = board.view().get<std::size_t>(chartedBestKey, SIZE_MAX);
    if (const auto& groups = board.groups(); !groups.empty()) {
        addGroups(content, board, groups, std::min(wanted, mostGroups));
    } else {
        content.highlighted = board.selected();
        addTrials(content, board, wanted);
    }
    return content;
}

} // namespace thresher::gui
