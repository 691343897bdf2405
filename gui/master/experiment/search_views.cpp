#include "gui/master/experiment/search_views.h"

#include "gui/master/store/record_views.h"
#include "searcher/engine/questions.h"

#include <algorithm>
#include <ranges>

namespace thresher {

api::ExperimentView SearchViews::ofExperiment() const {
    const Experiment& experiment = *m_experiment;
    const ExperimentConfig& config = m_engine.config();
    const SearcherConfig& searcher = config.searcher;
    const Json& description = experiment.config.at("description");
    const TrialIndex::Queue& queue = m_trials.index().queue();
    const auto isCatchingUp = [](const LiveRun& live) { return live.run.hasEndedOffline(); };
    api::ExperimentView view{.id = experiment.id,
                             .name = experiment.name,
                             .description = description.is_null() ? "" : description,
                             .labels = experiment.config.at("labels"),
                             .state = experiment.state,
                             .isArchived = experiment.isArchived,
                             .reason =
                                 m_live.isEmpty() && !queue.empty() ? waitOf(queue.begin()->second) : experiment.reason,
                             .warnings = experiment.warnings,
                             .created = experiment.created,
                             .ended = experiment.ended,
                             .searcher = nameOf(searcher.method),
                             .metric = searcher.metric,
                             .smallerIsBetter = searcher.smallerIsBetter,
                             .unit = searcher.timeMetric.empty() ? searcher.unit : searcher.timeMetric,
                             .rungSteps = experiment.rungSteps,
                             .progress = m_progress.fraction(),
                             .plannedTrials = m_engine.searcher().plannedTrials(),
                             .trialCounts = m_trials.index().counts(),
                             .weight = config.weight,
                             .priority = config.priority,
                             .maxSlots = config.maxSlots,
                             .hasPausedItself = experiment.state == ExperimentState::Paused && experiment.reason,
                             .notes = experiment.notes,
                             .isTest = experiment.isTest,
                             .owner = experiment.owner,
                             .goesOnAloneOn = m_leases.agentsAtWork(true),
                             .pendingOn = pendingOn(),
                             .offlineRuns = experiment.offlineRuns,
                             .isCatchingUp = std::ranges::any_of(std::views::values(m_live.all()), isCatchingUp),
                             .cannotResume = config.cannotResume,
                             .sampler = nameOf(searcher.sampler),
                             .revision = experiment.course.revision,
                             .repeats = searcher.repeats,
                             .brackets = m_engine.searcher().plans(),
                             .gpuHours = static_cast<double>(m_limits.slotMillis()) / 3.6e6,
                             .scoring = searcher.scoring,
                             .asksForDirection = experiment.direction == Direction::Questioned && !experiment.question,
                             .question = experiment.question,
                             .axis = experiment.axis,
                             .isJob = experiment.isJob,
                             .project = textIn(experiment.config, "project"),
                             .folder = experiment.codeFolder};
    if (experiment.question && experiment.state == ExperimentState::Paused) {
        view.reason = askingOf(*experiment.question, experiment.id);
        view.hasPausedItself = true;
    }
    addSilentAgents(view);
    view.secondsLeft = m_progress.secondsLeft(view.progress);
    for (const auto& [agent, cause] : experiment.barredHosts) {
        view.warnings.push_back({"host.state", {{"agent", agent}, {"state", cause}}});
    }
    if (m_surroundings.whyDiskFull && !hasEnded(experiment.state)) {
        view.warnings.push_back(m_surroundings.whyDiskFull);
    }
    if (m_bucketTrouble) {
        view.warnings.push_back(m_bucketTrouble);
    }
    for (const Hyperparameter& leaf : config.space) {
        if (leaf.type != Hyperparameter::Type::Const) {
            view.searched.push_back(leaf.dottedName());
        }
    }
    if (const Trial* best = m_trials.best()) {
        view.bestTrial = best->id;
        view.bestMetric = best->score();
    }
    return view;
}

void SearchViews::addSilentAgents(api::ExperimentView& view) const {
    const std::vector<std::string> silent = m_leases.agentsAtWork(false);
    view.goesOnAloneOn.insert(view.goesOnAloneOn.end(), silent.begin(), silent.end());
    const auto isSilent = [&](const LiveRun& live) { return std::ranges::count(silent, live.run.agent) > 0; };
    if (!view.pendingOn.empty()) {
        view.warnings.push_back(
            {"experiment.pending", {{"agents", view.pendingOn}, {"agent", view.pendingOn.front()}}});
    } else if (!view.reason && !silent.empty() && m_trials.index().queue().empty() &&
               std::ranges::all_of(std::views::values(m_live.all()), isSilent)) {
        view.reason = {"experiment.waits_for_agent", {{"agents", silent}, {"agent", silent.front()}}};
    }
}

std::vector<std::string> SearchViews::pendingOn() const {
    if (m_experiment->state == ExperimentState::Active) {
        return {};
    }
    std::vector<std::string> agents = m_leases.agentsAtWork(false);
    // A run that spans servers is in no plan.
    for (const auto& [id, live] : m_live.all()) {
        for (const RunPart& part : live.occupiedParts()) {
            if (!part.hasEnded && !m_surroundings.connectedAgents.contains(part.agent) &&
                std::ranges::count(agents, part.agent) == 0) {
                agents.push_back(part.agent);
            }
        }
    }
    return agents;
}

api::TrialView SearchViews::ofTrial(const Trial& trial) const {
    api::TrialView view = viewOf(trial);
    view.reason = reasonOf(trial);
    if (const LiveRun* live = m_live.find(trial.id)) {
        const Run& run = live->run;
        view.runTimes.add(run.agent, run.started, run.hasEndedOffline() ? 0 : m_surroundings.now() - run.started);
        for (const auto& [agent, lines] : live->liveLines) {
            view.liveLines.insert(view.liveLines.end(), lines.begin(), lines.end());
        }
    }
    return view;
}

Message SearchViews::reasonOf(const Trial& trial) const {
    if (trial.state == TrialState::Queued) {
        if (m_leases.isAway(trial.candidate.number)) {
            return {"queue.with_agent", {{"agent", m_leases.agentOf(trial.candidate.number)}}};
        }
        return waitOf(trial.id) ? waitOf(trial.id) : trial.reason;
    }
    const LiveRun* live = m_live.find(trial.id);
    if (live == nullptr) {
        return trial.reason;
    }
    if (live->run.hasEndedOffline()) {
        return trial.state == TrialState::Running ? Message{"trial.catching_up"} : trial.reason;
    }
    if (live->isKeepingOutputs()) {
        return {"trial.keeping_outputs"};
    }
    if (live->run.stalledSeconds > 0) {
        return {"trial.stalled", {{"seconds", live->run.stalledSeconds}}};
    }
    if (live->stagingStatus) {
        return live->stagingStatus;
    }
    if (live->eviction) {
        return live->eviction->reason;
    }
    if (live->directive.stop == Directive::Stop::Pause && !live->run.hasWorker) {
        return {"trial.cannot_be_asked", {{"seconds", m_engine.config().preemptionTimeoutSeconds}}};
    }
    return trial.reason;
}

void SearchViews::setWaits(std::map<TrialId, Message> waits, const Message& ofTheRest) {
    const bool hasRestChanged = std::exchange(m_waitOfTheRest, ofTheRest) != ofTheRest;
    std::map<TrialId, Message> before = std::exchange(m_waits, std::move(waits));
    for (const auto& [key, id] : m_trials.index().queue()) {
        const auto now = m_waits.find(id);
        if (now == m_waits.end() && !hasRestChanged) {
            break;
        }
        if (now == m_waits.end() || before[id] != now->second) {
            m_trials.markChanged(id);
        }
    }
}

Message SearchViews::waitOf(TrialId id) const {
    if (m_experiment->awaitsPredecessor()) {
        return {"after.waiting", {{"id", m_engine.config().after}}};
    }
    const auto own = m_waits.find(id);
    return own != m_waits.end() ? own->second : m_waitOfTheRest;
}

void SearchViews::setBucketTrouble(Message trouble) {
    if (trouble != m_bucketTrouble) {
        m_bucketTrouble = std::move(trouble);
        m_experiment.markChanged();
    }
}

} // namespace thresher
