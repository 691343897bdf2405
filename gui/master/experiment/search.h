#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/custody.h"
#include "gui/master/store/records/trial.h"
#include "searcher/engine/away_plan.h"
#include "searcher/engine/direction_watch.h"
#include "searcher/engine/failure_streak.h"
#include "searcher/engine/questions.h"
#include "searcher/methods/searcher.h"
#include "searcher/scheduling/scheduler.h"

namespace thresher {

/// One experiment in motion: its searcher, trials and live runs. Events change the facts; trial states and the runs'
/// directives are derived from those facts, so they come out the same after a restart.
///
/// search.cpp keeps the states, search_runs.cpp starts and steers runs, search_endings.cpp ends them,
/// search_records.cpp takes in their journals, search_plans.cpp supplies agents with away plans, search_return.cpp
/// takes in what they have done alone, search_steering.cpp changes its course, search_limits.cpp keeps its budgets,
/// search_scores.cpp scores and ranks, search_questions.cpp takes in questions and their answers, search_views.cpp says
/// what clients see of it, and search_test_run.cpp has what differs for a test.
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
        /// It has reported the objective or a result to this master.
        bool hasValidated = false;
        /// The later runs that its agent has started alone. Each takes its place when its journal is stored.
        std::vector<Run> successors;

        /// The one that takes slots now; null if all have ended.
        [[nodiscard]] const Run* occupant() const {
            const Run& last = successors.empty() ? run : successors.back();
            return last.hasEndedOffline || last.vacated ? nullptr : &last;
        }

