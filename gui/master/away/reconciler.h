#pragma once

#include "gui/master/experiment/experiment_catalog.h"
#include "gui/master/fleet/fleet.h"

namespace thresher {

/// Takes in what a returning agent has done alone, and compares its checkpoints with the ledger.
class Reconciler {
public:
    Reconciler(Surroundings& surroundings, CheckpointLedger& checkpoints, Fleet& fleet, ExperimentCatalog& experiments)
        : m_surroundings(surroundings), m_checkpoints(checkpoints), m_fleet(fleet), m_experiments(experiments) {}

    void reconcile(const std::string& agent, const wire::Welcome& welcome);

private:
    /// Gives a message each for the checkpoints that the agent lacks, and for those that belong to no trial.
    /// `incomplete` gains the trials that have got further than the database knows. What an agent that was given up has
    /// saved is void: it may have drawn other hyperparameters for the trial, so that is listed and never resumed from.
    std::vector<Message> compareCheckpoints(const std::string& agent, std::vector<away::FoundCheckpoint> found,
                                            bool areVoid, std::set<TrialId>& incomplete);

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    Fleet& m_fleet;
    ExperimentCatalog& m_experiments;
};

} // namespace thresher
