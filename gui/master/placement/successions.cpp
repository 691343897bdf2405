#include "gui/master/placement/successions.h"

#include "gui/master/store/database.h"

#include <algorithm>
#include <ranges>

namespace thresher {
namespace {

/// Null for a search of several.
const Trial* onlyTrialOf(const Search& search) {
    const bool isSingle = search.config().searcher.method == MethodName::Single && search.trials().size() == 1;
    return isSingle ? &search.trials().begin()->second : nullptr;
}

/// A job is judged by its trial: its experiment ends a moment later, or not before a question is answered, and counts
/// as completed also when that trial was stopped.
bool hasCompleted(const Search& search, const ExperimentConfig& heir) {
    const Trial* only = onlyTrialOf(search);
    if (only == nullptr) {
        return search.experiment().state == ExperimentState::Completed;
    }
    const bool isBestInDoubt = search.experiment().question || search.experiment().direction == Direction::Questioned;
    return only->state == TrialState::Completed && search.liveRuns().empty() &&
           !(isBestInDoubt && heir.takesCheckpoint);
}

} // namespace

void Successions::review() {
    for (auto& [id, search] : m_experiments.searches()) {
        const Experiment& experiment = search.experiment();
        if (!search.config().after || hasEnded(experiment.state) || experiment.state == ExperimentState::Stopping) {
            continue;
        }
        try {
            if (!experiment.inheritance) {
                release(search);
            } else if (!search.queue().empty()) {
                for (const std::string& uuid : experiment.inheritance->all()) {
                    std::ignore = m_checkpoints.stored(uuid);
                }
            }
        } catch (const StoreError&) {
            throw;
        } catch (const Failure& failure) {
            search.lifecycle().stop(ExperimentState::Canceled, {"after.not_run", {{"cause", failure.message()}}});
        }
    }
}

void Successions::release(Search& search) {
    const ExperimentId id = *search.config().after;
    const Search& before = m_experiments.searchOf(id);
    if (hasCompleted(before, search.config())) {
        Inheritance inheritance = inheritanceFrom(before, search.config());
        if (!inheritance.checkpoint.empty()) {
            m_checkpoints.markWarmStartSource(inheritance.checkpoint);
            const Checkpoint& taken = m_checkpoints.stored(inheritance.checkpoint);
            if (!before.config().searcher.metric.empty() && !taken.score) {
                search.warn({"after.unscored", {{"id", id}, {"uuid", taken.uuid}}});
            }
        }
        search.inherit(std::move(inheritance));
    } else if (hasEnded(before.experiment().state)) {
        const Trial* only = onlyTrialOf(before);
        refuse("after.not_completed",
               {{"id", id}, {"state", only != nullptr ? Json(only->state) : Json(before.experiment().state)}});
    }
}

Inheritance Successions::inheritanceFrom(const Search& before, const ExperimentConfig& heir) const {
    const Json named{{"id", before.experiment().id}};
    const Trial* trial = onlyTrialOf(before) != nullptr ? onlyTrialOf(before) : before.trialTable().best();
    if (trial == nullptr && (heir.takesCheckpoint || heir.takesOutputs)) {
        refuse("after.no_best_trial", named);
    }
    Inheritance inheritance{.sharedFolder = before.config().sharedFolder};
    if (heir.takesCheckpoint) {
        const Checkpoint* best = before.retention().bestOf(trial->id);
        if (best == nullptr) {
            refuse("after.no_checkpoint", named);
        }
        inheritance.checkpoint = best->uuid;
    }
    if (heir.takesOutputs) {
        std::vector<const Checkpoint*> sets = m_checkpoints.of(trial->id);
        std::erase_if(sets, [](const Checkpoint* one) { return !one->isOutputFolder; });
        std::ranges::copy(m_checkpoints.outputsOf(trial->id), std::back_inserter(sets));
        // The last run's set also holds what that run has resumed with.
        for (const Checkpoint* set : sets) {
            if (set->run.attempt == trial->attempts) {
                inheritance.outputs.push_back(set->uuid);
            }
        }
        if (inheritance.outputs.empty()) {
            refuse("after.no_outputs", named);
        }
    }
    return inheritance;
}

std::string Successions::agentThatKnows(const Search& waiting) const {
    const auto before = m_experiments.searches().find(*waiting.config().after);
    const Trial* only = before != m_experiments.searches().end() ? onlyTrialOf(before->second) : nullptr;
    return only != nullptr ? before->second.leases().agentOf(only->candidate.number) : "";
}

} // namespace thresher
