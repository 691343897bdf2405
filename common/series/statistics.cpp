#include "common/series/statistics.h"

#include <cmath>

namespace thresher {

double Smoother::next(double value) {
    if (!std::isfinite(value)) {
        return value;
    }
    m_mass = (m_mass * m_weight) + 1;
    // std::lerp is exact and cannot overflow, but takes as long as all the rest of a smoothed chart.
    const double mean = m_mean + ((value - m_mean) * (1 / m_mass));
    return m_mean = m_mass > 1 && std::isfinite(mean) ? mean : std::lerp(m_mean, value, 1 / m_mass);
}

void Spread::add(double value) {
    if (std::isfinite(value)) {
        const double before = value - mean;
        mean += before / static_cast<double>(++count);
        squares += before * (value - mean);
    }
}

double Spread::deviation() const {
    return count > 1 ? std::sqrt(squares / static_cast<double>(count - 1)) : 0;
}

} // namespace thresher
