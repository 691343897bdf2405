#include "gui/master/experiment/search.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

void Search::addScore(Trial& trial, Score score) const {
    const SearcherConfig& searcher = config().searcher;
    if (!trial.best || !std::isfinite(trial.best->value) ||
        searcher.rankKey(score.value) < searcher.rankKey(trial.best->value)) {
        trial.best = score;
    }
    trial.last = score;
    trial.track.add(score.step, score.value, searcher);
    trial.recentScore = trial.track.score(searcher);
}

void Search::rescore(Trial& trial) {
    trial.best = trial.last = std::nullopt;
    trial.recentScore.reset();
    trial.track = {.sinceSave = trial.track.sinceSave, .isLate = trial.track.isLate};
    for (const Point& point : objectiveCurve(trial.id)) {
        addScore(trial, {point.step, point.value});
    }
}

void Search::rescoreAll() {
    const SearcherConfig& searcher = config().searcher;
    for (auto& [id, trial] : m_trials) {
        rescore(trial);
        const Candidate& candidate = trial.candidate;
        std::vector<double> results = candidate.repeat ? candidate.repeat->results : std::vector<double>();
        if (!candidate.repeat) {
            std::ranges::transform(candidate.results, std::back_inserter(results), &RungResult::value);
        }
        if (trial.result && !results.empty()) {
            const auto keyOf = [&](double value) { return searcher.rankKey(value); };
            trial.result = searcher.scoring == SearcherConfig::Scoring::Best ? std::ranges::min(results, {}, keyOf)
                                                                             : results.back();
        }
    }
    for (auto& [id, trial] : m_trials) {
        refresh(trial);
    }
}

std::optional<double> Search::scoreAt(const Run& run, std::int64_t step) const {
    if (!run.lastScore || run.lastScore->step <= step) {
        return run.lastScore && run.lastScore->step == step ? std::optional(run.lastScore->value) : std::nullopt;
    }
    std::optional<double> score;
    for (const Point& point : objectiveCurve(run.id.trial)) {
        score = point.step == step ? point.value : score;
    }
    return score;
}

std::optional<double> Search::bestValidation() const {
    return m_byValidation.empty() ? std::nullopt : m_trials.at(m_byValidation.begin()->second).bestValidation();
}

void Search::watchDirection(TrialId id, double value) {
    if (m_experiment.direction != Direction::Guessed || m_experiment.isTest || m_experiment.question) {
        return;
    }
    const DirectionWatch::Trend trend = m_directionWatch.add(id, value);
    if (trend == DirectionWatch::Trend::Unknown) {
        return;
    }
    m_experimentChanged = true;
    if (trend != DirectionWatch::Trend::Rises) {
        m_experiment.direction = Direction::Known;
        return;
    }
    m_experiment.direction = Direction::Questioned;
    const Json args{{"id", m_experiment.id}, {"name", config().searcher.metric}};
    // One trial alone has nothing to be chosen over, and keeps its best weights of both directions meanwhile.
    if (m_searcher.plannedTrials() == 1 || !isSearching()) {
        warn({"direction.doubt", args});
        return;
    }
    m_experiment.reason = {"direction.question", args};
    notify(Notice::Event::Failed, m_experiment.reason);
    setState(ExperimentState::Paused);
}

void Search::warnIfMetricRose() {
    if (m_experiment.direction == Direction::Guessed && m_directionWatch.mostlyRises()) {
        warn({"direction.doubt", {{"id", m_experiment.id}, {"name", config().searcher.metric}}});
    }
}

void Search::takeDirection(bool wasSmallerBetter) {
    const bool staysInDoubt =
        m_experiment.direction == Direction::Changed ||
        (m_experiment.direction == Direction::Known && config().searcher.smallerIsBetter != wasSmallerBetter);
    m_experiment.direction = staysInDoubt ? Direction::Changed : Direction::Known;
    m_experimentChanged = true;
    std::erase_if(m_experiment.warnings, [](const Message& old) { return old.code == "direction.doubt"; });
    if (m_experiment.reason.code == "direction.question") {
        m_experiment.reason = {};
        setState(ExperimentState::Active);
    }
}

void Search::collectCheckpoints(TrialId id, std::vector<StoredCheckpoint>& stored, CheckpointOwners& owners) const {
    const Trial& trial = m_trials.at(id);
    const std::size_t before = stored.size();
    const std::vector<const Checkpoint*> all = m_checkpoints.of(id);
    for (const Checkpoint* one : all) {
        // A damaged one is kept for what is left of it, and must not push a whole one out of its place.
        // Nor must one of a void run.
        if (!one->isDeleted && !one->isDamaged && !trial.isVoid(one->run)) {
            // The output folder of a run before the trial started over is among its outputs.
            const bool isEarlierOutput = one->isOutputFolder && one != all.back();
            stored.push_back({one->uuid, id, one->score,
                              keepsAllCheckpoints(trial) || needs(*one) || isEarlierOutput || one->isWarmStartSource ||
                                  one->isPinned || one->isRegistered || one->isRecovered ||
                                  m_checkpoints.isDownloading(one->uuid),
                              one->nearby, one->steps, one->size()});
        }
    }
    if (stored.size() > before) {
        owners[id] = {trial.rank(config().searcher.smallerIsBetter), !hasEnded(trial.state),
                      trial.best ? std::optional(trial.best->step) : std::nullopt,
                      m_live.contains(id) ? &trial.track : nullptr};
    }
}

CheckpointRanking Search::rankCheckpoints(std::optional<TrialId> only) const {
    std::vector<StoredCheckpoint> stored;
    CheckpointOwners owners;
    for (const auto& [id, trial] : m_trials) {
        if (only.value_or(id) == id && !m_experiment.question && !trial.hasWrongArgument) {
            collectCheckpoints(id, stored, owners);
        }
    }
    return thresher::rankCheckpoints(stored, config().searcher, owners);
}

void Search::cleanUp(const std::vector<TrialId>& ids) {
    if (m_experiment.question) {
        return;
    }
    std::vector<StoredCheckpoint> stored;
    CheckpointOwners owners;
    for (const TrialId id : ids) {
        collectCheckpoints(id, stored, owners);
        for (const Checkpoint* set : m_checkpoints.outputsOf(id)) {
            if (set->isReplaced && !set->isDeleted && !m_checkpoints.isDownloading(set->uuid)) {
                m_checkpoints.discard(set->uuid);
            }
        }
    }
    if (config().retention.experimentBest > 0 && !stored.empty()) {
        stored.clear();
        for (const auto& [other, trial] : m_trials) {
            collectCheckpoints(other, stored, owners);
        }
    }
    for (const std::string& uuid :
         expendableCheckpoints(stored, config(), owners, m_experiment.direction != Direction::Known)) {
        m_checkpoints.discard(uuid);
    }
    for (const StoredCheckpoint& one : stored) {
        const Checkpoint& checkpoint = *m_checkpoints.find(one.uuid);
        if (checkpoint.isInBucket && !checkpoint.isOnlyInBucket && !needs(checkpoint) &&
            !checkpoint.isWarmStartSource && !m_checkpoints.isDownloading(one.uuid)) {
            m_checkpoints.dropCopies(one.uuid);
        }
    }
}

} // namespace thresher
