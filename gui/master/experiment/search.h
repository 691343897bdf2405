#pragma once

#include "gui/master/experiment/journals/journal_intake.h"
#include "gui/master/experiment/plans/report_adopter.h"
#include "gui/master/experiment/runs/run_starter.h"
#include "gui/master/experiment/search_views.h"
#include "gui/master/experiment/steering/experiment_commands.h"
#include "gui/master/experiment/steering/trial_commands.h"

namespace thresher {

/// One experiment in motion. This class only puts the parts together, and stores what they have changed. Each part
/// is handed the parts that it uses, all of which are declared before it.
class Search {
public:
    /// Takes up a stored experiment, or begins one that has no trials yet.
    Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search() = default;

    /// What each agent has to be told of its away plan. It comes before `flush`.
    std::map<std::string, away::Change> supplyPlans(const TrialLeases::Offers& offers);
    /// Steers the runs, stores what has changed, and tells subscribers. Gives whether anything has changed.
    bool flush();
    void onFitted(const sampling::Proposals& proposals) { m_engine.searcher().stock(proposals); }
    void warn(const Message& warning) { m_experiment.warn(warning); }

    /// The experiment before it has completed.
    void inherit(Inheritance inheritance);

    [[nodiscard]] const Experiment& experiment() const { return *m_experiment; }
    [[nodiscard]] const ExperimentConfig& config() const { return m_engine.config(); }
    [[nodiscard]] const Searcher& searcher() const { return m_engine.searcher(); }
    [[nodiscard]] const TrialLeases& leases() const { return m_leases; }
    [[nodiscard]] const TrialTable& trialTable() const { return m_trials; }
    [[nodiscard]] const std::map<TrialId, Trial>& trials() const { return m_trials.all(); }
    /// The trials that wait for slots, those that are furthest along first.
    [[nodiscard]] const TrialIndex::Queue& queue() const { return m_trials.index().queue(); }
    [[nodiscard]] const std::map<TrialId, LiveRun>& liveRuns() const { return m_live.all(); }
    [[nodiscard]] bool expects(const RunId& run, const std::string& agent) const { return m_live.expects(run, agent); }
    /// Whether it has runs, or trials that wait, here or with a silent agent.
    [[nodiscard]] bool isBusy() const;
    /// Whether nothing but a request can change it.
    [[nodiscard]] bool isAtRest() const;
    [[nodiscard]] api::ExperimentView view() const { return m_views.ofExperiment(); }
    [[nodiscard]] api::TrialView viewOf(const Trial& trial) const { return m_views.ofTrial(trial); }

    [[nodiscard]] ExperimentCommands& commands() { return m_commands; }
    [[nodiscard]] TrialCommands& trialCommands() { return m_trialCommands; }
    [[nodiscard]] HostDemands& demands() { return m_demands; }
    [[nodiscard]] const HostDemands& demands() const { return m_demands; }
    [[nodiscard]] const RunSpecs& specs() const { return m_specs; }
    [[nodiscard]] RunStarter& starter() { return m_starter; }
    [[nodiscard]] const RunStarter& starter() const { return m_starter; }
    [[nodiscard]] RunDirector& director() { return m_director; }
    [[nodiscard]] RunEndings& endings() { return m_endings; }
    [[nodiscard]] JournalIntake& journals() { return m_journals; }
    [[nodiscard]] CheckpointIntake& checkpointIntake() { return m_saves; }
    [[nodiscard]] CheckpointRetention& retention() { return m_retention; }
    [[nodiscard]] const CheckpointRetention& retention() const { return m_retention; }
    [[nodiscard]] PlanDealer& dealer() { return m_dealer; }
    [[nodiscard]] const PlanDealer& dealer() const { return m_dealer; }
    [[nodiscard]] ReportAdopter& adopter() { return m_adopter; }
    [[nodiscard]] SearchViews& views() { return m_views; }
    [[nodiscard]] ExperimentLifecycle& lifecycle() { return m_life; }

private:
    Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints,
           std::vector<Trial> trials);
    void steerRuns();

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;

    StoredExperiment m_experiment;
    TrialEngine m_engine;
    LiveRuns m_live;
    TrialLeases m_leases;
    PlanBacklog m_backlog;
    DirectionWatch m_directionWatch;

