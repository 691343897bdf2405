#include "gui/master/experiment/life/search_progress.h"

namespace thresher {

void SearchProgress::onRunStarts() {
    if (!m_origin) {
        m_origin = {m_surroundings.now(), fraction()};
    }
}

double SearchProgress::fraction() const {
    if (m_experiment->state == ExperimentState::Completed) {
        return 1;
    }
    double underWay = 0;
    for (const auto& [id, live] : m_live.all()) {
        const Trial& trial = m_trials.at(id);
        underWay += trial.candidate.isOpen() ? trial.progress : 0;
    }
    return m_engine.searcher().progress(underWay);
}

std::optional<double> SearchProgress::secondsLeft(double fraction) const {
    // Less than a hundredth tells too little of the pace.
    if (!m_origin || m_live.isEmpty() || fraction - m_origin->fraction < 0.01) {
        return std::nullopt;
    }
    const double seconds = static_cast<double>(m_surroundings.now() - m_origin->time) / 1000;
    return seconds * (1 - fraction) / (fraction - m_origin->fraction);
}

} // namespace thresher
