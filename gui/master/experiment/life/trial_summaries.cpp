#include "gui/master/experiment/life/trial_summaries.h"

#include "gui/master/store/store.h"

namespace thresher {

void TrialSummaries::onPoints(Trial& trial, LiveRun& live, const MetricsRecord& record) {
    const Run& run = live.run;
    if (trial.isVoid(run.id) || record.steps.empty()) {
        return;
    }
    const std::int64_t lowest = std::ranges::min(record.steps);
    for (std::size_t column = 0; column < record.names.size(); ++column) {
        const SeriesName series{record.group, record.names[column]};
        MetricSummary& summary = trial.summary[series.group][series.name];
        const bool maySupersede = run.id.attempt > 1 && (live.summarised.insert(series).second ||
                                                         lowest <= summary.lastStep || lowest < run.resumeStep);
        if (record.replaces || maySupersede) {
            m_stale[trial.id].insert(series);
        }
        const std::optional<CourseLimit> best = limitOfBest(trial, series);
        for (std::size_t row = 0; row < record.steps.size(); ++row) {
            const Point point{record.steps[row], record.times[row],
                              record.values[(row * record.names.size()) + column]};
            addToSummary(summary, point);
            if (best && best->admits(point)) {
                summary.atBest = point.value;
            }
        }
    }
}

bool TrialSummaries::catchUp(Trial& trial) {
    if (trial.isStandIn || std::exchange(trial.isSummarised, true)) {
        return false;
    }
    for (Run& run : m_surroundings.store.runs(trial.id)) {
        if (run.exit) {
            run.lasted = run.lasted > 0 ? run.lasted : run.exit->time - run.started;
            trial.runTimes.add(run.agent, run.started, run.lasted);
        }
    }
    markStale(trial);
    return true;
}

void TrialSummaries::settle(Trial& trial) {
    Store& store = m_surroundings.store;
    std::set<SeriesName> stale;
    if (auto entry = m_stale.extract(trial.id)) {
        stale = std::move(entry.mapped());
    }
    if (m_whollyStale.erase(trial.id) > 0) {
        const api::SeriesList list = store.reader().read(api::ListSeries{.trial = trial.id});
        stale.insert(list.series.begin(), list.series.end());
    }
    const bool hasSameBest =
        trial.best ? trial.summarisedBest && trial.summarisedBest->step == trial.best->step : !trial.summarisedBest;
    if (stale.empty() && hasSameBest) {
        return;
    }
    ReadContext context = store.readContext();
    Trial& known = context.lastTrial->emplace();
    // The stored record may be older, and these are all that a reader needs.
    std::tie(known.id, known.axes, known.axis, known.voidAttempts) =
        std::tie(trial.id, trial.axes, trial.axis, trial.voidAttempts);
    SummaryReader reader(store.database(), context);
    for (const SeriesName& series : stale) {
        if (const std::optional<MetricSummary> summary = reader.summaryOf(trial.id, series)) {
            trial.summary[series.group][series.name] = *summary;
        } else {
            trial.summary[series.group].erase(series.name);
        }
    }
    std::erase_if(trial.summary, [](const auto& group) { return group.second.empty(); });
    const bool isBestAnew = !hasSameBest || stale.contains(objective());
    if (isBestAnew) {
        trial.summarisedBest.reset();
    }
    const auto lastUpToBest = [&](const SeriesName& series, const MetricSummary& summary, CourseLimit best) {
        const Point last{summary.lastStep, summary.lastTime, summary.last};
        return best.admits(last) ? last : reader.lastUpTo(trial.id, series, best);
    };
    if (const MetricSummary* own = summaryIn(trial.summary, objective()); isBestAnew && trial.best && own != nullptr) {
        const Point point = lastUpToBest(objective(), *own, {trial.best->step}).value_or(Point{});
        trial.summarisedBest = {trial.best->step, point.time};
    }
    for (auto& [group, summaries] : trial.summary) {
        for (auto& [name, summary] : summaries) {
            if (const SeriesName series{group, name}; isBestAnew || stale.contains(series)) {
                const std::optional<CourseLimit> best = limitOfBest(trial, series);
                const std::optional<Point> point = best ? lastUpToBest(series, summary, *best) : std::nullopt;
                summary.atBest = point ? std::optional(point->value) : std::nullopt;
            }
        }
    }
}

std::optional<CourseLimit> TrialSummaries::limitOfBest(const Trial& trial, const SeriesName& series) const {
    if (!trial.summarisedBest) {
        return std::nullopt;
    }
    const StepAxis axis = axisOf(trial.axes, series.group, series.name);
    // Each metric counts its own reports, and only those of one validation come equally often.
    const bool countsAlike = axis == axisOf(trial.axes, validationGroup, objective().name) &&
                             (axis != StepAxis::Count || series.group == validationGroup);
    return countsAlike ? CourseLimit{trial.summarisedBest->step} : CourseLimit{trial.summarisedBest->time, true};
}

} // namespace thresher
