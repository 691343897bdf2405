#include "gui/master/experiment/search.h"

#include "gui/master/store/store.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

std::map<TrialNumber, Candidate> reportedCandidates(const std::string& agent, const away::Change& report) {
    std::map<TrialNumber, Candidate> candidates;
    for (const Candidate& candidate : report.candidates) {
        if (!candidate.results.empty() && candidate.standing != Candidate::Standing::Withdrawn) {
            candidates[candidate.number] = candidate;
        }
    }
    for (const away::HeldTrial& held : report.trials) {
        Candidate& candidate = candidates[held.candidate.number] = held.candidate;
        if (candidate.reason && held.isTouched) {
            candidate.reason.args["offline_on"] = agent;
        }
    }
    return candidates;
}

/// The agent had not yet heard that the trial starts over.
bool tellsOfVoidRuns(const away::Change& report, const Trial& trial) {
    const auto held = std::ranges::find(report.trials, trial.id, &away::HeldTrial::id);
    return trial.voidAttempts > 0 && held != report.trials.end() && held->attempts <= trial.voidAttempts;
}

} // namespace

void Search::withdrawProposals(const std::string& agent, const std::set<RunId>& received) {
    std::vector<Run> proposals;
    for (const auto& [id, live] : m_live) {
        const auto parts = live.run.parts();
        const auto part = std::ranges::find(parts, agent, &RunPart::agent);
        if (part != parts.end() && part->position == 0 && !part->hasEnded && !live.run.isOffline &&
            live.successors.empty() && !received.contains(live.run.id)) {
            proposals.push_back(live.run);
        }
    }
    // The agent is not told to forget them: it may have given one of its own runs the same name.
    for (const Run& run : proposals) {
        if (run.followers.empty() || run.isStaging) {
            callOff(run.id.trial, {"run.never_arrived", {{"agent", agent}}});
        } else {
            endPart(m_trials.at(run.id.trial), agent,
                    {m_surroundings.now(), ExitRecord::Outcome::Interrupted, {"run.never_arrived", {{"agent", agent}}}},
                    false);
        }
    }
}

std::vector<TrialId> Search::adopt(const std::string& agent, const away::Change& report, wire::Slots of,
                                   const std::map<std::string, std::string>& facts) {
    for (const away::HeldTrial& held : report.trials) {
        if (const auto live = m_live.find(held.id); live != m_live.end() && live->second.run.isStaging) {
            callOff(held.id, {"queue.with_agent", {{"agent", agent}}});
        }
    }
    std::vector<Candidate> decided;
    std::set<TrialId> incomplete;
    for (const auto& [number, candidate] : reportedCandidates(agent, report)) {
        const auto known = m_trials.find(idFor(number));
        if (known != m_trials.end() && tellsOfVoidRuns(report, known->second)) {
            continue;
        }
        if ((known == m_trials.end() || !known->second.ending) && m_searcher.canAdopt(candidate)) {
            decided.push_back(candidate);
        } else if (known != m_trials.end()) {
            // It stays ended, but has run with what the agent chose.
            Candidate ended = known->second.candidate;
            ended.draw = candidate.draw;
            decided.push_back(std::move(ended));
        }
        const auto results = known == m_trials.end() ? 0 : known->second.candidate.results.size();
        if (report.terms && candidate.results.size() > results) {
            incomplete.insert(idFor(number));
        }
    }
    follow(m_searcher.adopt(decided));

    for (const away::HeldTrial& held : report.trials) {
        // After a restore, the same id may have been given out anew.
        if (const auto trial = m_trials.find(held.id);
            trial != m_trials.end() && trial->second.candidate.number == held.candidate.number) {
            if (std::ssize(held.runs) == held.attempts) {
                incomplete.erase(held.id);
            }
            adoptRuns(trial->second, agent, held, facts);
        }
    }
    for (const Candidate& candidate : decided) {
        Trial& trial = m_trials.at(idFor(candidate.number));
        // So that it is ranked before its metrics are in, or if they are lost.
        if (!trial.metric() && !candidate.results.empty() && std::isfinite(candidate.results.back().value)) {
            trial.result = candidate.results.back().value;
        }
        refresh(trial);
    }
    if (!isSearching()) {
        cutOffOpenTrials();
    }
    if (!m_experiment.slotKind && !report.trials.empty()) {
        m_experiment.slotKind = of.kind;
        m_experiment.slotCount = of.count;
    }
    m_experimentChanged = true;
    return {incomplete.begin(), incomplete.end()};
}

