#pragma once

#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/store/summary_reader.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Keeps the summaries of trials' metrics equal to their true curves. New points are added as they come. Where points
/// may have been superseded, the series is read again before the trial is stored.
class TrialSummaries {
public:
    TrialSummaries(Surroundings& surroundings, const TrialEngine& engine)
        : m_surroundings(surroundings), m_engine(engine) {}

    /// The record has been handed to the store.
    void onPoints(Trial& trial, LiveRun& live, const MetricsRecord& record);
    /// Any of the trial's curves may have changed.
    void markStale(const Trial& trial) { m_whollyStale.insert(trial.id); }
    /// For a trial of a release that kept no summaries. Gives whether it was one.
    bool catchUp(Trial& trial);
    /// Call this before the trial is stored.
    void settle(Trial& trial);

private:
    [[nodiscard]] std::optional<CourseLimit> limitOfBest(const Trial& trial, const SeriesName& series) const;
    [[nodiscard]] SeriesName objective() const { return {validationGroup, m_engine.config().searcher.metric}; }

    Surroundings& m_surroundings;
    const TrialEngine& m_engine;
    std::map<TrialId, std::set<SeriesName>> m_stale;
    std::set<TrialId> m_whollyStale;
};

} // namespace thresher
