#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/journals/checkpoint_intake.h"
#include "gui/master/experiment/journals/metric_intake.h"
#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/life/experiment_lifecycle.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/runs/run_director.h"
#include "gui/master/experiment/runs/run_endings.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/experiment/steering/found_space.h"
#include "gui/master/experiment/steering/open_question.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Takes in the batches of runs' journals, each record exactly once, and hands each record to whoever acts on it.
class JournalIntake {
public:
    JournalIntake(Surroundings& surroundings, CheckpointLedger& checkpoints, TrialEngine& engine,
                  StoredExperiment& experiment, LiveRuns& live, TrialTable& trials, CheckpointRetention& retention,
                  TrialLifecycle& trialLife, ExperimentLifecycle& life, RunDirector& director, RunEndings& endings,
                  OpenQuestion& question, FoundSpace& space, MetricIntake& metrics, CheckpointIntake& saves)
        : m_surroundings(surroundings), m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment),
          m_live(live), m_trials(trials), m_retention(retention), m_trialLife(trialLife), m_life(life),
          m_director(director), m_endings(endings), m_question(question), m_space(space), m_metrics(metrics),
          m_saves(saves) {}

    /// False if the run is not live on that agent.
    bool onBatch(const std::string& agent, const wire::Batch& batch);

private:
    /// Acts on a record that tells of the run's processes and files; false for any other.
    bool onProcessRecord(Trial& trial, LiveRun& live, const std::string& agent, const Record& record);
    /// Acts on a record that tells of the training.
    void onTrainingRecord(Trial& trial, LiveRun& live, const Record& record);
    /// The same for a run that counts for nothing, whose metrics and checkpoints are still kept.
    void onVoidRecord(const Run& run, const Record& record);

    void onLog(Trial& trial, const Run& run, const std::string& agent, const LogRecord& record);
    /// A script can cause any number of these, so they count against the log's limit like its lines.
    void onNote(Trial& trial, const Run& run, const Message& note);
    void onPackages(Run& run, const Packages& packages);
    void onMeeting(LiveRun& live, const MeetingRecord& record);
    void onDamage(Trial& trial, const Run& run, const std::string& agent, const DamageRecord& record);
    void onStall(Trial& trial, Run& run, const StallRecord& record);
    void onWrongArgument(Trial& trial, const Message& cause);

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    LiveRuns& m_live;
    TrialTable& m_trials;
    CheckpointRetention& m_retention;
    TrialLifecycle& m_trialLife;
    ExperimentLifecycle& m_life;
    RunDirector& m_director;
    RunEndings& m_endings;
    OpenQuestion& m_question;
    FoundSpace& m_space;
    MetricIntake& m_metrics;
    CheckpointIntake& m_saves;
};

} // namespace thresher