    TrialTable m_trials{m_surroundings, m_engine, m_leases, m_experiment};
    CheckpointRetention m_retention{m_checkpoints, m_engine, m_leases, m_experiment, m_live, m_trials};
    TrialLifecycle m_trialLife{m_engine, m_experiment, m_live, m_backlog, m_trials, m_retention};
    SearchLimits m_limits{m_surroundings, m_engine, m_leases, m_experiment, m_live, m_trials};
    SearchProgress m_progress{m_surroundings, m_engine, m_experiment, m_live, m_trials};
    ExperimentLifecycle m_life{m_surroundings, m_engine, m_leases,    m_directionWatch, m_experiment, m_live,
                               m_backlog,      m_trials, m_trialLife, m_limits,         m_progress};
    TrialSummaries m_summaries{m_surroundings, m_engine};
    TrialScores m_scores{m_surroundings, m_checkpoints, m_engine,    m_experiment,
                         m_live,         m_trials,      m_trialLife, m_summaries};
    HostDemands m_demands{m_surroundings, m_engine, m_leases, m_experiment, m_live};
    RunSpecs m_specs{m_checkpoints, m_engine, m_experiment, m_demands};
    TestRunRules m_test{m_checkpoints, m_engine, m_experiment, m_trialLife, m_life, m_scores};
    RunDirector m_director{m_surroundings, m_engine, m_experiment, m_live, m_trials, m_specs, m_test};
    RunStarter m_starter{m_surroundings, m_checkpoints, m_engine,    m_leases,   m_experiment, m_live,
                         m_trials,       m_retention,   m_trialLife, m_progress, m_demands,    m_director};
    ExitVerdicts m_verdicts{m_checkpoints, m_engine, m_experiment, m_live,    m_trials, m_retention,
                            m_trialLife,   m_life,   m_scores,     m_demands, m_specs};
    PlanWriter m_planWriter{m_checkpoints, m_engine,    m_leases, m_experiment, m_live,
                            m_trials,      m_retention, m_limits, m_demands,    m_specs};
    PlanDealer m_dealer{m_surroundings, m_checkpoints, m_engine,    m_leases, m_experiment, m_live,      m_backlog,
                        m_trials,       m_retention,   m_trialLife, m_life,   m_demands,    m_planWriter};
    RunEndings m_endings{m_surroundings, m_checkpoints, m_engine, m_experiment, m_live,     m_trials, m_retention,
                         m_trialLife,    m_demands,     m_test,   m_director,   m_verdicts, m_dealer};
    CourseChanges m_course{m_checkpoints, m_engine,    m_leases, m_experiment, m_live, m_backlog,
                           m_trials,      m_trialLife, m_limits, m_progress,   m_life, m_scores};
    FoundSpace m_space{m_engine, m_experiment, m_trialLife, m_course};
    DirectionCheck m_direction{m_engine, m_directionWatch, m_experiment, m_life};
    OpenQuestion m_question{m_engine,    m_leases, m_experiment, m_trials, m_retention,
                            m_trialLife, m_life,   m_scores,     m_course, m_direction};
    ExperimentCommands m_commands{m_surroundings, m_checkpoints, m_engine, m_experiment, m_trials,    m_retention,
                                  m_limits,       m_life,        m_scores, m_course,     m_direction, m_question};
    TrialCommands m_trialCommands{m_engine,    m_leases, m_experiment, m_live,   m_trials,
                                  m_trialLife, m_limits, m_life,       m_course, m_question};
    MetricIntake m_metrics{m_surroundings, m_checkpoints, m_engine,    m_experiment,
                           m_trialLife,    m_scores,      m_summaries, m_direction};
    CheckpointIntake m_saves{m_checkpoints, m_engine,    m_experiment, m_trials,
                             m_retention,   m_trialLife, m_scores,     m_demands};
    JournalIntake m_journals{m_surroundings, m_checkpoints, m_engine,    m_experiment, m_live,
                             m_trials,       m_retention,   m_trialLife, m_life,       m_director,
                             m_endings,      m_question,    m_space,     m_metrics,    m_saves};
    ReportAdopter m_adopter{m_surroundings, m_checkpoints, m_engine,    m_experiment,
                            m_live,         m_trials,      m_trialLife, m_endings};
    SearchViews m_views{m_surroundings, m_engine, m_leases, m_experiment, m_live, m_trials, m_limits, m_progress};
};

} // namespace thresher
