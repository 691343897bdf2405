#include "gui/master/experiment/search.h"

#include "common/serial/packing.h"
#include "gui/master/store/store.h"
#include "searcher/analysis/insight.h"
#include "searcher/engine/validations.h"
#include "searcher/space/space.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace thresher {
namespace {

using Standing = Candidate::Standing;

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

std::optional<double> shareInMean(const Trial& trial) {
    const Candidate& seed = trial.candidate;
    if (trial.ending == TrialState::Failed || !seed.repeat) {
        return std::nullopt;
    }
    // Under a time metric, a seed may have run ahead of the rung at which its setting was cut.
    const std::size_t rungs = seed.results.size();
    return seed.repeat->ofSetting == Standing::Stopped && rungs > 0 && seed.rungsReached() > rungs
               ? seed.repeat->results[rungs - 1]
               : trial.metric();
}

} // namespace

Search::Search(const Experiment& experiment, Surroundings& surroundings, CheckpointLedger& checkpoints)
    : Search(experiment, surroundings, checkpoints, surroundings.store.trials(experiment.id)) {}

Search::Search(Experiment experiment, Surroundings& surroundings, CheckpointLedger& checkpoints,
               std::vector<Trial> trials)
    : m_surroundings(surroundings), m_checkpoints(checkpoints), m_experiment(std::move(experiment)),
      m_config(ExperimentConfig::from(m_experiment.config)),
      m_searcher(m_config, candidatesOf(trials), Searcher::Scope::Whole, m_experiment.course) {
    if (m_config.bucket) {
        checkpoints.setBucket(m_experiment.id, *m_config.bucket);
    }
    for (Trial& trial : trials) {
        // Formats before 4 kept no track.
        if (trial.last && !trial.track.lastStep) {
            trial.track.lastStep = trial.last->step;
        }
        index(trial);
        m_trials.emplace(trial.id, std::move(trial));
    }
    for (const Run& run : surroundings.store.liveRuns(m_experiment.id)) {
        if (const auto [live, isFirst] = m_live.try_emplace(run.id.trial, LiveRun{run}); !isFirst) {
            live->second.successors.push_back(run);
        }
        m_live[run.id.trial].directive = directiveFor(m_trials.at(run.id.trial));
    }
    if (m_trials.empty()) {
        noteSmallSpace();
        surroundings.store.save(m_experiment);
    }
    for (const auto& [number, bracket, agent] : surroundings.store.holdings(m_experiment.id)) {
        if (!m_searcher.isDrawn(number)) {
            m_searcher.addLot({number, bracket});
            m_lots.insert(number);
        }
    }
    for (const auto& [agent, account] : std::map(m_custody.accounts())) {
        m_custody.onDisconnected(agent, false);
    }
    followCustody();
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
    if (action == Resume) {
        refuseWhileAsking();
    }
    m_experimentChanged = true;
    if (action == Archive || action == Unarchive) {
        m_experiment.isArchived = action == Archive;
    } else if (action == Pause || action == Resume) {
        if (m_experiment.reason.code == "question.open") {
            // The scripts that were left to finish are now paused too.
            m_experiment.reason = {};
        }
        if (action == Resume) {
            m_experiment.reason = {};
            for (const auto& [agent, cause] : std::map(m_experiment.barredHosts)) {
                forgive(agent);
            }
            m_streak.clear();
            if (m_experiment.direction == Direction::Questioned) {
                takeDirection(config().searcher.smallerIsBetter);
            }
        }
        setState(action == Pause ? ExperimentState::Paused : ExperimentState::Active);
        finishIfDone();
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

void Search::annotate(const api::Annotate& request) {
    if (request.name && request.name->find_first_not_of(" \t\n") == std::string::npos) {
        refuse("experiment.no_name");
    }
    m_experiment.config["name"] = m_experiment.name = request.name.value_or(m_experiment.name);
    m_experiment.notes = request.notes.value_or(m_experiment.notes);
    if (request.labels) {
        m_experiment.config["labels"] = *request.labels;
    }
    m_experimentChanged = true;
}

void Search::setTrashed(std::optional<Millis> since) {
    m_experiment.trashed = since;
    m_surroundings.store.save(m_experiment);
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
    if (auto fit = isSearching() ? m_searcher.takeFit() : std::nullopt) {
        m_surroundings.outbox.fits.emplace_back(m_experiment.id, std::move(*fit));
    }
    if (m_changedTrials.empty() && !m_experimentChanged) {
        return;
    }
    Store& store = m_surroundings.store;
    if (m_experimentChanged || m_isSpendingUnsaved) {
        m_experimentChanged = m_isSpendingUnsaved = false;
        store.save(m_experiment);
    }
    for (const TrialId id : std::exchange(m_changedTrials, {})) {
        store.save(m_trials.at(id));
        m_surroundings.outbox.changes.trials.push_back(viewOf(m_trials.at(id)));
    }
    m_surroundings.outbox.changes.experiments.push_back(view());
}

Json Search::settingOf(TrialId id) const {
    const Trial& trial = m_trials.at(id);
    if (!trial.candidate.draw && config().searcher.learns() && trial.hparams.empty()) {
        refuse("trial.not_drawn");
    }
    return trial.hparams;
}

std::vector<TrialId> Search::bestSettings(std::int64_t most) const {
    std::vector<TrialId> best;
    std::set<Json> seen;
    for (auto next = m_ranking.begin(); next != m_ranking.end() && std::ssize(best) < most; ++next) {
        if (seen.insert(m_trials.at(next->second).hparams).second) {
            best.push_back(next->second);
        }
    }
    return best;
}

const Message& Search::waitOf(TrialId id) const {
    const auto own = m_waits.find(id);
    return own != m_waits.end() ? own->second : m_queueReason;
}

TrialState Search::stateOf(const Trial& trial) const {
    // What an agent has decided shows at once, ahead of the journals.
    if (const auto live = m_live.find(trial.id);
        live != m_live.end() && (live->second.occupant() != nullptr || live->second.isKeepingOutputs() ||
                                 (!trial.ending && trial.candidate.standing == Standing::Training))) {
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
    const auto count =
        m_experiment.idBlocks.empty() ? planned + spares : number + std::max<std::int64_t>(1, std::ssize(m_trials));
    m_experiment.idBlocks.push_back(m_surroundings.store.reserveTrialIds(count));
    m_experimentChanged = true;
    return TrialId{numberOf(m_experiment.idBlocks.back().first) + number};
}

void Search::follow(const Searcher::Changes& changes) {
    std::vector<TrialId> overruled;
    for (const TrialNumber number : changes) {
        const TrialId id = idFor(number);
        const auto [entry, isNew] = m_trials.try_emplace(id);
        Trial& trial = entry->second;
        if (isNew) {
            trial = {.id = id,
                     .experiment = m_experiment.id,
                     .seed = m_experiment.trialSeed.value_or(trialSeed(config().seed, number)),
                     .revision = m_experiment.course.revision,
                     .axis = m_experiment.axis};
            m_surroundings.store.save(trial);
        }
        trial.candidate = m_searcher.candidate(number);
        trial.hparams = m_searcher.hyperparameters(number);
        if (trial.ending && trial.candidate.isOpen() && isSearching()) {
            overruled.push_back(id);
        } else if (!trial.ending && trial.candidate.awaitsOtherSeeds()) {
            trial.reason = {"search.awaits_seeds"};
        } else if (!trial.ending) {
            const Json& why = trial.candidate.reason.args;
            trial.reason =
                why.contains("offline_on")
                    ? Message{"search.offline", {{"decision", trial.candidate.reason}, {"agent", why["offline_on"]}}}
                    : trial.candidate.reason;
        }
        m_lots.erase(number);
        if (!trial.candidate.results.empty() || trial.candidate.draw || !isNew) {
            m_judged.insert(number);
        }
        refresh(trial);
    }
    // A rung may promote a trial that has been ended since it was cut.
    for (const TrialId id : overruled) {
        follow(m_searcher.withdraw(m_trials.at(id).candidate.number, outcomeOf(m_trials.at(id))));
    }
}

void Search::refresh(Trial& trial) {
    const TrialState before = std::exchange(trial.state, stateOf(trial));
    if (config().searcher.repeats > 1) {
        summariseSeeds(trial);
    }
    index(trial);
    explainMissingScore(trial);
    m_changedTrials.insert(trial.id);
    m_toEntrust.insert(trial.candidate.number);
    if (trial.state != before && trial.state != TrialState::Running) {
        cleanUp(trial.id);
    }
}

void Search::index(Trial& trial) {
    if (const auto old = m_indexed.extract(trial.id)) {
        --m_counts.at(static_cast<std::size_t>(old.mapped().state));
        m_queue.erase({old.mapped().queueKey, trial.id});
        m_ranking.erase({old.mapped().rank, trial.id});
        m_byValidation.erase({old.mapped().validationKey, trial.id});
    }
    // A seed without a result of its own does not stand for its setting.
    const bool counts = trial.candidate.standing != Standing::Invalid && (!trial.seeds || shareInMean(trial)) &&
                        !trial.hasWrongArgument && !m_experiment.question;
    const SearcherConfig& searcher = config().searcher;
    const bool hasCompleted =
        trial.ending ? trial.ending == TrialState::Completed : trial.candidate.standing == Standing::Finished;
    const bool hasAllSeeds = !trial.seeds || trial.seeds->count == searcher.repeats;
    trial.reach =
        counts ? reachOf(m_searcher, trial.candidate, hasCompleted, hasAllSeeds ? trial.score() : std::nullopt) : -1;
    const Indexed now{trial.state, -m_searcher.judged(trial.candidate.number), trial.rank(searcher.smallerIsBetter),
                      searcher.rankKey(counts ? trial.bestValidation().value_or(NAN) : NAN)};
    ++m_counts.at(static_cast<std::size_t>(now.state));
    if (now.state == TrialState::Queued && !m_custody.isAway(trial.candidate.number)) {
        m_queue.emplace(now.queueKey, trial.id);
    }
    if (now.rank.isRanked()) {
        m_ranking.emplace(now.rank, trial.id);
    }
    if (std::isfinite(now.validationKey)) {
        m_byValidation.emplace(now.validationKey, trial.id);
    }
    m_indexed.emplace(trial.id, now);
}

void Search::summariseSeeds(const Trial& trial) {
    std::vector<Trial*> siblings;
    std::vector<double> values;
    for (const TrialNumber number : m_searcher.siblingsOf(trial.candidate.number)) {
        if (const auto sibling = m_trials.find(idFor(number)); sibling != m_trials.end()) {
            siblings.push_back(&sibling->second);
            if (const auto value = shareInMean(sibling->second)) {
                values.push_back(*value);
            }
        }
    }
    std::optional<SeedSummary> summary;
    if (!values.empty()) {
        const auto count = static_cast<double>(values.size());
        const double mean = std::reduce(values.begin(), values.end()) / count;
        const double squares = std::transform_reduce(values.begin(), values.end(), 0.0, std::plus{},
                                                     [&](double value) { return (value - mean) * (value - mean); });
        summary = {mean, std::sqrt(squares / std::max(1.0, count - 1)), std::ssize(values)};
    }
    for (Trial* sibling : siblings) {
        if (pack(std::exchange(sibling->seeds, summary)) != pack(summary)) {
            index(*sibling);
            m_changedTrials.insert(sibling->id);
        }
    }
}

void Search::endTrial(Trial& trial, TrialState state, Message reason) {
    trial.ending = state;
    trial.reason = std::move(reason);
    if (isSearching()) {
        follow(m_searcher.withdraw(trial.candidate.number, outcomeOf(trial)));
    }
    refresh(trial);
}

std::optional<double> Search::outcomeOf(const Trial& trial) {
    return trial.ending == TrialState::Failed ? std::nullopt : trial.metric();
}

void Search::cutOffOpenTrials() {
    const bool isAtLimit = m_experiment.ending == ExperimentState::Completed;
    for (auto& [id, trial] : m_trials) {
        if (trial.candidate.isOpen() && !trial.ending) {
            endTrial(trial, isAtLimit ? TrialState::Stopped : TrialState::Canceled, {"trial.experiment_stopped"});
        }
    }
}

void Search::setState(ExperimentState state) {
    const Millis now = m_surroundings.now();
    m_experiment.idleMillis += now - m_experiment.idleSince.value_or(now);
    m_experiment.idleSince = state == ExperimentState::Active ? std::nullopt : std::optional(now);
    m_experiment.state = state;
    m_paceFrom.reset();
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
        m_toEntrust.insert(m_lots.begin(), m_lots.end());
        m_experimentChanged = true;
        cutOffOpenTrials();
    }
    finishIfDone();
}

void Search::finishIfDone() {
    if (!m_live.empty() || !m_custody.isEmpty() || hasEnded(m_experiment.state) ||
        (isSearching() && !m_searcher.isDone())) {
        return;
    }
    // It must not name a winner before the question is answered.
    if (m_experiment.state == ExperimentState::Paused &&
        (m_experiment.direction == Direction::Questioned || m_experiment.question)) {
        return;
    }
    warnIfMetricRose();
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
    if (m_experiment.ending == ExperimentState::Completed) {
        std::ranges::move(doubtsAbout(config(), lessons()), std::back_inserter(m_experiment.warnings));
    }
    m_experiment.ended = m_surroundings.now();
    setState(m_experiment.ending);
    if (m_experiment.state == ExperimentState::Failed) {
        notify(Notice::Event::Failed, {"notice.failed", {{"cause", m_experiment.reason}}});
    } else if (m_experiment.state == ExperimentState::Completed) {

        notify(Notice::Event::Ended,
               {"notice.completed",
                {{"best", bestNotice(config().searcher, view().bestMetric)}, {"cause", m_experiment.reason}}});
    }
}

void Search::notify(Notice::Event event, Message text) {
    if (config().webhook && !m_experiment.isTest) {
        Notice notice{*config().webhook, event, m_experiment.id, m_experiment.name, std::move(text), view().bestMetric};
        if (m_notices.admits(notice, m_surroundings.now())) {
            m_surroundings.outbox.notices.push_back(std::move(notice));
        }
    }
}

void Search::setBucketTrouble(Message trouble) {
    m_experimentChanged = m_experimentChanged || trouble != m_bucketTrouble;
    m_bucketTrouble = std::move(trouble);
}

void Search::warn(const Message& warning) {
    if (std::ranges::count(m_experiment.warnings, warning.code, &Message::code) == 0) {
        m_experiment.warnings.push_back(warning);
        m_experimentChanged = true;
    }
}

} // namespace thresher
