#include "gui/master/experiment/life/trial_scores.h"

#include "gui/master/store/store.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace thresher {

void TrialScores::note(Trial& trial, Score score) const {
    const SearcherConfig& searcher = m_engine.config().searcher;
    if (!trial.best || !std::isfinite(trial.best->value) || isBetter(score.value, trial.best->value, searcher)) {
        trial.best = score;
    }
    trial.last = score;
    trial.recentScore = trial.track.score(searcher);
}

void TrialScores::rescore(Trial& trial) const {
    trial.best = trial.last = std::nullopt;
    trial.recentScore.reset();
    trial.track = {.sinceSave = trial.track.sinceSave, .isLate = trial.track.isLate};
    for (const Point& point : objectiveCurve(trial.id)) {
        trial.track.add(point.step, point.value, m_engine.config().searcher);
        note(trial, {point.step, point.value});
    }
}

void TrialScores::rescoreAll() {
    const SearcherConfig& searcher = m_engine.config().searcher;
    for (auto& [id, trial] : m_trials.all()) {
        rescore(trial);
        if (const std::vector<double> results = trial.candidate.ownResults(); trial.result && !results.empty()) {
            const auto keyOf = [&](double value) { return searcher.rankKey(value); };
            trial.result = searcher.scoring == SearcherConfig::Scoring::Best ? std::ranges::min(results, {}, keyOf)
                                                                             : results.back();
        }
    }
    m_trialLife.refreshAll();
}

void TrialScores::rescoreForNewObjective(Trial& trial) {
    adoptChosenName(trial);
    m_summaries.markStale(trial);
    m_checkpoints.forgetScores(trial.id, false);
    trial.result.reset();
    rescore(trial);
    LiveRun* live = m_live.find(trial.id);
    for (const Run& run : m_surroundings.store.runs(trial.id)) {
        ScoreTrack track;
        std::optional<Score> last;
        for (const Point& point : m_surroundings.store.reader().pointsOf(run.id, objective())) {
            last = {point.step, point.value};
            m_checkpoints.score(run, {point.step, point.value}, track);
        }
        if (live != nullptr && live->run.id == run.id) {
            live->run.lastScore = last;
            m_surroundings.store.save(live->run);
            trial.track.sinceSave = track.sinceSave;
        }
    }
    if (trial.candidate.standing == Candidate::Standing::Withdrawn) {
        trial.candidate.outcome = outcomeOf(trial);
    }
    if (trial.last) {
        m_experiment.edit().hasSeenObjective = true;
        setAxis(trial, axisOf(trial.axes, objective().name));
        trial.steps = trial.last->step;
    }
    if (trial.ending == TrialState::Completed) {
        trial.reason = {};
    }
}

void TrialScores::adoptChosenName(Trial& trial) {
    const SeriesName chosen = objective();
    if (!trial.objective.standsFor(chosen.name)) {
        return;
    }
    Store& store = m_surroundings.store;
    for (const Run& run : store.runs(trial.id)) {
        // A run that has met a rival may have reported a part of the curve under either name.
        Points points = store.reader().pointsOf(run.id, chosen);
        std::set<std::int64_t> known;
        std::ranges::transform(points, std::inserter(known, known.end()), &Point::step);
        const std::size_t before = points.size();
        std::ranges::copy_if(store.reader().pointsOf(run.id, {validationGroup, trial.objective.metric}),
                             std::back_inserter(points), [&](const Point& one) { return !known.contains(one.step); });
        if (points.size() > before) {
            std::ranges::stable_sort(points, {}, &Point::step);
            store.metrics().replace(run.id, chosen, std::move(points));
        }
    }
    trial.axes.emplace(chosen.name, axisOf(trial.axes, trial.objective.metric));
    // The reader of curves goes by the stored trial.
    store.save(trial);
}

void TrialScores::voidRuns(Trial& trial) {
    trial.voidAttempts = trial.attempts;
    trial.steps = 0;
    trial.progress = 0;
    trial.best = trial.last = std::nullopt;
    trial.result = trial.recentScore = std::nullopt;
    trial.track = {};
    trial.metadata.clear();
    m_summaries.markStale(trial);
    m_checkpoints.forgetScores(trial.id, true);
    // The reader of curves goes by the stored trial.
    m_surroundings.store.save(trial);
}

void TrialScores::setAxis(Trial& trial, StepAxis axis) {
    const auto set = [&](Trial& one) {
        if (std::exchange(one.axis, axis) != axis) {
            one.steps = one.last ? one.last->step : 0;
            m_trials.markChanged(one.id);
        }
    };
    set(trial);
    if (m_experiment->axis != axis) {
        m_experiment.edit().axis = axis;
        // The trials that have yet to report the objective will count likewise.
        for (auto& [id, other] : m_trials.all()) {
            if (!other.last) {
                set(other);
            }
        }
    }
}

bool TrialScores::hasSkippedLostScores(const Trial& trial, const Run& run) const {
    const Checkpoint* start = run.resumeStep && !run.lastScore ? m_checkpoints.find(run.checkpoint) : nullptr;
    return start != nullptr && start->isRecovered && (!trial.last || trial.last->step < start->steps);
}

Points TrialScores::objectiveCurve(TrialId id) const {
    return m_surroundings.store.reader().trueCurve(id, objective());
}

std::optional<double> TrialScores::scoreAt(const Run& run, std::int64_t step) const {
    if (!run.lastScore || run.lastScore->step < step) {
        return std::nullopt;
    }
    if (run.lastScore->step == step) {
        return run.lastScore->value;
    }
    std::optional<double> score;
    for (const Point& point : objectiveCurve(run.id.trial)) {
        if (point.step == step) {
            score = point.value;
        }
    }
    return score;
}

Message TrialScores::missingMetric(std::string code, const std::string& name, TrialId id) const {
    constexpr std::size_t mostListed = 12;
    std::vector<std::string> names;
    Message hint;
    for (const SeriesName& series : m_surroundings.store.reader().read(api::ListSeries{.trial = id}).series) {
        if (series.group == validationGroup) {
            names.push_back(series.name);
        } else if (series.name == name) {
            hint = {"metric.other_group", {{"group", series.group}}};
        }
    }
    if (!hint) {
        hint = std::ranges::count(names, name) > 0 ? Message{"metric.apart"} : suggestion(name, names);
    }
    if (!hint && !names.empty()) {
        names.resize(std::min(names.size(), mostListed));
        hint = {"metric.reported_instead", {{"names", names}}};
    }
    return {std::move(code), {{"name", name}, {"hint", hint}}};
}

} // namespace thresher