        /// The last of them has ended, and its outputs are being stored.
        [[nodiscard]] bool isKeepingOutputs() const {
            const Run& last = successors.empty() ? run : successors.back();
            return last.vacated && !last.hasEndedOffline;
        }
        [[nodiscard]] std::vector<RunPart> occupiedParts() const {
            return occupant() != nullptr ? occupant()->parts() : std::vector<RunPart>();
        }
    };

    /// Takes up a stored experiment, or begins one that has no trials yet.
    Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints);

    /// All but those of the trash. Refuses what the experiment's state does not allow.
    void apply(api::Action action);
    void killTrial(TrialId id);
    /// Refuses keys that cannot change, and wrong values. Gives the reason if the search does not go on with them.
    Message reconfigure(std::vector<std::string> assignments);
    void goOn(const api::Continue& request);
    /// Gives the first trial of the new setting.
    TrialId addTrial(const Json& given, const Json& like);
    void stopTrial(TrialId id);
    void reviveTrial(TrialId id);
    /// Ends it if a budget is spent or the target is met.
    void stopAtLimit();
    void stock(const sampling::Proposals& proposals) { m_searcher.stock(proposals); }
    void annotate(const api::Annotate& request);
    void setTrashed(std::optional<Millis> since);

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

    /// The run stages, and goes to its agents only on `launch`, if one of them lacks its checkpoint or it is not
    /// cleared.
    void startRun(TrialId id, std::vector<RunPart> parts, std::vector<std::string> chiefAddresses, wire::Slots of,
                  std::map<std::string, std::string> facts = {});
    /// Whether no other agent could run its trial alone, or take it beyond the experiment's limits.
    [[nodiscard]] bool isCleared(const Run& run) const;
    /// Why a staging run will not be cleared for now.
    [[nodiscard]] Message obstacleToClearing(const Run& run) const;
    void launch(TrialId id);
    /// For a staging run whose outputs cannot be brought to that agent.
    void goWithoutOutputs(TrialId id, const std::string& agent, const Message& cause);
    void setStagingStatus(TrialId id, Message status);
    void callOff(TrialId id, const Message& cause);
    /// The trials behind the last that is named wait for the same reason as that.
    void setWaits(std::map<TrialId, Message> waits, const Message& ofTheRest);
    /// An empty reason takes it back. An urgent one does not wait for a script that cannot be asked.
    void setEviction(TrialId id, const Message& reason, bool isUrgent);
    /// Each kind of warning is given once.
    void warn(const Message& warning);
    /// Why its checkpoints wait on the agents' disks; empty once the bucket serves again.
    void setBucketTrouble(Message trouble);

    /// States the live runs on an agent that has just connected.
    void restateRuns(const std::string& agent);
    [[nodiscard]] bool isLiveOn(const RunId& run, const std::string& agent) const;
    /// Whether its journal is wanted, now or after those before it.
    [[nodiscard]] bool expects(const RunId& run, const std::string& agent) const;
    /// False if the run is not live on that agent.
    bool receive(const std::string& agent, const wire::Batch& batch);
    void receive(const std::string& agent, const wire::RunGone& gone);
    /// Fences the agent's runs: whatever they still report is ignored.
    void giveUpRuns(const std::string& agent);
    void onConnected(const std::string& agent);
    void onDisconnected(const std::string& agent);
    void onPlanHeld(const std::string& agent, std::int64_t version);
    /// Calls off the runs that were proposed to an agent which has since used its slots itself.
    void withdrawProposals(const std::string& agent, const std::set<RunId>& received);
    /// Takes an agent's decisions as facts. Gives the trials of which runs are missing, as only after a restore.
    std::vector<TrialId> adopt(const std::string& agent, const away::Change& report, wire::Slots of,
                               const std::map<std::string, std::string>& facts);
    /// False unless it is of one of these trials.
    void recover(const std::string& agent, const away::FoundCheckpoint& found);
    /// Whether agents should have a plan for it, or may still have one.
    [[nodiscard]] bool needsPlans() { return (isSearching() && !m_experiment.isTest) || !m_custody.accounts().empty(); }
    /// Deals, and gives what each agent has to be told. It comes before `flush`.
    std::map<std::string, away::Change> supply(const Custody::Offers& offers);
    /// Whether it has runs there, or may have.
    [[nodiscard]] bool dependsOn(const std::string& agent) const;
    /// Whether it has runs or trials that wait, here or with a silent agent.
    [[nodiscard]] bool isBusy() const {
        return !m_live.empty() || !m_queue.empty() || !m_custody.agentsAtWork(false).empty();
    }

    /// Applies the retention policy.
    void cleanUp(TrialId id) { cleanUp(std::vector{id}); }
    void cleanUp(const std::vector<TrialId>& ids);
    /// Of all its trials, or of one.
    [[nodiscard]] CheckpointRanking rankCheckpoints(std::optional<TrialId> only) const;

    /// Whether a trial of it that has not ended would resume, or has started, from that checkpoint or with those
    /// outputs.
    [[nodiscard]] bool needs(const Checkpoint& checkpoint) const;

    /// Stores what has changed, steers the runs, and tells subscribers.
    void flush();

    [[nodiscard]] const Experiment& experiment() const { return m_experiment; }
    [[nodiscard]] const ExperimentConfig& config() const { return m_config; }
    [[nodiscard]] api::ExperimentView view() const;
    [[nodiscard]] const std::map<TrialId, Trial>& trials() const { return m_trials; }
    /// With the reason why it waits, or what is the matter with its run.
    [[nodiscard]] api::TrialView viewOf(const Trial& trial) const;
    /// Its hyperparameters. Refuses one that has none yet.
    [[nodiscard]] Json settingOf(TrialId id) const;
    /// A trial of each, best first.
    [[nodiscard]] std::vector<TrialId> bestSettings(std::int64_t most) const;
    [[nodiscard]] std::vector<Lesson> lessons() const { return m_searcher.lessons(); }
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
    void index(Trial& trial);
    void summariseSeeds(const Trial& trial);
    void endTrial(Trial& trial, TrialState state, Message reason);
    /// What the samplers learn from a trial that has ended between rungs.
    [[nodiscard]] static std::optional<double> outcomeOf(const Trial& trial);
    void cutOffOpenTrials();
    void setState(ExperimentState state);
    void stop(ExperimentState ending, Message reason);
    void finishIfDone();
    void notify(Notice::Event event, Message text);
    [[nodiscard]] double progress() const;

    /// What a change of course would give. Working it out changes nothing, so it can still be refused.
    struct Turn {
        Experiment experiment;
        ExperimentConfig config;
        Searcher searcher;
        std::set<TrialNumber> changed;
        /// Those that had ended, and take part again.
        std::vector<TrialId> resumed;

        void note(const Searcher::Changes& changes) { changed.insert(changes.begin(), changes.end()); }
    };
    [[nodiscard]] Experiment revised(const std::vector<std::string>& assignments,
                                     const std::optional<api::Code>& code) const;
    [[nodiscard]] Turn turnTo(Experiment next, const std::function<bool(const Trial&)>& resumes) const;
    /// Why the search could not go on after that turn; empty if it could.
    [[nodiscard]] Message obstacleTo(const Turn& turn) const;
    [[nodiscard]] Message lossOfWarmStart() const;
    /// Whether it has ended short of what `next` asks.
    [[nodiscard]] bool isUnfinished(const Trial& trial, const Experiment& next) const;
    void take(Turn turn, bool goesOn);
    /// After those assignments: ranks anew if they ask for that, and applies the retention policy.
    void followRanking(const SearcherConfig& before, const std::vector<std::string>& assignments);
    void noteSmallSpace();
    /// For work that is asked for by hand. One that has ended draws nothing besides.
    void steerByHand(const std::function<bool(const Trial&)>& resumes, const std::function<void(Turn&)>& steer);
    void refuseUnlessSteerable() const;
    Message changeKeys(const std::vector<std::string>& assignments);

    void refuseWhileAsking() const;
    void refuseUnlessAnswerable() const;
    /// Under ASHA, all starts over once a question is answered.
    [[nodiscard]] bool awaitsStartOver() const { return m_experiment.question && config().searcher.isAsha(); }
    void answer(const ConfigAnswer& answer);
    void pin(const ConfigAnswer& answer);
    /// Nothing of its runs so far counts any more. Its candidate is left to the caller.
    void voidRuns(Trial& trial);
    void startOver(Trial& trial);
    /// From the stored curve of the objective that has just been chosen.
    void rescoreWithCheckpoints(Trial& trial);

    [[nodiscard]] Millis activeMillis() const;
    [[nodiscard]] Millis slotMillis() const;
    [[nodiscard]] Message limitReached(const SearcherConfig& searcher) const;
    /// For an agent's plan.
    [[nodiscard]] std::optional<Millis> deadline() const;
    [[nodiscard]] std::optional<Millis> slotMillisFor(const std::string& agent);

    [[nodiscard]] Directive directiveFor(const Trial& trial) const;
    /// The parts that agents have been, or may now be, told of.
    [[nodiscard]] static std::vector<RunPart> activeParts(const Run& run);
    [[nodiscard]] RunSpec commonSpec(const std::string& agent, bool onGpus) const;
    void steerRuns();
    void steerTest(const Trial& trial, const Run& run, Directive& directive) const;
    void endTestRun(Trial& trial, const Run& run);
    void restate(const LiveRun& live, const std::string& agent);

    void endPart(Trial& trial, const std::string& agent, ExitRecord exit, bool tellsAgent = true);
    void endRun(Trial& trial, const ExitRecord& exit);
    [[nodiscard]] bool hasOutgrown(const Trial& trial, const Run& run) const;
    void actOnStreak(FailureStreak::Verdict verdict, const std::string& agent, const Message& cause);
    void warnIfEndedUnsaved(Trial& trial, const ExitRecord& exit);
    void completeEarly(Trial& trial);
    void note(const RunId& run, const Message& text);

    [[nodiscard]] std::optional<int> mostRuns() const;
    [[nodiscard]] Custody::RunCounts runCounts() const;
    [[nodiscard]] std::vector<std::string> pendingOn() const;
    /// Call after any event that the Custody has been told of.
    void followCustody();
    void entrust(TrialNumber number, const Custody::Offers& offers);
    [[nodiscard]] std::string keeperFor(const Trial& trial, const Custody::Offers& offers) const;
    [[nodiscard]] away::HeldTrial heldTrialOf(const Trial& trial) const;
    void noteResults(Custody::Account& account, const std::function<bool(TrialNumber)>& hearsOf) const;
    std::optional<away::Change> changeFor(const std::string& agent, Custody::Account& account,
                                          const Custody::Offer& offer, bool tellsResultsAtOnce);
    void adoptRuns(Trial& trial, const std::string& agent, const away::HeldTrial& held,
                   const std::map<std::string, std::string>& facts);

    void noteOfflineStart(const Run& run);

    void take(Trial& trial, Run& run, const MetricsRecord& record);
    void take(Trial& trial, Run& run, const CheckpointRecord& record);
    void take(Trial& trial, Run& run, const ResultRecord& record);
    void take(Trial& trial, Run& run, const ProgressRecord& record);
    void take(Trial& trial, Run& run, const WorkerRecord& record);
    void take(Trial& trial, Run& run, const StallRecord& record);
    void take(Trial& trial, Run& run, const NoteRecord& record);
    void take(Trial& trial, Run& run, const WarningRecord& record);
    void take(Trial& trial, Run& run, const AlertRecord& record);
    void take(Trial& trial, Run& run, const MetadataRecord& record);
    void take(Trial& trial, Run& run, const NoContainerRecord& record);
    void take(Trial& trial, Run& run, const NoisyObjectiveRecord& record);
    void take(Trial& trial, Run& run, const DeleteCheckpointRecord& record);
    void take(Trial& trial, Run& run, const MeetingRecord& record);
    void take(Trial& trial, Run& run, const CheckpointStepRecord& record);
    void take(Trial& trial, Run& run, const AxesRecord& record);
    void take(Trial& trial, Run& run, const QuestionRecord& record);
    void take(Trial& trial, Run& run, const WrongArgumentRecord& record);
    void take(Trial& trial, Run& run, const ObjectiveRecord& record);
    /// Gives the curve that the trial has reported under the old metric the chosen name, if it is that quantity.
    void adoptChosenName(Trial& trial);
    /// Nothing ranks its checkpoints, so none may be deleted.
    [[nodiscard]] bool lacksChosenObjective(const Trial& trial) const;
    [[nodiscard]] bool keepsAllCheckpoints(const Trial& trial) const;
    void explainMissingScore(Trial& trial) const;
    void takeMetrics(Trial& trial, Run& run, const MetricsRecord& record);
    void takeVoid(Run& run, const Record& record);
    /// After a change of the objective, or of what it counts.
    void setAxis(Trial& trial, StepAxis axis);

    [[nodiscard]] Checkpoint checkpointOf(const CheckpointRecord& record, const RunId& run,
                                          const std::string& agent) const;
    void vacate(Run& run, const std::string& agent) const;
    void addOutputs(const RunId& run, const std::string& agent, const OutputsRecord& record);
    void warnIfPatternMatchedNothing(const Trial& trial);
    void takeLog(Trial& trial, const Run& run, const std::string& agent, const LogRecord& record);
    void takeValidations(Trial& trial, Run& run, const MetricsRecord& record);
    void addScore(Trial& trial, Score score) const;
    void rescore(Trial& trial);
    /// After a change of the direction or of `searcher.score`.
    void rescoreAll();
    void watchDirection(TrialId id, double value);
    void warnIfMetricRose();
    void takeDirection(bool wasSmallerBetter);
    /// The objective at that step of the run's true curve.
    [[nodiscard]] std::optional<double> scoreAt(const Run& run, std::int64_t step) const;
    /// The best validation of any trial, which scripts may ask for.
    [[nodiscard]] std::optional<double> bestValidation() const;
    void collectCheckpoints(TrialId id, std::vector<StoredCheckpoint>& stored, CheckpointOwners& owners) const;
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

    Custody m_custody{m_experiment.id, m_config.searcher.repeats, m_surroundings,
                      [this](TrialNumber number) { return m_searcher.bracketIndexOf(number); }};
    /// The lots that are named and not yet drawn.
    std::set<TrialNumber> m_lots;
    /// Those whose keeper may have to change, and those whose standing or results have.
    std::set<TrialNumber> m_toEntrust;
    std::set<TrialNumber> m_judged;
    /// What each keeper was last told of a trial, but for its journals' positions.
    std::map<TrialNumber, std::string> m_told;
    /// Who could take trials at the last deal.
    std::set<std::string> m_takers;

    /// Kept in step with the trials by `refresh`, so that no event has to look at all of them.
    struct Indexed {
        TrialState state;
        std::int64_t queueKey;
        TrialRank rank;
        double validationKey;
    };
    std::map<TrialId, Indexed> m_indexed;
    std::set<std::pair<std::int64_t, TrialId>> m_queue;
    std::set<std::pair<TrialRank, TrialId>> m_ranking;
    std::set<std::pair<double, TrialId>> m_byValidation;
    DirectionWatch m_directionWatch;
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
    Message m_bucketTrouble;
    NoticeFilter m_notices;
    std::set<std::string> m_usableHosts;
    std::int64_t m_lastTurn = 0;
    /// The time and the progress at the first start of a run since it became active, which give its pace.
    std::optional<std::pair<Millis, double>> m_paceFrom;
    /// How long its runs have lately taken, and how large its checkpoints are.
    Millis m_usualRunTime = 0;
    std::int64_t m_checkpointBytes = 0;
    /// What the last outputs have added to their disk.
    std::int64_t m_outputBytes = 0;
    /// The room that was lacking when a disk last filled up.
    std::int64_t m_lackedBytes = 0;
    std::set<TrialId> m_changedTrials;
    bool m_experimentChanged = false;
    /// A change that is stored, but for which no agent needs new terms.
    bool m_isSpendingUnsaved = false;
};

} // namespace thresher
