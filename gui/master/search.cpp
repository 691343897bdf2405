#include "gui/master/search.h"

#include "common/config/live_keys.h"
#include "gui/master/store/store.h"
#include "searcher/space.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

using Standing = Candidate::Standing;

std::vector<Candidate> candidatesOf(const std::vector<Trial>& trials) {
    std::vector<Candidate> candidates(trials.size());
    std::ranges::transform(trials, candidates.begin(), &Trial::candidate);
    return candidates;
}

} // namespace

Search::Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints)
    : Search(experiment, surroundings, checkpoints, surroundings.store.trials(experiment.id)) {}

Search::Search(Experiment experiment, Surroundings& surroundings, CheckpointLedger& checkpoints,
               std::vector<Trial> trials)
    : m_surroundings(surroundings), m_checkpoints(checkpoints), m_experiment(std::move(experiment)),
      m_config(ExperimentConfig::from(m_experiment.config)), m_searcher(m_config, candidatesOf(trials)) {
    for (Trial& trial : trials) {
        index(trial);
        m_trials.emplace(trial.id, std::move(trial));
    }
    for (const Run& run : surroundings.store.liveRuns(m_experiment.id)) {
        m_live[run.id.trial].run = run;
        m_live[run.id.trial].directive = directiveFor(m_trials.at(run.id.trial));
    }
    if (m_trials.empty()) {
        surroundings.store.save(m_experiment);
    }
    if (isSearching()) {
        follow(m_searcher.start());
    }
}

void Search::apply(api::Action action) {
    using enum api::Action;
    const bool isOver = hasEnded(m_experiment.state);
    const Json args{{"id", m_experiment.id}, {"state", m_experiment.state}};
    if (action == Archive && !isOver) {
        refuse("experiment.not_ended", args);
    }
    if ((action == Pause || action == Resume) && !isSearching()) {
        refuse("experiment.ended", args);
    }
    m_experimentChanged = true;
    if (action == Archive || action == Unarchive) {
        m_experiment.isArchived = action == Archive;
    } else if (action == Pause || action == Resume) {
        if (action == Resume) {
            m_experiment.reason = {};
            for (const auto& [agent, cause] : std::map(m_experiment.barredHosts)) {
                forgive(agent);
            }
            m_streak.clear();
        }
        setState(action == Pause ? ExperimentState::Paused : ExperimentState::Active);
    } else if (!isOver) {
        m_experiment.isKilled = m_experiment.isKilled || action == Kill;
        stop(ExperimentState::Canceled, {});
    }
}

void Search::killTrial(TrialId id) {
    if (Trial& trial = m_trials.at(id); !hasEnded(trial.state)) {
        endTrial(trial, TrialState::Canceled, {"trial.killed"});
        finishIfDone();
    }
}

void Search::reconfigure(const std::vector<std::string>& assignments) {
    m_experiment.config = changeLiveKeys(m_experiment.config, assignments);
    m_config = ExperimentConfig::from(m_experiment.config);
    m_experimentChanged = true;
    for (const auto& [id, trial] : m_trials) {
        cleanUp(id);
    }
}

void Search::forgive(const std::string& agent) {
    if (m_experiment.barredHosts.erase(agent) > 0) {
        m_experimentChanged = true;
    }
}

void Search::setWaits(std::map<TrialId, Message> waits, const Message& ofTheRest) {
    const bool hasRestChanged = std::exchange(m_queueReason, ofTheRest) != ofTheRest;
    waits.swap(m_waits);
    for (const auto& [key, id] : m_queue) {
        const auto now = m_waits.find(id);
        if (now == m_waits.end() && !hasRestChanged) {
            break;
        }
        if (now == m_waits.end() || waits[id] != now->second) {
            m_changedTrials.insert(id);
        }
    }
}

void Search::flush() {
    steerRuns();
    if (m_changedTrials.empty() && !m_experimentChanged) {
        return;
    }
    Store& store = m_surroundings.store;
    if (std::exchange(m_experimentChanged, false)) {
        store.save(m_experiment);
    }
    for (const TrialId id : std::exchange(m_changedTrials, {})) {
        store.save(m_trials.at(id));
        m_surroundings.outbox.changes.trials.push_back(viewOf(m_trials.at(id)));
    }
    m_surroundings.outbox.changes.experiments.push_back(view());
}

