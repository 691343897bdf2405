#include "gui/master/experiment/search.h"

#include "gui/master/checkpoints/trial_outputs.h"
#include "gui/master/store/store.h"
#include "searcher/engine/validations.h"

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
    const std::vector<Record> records = decodeRecords(batch.records);

    Trial& trial = m_trials.at(batch.run.trial);
    position = batch.to;
    for (const Record& record : records) {
        const auto takeResult = [&](const auto& body) {
            trial.isVoid(run.id) ? takeVoid(run, record) : take(trial, run, body);
        };
        std::visit(Overloaded{[&](const LogRecord& lines) { takeLog(trial, run, agent, lines); },
                              [&](const LiveLinesRecord& lines) { live.liveLines[agent] = lines.text; },
                              [&](const ExitRecord& exit) { endPart(trial, agent, exit); },
                              [&](const VacatedRecord& /*body*/) { vacate(run, agent); },
                              [&](const OutputsRecord& outputs) { addOutputs(run.id, agent, outputs); },
                              [&](const OptionsRecord& parsed) { trial.options = parsed.options; },
                              [&](const MeetingRecord& meeting) { take(trial, run, meeting); }, takeResult},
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

/// What it has made is kept, and counts for nothing.
void Search::takeVoid(Run& run, const Record& record) {
    if (const auto* metrics = std::get_if<MetricsRecord>(&record)) {
        m_surroundings.store.metrics().append(run.id, *metrics);
    } else if (const auto* saved = std::get_if<CheckpointRecord>(&record)) {
        Checkpoint checkpoint = checkpointOf(*saved, run.id, run.agent);
        checkpoint.mayBeScored = checkpoint.isResumable = false;
        m_checkpoints.add(std::move(checkpoint));
    }
}

void Search::take(Trial& trial, Run& /*run*/, const AxesRecord& record) {
    for (const auto& [name, axis] : record.axes) {
        trial.axes[name] = axis;
    }
    if (const auto objective = record.axes.find(config().searcher.metric); objective != record.axes.end()) {
        setAxis(trial, objective->second);
    }
}

void Search::setAxis(Trial& trial, StepAxis axis) {
    const auto set = [&](Trial& one) {
        if (std::exchange(one.axis, axis) != axis) {
            one.steps = one.last ? one.last->step : 0;
            m_changedTrials.insert(one.id);
        }
    };
    set(trial);
    if (std::exchange(m_experiment.axis, axis) != axis) {
        m_experimentChanged = true;
        // Those that have yet to report it will count likewise.
        for (auto& [id, other] : m_trials) {
            if (!other.last) {
                set(other);
            }
        }
    }
}

void Search::take(Trial& trial, Run& /*run*/, const WrongArgumentRecord& record) {
    trial.hasWrongArgument = true;
    trial.ending = TrialState::Failed;
    m_checkpoints.forgetScores(trial.id, true);
    if (m_experiment.state == ExperimentState::Stopping && m_experiment.ending == ExperimentState::Completed) {
        m_experiment.ending = ExperimentState::Failed;
        m_experiment.reason = record.cause;
    }
    m_experimentChanged = true;
    stop(ExperimentState::Failed, record.cause);
    endTrial(trial, TrialState::Failed, record.cause);
}

void Search::takeMetrics(Trial& trial, Run& run, const MetricsRecord& record) {
    m_surroundings.store.metrics().append(run.id, record);
    const bool countsAsTrial = std::ranges::any_of(
        record.names, [&](const std::string& name) { return axisOf(trial.axes, name) == trial.axis; });
    if (countsAsTrial) {
        trial.steps = record.steps.back();
    }
    const bool isFirst = countsAsTrial && !run.firstStep;
    if (isFirst) {
        run.firstStep = record.steps.front();
        m_surroundings.store.save(run);
    }
    // Only a resumed run that goes over old ground can take scores off the true curve.
    const bool maySupersede = run.id.attempt > 1 && trial.last && record.steps.front() <= trial.last->step &&
                              (isFirst || record.group == validationGroup);
    if (record.group == validationGroup) {
        takeValidations(trial, run, record);
    }
    if (maySupersede || (record.replaces && !validationsIn(record, config().searcher).empty())) {
        rescore(trial);
    }
}

void Search::take(Trial& /*trial*/, Run& run, const NoteRecord& record) {
    note(run.id, record.note);
}

void Search::take(Trial& /*trial*/, Run& run, const WarningRecord& record) {
    note(run.id, record.warning);
    warn(record.warning);
}

void Search::take(Trial& /*trial*/, Run& run, const AlertRecord& record) {
    const Message alert = record.message();
    note(run.id, alert);
    std::vector<Message>& warnings = m_experiment.warnings;
    if (std::ranges::count(warnings, alert) == 0 &&
        std::ranges::count(warnings, alert.code, &Message::code) < AlertRecord::mostShown) {
        warnings.push_back(alert);
        m_experimentChanged = true;
    }
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): one of the overloads that `receive` visits.
void Search::take(Trial& trial, Run& /*run*/, const MetadataRecord& record) {
    trial.metadata = record.json;
}

void Search::take(Trial& /*trial*/, Run& run, const NoContainerRecord& record) {
    warn({"container.no_runtime", {{"image", record.image}, {"agent", run.agent}}});
}

void Search::take(Trial& /*trial*/, Run& run, const NoisyObjectiveRecord& /*record*/) {
    if (config().searcher.isScoringOpen && !m_experiment.isTest) {
        note(run.id, {"script.noisy"});
        m_experiment.config["searcher"]["score"] = "mean";
        m_config = ExperimentConfig::from(m_experiment.config);
        m_experimentChanged = true;
        rescoreAll();
    }
}

void Search::take(Trial& trial, Run& run, const DeleteCheckpointRecord& record) {
    note(run.id, record.message());
    if (record.isReplaced || !keepsAllCheckpoints(trial)) {
        const Checkpoint* one = m_checkpoints.find(record.uuid);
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
    Checkpoint checkpoint = checkpointOf(record, run.id, run.agent);
    m_checkpointBytes = checkpoint.size();
    m_lackedBytes = 0;
    m_setbacks.erase(run.agent);
    checkpoint.score = record.mayBeScored ? scoreAt(run, record.steps) : std::nullopt;
    checkpoint.isResumable = checkpoint.isResumable && !trial.hasWrongArgument;
    checkpoint.nearby = std::exchange(trial.track.sinceSave, {});
    m_checkpoints.add(checkpoint);
    if (trial.deletedOffline.erase(record.uuid) > 0) {
        m_checkpoints.discard(record.uuid);
    }
    index(trial);
    cleanUp(trial.id);
}

Checkpoint Search::checkpointOf(const CheckpointRecord& record, const RunId& run, const std::string& agent) const {
    return {.uuid = record.uuid,
            .experiment = m_experiment.id,
            .trial = run.trial,
            .run = run,
            .agent = agent,
            .time = record.time,
            .steps = record.steps,
            .metadata = record.metadata,
            .files = record.files,
            .sharedFolder = config().sharedFolder,
            .mayBeScored = record.mayBeScored,
            .isResumable = record.isResumable,
            .isOutputFolder = record.isOutputFolder};
}

void Search::take(Trial& trial, Run& run, const CheckpointStepRecord& record) {
    if (const Checkpoint* checkpoint = m_checkpoints.find(record.uuid);
        checkpoint != nullptr && checkpoint->trial == trial.id) {
        m_checkpoints.setStep(record.uuid, record.steps, scoreAt(run, record.steps));
    }
}

void Search::vacate(Run& run, const std::string& agent) const {
    run.vacatedHosts.insert(agent);
    const auto isFree = [&](const RunPart& part) { return part.hasEnded || run.vacatedHosts.contains(part.agent); };
    if (!run.vacated && std::ranges::all_of(run.parts(), isFree)) {
        run.vacated = m_surroundings.now();
    }
}

void Search::addOutputs(const RunId& run, const std::string& agent, const OutputsRecord& record) {
    m_outputBytes = record.facts.storedBytes;
    m_checkpoints.add({.uuid = record.uuid,
                       .experiment = m_experiment.id,
                       .trial = run.trial,
                       .run = run,
                       .agent = agent,
                       .time = record.time,
                       .metadata = "{}",
                       .files = record.files,
                       .outputs = record.facts});
    cleanUp(run.trial);
}

void Search::warnIfPatternMatchedNothing(const Trial& trial) {
    constexpr std::size_t mostNamed = 8;
    const std::string pattern = textIn(m_experiment.config, "checkpoint_pattern");
    if (pattern.empty() || !m_checkpoints.of(trial.id).empty()) {
        return;
    }
    std::vector<api::OutputFile> files = listOutputs(m_checkpoints, {trial.id}).files;
    const auto match = std::ranges::find_if(files, [&](const auto& file) { return matchesPattern(file, pattern); });
    if (match != files.end()) {
        warn({"pattern.overwritten", {{"trial", trial.id}, {"pattern", pattern}, {"name", match->path}}});
        return;
    }
    std::ranges::stable_sort(files, std::greater{}, [](const api::OutputFile& file) { return file.stored.size; });
    std::vector<std::string> names;
    std::ranges::transform(files | std::views::take(mostNamed), std::back_inserter(names), &api::OutputFile::path);
    const Json args{{"trial", trial.id}, {"pattern", pattern}, {"names", names}};
    warn(names.empty() ? Message{"pattern.nothing_written", args} : Message{"pattern.no_match", args});
}

void Search::take(Trial& trial, Run& /*run*/, const ResultRecord& record) {
    const SearcherConfig& searcher = config().searcher;
    const bool isOfOtherQuantity =
        trial.objective.predates(searcher.metric) && !trial.objective.standsFor(searcher.metric);
    if (!isOfOtherQuantity && (!trial.result || searcher.scoring != SearcherConfig::Scoring::Best ||
                               searcher.rankKey(record.value) < searcher.rankKey(*trial.result))) {
        trial.result = record.value;
    }
    if (!std::exchange(m_experiment.hasSeenObjective, true)) {
        m_experimentChanged = true;
    }
    m_live.at(trial.id).hasValidated = true;
    if (!trial.last) {
        watchDirection(trial.id, record.value);
    }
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
    } else if (!m_experiment.hasSeenObjective && !m_experiment.question) {
        warn(missingMetric("metric.not_reported", objective < width ? searcher.timeMetric : searcher.metric, trial.id));
    }
    if (objective < width) {
        m_live.at(trial.id).hasValidated = true;
        setAxis(trial, axisOf(trial.axes, searcher.metric));
        trial.steps = record.steps.back();
    }
    for (const auto& [step, value, length, replaces] : validationsIn(record, searcher)) {
        if (trial.track.isRepeat(step, run.resumeStep)) {
            continue;
        }
        const Score score{step, value};
        addScore(trial, score);
        run.lastScore = score;
        m_checkpoints.score(run, score, trial.track, replaces);
        if (!replaces) {
            watchDirection(trial.id, value);
        }
        if (length) {
            judge(trial, *length, value, step);
        }
    }
}

void Search::judge(Trial& trial, std::int64_t length, double value, std::int64_t step) {
    if (!isSearching() || awaitsStartOver()) {
        return;
    }
    const auto before = m_searcher.judged(trial.candidate.number);
    follow(m_searcher.report(trial.candidate.number, length, trial.track.atRung(value, config().searcher)));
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
