#pragma once

#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/store/records/run.h"
#include "searcher/engine/eviction.h"

#include <map>

namespace thresher {

/// A trial's oldest run whose journal is not yet stored to its end.
struct LiveRun {
    Run run;
    /// What the run's agents were last told.
    Directive directive;
    std::optional<Eviction> eviction;
    /// What a staging run waits for.
    Message stagingStatus;
    /// By agent.
    std::map<std::string, Bytes> liveLines;
    /// The run has reported the objective or a result to this master.
    bool hasValidated = false;
    /// The later runs that the agent has started alone. Each becomes `run` once the journal before it is stored.
    std::vector<Run> successors;
    /// How long the trial's earlier runs have lasted, once that has been looked up.
    std::optional<std::int64_t> secondsBefore;
    /// As a LoggingRecord says; and then when the run's first validation was.
    bool isLogging = false;
    std::optional<Millis> firstValidated;
    /// For a resumed run: the series that it has reported to this master.
    std::set<SeriesName> summarised;

    /// The run that takes slots now; null if all have ended.
    [[nodiscard]] const Run* occupant() const {
        return newest().hasEndedOffline() || newest().vacated ? nullptr : &newest();
    }
    /// The newest run has ended, and its outputs are being stored.
    [[nodiscard]] bool isKeepingOutputs() const { return newest().vacated && !newest().hasEndedOffline(); }
    [[nodiscard]] std::vector<RunPart> occupiedParts() const {
        return occupant() != nullptr ? occupant()->parts() : std::vector<RunPart>();
    }
    [[nodiscard]] bool hasPartOn(const std::string& agent) const;
    [[nodiscard]] const Run& newest() const { return successors.empty() ? run : successors.back(); }
};

/// The parts of the run that their agents have been, or may now be, told of.
std::vector<RunPart> activePartsOf(const Run& run);
/// The run's processes on that agent have ended. Its slots are free once that holds for all its hosts.
void vacate(Run& run, const std::string& agent, Millis now);

/// An experiment's live runs, by trial.
class LiveRuns {
public:
    /// `stored` go from oldest to newest.
    explicit LiveRuns(const std::vector<Run>& stored);

    /// The trial must have no live run.
    LiveRun& add(Run run);
    LiveRun remove(TrialId id);

    [[nodiscard]] std::map<TrialId, LiveRun>& all() { return m_runs; }
    [[nodiscard]] const std::map<TrialId, LiveRun>& all() const { return m_runs; }
    [[nodiscard]] LiveRun& at(TrialId id) { return m_runs.at(id); }
    /// Null if the trial has none.
    [[nodiscard]] LiveRun* find(TrialId id);
    [[nodiscard]] const LiveRun* find(TrialId id) const;
    [[nodiscard]] bool contains(TrialId id) const { return m_runs.contains(id); }
    [[nodiscard]] bool isEmpty() const { return m_runs.empty(); }

    [[nodiscard]] bool isLiveOn(const RunId& run, const std::string& agent) const;
    /// Whether the run's journal is wanted from that agent, now or after the journals before it.
    [[nodiscard]] bool expects(const RunId& run, const std::string& agent) const;
    [[nodiscard]] TrialLeases::RunCounts counts() const;

private:
    std::map<TrialId, LiveRun> m_runs;
};

} // namespace thresher
