#include "gui/master/experiment/plans/plan_writer.h"

#include "gui/master/checkpoints/trial_outputs.h"

#include <algorithm>
#include <set>

namespace thresher {
namespace {

/// Where the agent could resume if `newest` turned out to be damaged; null if it has no such checkpoint.
const Checkpoint* fallbackOf(const CheckpointLedger& ledger, const Checkpoint& newest, const std::string& agent) {
    constexpr std::size_t mostLookedAt = 8;
    const std::vector<const Checkpoint*> recent = ledger.of(newest.trial, mostLookedAt);
    const auto found = std::find_if(recent.rbegin(), recent.rend(), [&](const Checkpoint* one) {
        return one != &newest && one->isResumable && !one->isDamaged() && one->isOn(agent);
    });
    return found == recent.rend() ? nullptr : *found;
}

/// A job that comes after this one may take its best checkpoint while there is no master.
void addBest(away::HeldTrial& held, const Checkpoint& best, bool isLatest) {
    std::vector<away::SavedCheckpoint>& all = held.checkpoints;
    auto place = std::ranges::find(all, best.uuid, &away::SavedCheckpoint::uuid);
    if (place == all.end()) {
        place = all.insert(isLatest ? all.end() : all.begin(), {.uuid = best.uuid,
                                                                .steps = best.steps,
                                                                .sharedFolder = best.sharedFolder,
                                                                .isKept = true,
                                                                .mayBeScored = best.mayBeScored,
                                                                .isResumable = false});
    }
    place->score = best.score;
    place->nearby = best.nearby;
}

} // namespace

std::optional<away::Change> PlanWriter::changeFor(const std::string& agent, TrialLeases::Account& account,
                                                  const TrialLeases::Offer& offer, bool tellsResultsAtOnce) {
    const Searcher& searcher = m_engine.searcher();
    away::Change change{.experiment = m_experiment->id};
    std::set<TrialNumber> news = std::exchange(account.news, {});
    const bool hasNewAllowance = std::exchange(account.hasNewAllowance, false);
    if (!account.holdsAny() && (!account.hasPlan || offer.capacity == 0)) {
        change.isDropped = std::exchange(account.hasPlan, false);
        return change.isDropped ? std::optional(change) : std::nullopt;
    }
    const bool isFirst = !std::exchange(account.hasPlan, true);
    if (isFirst || m_experiment.hasChanged()) {
        change.terms = termsFor(agent, offer);
    }
    if (isFirst) {
        news.insert(account.started.begin(), account.started.end());
        news.insert(account.unstarted.begin(), account.unstarted.end());
    }
    // Each change costs its agent a write to disk.
    constexpr std::size_t mostWaiting = 64;
    if (tellsResultsAtOnce || change.terms || !news.empty() || account.results.size() >= mostWaiting) {
        for (const TrialNumber number : std::exchange(account.results, {})) {
            change.candidates.push_back(searcher.candidate(number));
        }
    }
    for (const TrialNumber number : news) {
        if (account.started.contains(number)) {
            change.trials.push_back(heldTrialOf(m_trials.at(m_trials.idFor(number))));
        } else if (account.unstarted.contains(number)) {
            change.lots.push_back({number, searcher.bracketIndexOf(number), m_trials.idFor(number)});
        } else {
            change.recalled.push_back(number);
        }
    }
    if (!change.terms && !hasNewAllowance && news.empty() && change.candidates.empty()) {
        return std::nullopt;
    }
    change.allowance = {account.toldRuns, m_demands.neededBytes(), m_trials.bestValidation(),
                        m_limits.slotMillisFor(agent)};
    return change;
}

away::Terms PlanWriter::termsFor(const std::string& agent, const TrialLeases::Offer& offer) const {
    const bool onGpus = offer.kind == SlotKind::Gpu && m_engine.config().slotsPerTrial > 0;
    const Doubts doubts = m_experiment.doubts();
    away::Terms terms{.spec = m_specs.common(agent, onGpus),
                      .trialSeed = m_experiment->trialSeed,
                      .hasSeenObjective = m_experiment->hasSeenObjective,
                      .course = m_experiment->course,
                      .deadline = m_limits.deadline(),
                      .isDirectionInDoubt = doubts.isDirectionInDoubt,
                      .hasQuestion = doubts.hasQuestion,
                      .awaits = m_experiment->awaitsPredecessor() ? m_engine.config().after : std::nullopt};
    if (const Checkpoint* warmStart = m_retention.startingPoint({})) {
        terms.spec.checkpoint = warmStart->uuid;
        terms.spec.resumeFolder = warmStart->sharedFolder;
    }
    return terms;
}

away::HeldTrial PlanWriter::heldTrialOf(const Trial& trial) const {
    const bool hasMoved = trial.holder != m_leases.agentOf(trial.candidate.number);
    away::HeldTrial held{static_cast<const TrialCore&>(trial)};
    held.grant = trial.grant + (hasMoved ? 1 : 0);
    held.isClosed = trial.ending || !m_experiment.isSearching();
    held.deletedCheckpoints = trial.deletedOffline;
    held.best = valueOf(trial.best);
    if (const Checkpoint* outputs = outputsToResume(m_checkpoints, trial.id)) {
        held.outputs = outputs->uuid;
    }
    if (const Checkpoint* newest = m_checkpoints.newest(trial.id)) {
        if (const Checkpoint* spare = fallbackOf(m_checkpoints, *newest, m_leases.agentOf(trial.candidate.number))) {
            // Without its score, so that the agent gives up no checkpoint of its own for one that may be gone by then.
            held.checkpoints.push_back({spare->uuid, spare->steps, spare->sharedFolder, std::nullopt, true});
        }
        held.checkpoints.push_back({newest->uuid, newest->steps, newest->sharedFolder, newest->score, true});
    }
    const bool isJob = m_engine.config().searcher.method == MethodName::Single;
    if (const Checkpoint* best = isJob ? m_retention.bestOf(trial.id) : nullptr) {
        addBest(held, *best, best == m_checkpoints.latest(trial.id));
    }
    if (const LiveRun* live = m_live.find(trial.id); live != nullptr && !live->run.isStaging()) {
        held.steering = {.stop = live->directive.stop, .patienceSeconds = live->directive.patienceSeconds};
        held.runs.push_back(heldRunOf(live->run));
        for (const Run& successor : live->successors) {
            held.runs.push_back(heldRunOf(successor));
        }
    }
    return held;
}

away::HeldRun PlanWriter::heldRunOf(const Run& run) const {
    away::HeldRun held{static_cast<const RunCore&>(run)};
    held.position = run.position;
    held.phase = run.hasEndedOffline() ? away::HeldRun::Phase::Ended : away::HeldRun::Phase::Live;
    held.hasLeftSlots = run.vacated.has_value();
    held.toldLength = m_specs.toldLengthOf(run);
    return held;
}

} // namespace thresher
