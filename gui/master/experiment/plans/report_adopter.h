#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/runs/run_endings.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/away_plan.h"
#include "searcher/engine/trial_engine.h"

#include <map>
#include <set>

namespace thresher {

/// Takes what an agent has decided alone as fact.
class ReportAdopter {
public:
    ReportAdopter(Surroundings& surroundings, CheckpointLedger& checkpoints, TrialEngine& engine,
                  StoredExperiment& experiment, LiveRuns& live, TrialTable& trials, TrialLifecycle& trialLife,
                  RunEndings& endings)
        : m_surroundings(surroundings), m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment),
          m_live(live), m_trials(trials), m_trialLife(trialLife), m_endings(endings) {}

    /// Gives the trials of which runs are missing, as only after a restore. `hostSlots` and `facts` are the agent's.
    std::vector<TrialId> adopt(const std::string& agent, const away::Change& report, wire::Slots hostSlots,
                               const std::map<std::string, std::string>& facts);

private:
    /// The candidates to give to the searcher. Notes the trials that have results which no known run has given.
    std::vector<Candidate> decisionsIn(const std::string& agent, const away::Change& report,
                                       std::set<TrialId>& incomplete);
    void adoptRuns(Trial& trial, const std::string& agent, const away::HeldTrial& held,
                   const std::map<std::string, std::string>& facts);
    /// Appends the reported runs that are new to `chain`, which holds the trial's live runs from oldest to newest.
    void extend(std::vector<Run>& chain, Trial& trial, const std::string& agent, const away::HeldTrial& held,
                const std::map<std::string, std::string>& facts);

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    LiveRuns& m_live;
    TrialTable& m_trials;
    TrialLifecycle& m_trialLife;
    RunEndings& m_endings;
};

} // namespace thresher
