#include "searcher/engine/direction_watch.h"

#include <cmath>

namespace thresher {

DirectionWatch::Trend DirectionWatch::add(TrialId trial, double value) {
    constexpr int mostSeen = 2000;
    if (++m_seen > mostSeen) {
        return Trend::None;
    }
    if (!std::isfinite(value)) {
        return Trend::Unknown;
    }
    std::vector<double>& curve = m_curves[trial];
    for (const double earlier : curve) {
        m_balance += static_cast<int>(value > earlier) - static_cast<int>(value < earlier);
    }
    const auto before = static_cast<double>(curve.size());
    curve.push_back(value);
    m_pairs += before;
    m_variance += before * (before + 2) / 3;

    // Five rising values are enough, or three in each of three trials. A noisy curve needs many more.
    const double deviations = std::abs(m_balance) / std::sqrt(std::max(1.0, m_variance));
    const double tau = std::abs(m_balance) / std::max(1.0, m_pairs);
    if ((deviations >= 2.4 && tau >= 0.75) || (deviations >= 4 && tau >= 0.25)) {
        return m_balance > 0 ? Trend::Rises : Trend::Falls;
    }
    return Trend::Unknown;
}

} // namespace thresher
