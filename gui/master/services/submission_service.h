#pragma once

#include "gui/master/placement/capacity.h"
#include "gui/master/services/host_process.h"

namespace thresher {

/// Answers the requests that create an experiment: from a config, from one trial, or from the best of a search.
class SubmissionService {
public:
    SubmissionService(Surroundings& surroundings, const HostProcess& host, CheckpointLedger& checkpoints,
                      const Fleet& fleet, ExperimentCatalog& experiments, const Capacity& capacity)
        : m_surroundings(surroundings), m_host(host), m_checkpoints(checkpoints), m_fleet(fleet),
          m_experiments(experiments), m_capacity(capacity) {}

    api::ExperimentView submit(const Caller& caller, api::Submit& request);
    api::ExperimentView reproduce(const Caller& caller, const api::Reproduce& request);
    api::ExperimentView recheck(const Caller& caller, const api::Recheck& request);

private:
    /// Adds lessons and start points from the experiments that `searcher.learn_from` names.
    void learnFromOthers(Experiment& experiment);
    /// A new experiment for `owner`, with the code and config that `source` had at that revision.
    [[nodiscard]] Experiment derivedFrom(const Experiment& source, int revision, const std::string& owner) const;
    /// The UUID of the checkpoint that the `searcher` section names; empty if it names none.
    [[nodiscard]] std::string warmStartFor(const Json& searcher) const;
    /// With `mustFit`, refuses an experiment that no present agent could run. `code` is stored unless the experiment
    /// has a snapshot already.
    api::ExperimentView create(Experiment experiment, bool mustFit, std::string_view code);

    Surroundings& m_surroundings;
    const HostProcess& m_host;
    CheckpointLedger& m_checkpoints;
    const Fleet& m_fleet;
    ExperimentCatalog& m_experiments;
    const Capacity& m_capacity;
};

} // namespace thresher
