#pragma once

#include "gui/master/checkpoint_ledger.h"
#include "searcher/policy/failure_streak.h"
#include "searcher/policy/scheduler.h"
#include "searcher/searcher.h"

namespace thresher {

/// One experiment in motion: its searcher, trials and live runs. Events change the facts; trial states and the runs'
/// directives are derived from those facts, so they come out the same after a restart.
///
/// search.cpp keeps the states, search_runs.cpp starts and steers runs, search_endings.cpp ends them, and
/// search_records.cpp takes in their journals.
class Search {
public:
    struct LiveRun {
        Run run;
        /// What its agents were last told.
        Directive directive;
        /// Why it should save and exit although its trial has work.
        Message eviction;
        bool isEvictionUrgent = false;
        /// While it is staging.
        Message status;
        /// By agent.
        std::map<std::string, Bytes> liveLines;
    };

    /// Takes up a stored experiment, or begins one that has no trials yet.
    Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints);

    /// All but Delete. Refuses what the experiment's state does not allow.
    void apply(api::Action action);
    void killTrial(TrialId id);
    /// Refuses keys that cannot change, and wrong values.
    void reconfigure(const std::vector<std::string>& assignments);
    /// So that its trials do not start from nothing unless the user resumes it.
    void pauseIfWarmStartIsLost();
    /// Lets it try a host again on which its trials kept failing.
    void forgive(const std::string& agent);

    /// The trials that wait for slots, those that are furthest along first.
    [[nodiscard]] const std::set<std::pair<std::int64_t, TrialId>>& queue() const { return m_queue; }
    /// Without its runs and waiting trials.
    [[nodiscard]] Job job() const;
    /// What the experiment itself asks; the master adds what depends on the agents.
    [[nodiscard]] Demand demandOf(TrialId id) const;
    /// What the trial's next run starts from; null for nothing.
    [[nodiscard]] const Checkpoint* startingPoint(TrialId id) const;
    /// Where the config's links lead on that agent. Throws if one has no folder there.
    [[nodiscard]] std::map<std::string, std::string> linksOn(const std::string& agent) const;
    /// The hosts on which it has just crashed, and would better not be tried next.
    [[nodiscard]] std::set<std::string> hostsToShun(TrialId id) const {
        return m_streak.hostsToAvoid(id, m_usableHosts);
    }
    [[nodiscard]] double secondsLeft(const Run& run) const;
    /// The hosts that could each run one of its trials.
    void setUsableHosts(std::set<std::string> hosts) { m_usableHosts = std::move(hosts); }
    /// Orders the searches by when they arrived or last started a run.
    void setTurn(std::int64_t turn) { m_lastTurn = turn; }

    /// The run stages, and goes to its agents only on `launch`, if one of them lacks its checkpoint.
    void startRun(TrialId id, std::vector<RunPart> parts, std::vector<std::string> chiefAddresses, wire::Slots of);
    void launch(TrialId id);
    void setStagingStatus(TrialId id, Message status);
    void callOff(TrialId id, const Message& cause);
    /// The trials behind the last that is named wait for the same reason as that.
    void setWaits(std::map<TrialId, Message> waits, const Message& ofTheRest);
    /// An empty reason takes it back. An urgent one does not wait for a script that cannot be asked.
    void setEviction(TrialId id, const Message& reason, bool isUrgent);
    /// Each kind of warning is given once.
    void warn(const Message& warning);

    /// States the live runs on an agent that has just connected.
    void restateRuns(const std::string& agent);
    [[nodiscard]] bool isLiveOn(const RunId& run, const std::string& agent) const;
    /// False if the run is not live on that agent.
    bool receive(const std::string& agent, const wire::Batch& batch);
    void receive(const std::string& agent, const wire::RunGone& gone);
    /// Fences the agent's runs: whatever they still report is ignored.
    void giveUpRuns(const std::string& agent);
    /// Applies the retention policy.
    void cleanUp(TrialId id);
    /// Whether a trial of it that has not ended would resume, or has started, from that checkpoint.
    [[nodiscard]] bool needs(const Checkpoint& checkpoint) const;

    /// Stores what has changed, steers the runs, and tells subscribers.
    void flush();

