#pragma once

#include "common/wire/run_spec.h"

namespace thresher {

/// Tells a run that hangs from one that is slow, by its steps: a hung collective keeps processes and GPUs busy.
class StallWatch {
public:
    StallWatch(const RunSpec& spec, Millis now);

    void noteStep(const std::string& group, std::int64_t step, Millis now);
    /// For time that is not the script's, as when it waits for a verdict.
    void restartTimer(Millis now) { m_lastProgress = now; }

    /// When it counts as stalled, and when it is to be ended.
    [[nodiscard]] std::optional<Millis> flagAt() const;
    [[nodiscard]] std::optional<Millis> endAt() const;
    [[nodiscard]] std::int64_t secondsSilent(Millis now) const { return (now - m_lastProgress) / 1000; }

private:
    [[nodiscard]] Millis usualPatience() const;

    std::optional<std::int64_t> m_limitSeconds;
    bool m_isWatched;
    std::map<std::string, std::int64_t> m_steps;
    Millis m_lastProgress;
    Millis m_longestGap = 0;
};

} // namespace thresher
