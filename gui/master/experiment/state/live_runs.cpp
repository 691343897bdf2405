#include "gui/master/experiment/state/live_runs.h"

#include "common/base/invariant.h"

#include <algorithm>

namespace thresher {

bool LiveRun::hasPartOn(const std::string& agent) const {
    return run.agent == agent || std::ranges::count(run.followers, agent, &RunPart::agent) > 0;
}

std::vector<RunPart> activePartsOf(const Run& run) {
    if (run.isStaging()) {
        return {};
    }
    std::vector<RunPart> parts = run.parts();
    std::erase_if(parts,
                  [&](const RunPart& part) { return part.hasEnded || (part.agent != run.agent && !run.meeting); });
    return parts;
}

void vacate(Run& run, const std::string& agent, Millis now) {
    run.vacatedHosts.insert(agent);
    const auto isFree = [&](const RunPart& part) { return part.hasEnded || run.vacatedHosts.contains(part.agent); };
    if (!run.vacated && std::ranges::all_of(run.parts(), isFree)) {
        run.vacated = now;
    }
}

LiveRuns::LiveRuns(const std::vector<Run>& stored) {
    for (const Run& run : stored) {
        if (LiveRun* earlier = find(run.id.trial)) {
            earlier->successors.push_back(run);
        } else {
            add(run);
        }
    }
}

LiveRun& LiveRuns::add(Run run) {
    const auto [entry, isNew] = m_runs.try_emplace(run.id.trial);
    invariant(isNew, "a trial has one live run at a time");
    entry->second.run = std::move(run);
    return entry->second;
}

LiveRun LiveRuns::remove(TrialId id) {
    auto entry = m_runs.extract(id);
    invariant(!entry.empty(), "only a live run ends");
    return std::move(entry.mapped());
}

LiveRun* LiveRuns::find(TrialId id) {
    const auto found = m_runs.find(id);
    return found == m_runs.end() ? nullptr : &found->second;
}

const LiveRun* LiveRuns::find(TrialId id) const {
    const auto found = m_runs.find(id);
    return found == m_runs.end() ? nullptr : &found->second;
}

bool LiveRuns::isLiveOn(const RunId& run, const std::string& agent) const {
    const LiveRun* live = find(run.trial);
    return live != nullptr && live->run.id == run &&
           std::ranges::count(activePartsOf(live->run), agent, &RunPart::agent) > 0;
}

bool LiveRuns::expects(const RunId& run, const std::string& agent) const {
    const LiveRun* live = find(run.trial);
    return isLiveOn(run, agent) ||
           (live != nullptr && live->run.agent == agent && std::ranges::count(live->successors, run, &Run::id) > 0);
}

TrialLeases::RunCounts LiveRuns::counts() const {
    TrialLeases::RunCounts counts;
    for (const auto& [id, live] : m_runs) {
        if (const Run* run = live.occupant()) {
            TrialLeases::RunCount& count = counts[run->followers.empty() ? run->agent : ""];
            ++(run->isStaging() ? count.staging : count.launched);
        }
    }
    return counts;
}

} // namespace thresher
