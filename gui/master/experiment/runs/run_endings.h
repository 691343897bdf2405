#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/plans/plan_dealer.h"
#include "gui/master/experiment/runs/exit_verdicts.h"
#include "gui/master/experiment/runs/host_demands.h"
#include "gui/master/experiment/runs/run_director.h"
#include "gui/master/experiment/runs/test_run_rules.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

#include <set>

namespace thresher {

/// Ends runs, host by host. The chief's exit is the run's, unless another host has failed first. The run ends, and its
/// slots are free, only when every host has ended.
class RunEndings {
public:
    RunEndings(Surroundings& surroundings, CheckpointLedger& checkpoints, const TrialEngine& engine,
               StoredExperiment& experiment, LiveRuns& live, TrialTable& trials, const CheckpointRetention& retention,
               TrialLifecycle& trialLife, HostDemands& demands, TestRunRules& test, RunDirector& director,
               ExitVerdicts& verdicts, PlanDealer& dealer)
        : m_surroundings(surroundings), m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment),
          m_live(live), m_trials(trials), m_retention(retention), m_trialLife(trialLife), m_demands(demands),
          m_test(test), m_director(director), m_verdicts(verdicts), m_dealer(dealer) {}

    /// The run's part on that agent has ended, and the agent may forget it.
    void onExit(Trial& trial, const std::string& agent, ExitRecord exit);
    void onRunGone(const std::string& agent, const wire::RunGone& gone);
    /// For a run that no agent has started.
    void callOff(TrialId id, const Message& cause);
    /// Fences the agent's runs: whatever they still report is ignored.
    void giveUpRuns(const std::string& agent);
    /// Calls off the runs that the master had ordered from an agent, which has used its slots itself meanwhile.
    void withdrawOrders(const std::string& agent, const std::set<RunId>& received);

private:
    void endPart(Trial& trial, const std::string& agent, ExitRecord exit);
    void endRun(Trial& trial, const ExitRecord& exit);
    [[nodiscard]] ExitRecord interruption(Message cause) const;
    [[nodiscard]] ExitRecord calledOff(const Message& cause) const;

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    const TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    LiveRuns& m_live;
    TrialTable& m_trials;
    const CheckpointRetention& m_retention;
    TrialLifecycle& m_trialLife;
    HostDemands& m_demands;
    TestRunRules& m_test;
    RunDirector& m_director;
    ExitVerdicts& m_verdicts;
    PlanDealer& m_dealer;
};

} // namespace thresher
