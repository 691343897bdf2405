#include "gui/master/experiment/search.h"

#include "gui/master/experiment/life/damaged_records.h"
#include "gui/master/store/store.h"

namespace thresher {
namespace {

std::vector<Candidate> candidatesOf(std::vector<Trial>& trials) {
    std::vector<Candidate> candidates;
    for (Trial& trial : trials) {
        // From the formats in which only the trial had its hyperparameters.
        if (trial.attempts > 0 && !trial.candidate.draw) {
            trial.candidate.draw = {trial.hparams, ""};
        }
        candidates.push_back(trial.candidate);
    }
    return candidates;
}

} // namespace

Search::Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints)
    : Search(experiment, surroundings, checkpoints, surroundings.store.trials(experiment.id)) {}

Search::Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints,
               std::vector<Trial> trials)
    : m_surroundings(surroundings), m_checkpoints(checkpoints), m_experiment(experiment),
      m_engine(ExperimentConfig::from(experiment.config), candidatesOf(trials), Searcher::Scope::Whole,
               experiment.course),
      m_live(surroundings.store.liveRuns(experiment.id)),
      m_leases(experiment.id, m_engine.config().searcher.repeats, surroundings,
               [this](TrialNumber number) { return m_engine.searcher().bracketIndexOf(number); }) {
    m_trials.load(std::move(trials));
    for (auto& [id, trial] : m_trials.all()) {
        if (m_summaries.catchUp(trial)) {
            m_trials.markChanged(id);
        }
    }
    for (auto& [id, live] : m_live.all()) {
        live.directive = m_director.directiveFor(live);
    }
    if (m_trials.all().empty()) {
        m_course.warnIfSpaceIsSmall();
        surroundings.store.save(*m_experiment);
    }
    settleDamagedRecords(m_experiment, m_live, m_trials, m_trialLife);
    m_dealer.load();
    m_commands.pauseIfWarmStartIsLost();
}

std::map<std::string, away::Change> Search::supplyPlans(const TrialLeases::Offers& offers) {
    steerRuns();
    return m_dealer.deal(offers);
}

bool Search::flush() {
    steerRuns();
    if (auto fit = m_experiment.isSearching() ? m_engine.searcher().takeFit() : std::nullopt) {
        m_surroundings.outbox.fits.emplace_back(m_experiment->id, std::move(*fit));
    }
    if (m_trials.changed().empty() && !m_experiment.hasChanged()) {
        return false;
    }
    m_experiment.saveIfChanged(m_surroundings.store);
    for (const TrialId id : m_trials.takeChanged()) {
        m_summaries.settle(m_trials.at(id));
        const auto save = [&] { m_surroundings.store.save(m_trials.at(id)); };
        if (m_surroundings.trickle.hasBatchOf(id)) {
            m_surroundings.trickle.write(save);
        } else {
            save();
        }
        m_surroundings.outbox.changes.trials.push_back(viewOf(m_trials.at(id)));
    }
    m_surroundings.outbox.changes.experiments.push_back(view());
    return true;
}

void Search::inherit(Inheritance inheritance) {
    m_experiment.edit().inheritance = std::move(inheritance);
    // Its budget counts from now.
    m_life.setState(m_experiment->state);
    // Their reason for waiting has changed.
    for (const auto& [key, id] : queue()) {
        m_trials.markChanged(id);
    }
}

bool Search::isBusy() const {
    return !m_live.isEmpty() || !queue().empty() || !m_leases.agentsAtWork(false).empty();
}

bool Search::isAtRest() const {
    // A test stays loaded until it is deleted.
    return hasEnded(m_experiment->state) && !m_experiment->isTest && m_live.isEmpty() && !m_dealer.needsPlans() &&
           !m_views.hasBucketTrouble();
}

void Search::steerRuns() {
    for (const TrialId id : m_director.steer()) {
        m_endings.callOff(id, {});
    }
}

} // namespace thresher
