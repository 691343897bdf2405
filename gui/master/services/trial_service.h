#pragma once

#include "gui/master/experiment/experiment_catalog.h"

namespace thresher {

/// Answers the requests that show or steer single trials.
class TrialService {
public:
    TrialService(Surroundings& surroundings, ExperimentCatalog& experiments)
        : m_surroundings(surroundings), m_experiments(experiments) {}

    [[nodiscard]] api::Trials list(const api::ListTrials& request) const;
    [[nodiscard]] api::Trials listQueue(const api::ListQueue& request) const;
    [[nodiscard]] api::TrialDetail get(const api::GetTrial& request) const;
    api::TrialDetail add(const api::AddTrial& request);
    api::TrialDetail stop(const api::StopTrial& request);
    api::TrialDetail kill(const api::KillTrial& request);
    api::TrialDetail revive(const api::ReviveTrial& request);
    api::Done mark(const api::MarkTrials& request);

private:
    Surroundings& m_surroundings;
    ExperimentCatalog& m_experiments;
};

} // namespace thresher
