#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/life/search_progress.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/runs/host_demands.h"
#include "gui/master/experiment/runs/run_director.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

#include <map>

namespace thresher {

/// Starts the runs that the placer has found slots for.
///
/// A run stages, and reaches its agents only on `launch`, while one of them lacks its checkpoint or its outputs, or
/// while the run is not cleared.
class RunStarter {
public:
    RunStarter(Surroundings& surroundings, const CheckpointLedger& checkpoints, TrialEngine& engine,
               const TrialLeases& leases, StoredExperiment& experiment, LiveRuns& live, TrialTable& trials,
               const CheckpointRetention& retention, TrialLifecycle& trialLife, SearchProgress& progress,
               const HostDemands& demands, RunDirector& director)
        : m_surroundings(surroundings), m_checkpoints(checkpoints), m_engine(engine), m_leases(leases),
          m_experiment(experiment), m_live(live), m_trials(trials), m_retention(retention), m_trialLife(trialLife),
          m_progress(progress), m_demands(demands), m_director(director) {}

    /// `parts` begin with the chief's. `hostSlots` are all the slots of the chief's host.
    void start(TrialId id, std::vector<RunPart> parts, std::vector<std::string> chiefAddresses, wire::Slots hostSlots,
               std::map<std::string, std::string> facts = {});
    void launch(TrialId id);
    /// For a staging run whose outputs cannot be brought to that agent.
    void goWithoutOutputs(TrialId id, const std::string& agent, const Message& cause);
    void setStagingStatus(TrialId id, Message status);
    /// Without an eviction, this takes the earlier one back.
    void setEviction(TrialId id, std::optional<Eviction> eviction);

    /// Whether no other agent could run the trial alone, or take the experiment beyond its limits.
    [[nodiscard]] bool isCleared(const Run& run) const;
    /// Why a staging run will not be cleared for now; empty if waiting helps.
    [[nodiscard]] Message obstacleToClearing(const Run& run) const;

private:
    /// Notes the outputs that the run resumes with. True if each of its hosts has them, and its checkpoint.
    bool gatherInputs(Run& run) const;
    void logStart(const Trial& trial, const Run& run);

    Surroundings& m_surroundings;
    const CheckpointLedger& m_checkpoints;
    TrialEngine& m_engine;
    const TrialLeases& m_leases;
    StoredExperiment& m_experiment;
    LiveRuns& m_live;
    TrialTable& m_trials;
    const CheckpointRetention& m_retention;
    TrialLifecycle& m_trialLife;
    SearchProgress& m_progress;
    const HostDemands& m_demands;
    RunDirector& m_director;
};

} // namespace thresher
