#pragma once

#include "thresher/core.h"

namespace thresher::trainer {

/// The config's lengths and periods in batches: what is due at which step.
class Schedule {
public:
    enum class Policy : std::uint8_t { Best, All, None };

    Schedule(const core::TrialInfo& info, std::int64_t trainingRecords, std::int64_t batchSize);

    /// The step at which an operation of this length ends.
    [[nodiscard]] std::int64_t stepOf(std::int64_t length) const { return batches(length, m_unit); }
    /// The value of the searcher's time metric at a step.
    [[nodiscard]] double timeAt(std::int64_t step) const;
    [[nodiscard]] bool reportsAt(std::int64_t step) const { return step % m_reportPeriod == 0; }
    [[nodiscard]] bool validatesAt(std::int64_t step) const { return isDue(step, m_validationPeriod); }
    [[nodiscard]] bool savesAt(std::int64_t step) const { return isDue(step, m_checkpointPeriod); }

    std::string metric;
    std::string timeMetric;
    bool smallerIsBetter;
    bool validatesFirst;
    Policy policy = Policy::Best;

private:
    static bool isDue(std::int64_t step, std::int64_t period) { return period > 0 && step % period == 0; }
    [[nodiscard]] std::int64_t batches(std::int64_t amount, const std::string& unit) const;
    [[nodiscard]] std::int64_t period(const core::Value& config, const std::string& key) const;

    std::int64_t m_batchSize;
    std::int64_t m_batchesPerEpoch = 0;
    std::string m_unit;
    std::int64_t m_reportPeriod;
    std::int64_t m_validationPeriod = 0;
    std::int64_t m_checkpointPeriod = 0;
};

} // namespace thresher::trainer