    [[nodiscard]] const Experiment& experiment() const { return m_experiment; }
    [[nodiscard]] const ExperimentConfig& config() const { return m_config; }
    [[nodiscard]] api::ExperimentView view() const;
    [[nodiscard]] const std::map<TrialId, Trial>& trials() const { return m_trials; }
    /// With the reason why it waits, or what is the matter with its run.
    [[nodiscard]] Trial viewOf(const Trial& trial) const;
    [[nodiscard]] const std::map<TrialId, LiveRun>& liveRuns() const { return m_live; }

private:
    Search(Experiment experiment, Surroundings& surroundings, CheckpointLedger& checkpoints, std::vector<Trial> trials);

    [[nodiscard]] bool isSearching() const { return m_experiment.state <= ExperimentState::Paused; }
    [[nodiscard]] TrialState stateOf(const Trial& trial) const;
    [[nodiscard]] const Message& waitOf(TrialId id) const;
    TrialId idFor(TrialNumber number);
    void follow(const Searcher::Changes& changes);
    /// Call after any change to a trial or its live run.
    void refresh(Trial& trial);
    void index(const Trial& trial);
    void endTrial(Trial& trial, TrialState state, Message reason);
    void setState(ExperimentState state);
    void stop(ExperimentState ending, Message reason);
    void finishIfDone();

    [[nodiscard]] Directive directiveFor(const Trial& trial) const;
    /// The parts that agents have been, or may now be, told of.
    [[nodiscard]] static std::vector<RunPart> activeParts(const Run& run);
    void steerRuns();
    void restate(const LiveRun& live, const std::string& agent);

    void endPart(Trial& trial, const std::string& agent, ExitRecord exit);
    void endRun(Trial& trial, const ExitRecord& exit);
    void actOnStreak(FailureStreak::Verdict verdict, const std::string& agent, const Message& cause);
    void warnIfEndedUnsaved(Trial& trial, const ExitRecord& exit);
    void completeEarly(Trial& trial);
    void note(const RunId& run, const Message& text);

    void take(Trial& trial, Run& run, const MetricsRecord& record);
    void take(Trial& trial, Run& run, const CheckpointRecord& record);
    void take(Trial& trial, Run& run, const ResultRecord& record);
    void take(Trial& trial, Run& run, const ProgressRecord& record);
    void take(Trial& trial, Run& run, const WorkerRecord& record);
    void take(Trial& trial, Run& run, const StallRecord& record);
    void take(Trial& trial, Run& run, const MeetingRecord& record);
    void takeLog(Trial& trial, const Run& run, const std::string& agent, const LogRecord& record);
    void takeValidations(Trial& trial, Run& run, const MetricsRecord& record);
    void addScore(Trial& trial, Score score) const;
    void rescore(Trial& trial);
    void judge(Trial& trial, std::int64_t length, double value, std::int64_t step);
    [[nodiscard]] Points objectiveCurve(TrialId id) const;
    [[nodiscard]] Message missingMetric(std::string code, const std::string& name, TrialId id) const;

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    Experiment m_experiment;
    ExperimentConfig m_config;
    Searcher m_searcher;
    std::map<TrialId, Trial> m_trials;
    std::map<TrialId, LiveRun> m_live;

    /// Kept in step with the trials by `refresh`, so that no event has to look at all of them.
    struct Indexed {
        TrialState state;
        std::int64_t queueKey;
        double rankKey;
    };
    std::map<TrialId, Indexed> m_indexed;
    std::set<std::pair<std::int64_t, TrialId>> m_queue;
    std::set<std::pair<double, TrialId>> m_ranking;
    decltype(api::ExperimentView::trialCounts) m_counts{};

    std::map<TrialId, Message> m_waits;
    Message m_queueReason;
    /// Hosts that have declined a run for a reason which their reports do not show. They are tried ever more rarely.
    struct Setback {
        Message cause;
        Millis until = 0;
        Millis pause = 1000;
    };
    std::map<std::string, Setback> m_setbacks;
    FailureStreak m_streak;
    std::set<std::string> m_usableHosts;
    std::int64_t m_lastTurn = 0;
    /// How long its runs have lately taken, and how large its checkpoints are.
    Millis m_usualRunTime = 0;
    std::int64_t m_checkpointBytes = 0;
    /// The room that was lacking when a disk last filled up.
    std::int64_t m_lackedBytes = 0;
    std::set<TrialId> m_changedTrials;
    bool m_experimentChanged = false;
};

} // namespace thresher
