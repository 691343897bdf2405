#include "gui/master/experiment/steering/direction_check.h"

#include "gui/master/experiment/state/causes.h"

namespace thresher {

void DirectionCheck::onValue(TrialId id, double value) {
    if (m_experiment->direction != Direction::Guessed || m_experiment->isTest || m_experiment->question) {
        return;
    }
    const DirectionWatch::Trend trend = m_directionWatch.add(id, value);
    if (trend == DirectionWatch::Trend::Unknown) {
        return;
    }
    if (trend != DirectionWatch::Trend::Rises) {
        m_experiment.edit().direction = Direction::Known;
        return;
    }
    m_experiment.edit().direction = Direction::Questioned;
    const Message doubt = directionDoubt(m_experiment->id, m_engine.config().searcher);
    // One trial alone has nothing to be chosen over, and keeps its best weights of both directions meanwhile.
    if (m_engine.searcher().plannedTrials() == 1 || !m_experiment.isSearching()) {
        m_experiment.warn(doubt);
    } else {
        m_life.pauseItself({"direction.question", doubt.args});
    }
}

void DirectionCheck::onConfirmed(bool wasSmallerBetter) {
    const bool isTurned = m_engine.config().searcher.smallerIsBetter != wasSmallerBetter;
    const bool staysInDoubt =
        m_experiment->direction == Direction::Changed || (m_experiment->direction == Direction::Known && isTurned);
    m_experiment.edit().direction = staysInDoubt ? Direction::Changed : Direction::Known;
    m_experiment.dropWarnings("direction.doubt");
    if (pauseCauseOf(*m_experiment) == PauseCause::DirectionQuestion) {
        m_experiment.edit().reason = {};
        m_life.setState(ExperimentState::Active);
    }
}

void DirectionCheck::reset() {
    m_directionWatch = {};
    if (m_experiment->direction == Direction::Questioned) {
        m_experiment.edit().direction = Direction::Guessed;
    }
    m_experiment.dropWarnings("direction.doubt");
}

} // namespace thresher
