#include "gui/master/experiment/search.h"
#include "gui/master/store/record_views.h"

#include <algorithm>

namespace thresher {

double Search::progress() const {
    double underWay = 0;
    for (const auto& [id, live] : m_live) {
        underWay += m_trials.at(id).candidate.isOpen() ? m_trials.at(id).progress : 0;
    }
    return m_experiment.state == ExperimentState::Completed ? 1 : m_searcher.progress(underWay);
}

api::ExperimentView Search::view() const {
    const SearcherConfig& searcher = config().searcher;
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
        .progress = progress(),
        .plannedTrials = m_searcher.plannedTrials(),
        .trialCounts = m_counts,
        .weight = config().weight,
        .priority = config().priority,
        .maxSlots = config().maxSlots,
        .hasPausedItself = m_experiment.state == ExperimentState::Paused && m_experiment.reason,
        .notes = m_experiment.notes,
        .isTest = m_experiment.isTest,
        .owner = m_experiment.owner,
        .goesOnAloneOn = m_custody.agentsAtWork(true),
        .pendingOn = pendingOn(),
        .offlineRuns = m_experiment.offlineRuns,
        .isCatchingUp = std::ranges::any_of(m_live, [](const auto& entry) { return entry.second.run.hasEndedOffline; }),
        .cannotResume = config().cannotResume,
        .sampler = nameOf(searcher.sampler),
        .revision = m_experiment.course.revision,
        .repeats = searcher.repeats,
        .brackets = m_searcher.plans(),
        .gpuHours = static_cast<double>(slotMillis()) / 3.6e6,
        .scoring = searcher.scoring,
        .asksForDirection = m_experiment.direction == Direction::Questioned && !m_experiment.question,
        .question = m_experiment.question,
        .axis = m_experiment.axis};
    if (m_experiment.question && m_experiment.state == ExperimentState::Paused) {
        view.reason = askingOf(*m_experiment.question, m_experiment.id);
        view.hasPausedItself = true;
    }
    const std::vector<std::string> silent = m_custody.agentsAtWork(false);
    view.goesOnAloneOn.insert(view.goesOnAloneOn.end(), silent.begin(), silent.end());
    const auto isSilent = [&](const auto& live) { return std::ranges::count(silent, live.second.run.agent) > 0; };
    if (!view.pendingOn.empty()) {
        view.warnings.push_back(
            {"experiment.pending", {{"agents", view.pendingOn}, {"agent", view.pendingOn.front()}}});
    } else if (!view.reason && !silent.empty() && m_queue.empty() && std::ranges::all_of(m_live, isSilent)) {
        view.reason = {"experiment.waits_for_agent", {{"agents", silent}, {"agent", silent.front()}}};
    }
    // Less than a hundredth tells too little of the pace.
    if (m_paceFrom && !m_live.empty() && view.progress - m_paceFrom->second >= 0.01) {
        const auto [since, before] = *m_paceFrom;
        view.secondsLeft =
            static_cast<double>(m_surroundings.now() - since) / 1000 * (1 - view.progress) / (view.progress - before);
    }
    for (const auto& [agent, cause] : m_experiment.barredHosts) {
        view.warnings.push_back({"host.state", {{"agent", agent}, {"state", cause}}});
    }
    if (m_bucketTrouble) {
        view.warnings.push_back(m_bucketTrouble);
    }
    for (const Hyperparameter& leaf : config().space) {
        if (leaf.type != Hyperparameter::Type::Const) {
            view.searched.push_back(leaf.dottedName());
        }
    }
    if (!m_ranking.empty()) {
        view.bestTrial = m_ranking.begin()->second;
        view.bestMetric = m_trials.at(m_ranking.begin()->second).score();
    }
    return view;
}

api::TrialView Search::viewOf(const Trial& trial) const {
    api::TrialView view = thresher::viewOf(trial);
    if (trial.state == TrialState::Queued && m_custody.isAway(trial.candidate.number)) {
        view.reason = {"queue.with_agent", {{"agent", m_custody.keeperOf(trial.candidate.number)}}};
    } else if (trial.state == TrialState::Queued && waitOf(trial.id)) {
        view.reason = waitOf(trial.id);
    }
    if (const auto found = m_live.find(trial.id); found != m_live.end()) {
        const LiveRun& live = found->second;
        if (live.run.hasEndedOffline) {
            view.reason = trial.state == TrialState::Running ? Message{"trial.catching_up"} : view.reason;
        } else if (live.isKeepingOutputs()) {
            view.reason = {"trial.keeping_outputs"};
        } else if (live.run.stalledSeconds > 0) {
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

} // namespace thresher
