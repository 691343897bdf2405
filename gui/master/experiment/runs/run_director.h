#pragma once

#include "gui/master/experiment/runs/run_specs.h"
#include "gui/master/experiment/runs/test_run_rules.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Tells agents which runs should exist, and what each should do now. Both follow from the facts, so repeating them is
/// harmless.
class RunDirector {
public:
    RunDirector(Surroundings& surroundings, const TrialEngine& engine, const StoredExperiment& experiment,
                LiveRuns& live, const TrialTable& trials, const RunSpecs& specs, const TestRunRules& test)
        : m_surroundings(surroundings), m_engine(engine), m_experiment(experiment), m_live(live), m_trials(trials),
          m_specs(specs), m_test(test) {}

    /// Sends the directives that have changed. Gives the trials whose staging runs are no longer wanted.
    std::vector<TrialId> steer();
    /// States a run that has just become its trial's live one.
    void announce(LiveRun& live);
    /// States the run to that agent, if it has an active part there.
    void restate(const LiveRun& live, const std::string& agent);
    /// States all live runs to an agent that has just connected.
    void restateRuns(const std::string& agent);

    [[nodiscard]] Directive directiveFor(const LiveRun& live) const;

private:
    [[nodiscard]] StopCauses stopCausesOf(const Trial& trial, const LiveRun& live) const;

    Surroundings& m_surroundings;
    const TrialEngine& m_engine;
    const StoredExperiment& m_experiment;
    LiveRuns& m_live;
    const TrialTable& m_trials;
    const RunSpecs& m_specs;
    const TestRunRules& m_test;
};

} // namespace thresher
