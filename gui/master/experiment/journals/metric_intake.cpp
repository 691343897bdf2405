#include "gui/master/experiment/journals/metric_intake.h"

#include "gui/master/experiment/runs/run_log.h"
#include "gui/master/store/store.h"

#include <algorithm>
#include <ranges>

namespace thresher {

void MetricIntake::onMetrics(Trial& trial, LiveRun& live, const MetricsRecord& record) {
    if (!record.names.empty() && isOfMachine(record.group, record.names.front())) {
        onUsage(trial, live, record);
    } else if (record.group == validationGroup && trial.objective.standsFor(m_engine.config().searcher.metric)) {
        onMetricsUnderOldName(trial, live, record);
    } else {
        append(trial, live, record);
    }
}

void MetricIntake::onUsage(Trial& trial, LiveRun& live, MetricsRecord record) {
    if (!live.secondsBefore) {
        live.secondsBefore = 0;
        for (const Run& earlier : m_surroundings.store.runs(live.run.id.trial)) {
            *live.secondsBefore += earlier.id < live.run.id ? (earlier.lasted + 999) / 1000 : 0;
        }
    }
    for (std::int64_t& step : record.steps) {
        step += *live.secondsBefore;
    }
    m_surroundings.store.metrics().append(live.run.id, record);
    m_summaries.onPoints(trial, live, record);
}

void MetricIntake::onMetricsUnderOldName(Trial& trial, LiveRun& live, const MetricsRecord& record) {
    const SeriesName chosen{validationGroup, m_engine.config().searcher.metric};
    const Run& run = live.run;
    if (std::ranges::count(record.names, chosen.name) > 0) {
        // Once the quantity has met a rival, the run gives its whole curve again under the full name.
        if (!record.replaces && run.lastScore && record.steps.front() <= run.lastScore->step) {
            Points kept = m_surroundings.store.reader().pointsOf(run.id, chosen);
            std::erase_if(kept, [&](const Point& one) { return one.step >= record.steps.front(); });
            m_surroundings.store.metrics().replace(run.id, chosen, std::move(kept));
            m_summaries.markStale(trial);
            m_scores.rescore(trial);
        }
        append(trial, live, record);
        return;
    }
    append(trial, live, record);
    const std::size_t width = record.names.size();
    const std::size_t column = std::ranges::find(record.names, trial.objective.metric) - record.names.begin();
    if (column < width) {
        MetricsRecord renamed{chosen.group, {chosen.name}, record.steps, record.times, {}, record.replaces};
        for (std::size_t at = column; at < record.values.size(); at += width) {
            renamed.values.push_back(record.values[at]);
        }
        trial.axes[chosen.name] = axisOf(trial.axes, trial.objective.metric);
        append(trial, live, renamed);
    }
}

void MetricIntake::append(Trial& trial, LiveRun& live, const MetricsRecord& record) {
    Run& run = live.run;
    m_surroundings.store.metrics().append(run.id, record);
    m_summaries.onPoints(trial, live, record);
    if (m_engine.config().searcher.metric.empty() && !record.names.empty()) {
        // With no objective to decide, steps go before epochs, and those before a mere count.
        const auto axisOfName = [&](const std::string& name) { return axisOf(trial.axes, name); };
        const StepAxis finest = std::ranges::min(record.names | std::views::transform(axisOfName));
        m_scores.setAxis(trial, trial.steps == 0 && !run.firstStep ? finest : std::min(finest, trial.axis));
    }
    const bool countsAsTrial = std::ranges::any_of(
        record.names, [&](const std::string& name) { return axisOf(trial.axes, name) == trial.axis; });
    if (countsAsTrial) {
        trial.steps = record.steps.back();
    }
    const bool isFirst = countsAsTrial && !run.firstStep;
    if (isFirst) {
        run.firstStep = record.steps.front();
        m_surroundings.store.save(run);
        if (run.id.attempt > 1) {
            // What earlier runs reported beyond this step is now superseded.
            m_summaries.markStale(trial);
        }
    }
    // Only a resumed run that goes over old ground can take scores off the true curve.
    const bool maySupersede = run.id.attempt > 1 && trial.last && record.steps.front() <= trial.last->step &&
                              (isFirst || record.group == validationGroup);
    if (record.group == validationGroup) {
        onValidations(trial, live, record);
    }
    if (maySupersede || (record.replaces && !validationsIn(record, m_engine.config().searcher).empty())) {
        m_scores.rescore(trial);
    }
}

void MetricIntake::onValidations(Trial& trial, LiveRun& live, const MetricsRecord& record) {
    const SearcherConfig& searcher = m_engine.config().searcher;
    const bool hasObjective = std::ranges::count(record.names, searcher.metric) > 0;
    constexpr Millis patienceWithLogs = 60'000;
    live.firstValidated = live.firstValidated.value_or(record.times.front());
    const bool isOverdue = !live.isLogging || record.times.back() - patienceWithLogs > *live.firstValidated;
    if (!m_experiment->hasSeenObjective && canBeJudged(record, searcher)) {
        m_experiment.edit().hasSeenObjective = true;
        m_experiment.dropWarnings("metric.");
    } else if (!m_experiment->hasSeenObjective && !m_experiment->question && isOverdue && !searcher.metric.empty() &&
               std::ranges::count(m_experiment->warnings, "metric.not_reported", &Message::code) == 0) {
        const std::string& missing = hasObjective ? searcher.timeMetric : searcher.metric;
        m_experiment.warn(m_scores.missingMetric("metric.not_reported", missing, trial.id));
    }
    if (hasObjective) {
        live.hasValidated = true;
        m_scores.setAxis(trial, axisOf(trial.axes, searcher.metric));
        trial.steps = record.steps.back();
    }
    for (const Validation& reported : validationsIn(record, searcher)) {
        const std::optional<Validation> validation = m_engine.onValidation(trial, live.run, reported);
        if (!validation) {
            continue;
        }
        live.run.lastScore = {validation->step, validation->value};
        m_scores.note(trial, *live.run.lastScore);
        m_checkpoints.score(live.run, *validation, trial.track);
        if (!validation->replaces) {
            m_direction.onValue(trial.id, validation->value);
        }
        if (validation->length) {
            judge(trial, *validation->length, validation->value, validation->step);
        }
    }
}

void MetricIntake::onAxes(Trial& trial, const AxesRecord& record) {
    for (const auto& [name, axis] : record.axes) {
        trial.axes[name] = axis;
    }
    if (const auto objective = record.axes.find(m_engine.config().searcher.metric); objective != record.axes.end()) {
        m_scores.setAxis(trial, objective->second);
    }
}

void MetricIntake::onResult(Trial& trial, LiveRun& live, const ResultRecord& record) {
    if (!m_experiment->hasSeenObjective) {
        m_experiment.edit().hasSeenObjective = true;
    }
    live.hasValidated = true;
    if (!trial.last) {
        m_direction.onValue(trial.id, record.value);
    }
    if (m_scores.hasSkippedLostScores(trial, live.run)) {
        trial.scoreByResults();
    }
    m_engine.keepResult(trial, record.value);
    judge(trial, record.length, record.value, trial.steps);
}

void MetricIntake::onNoisyObjective(const Run& run) {
    if (Json config = m_experiment->config; !m_experiment->isTest && m_engine.onNoisyObjective(config)) {
        m_experiment.edit().config = std::move(config);
        addToLog(m_surroundings, run.id, {"script.noisy"});
        m_scores.rescoreAll();
    }
}

void MetricIntake::judge(const Trial& trial, std::int64_t length, double value, std::int64_t step) {
    const Doubts doubts = m_experiment.doubts();
    if (!m_experiment.isSearching() || m_engine.awaitsStartOver(doubts)) {
        return;
    }
    const Searcher& searcher = m_engine.searcher();
    const std::int64_t before = searcher.judged(trial.candidate.number);
    m_trialLife.apply(m_engine.onResult(trial, length, value, doubts));
    // An agent that was alone may have judged this result, and later ones too.
    const std::int64_t judged = searcher.judged(trial.candidate.number);
    const std::int64_t reached = judged > before ? judged : length;
    if (m_engine.config().searcher.judgesAtRungs() && reached <= judged && !m_experiment->rungSteps.contains(reached) &&
        std::ranges::count(searcher.rungs(), reached) > 0) {
        m_experiment.edit().rungSteps[reached] = step;
    }
}

} // namespace thresher
