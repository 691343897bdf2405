#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/runs/host_demands.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/store/records/run.h"
#include "gui/master/store/records/trial.h"
#include "searcher/engine/trial_engine.h"

#include <map>

namespace thresher {

/// Writes down what an agent needs to start an experiment's runs.
class RunSpecs {
public:
    RunSpecs(const CheckpointLedger& checkpoints, const TrialEngine& engine, const StoredExperiment& experiment,
             const HostDemands& demands)
        : m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment), m_demands(demands) {}

    /// What all of the experiment's runs on that agent have in common.
    [[nodiscard]] RunSpec common(const std::string& agent, bool onGpus) const;
    [[nodiscard]] RunSpec of(const Trial& trial, const Run& run, const RunPart& part) const;
    /// The full length that the config had when the run started.
    [[nodiscard]] std::int64_t toldLengthOf(const Run& run) const;
    /// Where the config's links lead on that agent. Throws if a link has no folder there.
    [[nodiscard]] std::map<std::string, std::string> linksOn(const std::string& agent) const;

private:
    const CheckpointLedger& m_checkpoints;
    const TrialEngine& m_engine;
    const StoredExperiment& m_experiment;
    const HostDemands& m_demands;
    /// By revision. Each batch of a run asks for its length, and reading a config is slow.
    mutable std::map<int, std::int64_t> m_earlierLengths;
};

} // namespace thresher
