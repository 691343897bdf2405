#pragma once

#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/back_off.h"
#include "searcher/engine/trial_engine.h"
#include "searcher/scheduling/scheduler.h"

#include <map>
#include <set>

namespace thresher {

/// What an experiment asks of the scheduler, with what its runs have shown of their needs and of the hosts.
class HostDemands {
public:
    HostDemands(const Surroundings& surroundings, const TrialEngine& engine, const TrialLeases& leases,
                StoredExperiment& experiment, const LiveRuns& live)
        : m_surroundings(surroundings), m_engine(engine), m_leases(leases), m_experiment(experiment), m_live(live) {}

    /// Without its runs and its waiting trials.
    [[nodiscard]] Job job() const;
    /// What the experiment itself asks. The placer adds what depends on the agents.
    [[nodiscard]] Demand demandOf(TrialId id) const;
    /// The hosts on which the trial has just crashed, and had better not be tried next.
    [[nodiscard]] std::set<std::string> hostsToAvoid(TrialId id) const {
        return m_engine.failures().hostsToAvoid(id, m_usableHosts);
    }
    [[nodiscard]] double secondsLeft(const Run& run) const;
    /// The most runs at once that the config allows.
    [[nodiscard]] std::optional<int> mostRuns() const;
    /// The disk space that a run needs on its host.
    [[nodiscard]] std::int64_t neededBytes() const;
    /// The room that was lacking when a disk last filled up.
    [[nodiscard]] std::int64_t lackedBytes() const { return m_lackedBytes; }

    /// The hosts that could each run one of the trials.
    void setUsableHosts(std::set<std::string> hosts) { m_usableHosts = std::move(hosts); }
    [[nodiscard]] const std::set<std::string>& usableHosts() const { return m_usableHosts; }
    /// Orders the experiments by when they arrived or last started a run.
    void setTurn(std::int64_t turn) { m_lastTurn = turn; }
    /// Keeps the experiment off a host on which trial after trial has failed.
    void bar(const std::string& agent, Message why);
    void unbar(const std::string& agent);

    void onDeclined(const std::string& agent, const Message& cause);
    void onCheckpointSaved(const std::string& agent, std::int64_t bytes);
    void onOutputsStored(std::int64_t bytes) { m_outputBytes = bytes; }
    void onExit(const ExitRecord& exit, Millis lasted);

private:
    struct Setback {
        Message cause;
        BackOff backOff;
    };

    const Surroundings& m_surroundings;
    const TrialEngine& m_engine;
    const TrialLeases& m_leases;
    StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    std::set<std::string> m_usableHosts;
    std::map<std::string, Setback> m_setbacks;
    std::int64_t m_lastTurn = 0;
    Millis m_usualRunTime = 0;
    /// What the last checkpoint, and the last outputs, have added to their disk.
    std::int64_t m_checkpointBytes = 0;
    std::int64_t m_outputBytes = 0;
    std::int64_t m_lackedBytes = 0;
};

} // namespace thresher
