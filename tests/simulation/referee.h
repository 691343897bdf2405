#pragma once

#include "gui/master/store/store.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/away_plan.h"

namespace thresher::simulation {

class FakeFiles;
struct FakeMachine;

/// Knows what really happens on every machine, and throws a Violation when a promise is broken.
class Referee {
public:
    struct Limits {
        std::int64_t trials = 0;
        std::int64_t runs = INT32_MAX;
    };

    void watch(const FakeMachine& machine) { m_machines.push_back(&machine); }
    void setLimits(ExperimentId experiment, Limits limits) { m_limits[experiment] = limits; }
    /// Of a search that a user has made larger.
    void allowTrials(ExperimentId experiment, std::int64_t trials) { m_limits[experiment].trials = trials; }

    /// For runs that are not fenced.
    void onLaunch(const RunSpec& spec, const FakeFiles& files, bool isInvalid);

    /// What the run has resumed with, and a file of its own if it `writes`.
    OutputsRecord newOutputs(const RunSpec& spec, bool writes, std::int64_t salt);
    /// Every point gets a value of its own.
    double newPoint() { return ++m_points; }
    void onSynced(const RunSpec& spec, const Record& record);
    /// The record may never reach the master. No more than it held may then be lost, and that must be named.
    void onDamaged(const RunSpec& spec, const Record& record);
    /// Whether a synced journal tells of it as a checkpoint.
    [[nodiscard]] bool isCheckpoint(const std::string& uuid) const { return m_saved.contains(uuid); }
    /// Its trial may fall back on the newest sound checkpoint, and no further.
    void onCheckpointDamaged(const std::string& uuid);
    /// What an agent tells a master that is there to hear it.
    void onReport(const away::Report& report);
    void onDeleted(const std::string& uuid);
    /// From then on, work may have been lost with a machine.
    void onGivenUp() { m_isLossless = false; }

    void onSteered() { m_isSteered = true; }

    /// For each commit of a copy of the workspace. `wasWritten` tells of its database.
    static void checkCopy(const Outbox& outbox, std::size_t agentsDialled, bool wasWritten);
    /// With what an agent that has met the new original would tell the former.
    static void checkShutOut(const Message& objection);

    /// After each event.
    void checkRuns() const;
    /// Gives the points that are stored.
    std::set<double> checkPoints(Store& store, TrialId trial) const;
    void checkEnd(Store& store) const;

private:
    void noteFallBack(const RunSpec& spec);
    static void checkSummary(Store& store, const Trial& trial);
    void checkTrial(Store& store, const Trial& trial) const;
    void checkLostPoints(Store& store, const Experiment& experiment, TrialId trial) const;
    void checkCheckpoints(Store& store) const;
    void checkDamagedCheckpoints(Store& store) const;
    void checkOutputs(Store& store) const;

    std::vector<const FakeMachine*> m_machines;
    std::map<ExperimentId, Limits> m_limits;
    std::map<ExperimentId, std::set<TrialId>> m_launched;
    std::map<TrialId, Json> m_hparams;
    double m_points = 0;
    std::map<TrialId, std::set<double>> m_syncedPoints;
    std::map<TrialId, std::int64_t> m_savedSteps;
    std::map<RunId, std::pair<std::int64_t, double>> m_lastScores;
    /// For each trial, the lowest loss at which it has saved.
    std::map<TrialId, double> m_bestSaved;
    /// The files of each set of outputs, and those of which a synced journal tells.
    std::map<std::string, std::vector<ManifestEntry>> m_outputSets;
    std::set<std::string> m_writtenFiles;
    /// What damaged records held: points with their steps, validations, and checkpoints or outputs.
    std::map<TrialId, std::map<double, std::int64_t>> m_damagedPoints;
    std::set<TrialId> m_withDamagedScore;
    std::set<std::string> m_damagedSaves;
    std::set<ExperimentId> m_withDamagedPlan;
    /// The trial and the step of each checkpoint.
    std::map<std::string, std::pair<TrialId, std::int64_t>> m_saved;
    std::set<std::string> m_damagedCheckpoints;
    std::set<TrialId> m_withDamagedCheckpoint;
    /// Damaged ones that a run has tried to start from, and sound ones that a run has started behind.
    std::set<std::string> m_foundDamaged;
    std::set<std::string> m_passedOver;
    bool m_isLossless = true;
    bool m_isSteered = false;
};

} // namespace thresher::simulation