api::ExperimentView Search::view() const {
    const SearcherConfig& searcher = config().searcher;
    double underWay = 0;
    for (const auto& [id, live] : m_live) {
        underWay += m_trials.at(id).candidate.isOpen() ? m_trials.at(id).progress : 0;
    }
    const Json& description = m_experiment.config.at("description");
    api::ExperimentView view{
        .id = m_experiment.id,
        .name = m_experiment.name,
        .description = description.is_null() ? "" : description,
        .labels = m_experiment.config.at("labels"),
        .state = m_experiment.state,
        .isArchived = m_experiment.isArchived,
        .reason = m_live.empty() && !m_queue.empty() ? waitOf(m_queue.begin()->second) : m_experiment.reason,
        .warnings = m_experiment.warnings,
        .created = m_experiment.created,
        .ended = m_experiment.ended,
        .searcher = nameOf(searcher.method),
        .metric = searcher.metric,
        .smallerIsBetter = searcher.smallerIsBetter,
        .unit = searcher.timeMetric.empty() ? searcher.unit : searcher.timeMetric,
        .rungSteps = m_experiment.rungSteps,
        .progress = m_experiment.state == ExperimentState::Completed ? 1 : m_searcher.progress(underWay),
        .plannedTrials = m_searcher.plannedTrials(),
        .trialCounts = m_counts,
        .weight = config().weight,
        .priority = config().priority,
        .maxSlots = config().maxSlots,
        .hasPausedItself = m_experiment.state == ExperimentState::Paused && m_experiment.reason};
    for (const auto& [agent, cause] : m_experiment.barredHosts) {
        view.warnings.push_back({"host.state", {{"agent", agent}, {"state", cause}}});
    }
    for (const Hyperparameter& leaf : config().space) {
        if (leaf.type != Hyperparameter::Type::Const) {
            view.searched.push_back(leaf.dottedName());
        }
    }
    if (!m_ranking.empty()) {
        view.bestTrial = m_ranking.begin()->second;
        view.bestMetric = m_trials.at(m_ranking.begin()->second).metric();
    }
    return view;
}

Trial Search::viewOf(const Trial& trial) const {
    Trial view = trial;
    if (trial.state == TrialState::Queued && waitOf(trial.id)) {
        view.reason = waitOf(trial.id);
    }
    if (const auto found = m_live.find(trial.id); found != m_live.end()) {
        const LiveRun& live = found->second;
        if (live.run.stalledSeconds > 0) {
            view.reason = {"trial.stalled", {{"seconds", live.run.stalledSeconds}}};
        } else if (live.status || live.eviction) {
            view.reason = live.status ? live.status : live.eviction;
        } else if (live.directive.stop == Directive::Stop::Pause && !live.run.hasWorker) {
            view.reason = {"trial.cannot_be_asked", {{"seconds", config().preemptionTimeoutSeconds}}};
        }
        for (const auto& [agent, lines] : live.liveLines) {
            view.liveLines.insert(view.liveLines.end(), lines.begin(), lines.end());
        }
    }
    return view;
}

const Message& Search::waitOf(TrialId id) const {
    const auto own = m_waits.find(id);
    return own != m_waits.end() ? own->second : m_queueReason;
}

TrialState Search::stateOf(const Trial& trial) const {
    if (m_live.contains(trial.id)) {
        return TrialState::Running;
    }
    if (trial.ending) {
        return *trial.ending;
    }
    switch (trial.candidate.standing) {
    case Standing::Training:
        return m_experiment.state == ExperimentState::Active ? TrialState::Queued : TrialState::Paused;
    case Standing::Waiting:
        return TrialState::Paused;
    case Standing::Finished:
        return TrialState::Completed;
    default:
        return TrialState::Stopped;
    }
}

TrialId Search::idFor(TrialNumber number) {
    for (const IdBlock& block : m_experiment.idBlocks) {
        if (number < block.count) {
            return TrialId{numberOf(block.first) + number};
        }
        number -= block.count;
    }
    // The spares are for trials that replace invalid ones.
    using enum SearcherConfig::Method;
    const auto planned = m_searcher.plannedTrials();
    const auto method = config().searcher.method;
    const std::int64_t spares = method == Single || method == Grid ? 0 : (planned + 3) / 4;
    const auto count = m_experiment.idBlocks.empty() ? planned + spares : std::ssize(m_trials);
    m_experiment.idBlocks.push_back(m_surroundings.store.reserveTrialIds(count));
    m_experimentChanged = true;
    return m_experiment.idBlocks.back().first;
}

