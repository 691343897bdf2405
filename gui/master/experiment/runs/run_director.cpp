#include "gui/master/experiment/runs/run_director.h"

#include "gui/master/experiment/state/causes.h"

#include <algorithm>

namespace thresher {
namespace {

StopCause stopCauseOf(PauseCause cause) {
    if (cause == PauseCause::Question) {
        return StopCause::Question;
    }
    return cause == PauseCause::DirectionQuestion ? StopCause::DirectionQuestion : StopCause::SearchPaused;
}

} // namespace

std::vector<TrialId> RunDirector::steer() {
    std::vector<TrialId> unwanted;
    for (auto& [id, live] : m_live.all()) {
        const Directive directive = directiveFor(live);
        if (live.run.isStaging() && directive.stop != Directive::Stop::No) {
            unwanted.push_back(id);
        } else if (std::exchange(live.directive, directive) != directive && live.occupant() != nullptr) {
            for (const RunPart& part : activePartsOf(*live.occupant())) {
                m_surroundings.send(part.agent, wire::SteerRun{live.occupant()->id, directive});
            }
        }
    }
    return unwanted;
}

void RunDirector::announce(LiveRun& live) {
    live.directive = directiveFor(live);
    restate(live, live.run.agent);
}

void RunDirector::restate(const LiveRun& live, const std::string& agent) {
    const Run& run = live.run;
    const std::vector<RunPart> active = activePartsOf(run);
    const auto part = std::ranges::find(active, agent, &RunPart::agent);
    if (part == active.end()) {
        return;
    }
    // A run that has ended must not start again, even if its journal is lost.
    const Directive directive =
        run.hasEndedOffline() || run.vacated ? Directive{.stop = Directive::Stop::Kill} : live.directive;
    m_surroundings.send(agent,
                        wire::EnsureRun{m_specs.of(m_trials.at(run.id.trial), run, *part), directive, part->position});
    if (!live.successors.empty() && live.occupant() != nullptr) {
        m_surroundings.send(agent, wire::SteerRun{live.occupant()->id, live.directive});
    }
}

void RunDirector::restateRuns(const std::string& agent) {
    for (auto& [id, live] : m_live.all()) {
        // The other hosts of a run that spans several hear of a new directive only through `steer`.
        if (live.run.agent == agent && live.run.followers.empty()) {
            live.directive = directiveFor(live);
        }
        restate(live, agent);
    }
}

Directive RunDirector::directiveFor(const LiveRun& live) const {
    const Trial& trial = m_trials.at(live.run.id.trial);
    Directive directive = m_engine.directiveFor(trial, stopCausesOf(trial, live), m_trials.bestValidation());
    if (m_experiment->isTest) {
        m_test.steer(live, directive);
    }
    return directive;
}

StopCauses RunDirector::stopCausesOf(const Trial& trial, const LiveRun& live) const {
    using enum StopCause;
    StopCauses causes;
    causes.add(Killed, m_experiment->isKilled || endCauseOf(trial) == EndCause::KilledByUser)
        .add(RunVoid, trial.isVoid(live.run.id))
        .add(SearchOver, !m_experiment.isSearching())
        .add(TrialEnded, trial.ending.has_value());
    if (m_experiment->state == ExperimentState::Paused) {
        causes.add(stopCauseOf(pauseCauseOf(*m_experiment)));
    }
    if (live.run.decidingExit) {
        causes.add(isClean(*live.run.decidingExit) ? OtherHostEnded : OtherHostFailed);
    }
    if (live.eviction) {
        causes.add(live.eviction->urgency == Eviction::Urgency::Patient ? Evicted : EvictedUrgently)
            .add(SlotsAwaited, live.eviction->urgency == Eviction::Urgency::Awaited);
    }
    return causes;
}

} // namespace thresher
