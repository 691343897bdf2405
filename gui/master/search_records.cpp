#include "gui/master/search.h"

#include "gui/master/store/store.h"
#include "searcher/policy/validations.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

/// Marks the lines that no launcher has marked with their rank.
std::string withHostMarks(std::string_view lines, const std::string& agent) {
    std::string marked;
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, std::min(lines.find('\n'), lines.size() - 1) + 1);
        marked.append(line.starts_with("[rank") ? "" : "[" + agent + "] ").append(line);
        lines.remove_prefix(line.size());
    }
    return marked;
}

} // namespace

bool Search::receive(const std::string& agent, const wire::Batch& batch) {
    if (!isLiveOn(batch.run, agent)) {
        return false;
    }
    LiveRun& live = m_live.at(batch.run.trial);
    Run& run = live.run;
    std::int64_t& position =
        agent == run.agent ? run.position : std::ranges::find(run.followers, agent, &RunPart::agent)->position;
    if (batch.from != position) {
        // A repeat. Each connection is told where to start, so nothing is ever skipped.
        return true;
    }
    // All are decoded before the first acts, so that a bad batch changes nothing.
    std::vector<Record> records(batch.records.size());
    std::ranges::transform(batch.records, records.begin(),
                           [](const Bytes& bytes) { return decodeRecord(bytes.view()); });

    Trial& trial = m_trials.at(batch.run.trial);
    position = batch.to;
    for (const Record& record : records) {
        std::visit(Overloaded{[&](const LogRecord& lines) { takeLog(trial, run, agent, lines); },
                              [&](const LiveLinesRecord& lines) { live.liveLines[agent] = lines.text; },
                              [&](const ExitRecord& exit) { endPart(trial, agent, exit); },
                              [&](const auto& body) { take(trial, run, body); }},
                   record);
        if (std::holds_alternative<ExitRecord>(record)) {
            return true;
        }
    }
    m_surroundings.store.save(run);
    m_surroundings.send(agent, wire::Acknowledge{run.id, position});
    refresh(trial);
    return true;
}

void Search::take(Trial& trial, Run& run, const MetricsRecord& record) {
    m_surroundings.store.metrics().append(run.id, record);
    trial.steps = record.steps.back();
    const bool isFirst = !run.firstStep;
    if (isFirst) {
        run.firstStep = record.steps.front();
        m_surroundings.store.save(run);
    }
    // Only a resumed run that goes over old ground can take scores off the true curve.
    const bool maySupersede = run.id.attempt > 1 && trial.last && record.steps.front() <= trial.last->step &&
                              (isFirst || record.group == validationGroup);
    if (record.group == validationGroup) {
        m_live.at(trial.id).hasValidated = true;
        takeValidations(trial, run, record);
    }
    if (maySupersede) {
        rescore(trial);
    }
}

void Search::take(Trial& trial, Run& run, const NoteRecord& record) {
    const Message& words = record.note;
    if (words.code == "script.metadata") {
        trial.metadata = displayText(words.args.value("json", Json("")));
        return;
    }
    if (words.code == "container.no_runtime") {
        warn({words.code, {{"image", valueAt(words.args, "image")}, {"agent", run.agent}}});
        return;
    }
    note(run.id, words);
    if (words.code.starts_with("limit.") || words.code == "script.alert") {
        warn(words);
    } else if (words.code == "script.deletes") {
        const Checkpoint* one = m_checkpoints.find(displayText(words.args.value("uuid", Json())));
        if (one != nullptr && one->trial == trial.id && !needs(*one) && !one->isPinned && !one->isRegistered &&
            !one->isWarmStartSource) {
            m_checkpoints.discard(one->uuid);
        }
    }
}

void Search::takeLog(Trial& trial, const Run& run, const std::string& agent, const LogRecord& record) {
    const Bytes lines = agent == run.agent ? record.text : Bytes(withHostMarks(record.text.view(), agent));
    m_surroundings.store.appendLog(run.id, {.time = record.time, .stream = record.stream, .lines = lines}, trial.log,
                                   config().logLimit);
}

void Search::take(Trial& trial, Run& run, const CheckpointRecord& record) {
    Checkpoint checkpoint{.uuid = record.uuid,
                          .experiment = m_experiment.id,
                          .trial = trial.id,
                          .run = run.id,
                          .agent = run.agent,
                          .time = record.time,
                          .steps = record.steps,
                          .metadata = record.metadata,
                          .files = record.files,
                          .sharedFolder = config().sharedFolder};
    m_checkpointBytes = checkpoint.size();
    m_lackedBytes = 0;
    m_setbacks.erase(run.agent);
    if (run.lastScore && run.lastScore->step == record.steps) {
        checkpoint.score = run.lastScore->value;
    } else if (run.lastScore && run.lastScore->step > record.steps) {
        for (const Point& point : objectiveCurve(trial.id)) {
            checkpoint.score = point.step == record.steps ? point.value : checkpoint.score;
        }
    }
    m_checkpoints.add(checkpoint);
    if (trial.deletedOffline.erase(record.uuid) > 0) {
        m_checkpoints.discard(record.uuid);
    }
    cleanUp(trial.id);
    const auto all = m_checkpoints.of(trial.id);
    if (trial.last && config().retention.trialBest > 0 && std::ranges::any_of(all, &Checkpoint::isDeleted) &&
        std::ranges::none_of(all, [](const Checkpoint* one) { return one->score.has_value(); })) {
        warn({"experiment.unranked_checkpoints",
              {{"trial", trial.id}, {"saved", record.steps}, {"validated", trial.last->step}}});
    }
}

