#pragma once

#include "gui/master/experiment/experiment_catalog.h"
#include "gui/master/services/host_process.h"

namespace thresher {

/// Answers the requests that show or change an existing experiment.
class ExperimentService {
public:
    ExperimentService(const HostProcess& host, const CheckpointLedger& checkpoints, ExperimentCatalog& experiments)
        : m_host(host), m_checkpoints(checkpoints), m_experiments(experiments) {}

    [[nodiscard]] api::Experiments list(const api::ListExperiments& request) const;
    [[nodiscard]] api::ExperimentView get(const api::GetExperiment& request) const;
    [[nodiscard]] api::Config config(const Caller& caller, const api::GetConfig& request) const;
    [[nodiscard]] api::Lessons lessons(const api::GetLessons& request) const;
    api::ExperimentView change(const api::ChangeExperiment& request);
    api::ExperimentView annotate(const api::Annotate& request);
    api::ExperimentView changeLabels(const api::ChangeLabels& request);
    api::ExperimentView reconfigure(const api::Reconfigure& request);
    api::ExperimentView continueSearch(const Caller& caller, api::Continue& request);

private:
    /// Applies a change, which gives a warning or none. The view also names the checkpoints that the change has
    /// deleted.
    api::ExperimentView viewAfter(Search& search, const std::function<Message()>& apply);

    const HostProcess& m_host;
    const CheckpointLedger& m_checkpoints;
    ExperimentCatalog& m_experiments;
};

} // namespace thresher
