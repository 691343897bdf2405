#pragma once

#include "gui/master/checkpoint_ledger.h"
#include "searcher/policy/placement.h"
#include "searcher/searcher.h"

namespace thresher {

/// One experiment in motion: its searcher, trials and live runs. Events change the facts; trial states and the runs'
/// directives are derived from those facts, so they come out the same after a restart.
///
/// search.cpp keeps the states, search_runs.cpp starts and ends runs, and search_records.cpp takes in their journals.
class Search {
public:
    struct LiveRun {
        Run run;
        /// What its agent was last told.
        Directive directive;
    };

    /// Takes up a stored experiment, or begins one that has no trials yet.
    Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints);

    /// All but Delete. Refuses what the experiment's state does not allow.
    void apply(api::Action action);
    void killTrial(TrialId id);

    /// The trials that wait for slots, those that are furthest along first.
    [[nodiscard]] const std::set<std::pair<std::int64_t, TrialId>>& queue() const { return m_queue; }
    [[nodiscard]] Demand demandOf(TrialId id) const;
    /// Which of the experiment's own limits keeps it from starting a run; empty if none does.
    [[nodiscard]] Message limitReached() const;
    void startRun(TrialId id, Host& host);
    void setQueueReason(Message reason);

    /// States the live runs on an agent that has just connected.
    void restateRuns(const std::string& agent);
    /// False if the run is not live on that agent.
    bool receive(const std::string& agent, const wire::Batch& batch);
    void receive(const std::string& agent, const wire::RunGone& gone);
    /// Fences the agent's runs: whatever they still report is ignored.
    void giveUpRuns(const std::string& agent);
    /// Applies the retention policy.
    void cleanUp(TrialId id);

    /// Stores what has changed, steers the runs, and tells subscribers.
    void flush();

    [[nodiscard]] const Experiment& experiment() const { return m_experiment; }
    [[nodiscard]] api::ExperimentView view() const;
    [[nodiscard]] const std::map<TrialId, Trial>& trials() const { return m_trials; }
    /// With the reason why it waits, if it is queued.
    [[nodiscard]] Trial viewOf(const Trial& trial) const;
    [[nodiscard]] const std::map<TrialId, LiveRun>& liveRuns() const { return m_live; }

private:
    Search(Experiment experiment, Surroundings& surroundings, CheckpointLedger& checkpoints, std::vector<Trial> trials);

    [[nodiscard]] const ExperimentConfig& config() const { return m_searcher.config(); }
    [[nodiscard]] bool isSearching() const { return m_experiment.state <= ExperimentState::Paused; }
    [[nodiscard]] TrialState stateOf(const Trial& trial) const;
    TrialId idFor(TrialNumber number);
    void follow(const Searcher::Changes& changes);
    /// Call after any change to a trial or its live run.
    void refresh(Trial& trial);
    void index(const Trial& trial);
    void endTrial(Trial& trial, TrialState state, Message reason);
    void setState(ExperimentState state);
    void stop(ExperimentState ending, Message reason);
    void finishIfDone();
    /// Each kind of warning is given once.
    void warn(const Message& warning);

    [[nodiscard]] const Checkpoint* startingPoint(TrialId id) const;
    [[nodiscard]] Directive directiveFor(const Trial& trial) const;
    void ensure(LiveRun& live);
    void endRun(Trial& trial, const ExitRecord& exit);
    void warnIfEndedUnsaved(Trial& trial, const ExitRecord& exit);
    void completeEarly(Trial& trial);
    void note(const RunId& run, const Message& text);

    void take(Trial& trial, Run& run, const MetricsRecord& record);
    void take(Trial& trial, Run& run, const LogRecord& record);
    void take(Trial& trial, Run& run, const CheckpointRecord& record);
    void take(Trial& trial, Run& run, const ResultRecord& record);
    void take(Trial& trial, Run& run, const ProgressRecord& record);
    void take(Trial& trial, Run& run, const ExitRecord& record);
    void takeValidations(Trial& trial, Run& run, const MetricsRecord& record);
    void addScore(Trial& trial, Score score) const;
    void rescore(Trial& trial);
    void judge(Trial& trial, std::int64_t length, double value, std::int64_t step);
    [[nodiscard]] Points objectiveCurve(TrialId id) const;
    [[nodiscard]] Message missingMetric(std::string code, const std::string& name, TrialId id) const;

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    Experiment m_experiment;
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

    Message m_queueReason;
    std::set<TrialId> m_changedTrials;
    bool m_experimentChanged = false;
};

} // namespace thresher
