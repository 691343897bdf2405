#pragma once

#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_index.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/store/records/trial.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

#include <map>
#include <set>

namespace thresher {

/// An experiment's trials: their ids, their index, and which of them have to be stored again.
class TrialTable {
public:
    TrialTable(Surroundings& surroundings, const TrialEngine& engine, const TrialLeases& leases,
               StoredExperiment& experiment)
        : m_surroundings(surroundings), m_engine(engine), m_leases(leases), m_experiment(experiment) {}

    /// Takes up the stored trials.
    void load(std::vector<Trial> trials);
    /// The trial of that number, and whether this call has made it.
    std::pair<Trial&, bool> ensure(TrialNumber number);
    /// Reserves more ids if the number has none yet.
    TrialId idFor(TrialNumber number);

    [[nodiscard]] std::map<TrialId, Trial>& all() { return m_records; }
    [[nodiscard]] const std::map<TrialId, Trial>& all() const { return m_records; }
    [[nodiscard]] Trial& at(TrialId id) { return m_records.at(id); }
    [[nodiscard]] const Trial& at(TrialId id) const { return m_records.at(id); }
    /// Null for a number that is only a lot so far.
    Trial* findByNumber(TrialNumber number);

    /// Brings the trial's rank and its place in the queue up to date.
    void reindex(Trial& trial);
    /// The same, with the mean of its setting's seeds, and marks what has changed.
    void update(Trial& trial);
    void markChanged(TrialId id) { m_changed.insert(id); }
    [[nodiscard]] const std::set<TrialId>& changed() const { return m_changed; }
    std::set<TrialId> takeChanged() { return std::exchange(m_changed, {}); }

    [[nodiscard]] const TrialIndex& index() const { return m_index; }
    /// Null while no trial is ranked.
    [[nodiscard]] const Trial* best() const;
    [[nodiscard]] std::optional<double> bestScore() const;
    /// Of any trial. Scripts may ask for it.
    [[nodiscard]] std::optional<double> bestValidation() const;
    /// A trial of each of the best settings, best first.
    [[nodiscard]] std::vector<TrialId> bestSettings(std::int64_t most) const;
    /// The trial's hyperparameters. Refuses a trial that has none yet.
    [[nodiscard]] Json settingOf(TrialId id) const;

private:
    void summariseSeeds(const Trial& trial);

    Surroundings& m_surroundings;
    const TrialEngine& m_engine;
    const TrialLeases& m_leases;
    StoredExperiment& m_experiment;
    std::map<TrialId, Trial> m_records;
    TrialIndex m_index;
    std::set<TrialId> m_changed;
};

} // namespace thresher
