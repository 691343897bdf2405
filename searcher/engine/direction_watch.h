#pragma once

#include "common/base/ids.h"

#include <map>
#include <vector>

namespace thresher {

/// Tells from a search's first curves whether its metric rises or falls with training. It pools Kendall's tau over
/// the trials, so that several short curves say as much as a long one.
class DirectionWatch {
public:
    enum class Trend : std::uint8_t { Unknown, Rises, Falls, None };

    /// `None` once so much has been seen that nothing clear is to be expected.
    Trend add(TrialId trial, double value);
    /// For a search that has ended before the trend was clear.
    [[nodiscard]] bool mostlyRises() const { return m_pairs >= 3 && m_balance >= m_pairs / 2; }

private:
    std::map<TrialId, std::vector<double>> m_curves;
    /// Of the pairs of values within a curve: their number, and the rising ones less the falling ones.
    double m_pairs = 0;
    double m_balance = 0;
    /// What `m_balance` would have by chance.
    double m_variance = 0;
    int m_seen = 0;
};

} // namespace thresher
