#pragma once

#include "agentd/away/plan_book.h"
#include "searcher/engine/failure_streak.h"
#include "searcher/methods/searcher.h"
#include "searcher/scheduling/scheduler.h"

namespace thresher::away {

/// One experiment on an agent that is alone. It applies the master's rules to the plan, which it changes in place.
/// lone_search.cpp starts and steers runs, and lone_search_records.cpp reads their journals.
class LoneSearch {
public:
    LoneSearch(Plan& plan, Machine& machine);

    /// Reads all that its runs have journalled. At first, that may be what the master has seen too.
    void catchUp();
    void onJournalGrew(const RunId& run);

    /// Pauses its runs and starts no more, once a budget is spent or the target is met. The master ends the search.
    void stopAtLimit();
    /// Tells the webhook once all that it may do alone is done.
    void noteProgress(const Job& job);
    std::optional<sampling::Fit> takeFit() { return m_plan.lots.empty() ? std::nullopt : m_searcher.takeFit(); }
    void stock(const sampling::Proposals& proposals) { m_searcher.stock(proposals); }

    /// The changes since the last call, for the PlanBook.
    std::optional<Change> takeChange();
    /// Gives the live runs their verdicts.
    void steerRuns();
    /// Removes what has been chosen for that. The choice must be on disk, or the master would never learn of it.
    void deleteCheckpoints();

    /// With the trials that could start on a host of that name.
    [[nodiscard]] Job job(const std::string& host, std::size_t mostWaiting) const;
    /// Adds the run to the plan, which must be on disk before `launch`.
    void prepareRun(TrialId id, std::vector<int> slots, std::vector<std::string> gpus);
    void launch(TrialId id, std::int64_t turn);
    void retractRun(TrialId id);

    /// Whether it still has to read that run's exit.
    [[nodiscard]] bool awaits(const RunId& run) const;
    [[nodiscard]] bool holds(const RunId& run) const;

private:
    HeldTrial& trialOf(TrialId id) { return m_plan.trials.at(m_numbers.at(id)); }
    [[nodiscard]] Directive directiveFor(const HeldTrial& trial) const;
    [[nodiscard]] bool mayBegin(TrialNumber lot) const;
    [[nodiscard]] bool isOverBudget() const;
    [[nodiscard]] bool hasMetTarget() const;
    /// Under ASHA, all starts over once a question is answered.
    [[nodiscard]] bool awaitsStartOver() const { return m_plan.terms.hasQuestion && m_config.searcher.isAsha(); }
    [[nodiscard]] std::optional<double> scoreOf(const HeldTrial& trial) const;
    [[nodiscard]] TrialRank rankOf(const HeldTrial& trial) const;
    void noteMetric(HeldTrial& trial, double value) const;
    void touch(HeldTrial& trial);
    void follow(const Searcher::Changes& changes);
    void noteFailure(const HeldTrial& trial, const ExitRecord& exit, Millis lasted);
    void giveUp(const Message& why);
    void notify(Notice::Event event, Message text);
    void tellBucket(wire::BucketOrder::Kind kind, const std::string& uuid);

    void readJournals(HeldTrial& trial, bool mayBeKnown);
    void takeValidations(HeldTrial& trial, HeldRun& run, const MetricsRecord& record);
    void takeCheckpoint(HeldTrial& trial, const HeldRun& run, const CheckpointRecord& record, bool mayBeKnown);
    void takeStep(HeldTrial& trial, const HeldRun& run, const CheckpointStepRecord& record);
    void scoreByMean(HeldTrial& trial);
    void takeQuestion(HeldTrial& trial, const RunQuestion& question);
    void takeWrongArgument(HeldTrial& trial, const Message& cause);
    void takeExit(HeldTrial& trial, HeldRun& run, const ExitRecord& exit);
    void judge(HeldTrial& trial, std::int64_t length, double value);
    void cleanUp(const HeldTrial& trial);

    Plan& m_plan;
    Machine& m_machine;
    ExperimentConfig m_config;
    Searcher m_searcher;
    std::map<TrialId, TrialNumber> m_numbers;
    FailureStreak m_streak;
    int m_endedWithoutObjective = 0;
    bool m_isAtLimit = false;
    NoticeFilter m_notices;
    /// A run has ended since it was last without work.
    bool m_owesNotice = false;
    /// The trials that cannot start here. The master finds out why for itself.
    std::set<TrialId> m_unstartable;
    Millis m_declinedUntil = 0;
    Millis m_declinePause = 1000;
    std::int64_t m_lastTurn = 0;
    /// The runs whose checkpoints are all preceded by what the agent has read itself.
    std::set<RunId> m_followedThrough;

    std::set<TrialNumber> m_changedTrials;
    std::set<TrialNumber> m_changedCandidates;
    bool m_hasNewTerms = false;
    std::set<TrialNumber> m_toSteer;
    std::vector<SavedCheckpoint> m_toDelete;
};

} // namespace thresher::away
