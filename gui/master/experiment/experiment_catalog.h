#pragma once

#include "gui/master/experiment/search.h"
#include "gui/master/experiment/trash.h"

namespace thresher {

/// Owns the workspace's experiments, those in the trash included, and finds them by id, trial or checkpoint.
class ExperimentCatalog {
public:
    using Searches = std::map<ExperimentId, Search>;

    /// Loads all that the store holds.
    ExperimentCatalog(Surroundings& surroundings, CheckpointLedger& checkpoints);
    ExperimentCatalog(const ExperimentCatalog&) = delete;
    ExperimentCatalog& operator=(const ExperimentCatalog&) = delete;

    /// Adds nothing if it throws.
    api::ExperimentView add(const Experiment& experiment);

    /// Without those in the trash.
    Searches& searches() { return m_searches; }
    [[nodiscard]] const Trash& trash() const { return m_trash; }

    /// These refuse an id that is unknown or in the trash.
    Search& searchOf(ExperimentId id);
    Search& searchOf(TrialId id);
    /// Null if the trial is unknown or in the trash.
    Search* findSearch(TrialId id);
    /// Also finds an experiment in the trash.
    const Experiment& experimentOf(ExperimentId id);
    /// Refuses a checkpoint that is unknown, deleted, in the trash, or a set of outputs.
    [[nodiscard]] const Checkpoint& usableCheckpoint(const std::string& uuid) const;
    /// Also a deleted one, or one in the trash. Refuses what is no checkpoint.
    [[nodiscard]] const Checkpoint& knownCheckpoint(const std::string& uuid) const;

    /// Refuses an experiment that has not ended, or whose checkpoints are still wanted.
    void moveToTrash(ExperimentId id);
    api::ExperimentView restoreFromTrash(ExperimentId id);
    /// Removes an experiment for good.
    void purge(ExperimentId id);
    void purgeExpired();

    /// Among searches with equal claims, the scheduler serves this one last from now on.
    void moveToBackOfLine(Search& search) { search.demands().setTurn(++m_lastTurn); }
    /// Applies the retention policy to the checkpoint's trial.
    void cleanUpAround(const std::string& checkpoint);
    /// To be called after checkpoints have been lost or deleted.
    void pauseThoseWithLostWarmStart();

    /// Whether some experiment needs a master now.
    [[nodiscard]] bool hasWork() const;
    /// The names of the files of submitters' variables that some experiment uses.
    [[nodiscard]] std::set<std::string> environmentsInUse() const;

private:
    [[nodiscard]] Message obstacleToDeleting(const Search& search) const;

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    Searches m_searches;
    Trash m_trash{m_searches};
    std::int64_t m_lastTurn = 0;
};

} // namespace thresher
