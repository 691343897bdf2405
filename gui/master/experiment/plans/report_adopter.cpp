#include "gui/master/experiment/plans/report_adopter.h"

#include "gui/master/experiment/runs/run_log.h"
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
    if (trial.voidAttempts == 0) {
        return false;
    }
    const auto held = std::ranges::find(report.trials, trial.id, &away::HeldTrial::id);
    return held != report.trials.end() && held->attempts <= trial.voidAttempts;
}

} // namespace

std::vector<TrialId> ReportAdopter::adopt(const std::string& agent, const away::Change& report, wire::Slots hostSlots,
                                          const std::map<std::string, std::string>& facts) {
    for (const away::HeldTrial& held : report.trials) {
        if (const LiveRun* live = m_live.find(held.id); live != nullptr && live->run.isStaging()) {
            m_endings.callOff(held.id, {"queue.with_agent", {{"agent", agent}}});
        }
    }
    std::set<TrialId> incomplete;
    const std::vector<Candidate> decided = decisionsIn(agent, report, incomplete);
    m_trialLife.apply(m_engine.searcher().adopt(decided));

    for (const away::HeldTrial& held : report.trials) {
        // After a restore, the same id may have been given out anew.
        if (const auto trial = m_trials.all().find(held.id);
            trial != m_trials.all().end() && trial->second.candidate.number == held.candidate.number) {
            if (std::ssize(held.runs) == held.attempts) {
                incomplete.erase(held.id);
            }
            adoptRuns(trial->second, agent, held, facts);
        }
    }
    for (const Candidate& candidate : decided) {
        Trial& trial = m_trials.at(m_trials.idFor(candidate.number));
        // So that the trial is ranked before its metrics are in, or if they are lost.
        if (!trial.metric() && !candidate.results.empty() && std::isfinite(candidate.results.back().value)) {
            trial.result = candidate.results.back().value;
        } else if (incomplete.contains(trial.id) && candidate.standing != Candidate::Standing::Training) {
            trial.scoreByResults();
            for (const double value : trial.candidate.ownResults()) {
                m_engine.keepResult(trial, value);
            }
        }
        m_trialLife.refresh(trial);
    }
    if (!m_experiment.isSearching()) {
        m_trialLife.endOpenTrials();
    }
    Experiment& experiment = m_experiment.edit();
    if (!experiment.slotKind && !report.trials.empty()) {
        experiment.slotKind = hostSlots.kind;
        experiment.slotCount = hostSlots.count;
    }
    return {incomplete.begin(), incomplete.end()};
}

std::vector<Candidate> ReportAdopter::decisionsIn(const std::string& agent, const away::Change& report,
                                                  std::set<TrialId>& incomplete) {
    std::vector<Candidate> decided;
    for (const auto& [number, candidate] : reportedCandidates(agent, report)) {
        const Trial* known = m_trials.findByNumber(number);
        if (known != nullptr && tellsOfVoidRuns(report, *known)) {
            continue;
        }
        if ((known == nullptr || !known->ending) && m_engine.searcher().canAdopt(candidate)) {
            decided.push_back(candidate);
        } else if (known != nullptr) {
            // The trial stays ended, but has run with what the agent chose.
            decided.emplace_back(known->candidate).draw = candidate.draw;
        }
        const std::size_t knownResults = known == nullptr ? 0 : known->candidate.results.size();
        if (report.terms && candidate.results.size() > knownResults) {
            incomplete.insert(m_trials.idFor(number));
        }
    }
    return decided;
}

void ReportAdopter::adoptRuns(Trial& trial, const std::string& agent, const away::HeldTrial& held,
                              const std::map<std::string, std::string>& facts) {
    LiveRun* live = m_live.find(trial.id);
    std::vector<Run> chain;
    if (live != nullptr) {
        if (live->run.agent != agent) {
            return;
        }
        chain = live->successors;
        chain.insert(chain.begin(), live->run);
    }
    extend(chain, trial, agent, held, facts);
    trial.attempts = std::max(trial.attempts, held.attempts);
    for (const std::string& uuid : held.deletedCheckpoints) {
        if (m_checkpoints.find(uuid) != nullptr) {
            m_checkpoints.discard(uuid);
        } else {
            trial.deletedOffline.insert(uuid);
        }
    }
    if (!chain.empty()) {
        if (!held.runs.empty() && held.runs.back().id == chain.back().id && held.runs.back().hasLeftSlots) {
            vacate(chain.back(), agent, m_surroundings.now());
        }
        for (Run& run : chain) {
            if (&run != &chain.back()) {
                run.phase = Run::Phase::EndedOffline;
            }
            m_surroundings.store.save(run);
        }
        if (live == nullptr) {
            live = &m_live.add(chain.front());
            logAdoptedStart(m_surroundings, chain.front());
        } else {
            live->run = chain.front();
        }
        live->successors.assign(chain.begin() + 1, chain.end());
    }
    m_trialLife.refresh(trial);
}

void ReportAdopter::extend(std::vector<Run>& chain, Trial& trial, const std::string& agent, const away::HeldTrial& held,
                           const std::map<std::string, std::string>& facts) {
    const std::vector<Run> stored = m_surroundings.store.runs(trial.id);
    for (const away::HeldRun& reported : held.runs) {
        // A report comes again if its answer was lost. A run of the same name that the master had ordered gives way.
        const auto isSame = [&](const Run& one) {
            return one.id == reported.id && one.agent == agent && (one.isOffline || !reported.isOwn);
        };
        if (const auto known = std::ranges::find_if(chain, isSame); known != chain.end()) {
            known->phase = reported.hasEnded() ? Run::Phase::EndedOffline : known->phase;
        } else if (std::ranges::none_of(stored, isSame)) {
            Run& run = chain.emplace_back(Run{static_cast<const RunCore&>(reported)});
            run.agent = agent;
            run.facts = facts;
            run.isOffline = reported.isOwn;
            run.phase = reported.hasEnded() ? Run::Phase::EndedOffline : Run::Phase::Launched;
            // A restored workspace may not know the run's revision.
            trial.revision = run.revision = std::min(run.revision, m_experiment->course.revision);
            m_experiment.edit().offlineRuns += reported.isOwn ? 1 : 0;
        }
        trial.grant = std::max(trial.grant, reported.id.grant);
        trial.holder = agent;
    }
}

} // namespace thresher
