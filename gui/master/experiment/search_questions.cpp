#include "gui/master/experiment/search.h"

#include "gui/master/store/store.h"

#include <algorithm>
#include <ranges>

namespace thresher {

void Search::take(Trial& trial, Run& /*run*/, const QuestionRecord& record) {
    const RunQuestion& asked = record.question;
    std::optional<RunQuestion>& open = m_experiment.question;
    const bool isAboutObjective = asked.kind == RunQuestion::Kind::Objective;
    const bool isSettled = isAboutObjective && m_experiment.hasChosenObjective &&
                           std::ranges::count(asked.choices, asked.metric, &RunQuestion::Choice::name) > 0;
    const bool hasCompletedTrial = m_counts.at(static_cast<std::size_t>(TrialState::Completed)) > 0;
    if (isSettled || !holdsUp(asked, config().searcher, hasCompletedTrial)) {
        return;
    }
    m_experimentChanged = true;
    const bool isNew = !open;
    // The length is asked again, if it is still in doubt once the objective is known.
    if (isNew || (open->kind == asked.kind ? m_experiment.asker == trial.id : isAboutObjective)) {
        open = asked;
        m_experiment.asker = trial.id;
    } else {
        addChoices(*open, asked);
    }
    if (!isNew) {
        return;
    }
    std::erase_if(m_experiment.warnings, [](const Message& old) { return old.code.starts_with("metric."); });
    for (auto& [id, other] : m_trials) {
        refresh(other);
    }
    if (m_experiment.isTest || (!isSearching() && m_experiment.ending != ExperimentState::Completed)) {
        return;
    }
    // Also one that is stopping at a limit, which would name a winner next.
    if (m_experiment.state != ExperimentState::Paused) {
        m_experiment.reason = askingOf(asked, m_experiment.id);
        setState(ExperimentState::Paused);
    }
    notify(Notice::Event::Failed, askingOf(asked, m_experiment.id));
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): one of the overloads that `receive` visits.
void Search::take(Trial& trial, Run& /*run*/, const ObjectiveRecord& record) {
    trial.objective = record;
}

/// A run that began before the answer may go on reporting the chosen quantity under the old name.
void Search::take(Trial& trial, Run& run, const MetricsRecord& record) {
    const SeriesName chosen{validationGroup, config().searcher.metric};
    if (record.group != chosen.group || !trial.objective.standsFor(chosen.name)) {
        takeMetrics(trial, run, record);
        return;
    }
    if (std::ranges::count(record.names, chosen.name) > 0) {
        // Once it has met a rival, it gives the whole curve again under the full name.
        if (!record.replaces && run.lastScore && record.steps.front() <= run.lastScore->step) {
            Points kept = m_surroundings.store.reader().pointsOf(run.id, chosen);
            std::erase_if(kept, [&](const Point& one) { return one.step >= record.steps.front(); });
            m_surroundings.store.metrics().replace(run.id, chosen, std::move(kept));
            rescore(trial);
        }
        takeMetrics(trial, run, record);
        return;
    }
    takeMetrics(trial, run, record);
    const std::size_t width = record.names.size();
    const std::size_t column = std::ranges::find(record.names, trial.objective.metric) - record.names.begin();
    if (column < width) {
        MetricsRecord renamed{chosen.group, {chosen.name}, record.steps, record.times, {}, record.replaces};
        for (std::size_t at = column; at < record.values.size(); at += width) {
            renamed.values.push_back(record.values[at]);
        }
        trial.axes[chosen.name] = axisOf(trial.axes, trial.objective.metric);
        takeMetrics(trial, run, renamed);
    }
}

bool Search::lacksChosenObjective(const Trial& trial) const {
    return m_experiment.hasChosenObjective && !config().searcher.isAsha() && !trial.metric();
}

bool Search::keepsAllCheckpoints(const Trial& trial) const {
    return m_experiment.question || trial.objective.hasRivals || lacksChosenObjective(trial);
}

void Search::explainMissingScore(Trial& trial) const {
    if (trial.state == TrialState::Completed && lacksChosenObjective(trial)) {
        trial.reason = {"question.unscored", {{"name", config().searcher.metric}}};
    }
}

void Search::refuseWhileAsking() const {
    if (m_experiment.question) {
        throw Failure(askingOf(*m_experiment.question, m_experiment.id), true);
    }
}

void Search::refuseUnlessAnswerable() const {
    refuseUnlessSteerable();
    // It may still be judging trials by the old rules, and would bring those results back.
    if (const auto silent = m_custody.agentsAtWork(false); awaitsStartOver() && !silent.empty()) {
        refuse("question.agent_away", {{"agents", silent}, {"agent", silent.front()}});
    }
}

void Search::answer(const ConfigAnswer& answer) {
    pin(answer);
    m_directionWatch = {};
    m_streak.clear();
    m_experiment.hasSeenObjective = false;
    m_experiment.rungSteps.clear();
    if (m_experiment.direction == Direction::Questioned) {
        m_experiment.direction = Direction::Guessed;
    }
    std::erase_if(m_experiment.warnings,
                  [](const Message& old) { return old.code.starts_with("metric.") || old.code == "direction.doubt"; });
    for (auto& [id, trial] : m_trials) {
        config().searcher.isAsha() ? startOver(trial) : rescoreWithCheckpoints(trial);
    }
    // The question stays until all is ranked anew, so that no checkpoint is deleted by half of the scores.
    const auto nobody = [](const Trial& /*trial*/) { return false; };
    Turn turn = isSearching() ? turnTo(m_experiment, nobody) : turnTo(m_experiment, {});
    for (const auto& [id, trial] : m_trials) {
        turn.changed.insert(trial.candidate.number);
    }
    take(std::move(turn), isSearching());
    if (!isSearching()) {
        cutOffOpenTrials();
    }
    m_experiment.question.reset();
    for (auto& [id, trial] : m_trials) {
        if (config().searcher.repeats > 1) {
            summariseSeeds(trial);
        }
        index(trial);
        explainMissingScore(trial);
        m_changedTrials.insert(id);
    }
    if (isSearching() && m_experiment.reason.code != "experiment.warm_start_lost") {
        m_experiment.reason = {};
        setState(ExperimentState::Active);
    }
    for (const auto& [id, trial] : m_trials) {
        for (const Point& point : m_experiment.direction == Direction::Guessed ? objectiveCurve(id) : Points()) {
            watchDirection(id, point.value);
        }
    }
    const auto ids = std::views::keys(m_trials);
    cleanUp(std::vector(ids.begin(), ids.end()));
    finishIfDone();
}

/// It says what was meant from the start, so it goes into the earlier revisions too.
void Search::pin(const ConfigAnswer& answer) {
    std::vector<ConfigAnswer> keys{answer};
    if (m_experiment.question->kind == RunQuestion::Kind::Objective) {
        m_experiment.hasChosenObjective = true;
        // A fork must not take another direction from the new name.
        if (m_experiment.direction == Direction::Known || m_experiment.direction == Direction::Changed) {
            keys.push_back({"searcher", "smaller_is_better", config().searcher.smallerIsBetter});
        }
    }
    for (const ConfigAnswer& key : keys) {
        m_experiment.config[key.group][key.key] = key.value;
        m_experiment.overrides.push_back(key.assignment());
        for (Revision& earlier : m_experiment.revisions) {
            earlier.config[key.group][key.key] = key.value;
            earlier.overrides.push_back(key.assignment());
        }
    }
    m_config = ExperimentConfig::from(m_experiment.config);
}

void Search::voidRuns(Trial& trial) {
    trial.voidAttempts = trial.attempts;
    trial.steps = 0;
    trial.progress = 0;
    trial.best = trial.last = std::nullopt;
    trial.result = trial.recentScore = std::nullopt;
    trial.track = {};
    trial.metadata.clear();
    m_checkpoints.forgetScores(trial.id, true);
    // Curves are read by what is stored.
    m_surroundings.store.save(trial);
}

void Search::startOver(Trial& trial) {
    Candidate& candidate = trial.candidate;
    if (candidate.standing == Candidate::Standing::Invalid) {
        return;
    }
    voidRuns(trial);
    candidate = {.number = candidate.number,
                 .bracket = candidate.bracket,
                 .isSpared = candidate.isSpared,
                 .draw = candidate.draw,
                 .repeat = candidate.repeat ? std::optional(Candidate::Repeat{}) : std::nullopt};
    if (trial.reason.code != "trial.killed" && trial.reason.code != "trial.stopped_by_user") {
        trial.ending.reset();
        trial.restarts = trial.lostInARow = 0;
    }
}

void Search::adoptChosenName(Trial& trial) {
    const SeriesName chosen{validationGroup, config().searcher.metric};
    if (!trial.objective.standsFor(chosen.name)) {
        return;
    }
    Store& store = m_surroundings.store;
    for (const Run& run : store.runs(trial.id)) {
        // A run that has met a rival may have reported a part of it under either name.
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
    // Curves are read by what is stored.
    store.save(trial);
}

void Search::rescoreWithCheckpoints(Trial& trial) {
    adoptChosenName(trial);
    const SeriesName objective{validationGroup, config().searcher.metric};
    m_checkpoints.forgetScores(trial.id, false);
    trial.result.reset();
    rescore(trial);
    const auto live = m_live.find(trial.id);
    for (const Run& run : m_surroundings.store.runs(trial.id)) {
        ScoreTrack track;
        std::optional<Score> last;
        for (const Point& point : m_surroundings.store.reader().pointsOf(run.id, objective)) {
            last = {point.step, point.value};
            m_checkpoints.score(run, *last, track);
        }
        if (live != m_live.end() && live->second.run.id == run.id) {
            live->second.run.lastScore = last;
            m_surroundings.store.save(live->second.run);
            trial.track.sinceSave = track.sinceSave;
        }
    }
    if (trial.candidate.standing == Candidate::Standing::Withdrawn) {
        trial.candidate.outcome = outcomeOf(trial);
    }
    if (trial.last) {
        m_experiment.hasSeenObjective = true;
        setAxis(trial, axisOf(trial.axes, objective.name));
        trial.steps = trial.last->step;
    }
    if (trial.ending == TrialState::Completed) {
        trial.reason = {};
    }
}

} // namespace thresher