void Search::adoptRuns(Trial& trial, const std::string& agent, const away::HeldTrial& held,
                       const std::map<std::string, std::string>& facts) {
    std::vector<Run> chain;
    if (const auto live = m_live.find(trial.id); live != m_live.end()) {
        if (live->second.run.agent != agent) {
            return;
        }
        chain = live->second.successors;
        chain.insert(chain.begin(), live->second.run);
    }
    const std::vector<Run> stored = m_surroundings.store.runs(trial.id);
    for (const away::HeldRun& run : held.runs) {
        // A report comes again if its answer was lost. A proposal of the same name gives way.
        const auto isSame = [&](const Run& one) {
            return one.id == run.id && one.agent == agent && (one.isOffline || !run.isOwn);
        };
        if (const auto known = std::ranges::find_if(chain, isSame); known != chain.end()) {
            known->hasEndedOffline = known->hasEndedOffline || run.hasEnded;
        } else if (std::ranges::none_of(stored, isSame)) {
            chain.push_back({.id = run.id,
                             .agent = agent,
                             .slots = run.slots,
                             .started = run.started,
                             .checkpoint = run.checkpoint,
                             .resumeStep = run.resumeStep,
                             .gpus = run.gpus,
                             .facts = facts,
                             .isOffline = run.isOwn,
                             .hasEndedOffline = run.hasEnded,
                             // A restored workspace may not know it.
                             .revision = std::min(run.revision, m_experiment.course.revision)});
            trial.revision = chain.back().revision;
            m_experiment.offlineRuns += run.isOwn ? 1 : 0;
        }
        trial.grant = std::max(trial.grant, run.id.grant);
        trial.holder = agent;
    }
    trial.attempts = std::max(trial.attempts, held.attempts);
    for (const std::string& uuid : held.deletedCheckpoints) {
        m_checkpoints.find(uuid) != nullptr ? m_checkpoints.discard(uuid) : void(trial.deletedOffline.insert(uuid));
    }
    if (!chain.empty() && !held.runs.empty() && held.runs.back().id == chain.back().id &&
        held.runs.back().hasLeftSlots) {
        vacate(chain.back(), agent);
    }
    for (Run& run : chain) {
        run.hasEndedOffline = run.hasEndedOffline || &run != &chain.back();
        m_surroundings.store.save(run);
    }
    if (!chain.empty()) {
        const auto [live, isNew] = m_live.try_emplace(trial.id);
        live->second.run = chain.front();
        live->second.successors.assign(chain.begin() + 1, chain.end());
        if (isNew) {
            noteOfflineStart(chain.front());
        }
    }
    refresh(trial);
}

void Search::noteOfflineStart(const Run& run) {
    const Message from = run.resumeStep
                             ? Message{"run.from_checkpoint", {{"uuid", run.checkpoint}, {"steps", *run.resumeStep}}}
                             : Message{};
    const Message text{run.isOffline ? "run.started_offline" : "run.started",
                       {{"run", run.id.text()}, {"agent", run.agent}, {"from", from}}};
    m_surroundings.store.appendLog(run.id, {.time = run.started, .stream = LogStream::System, .note = text});
}

void Search::recover(const std::string& agent, const away::FoundCheckpoint& found) {
    Trial& trial = m_trials.at(found.run.trial);
    // Its next run must not take the name of one that the workspace has forgotten.
    trial.grant = std::max(trial.grant, found.run.grant);
    trial.attempts = std::max(trial.attempts, found.run.attempt);
    trial.steps = std::max(trial.steps, found.record.steps);
    const CheckpointRecord& record = found.record;
    if (found.outputs) {
        addOutputs(found.run, agent, {record.uuid, record.time, *found.outputs, record.files});
    } else {
        Checkpoint checkpoint = checkpointOf(record, found.run, agent);
        checkpoint.isRecovered = true;
        m_checkpoints.add(std::move(checkpoint));
    }
    refresh(trial);
}

} // namespace thresher
