#include "gui/master/experiment/runs/run_endings.h"

#include "common/base/invariant.h"
#include "gui/master/experiment/runs/run_log.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

void RunEndings::onExit(Trial& trial, const std::string& agent, ExitRecord exit) {
    const Run& run = m_live.at(trial.id).run;
    m_surroundings.send(agent, wire::ForgetRun{run.id});
    if (exit.is<exit_cause::DamagedStart>()) {
        m_checkpoints.markDamaged(run.checkpoint, agent);
        if (run.hasEndedOffline()) {
            // The next start would say so, had the master ordered it.
            m_experiment.warn(exit.cause);
        }
        // There is another copy, or an earlier checkpoint, or the start. A warm start has none to fall back on.
        if (const Checkpoint* next = m_retention.startingPoint(trial.id); next != nullptr && next->isDamaged()) {
            exit.outcome = ExitRecord::Outcome::CannotStart;
        } else {
            exit = {exit.time, exit.outcome, {"run.called_off", {{"cause", exit.cause}}}, exit_cause::CalledOff{}};
        }
    }
    endPart(trial, agent, std::move(exit));
}

void RunEndings::onRunGone(const std::string& agent, const wire::RunGone& gone) {
    using Reason = wire::RunGone::Reason;
    if (!m_live.isLiveOn(gone.run, agent)) {
        return;
    }
    const Run& run = m_live.at(gone.run.trial).run;
    const std::vector<RunPart> parts = run.parts();
    const bool hasBegun = std::ranges::find(parts, agent, &RunPart::agent)->position > 0;
    const bool isNoFault = gone.isDeclined() || (!gone.cause && !hasBegun);
    if (gone.reason == Reason::HostTrouble) {
        m_demands.onDeclined(agent, gone.cause);
    }
    ExitRecord exit{m_surroundings.now(), ExitRecord::Outcome::CannotStart, gone.cause};
    if (isNoFault) {
        exit = calledOff(gone.cause);
    } else if (!gone.cause) {
        exit = {exit.time, ExitRecord::Outcome::Lost, {"run.gone", {{"agent", agent}}}};
    }
    onExit(m_trials.at(gone.run.trial), agent, std::move(exit));
}

void RunEndings::callOff(TrialId id, const Message& cause) {
    endRun(m_trials.at(id), calledOff(cause));
}

void RunEndings::giveUpRuns(const std::string& agent) {
    for (auto& [id, trial] : m_trials.all()) {
        if (trial.holder == agent) {
            // The next run gets a new grant, even from an agent of the same name.
            trial.holder.clear();
            m_trialLife.refresh(trial);
        }
        const LiveRun* live = m_live.find(id);
        const std::size_t runs = live != nullptr && live->hasPartOn(agent) ? live->successors.size() + 1 : 0;
        for (std::size_t ended = 0; ended < runs; ++ended) {
            onExit(trial, agent, interruption({"run.given_up", {{"agent", agent}}}));
        }
    }
    m_dealer.onDisconnected(agent, true);
}

void RunEndings::withdrawOrders(const std::string& agent, const std::set<RunId>& received) {
    std::vector<Run> lost;
    for (const auto& [id, live] : m_live.all()) {
        const std::vector<RunPart> parts = live.run.parts();
        const auto part = std::ranges::find(parts, agent, &RunPart::agent);
        if (part != parts.end() && part->position == 0 && !part->hasEnded && !live.run.isOffline &&
            live.successors.empty() && !received.contains(live.run.id)) {
            lost.push_back(live.run);
        }
    }
    // The agent is not told to forget these: it may have given one of its own runs the same name.
    const Message cause{"run.never_arrived", {{"agent", agent}}};
    for (const Run& run : lost) {
        if (run.followers.empty() || run.isStaging()) {
            callOff(run.id.trial, cause);
        } else {
            endPart(m_trials.at(run.id.trial), agent, interruption(cause));
        }
    }
}

void RunEndings::endPart(Trial& trial, const std::string& agent, ExitRecord exit) {
    LiveRun& live = m_live.at(trial.id);
    Run& run = live.run;
    live.liveLines.erase(agent);
    run.hasChiefEnded = run.hasChiefEnded || agent == run.agent;
    for (RunPart& follower : run.followers) {
        follower.hasEnded = follower.hasEnded || follower.agent == agent;
    }
    if (exit.is<exit_cause::Condemned>() && agent != localAgentName) {
        exit.cause = {"host.state", {{"agent", agent}, {"state", exit.cause}}};
    } else if (exit.outcome == ExitRecord::Outcome::CannotStart && agent != localAgentName) {
        const bool lacksTrainer = exit.is<exit_cause::TrainerMissing>();
        const Message hint = lacksTrainer ? Message{"agent.install_hint", {{"agent", agent}}} : Message{};
        exit.cause = {"run.cannot_start_on", {{"agent", agent}, {"cause", exit.cause}, {"hint", hint}}};
    } else if (agent != run.agent && !isClean(exit)) {
        addToLog(m_surroundings, run.id, {"host.state", {{"agent", agent}, {"state", exit.cause}}});
    }
    if (!run.decidingExit && (agent == run.agent || !isClean(exit))) {
        run.decidingExit = std::move(exit);
    }
    if (activePartsOf(run).empty()) {
        invariant(run.decidingExit.has_value(), "a run whose hosts have all ended has an exit");
        endRun(trial, ExitRecord(*run.decidingExit));
    } else {
        m_surroundings.store.save(run);
        m_trialLife.refresh(trial);
    }
}

void RunEndings::endRun(Trial& trial, const ExitRecord& exit) {
    LiveRun ended = m_live.remove(trial.id);
    Run& run = ended.run;
    if (!ended.successors.empty()) {
        LiveRun& next = m_live.add(ended.successors.front());
        next.eviction = ended.eviction;
        next.successors.assign(ended.successors.begin() + 1, ended.successors.end());
        m_director.announce(next);
    }
    run.exit = exit;
    run.decidingExit.reset();
    run.meeting.reset();
    run.lasted = (run.hasEndedOffline() ? exit.time : run.vacated.value_or(m_surroundings.now())) - run.started;
    run.stepsDone = run.stepsUpTo(trial.steps);
    m_dealer.onRunEnded(run);
    const bool hadRivals = std::exchange(trial.objective.hasRivals, false);
    m_surroundings.store.save(run);
    m_surroundings.store.metrics().finish(run.id);
    trial.runTimes.add(run.agent, run.started, run.lasted);
    addToLog(m_surroundings, run.id, exit.cause);
    if (!ended.successors.empty()) {
        logAdoptedStart(m_surroundings, ended.successors.front());
    }
    if (!run.isStaging()) {
        m_experiment.addSlotMillis(slotMillisOf(m_engine.config(), run.lasted));
    }
    if (m_experiment->isTest && !exit.is<exit_cause::CalledOff>()) {
        m_test.onRunEnded(trial, run);
    } else {
        m_verdicts.onRunEnded(trial, run, run.lasted, hadRivals);
    }
}

ExitRecord RunEndings::interruption(Message cause) const {
    return {m_surroundings.now(), ExitRecord::Outcome::Interrupted, std::move(cause)};
}

ExitRecord RunEndings::calledOff(const Message& cause) const {
    ExitRecord exit = interruption({"run.called_off", {{"cause", cause}}});
    exit.kind = exit_cause::CalledOff{};
    return exit;
}

} // namespace thresher
