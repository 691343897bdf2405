#include "trainer/torch/schedule.h"

namespace thresher::trainer {
namespace {

core::Value searcherOf(const core::TrialInfo& info) {
    return info.config.contains("searcher") ? info.config["searcher"] : core::Value();
}

} // namespace

Schedule::Schedule(const core::TrialInfo& info, std::int64_t trainingRecords, std::int64_t batchSize)
    : metric(searcherOf(info).get("metric", "loss")), timeMetric(searcherOf(info).get("time_metric", "")),
      smallerIsBetter(searcherOf(info).get("smaller_is_better", true)),
      validatesFirst(info.config.get("perform_initial_validation", false)), m_batchSize(batchSize),
      m_unit(timeMetric.empty() ? info.unit : timeMetric), m_reportPeriod(info.config.get("scheduling_unit", 100)) {
    if (batchSize < 1 || trainingRecords < 1) {
        throw std::runtime_error("Training needs a batch size of 1 or more, and a training set that is not empty");
    }
    const auto recordsPerEpoch = info.config.get<std::int64_t>("records_per_epoch", 0);
    m_batchesPerEpoch = batches(recordsPerEpoch > 0 ? recordsPerEpoch : trainingRecords, "records");
    m_validationPeriod = period(info.config, "min_validation_period");
    m_checkpointPeriod = period(info.config, "min_checkpoint_period");
    if (!timeMetric.empty()) {
        if (timeMetric != "batches" && timeMetric != "records" && timeMetric != "epochs") {
            throw std::runtime_error(
                "searcher.time_metric must be batches, records or epochs for the libtorch trainer");
        }
        // This searcher judges by validations alone, so there have to be some.
        m_validationPeriod = m_validationPeriod > 0 ? m_validationPeriod : m_batchesPerEpoch;
    }
    if (const std::string name = info.config.get("checkpoint_policy", "best"); name != "best") {
        policy = name == "all" ? Policy::All : Policy::None;
    }
}

double Schedule::timeAt(std::int64_t step) const {
    if (m_unit == "epochs") {
        return static_cast<double>(step) / static_cast<double>(m_batchesPerEpoch);
    }
    return static_cast<double>(m_unit == "records" ? step * m_batchSize : step);
}

std::int64_t Schedule::batches(std::int64_t amount, const std::string& unit) const {
    if (unit == "records") {
        return (amount + m_batchSize - 1) / m_batchSize;
    }
    return unit == "epochs" ? amount * m_batchesPerEpoch : amount;
}

std::int64_t Schedule::period(const core::Value& config, const std::string& key) const {
    if (!config.contains(key)) {
        return 0;
    }
    for (const char* unit : {"batches", "records", "epochs"}) {
        if (config[key].contains(unit)) {
            return batches(config[key][unit].as<std::int64_t>(), unit);
        }
    }
    return config[key].as<std::int64_t>();
}

} // namespace thresher::trainer