void Search::take(Trial& trial, Run& /*run*/, const ResultRecord& record) {
    const SearcherConfig& searcher = config().searcher;
    if (!trial.result || searcher.rankKey(record.value) < searcher.rankKey(*trial.result)) {
        trial.result = record.value;
    }
    if (!std::exchange(m_experiment.hasSeenObjective, true)) {
        m_experimentChanged = true;
    }
    m_live.at(trial.id).hasValidated = true;
    judge(trial, record.length, record.value, trial.steps);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): one of the overloads that `receive` visits.
void Search::take(Trial& trial, Run& /*run*/, const ProgressRecord& record) {
    trial.progress = std::isnan(record.fraction) ? 0 : std::clamp(record.fraction, 0.0, 1.0);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): likewise.
void Search::take(Trial& /*trial*/, Run& run, const WorkerRecord& record) {
    run.hasWorker = true;
    run.facts.insert(record.versions.begin(), record.versions.end());
}

void Search::take(Trial& /*trial*/, Run& run, const StallRecord& record) {
    run.stalledSeconds = record.seconds;
    if (record.seconds > 0) {
        note(run.id, {"trial.stalled", {{"seconds", record.seconds}}});
    }
    if (record.seconds > 0 && !run.hasEndedOffline) {
        notify(Notice::Event::Stalled, {"notice.stalled", {{"trial", run.id.trial}, {"seconds", record.seconds}}});
    }
}

void Search::take(Trial& trial, Run& run, const MeetingRecord& record) {
    run.meeting = record;
    for (const RunPart& follower : run.followers) {
        restate(m_live.at(trial.id), follower.agent);
    }
}

void Search::takeValidations(Trial& trial, Run& run, const MetricsRecord& record) {
    const SearcherConfig& searcher = config().searcher;
    const std::size_t width = record.names.size();
    const auto columnOf = [&](const std::string& name) -> std::size_t {
        return std::ranges::find(record.names, name) - record.names.begin();
    };
    const std::size_t objective = columnOf(searcher.metric);
    const std::size_t time = searcher.timeMetric.empty() ? objective : columnOf(searcher.timeMetric);
    if (!m_experiment.hasSeenObjective && objective < width && time < width) {
        m_experiment.hasSeenObjective = m_experimentChanged = true;
        std::erase_if(m_experiment.warnings,
                      [](const Message& warning) { return warning.code.starts_with("metric."); });
    } else if (!m_experiment.hasSeenObjective) {
        warn(missingMetric("metric.not_reported", objective < width ? searcher.timeMetric : searcher.metric, trial.id));
    }
    for (const auto& [step, value, length] : validationsIn(record, searcher)) {
        const Score score{step, value};
        addScore(trial, score);
        run.lastScore = score;
        m_checkpoints.score(run, score);
        if (length) {
            judge(trial, *length, value, step);
        }
    }
}

void Search::addScore(Trial& trial, Score score) const {
    const SearcherConfig& searcher = config().searcher;
    if (!trial.best || !std::isfinite(trial.best->value) ||
        searcher.rankKey(score.value) < searcher.rankKey(trial.best->value)) {
        trial.best = score;
    }
    trial.last = score;
}

void Search::rescore(Trial& trial) {
    trial.best = trial.last = std::nullopt;
    for (const Point& point : objectiveCurve(trial.id)) {
        addScore(trial, {point.step, point.value});
    }
}

void Search::judge(Trial& trial, std::int64_t length, double value, std::int64_t step) {
    if (!isSearching()) {
        return;
    }
    const auto before = m_searcher.judged(trial.candidate.number);
    follow(m_searcher.report(trial.candidate.number, length, value));
    // An agent that was alone may have judged this result, and later ones too.
    const auto judged = m_searcher.judged(trial.candidate.number);
    const auto reached = judged > before ? judged : length;
    if (config().searcher.isAsha() && reached <= judged && !m_experiment.rungSteps.contains(reached) &&
        std::ranges::count(m_searcher.rungs(), reached) > 0) {
        m_experiment.rungSteps[reached] = step;
        m_experimentChanged = true;
    }
}

Points Search::objectiveCurve(TrialId id) const {
    return m_surroundings.store.reader().trueCurve(id, {validationGroup, config().searcher.metric});
}

Message Search::missingMetric(std::string code, const std::string& name, TrialId id) const {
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
    if (!hint && std::ranges::count(names, name) > 0) {
        hint = {"metric.apart"};
    }
    hint = hint ? hint : suggestion(name, names);
    if (!hint && !names.empty()) {
        names.resize(std::min(names.size(), mostListed));
        hint = {"metric.reported_instead", {{"names", names}}};
    }
    return {std::move(code), {{"name", name}, {"hint", hint}}};
}

} // namespace thresher
