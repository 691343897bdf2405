#pragma once

#include "gui/master/experiment/life/search_limits.h"
#include "gui/master/experiment/life/search_progress.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

#include <map>

namespace thresher {

/// What clients see of an experiment and its trials, with the reasons why they wait, which are not stored.
class SearchViews {
public:
    SearchViews(const Surroundings& surroundings, const TrialEngine& engine, const TrialLeases& leases,
                StoredExperiment& experiment, const LiveRuns& live, TrialTable& trials, const SearchLimits& limits,
                const SearchProgress& progress)
        : m_surroundings(surroundings), m_engine(engine), m_leases(leases), m_experiment(experiment), m_live(live),
          m_trials(trials), m_limits(limits), m_progress(progress) {}

    [[nodiscard]] api::ExperimentView ofExperiment() const;
    /// With the reason why the trial waits, or what is the matter with its run.
    [[nodiscard]] api::TrialView ofTrial(const Trial& trial) const;

    /// Why queued trials wait. Those behind the last that is named wait for `ofTheRest`.
    void setWaits(std::map<TrialId, Message> waits, const Message& ofTheRest);
    /// Why the checkpoints wait on the agents' disks; empty once the bucket serves again.
    void setBucketTrouble(Message trouble);
    [[nodiscard]] bool hasBucketTrouble() const { return static_cast<bool>(m_bucketTrouble); }

private:
    [[nodiscard]] Message waitOf(TrialId id) const;
    [[nodiscard]] Message reasonOf(const Trial& trial) const;
    /// The silent agents that have yet to hear that the experiment is no longer active.
    [[nodiscard]] std::vector<std::string> pendingOn() const;
    void addSilentAgents(api::ExperimentView& view) const;

    const Surroundings& m_surroundings;
    const TrialEngine& m_engine;
    const TrialLeases& m_leases;
    StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    TrialTable& m_trials;
    const SearchLimits& m_limits;
    const SearchProgress& m_progress;
    std::map<TrialId, Message> m_waits;
    Message m_waitOfTheRest;
    Message m_bucketTrouble;
};

} // namespace thresher