void Search::follow(const Searcher::Changes& changes) {
    for (const TrialNumber number : changes) {
        const TrialId id = idFor(number);
        const auto [entry, isNew] = m_trials.try_emplace(id);
        Trial& trial = entry->second;
        if (isNew) {
            trial = {.id = id,
                     .experiment = m_experiment.id,
                     .hparams = m_searcher.hyperparameters(number),
                     .seed = trialSeed(config().seed, number)};
            m_surroundings.store.save(trial);
        }
        trial.candidate = m_searcher.candidate(number);
        if (!trial.ending) {
            trial.reason = trial.candidate.reason;
        }
        refresh(trial);
    }
}

void Search::refresh(Trial& trial) {
    const TrialState before = std::exchange(trial.state, stateOf(trial));
    index(trial);
    m_changedTrials.insert(trial.id);
    if (trial.state != before && trial.state != TrialState::Running) {
        cleanUp(trial.id);
    }
}

void Search::index(const Trial& trial) {
    if (const auto old = m_indexed.extract(trial.id)) {
        --m_counts.at(static_cast<std::size_t>(old.mapped().state));
        m_queue.erase({old.mapped().queueKey, trial.id});
        m_ranking.erase({old.mapped().rankKey, trial.id});
    }
    const bool counts = trial.candidate.standing != Standing::Invalid;
    const Indexed now{trial.state, -m_searcher.judged(trial.candidate.number),
                      config().searcher.rankKey(counts ? trial.metric().value_or(NAN) : NAN)};
    ++m_counts.at(static_cast<std::size_t>(now.state));
    if (now.state == TrialState::Queued) {
        m_queue.emplace(now.queueKey, trial.id);
    }
    if (std::isfinite(now.rankKey)) {
        m_ranking.emplace(now.rankKey, trial.id);
    }
    m_indexed.emplace(trial.id, now);
}

void Search::endTrial(Trial& trial, TrialState state, Message reason) {
    trial.ending = state;
    trial.reason = std::move(reason);
    if (isSearching()) {
        follow(m_searcher.withdraw(trial.candidate.number));
    }
    refresh(trial);
}

void Search::setState(ExperimentState state) {
    m_experiment.state = state;
    m_experimentChanged = true;
    for (auto& [id, trial] : m_trials) {
        if (trial.state != stateOf(trial)) {
            refresh(trial);
        }
    }
}

void Search::stop(ExperimentState ending, Message reason) {
    if (isSearching()) {
        m_experiment.ending = ending;
        m_experiment.reason = std::move(reason);
        m_experiment.state = ExperimentState::Stopping;
        m_experimentChanged = true;
        for (auto& [id, trial] : m_trials) {
            if (trial.candidate.isOpen() && !trial.ending) {
                endTrial(trial, TrialState::Canceled, {"trial.experiment_stopped"});
            }
        }
    }
    finishIfDone();
}

void Search::finishIfDone() {
    if (!m_live.empty() || hasEnded(m_experiment.state) || (isSearching() && !m_searcher.isDone())) {
        return;
    }
    if (isSearching()) {
        m_experiment.reason = {};
        const Trial* failed = nullptr;
        std::int64_t sound = 0;
        for (const auto& [id, trial] : m_trials) {
            failed = failed == nullptr && trial.state == TrialState::Failed ? &trial : failed;
            const bool wasCut = trial.state == TrialState::Stopped && trial.candidate.standing != Standing::Invalid;
            sound += wasCut || trial.state == TrialState::Completed ? 1 : 0;
        }
        const api::ExperimentView counts{.trialCounts = m_counts};
        m_experiment.ending = sound > 0 ? ExperimentState::Completed : ExperimentState::Failed;
        if (failed != nullptr) {
            const Json args{
                {"count", counts.count(TrialState::Failed)}, {"trial", failed->id}, {"cause", failed->reason}};
            m_experiment.reason =
                sound > 0 ? Message{"experiment.some_failed", args} : Message{"experiment.failed", args};
        } else if (sound == 0 && counts.count(TrialState::Canceled) > 0) {
            m_experiment.ending = ExperimentState::Canceled;
        } else if (sound == 0 || m_searcher.gaveUpDrawing()) {
            m_experiment.reason = {"experiment.invalid_draws"};
        } else if (m_experiment.hasSeenObjective && m_ranking.empty()) {
            m_experiment.reason = {"experiment.nothing_finite", {{"name", config().searcher.metric}}};
        }
    }
    m_experiment.ended = m_surroundings.now();
    setState(m_experiment.ending);
}

void Search::warn(const Message& warning) {
    if (std::ranges::count(m_experiment.warnings, warning.code, &Message::code) == 0) {
        m_experiment.warnings.push_back(warning);
        m_experimentChanged = true;
    }
}

} // namespace thresher
