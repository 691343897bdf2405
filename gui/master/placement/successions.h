#pragma once

#include "gui/master/experiment/experiment_catalog.h"

namespace thresher {

/// Lets each experiment with `after` begin once the one before it has completed, and ends it if that one does not.
class Successions {
public:
    Successions(CheckpointLedger& checkpoints, ExperimentCatalog& experiments)
        : m_checkpoints(checkpoints), m_experiments(experiments) {}

    void review();

    /// The agent that could tell by itself when the search may begin; empty if only the master can.
    [[nodiscard]] std::string agentThatKnows(const Search& waiting) const;

private:
    /// Throws the reason if the search can never begin.
    void release(Search& search);
    [[nodiscard]] Inheritance inheritanceFrom(const Search& before, const ExperimentConfig& heir) const;

    CheckpointLedger& m_checkpoints;
    ExperimentCatalog& m_experiments;
};

} // namespace thresher
