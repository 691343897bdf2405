#include "gui/master/experiment/life/trial_lessons.h"

#include "searcher/analysis/measured_lessons.h"

#include <cmath>

namespace thresher {
namespace {

std::optional<double> finalResultOf(const Trial& trial) {
    if (trial.ending == TrialState::Completed) {
        return trial.metric();
    }
    // Many scripts raise an error once their loss is NaN, and users stop those that do not.
    const std::optional<double> last = valueOf(trial.last);
    return last && !std::isfinite(*last) ? last : std::nullopt;
}

} // namespace

std::vector<Lesson> comparableLessons(const Searcher& searcher, const std::map<TrialId, Trial>& trials) {
    std::vector<Entrant> entrants;
    for (const auto& [id, trial] : trials) {
        if (!trial.hasWrongArgument && !trial.isStandIn && searcher.isDrawn(trial.candidate.number)) {
            entrants.push_back({trial.candidate.number, finalResultOf(trial)});
        }
    }
    return measuredLessons(searcher, entrants);
}

} // namespace thresher
