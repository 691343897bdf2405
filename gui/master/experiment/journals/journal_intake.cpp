#include "gui/master/experiment/journals/journal_intake.h"

#include "gui/master/store/store.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

constexpr int mostDamageShown = 10;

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

bool isTrickle(const Record& record) {
    return std::visit(
        []<class Kind>(const Kind& /*record*/) {
            return OneOf<Kind, MetricsRecord, LogRecord, LiveLinesRecord, ProgressRecord>;
        },
        record);
}

} // namespace

bool JournalIntake::onBatch(const std::string& agent, const wire::Batch& batch) {
    if (!m_live.isLiveOn(batch.run, agent)) {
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
        if (const auto* exit = std::get_if<ExitRecord>(&record)) {
            m_endings.onExit(trial, agent, *exit);
            return true;
        }
        if (onProcessRecord(trial, live, agent, record)) {
            continue;
        }
        if (trial.isVoid(run.id)) {
            onVoidRecord(run, record);
        } else {
            onTrainingRecord(trial, live, record);
        }
    }
    Trickle& trickle = m_surroundings.trickle;
    trickle.write([&] { m_surroundings.store.save(run); });
    trickle.add(agent, batch, m_surroundings.now());
    if (!std::ranges::all_of(records, isTrickle)) {
        trickle.hurry();
    }
    m_trialLife.refresh(trial);
    return true;
}

bool JournalIntake::onProcessRecord(Trial& trial, LiveRun& live, const std::string& agent, const Record& record) {
    Run& run = live.run;
    bool isOfProcesses = true;
    std::visit(Overloaded{[&](const LogRecord& lines) { onLog(trial, run, agent, lines); },
                          [&](const LiveLinesRecord& lines) { live.liveLines[agent] = lines.text; },
                          [&](const VacatedRecord& /*vacated*/) { vacate(run, agent, m_surroundings.now()); },
                          [&](const OutputsRecord& outputs) { m_saves.onOutputs(run.id, agent, outputs); },
                          [&](const OptionsRecord& parsed) { trial.options = parsed.options; },
                          [&](const PackagesRecord& found) { onPackages(run, found.packages); },
                          [&](const MeetingRecord& meeting) { onMeeting(live, meeting); },
                          [&](const DamageRecord& damage) { onDamage(trial, run, agent, damage); },
                          [&](const auto& /*other*/) { isOfProcesses = false; }},
               record);
    return isOfProcesses;
}

void JournalIntake::onTrainingRecord(Trial& trial, LiveRun& live, const Record& record) {
    Run& run = live.run;
    const auto logAndWarn = [&](const Message& warning, int most) {
        onNote(trial, run, warning);
        m_experiment.warn(warning, most);
    };
    std::visit(
        Overloaded{[&](const MetricsRecord& metrics) { m_metrics.onMetrics(trial, live, metrics); },
                   [&](const AxesRecord& axes) { m_metrics.onAxes(trial, axes); },
                   [&](const ResultRecord& result) { m_metrics.onResult(trial, live, result); },
                   [&](const NoisyObjectiveRecord& /*noisy*/) { m_metrics.onNoisyObjective(run); },
                   [&](const ObjectiveRecord& objective) { trial.objective = objective; },
                   [&](const ProgressRecord& progress) {
                       trial.progress = std::isnan(progress.fraction) ? 0 : std::clamp(progress.fraction, 0.0, 1.0);
                   },
                   [&](const MetadataRecord& metadata) { trial.metadata = metadata.json; },
                   [&](const CheckpointRecord& saved) { m_saves.onSaved(trial, run, saved); },
                   [&](const CheckpointStepRecord& step) { m_saves.onStepCorrected(run, step); },
                   [&](const DamagedCheckpointRecord& damaged) {
                       if (m_saves.onDamaged(run, damaged)) {
                           logAndWarn(damaged.cause, mostDamageShown);
                       }
                   },
                   [&](const DeleteCheckpointRecord& deletion) {
                       onNote(trial, run, deletion.message());
                       m_retention.onScriptDeletes(trial, deletion);
                   },
                   [&](const WorkerRecord& worker) {
                       run.hasWorker = true;
                       run.facts.insert(worker.versions.begin(), worker.versions.end());
                   },
                   [&](const StallRecord& stall) { onStall(trial, run, stall); },
                   [&](const QuestionRecord& asked) { m_question.onAsked(trial, asked.question); },
                   [&](const WrongArgumentRecord& wrong) { onWrongArgument(trial, wrong.cause); },
                   [&](const SuggestionsRecord& suggested) { m_space.onSuggested(trial, suggested); },
                   [&](const LoggingRecord& /*logging*/) { live.isLogging = true; },
                   [&](const NoteRecord& note) { onNote(trial, run, note.note); },
                   [&](const WarningRecord& warning) { logAndWarn(warning.warning, 1); },
                   [&](const AlertRecord& alert) { logAndWarn(alert.message(), AlertRecord::mostShown); },
                   [&](const NoContainerRecord& container) {
                       m_experiment.warn({"container.no_runtime", {{"image", container.image}, {"agent", run.agent}}});
                   },
                   // Named one by one, so that a new kind of record does not compile until it is handled.
                   []<OneOf<ExitRecord, LogRecord, LiveLinesRecord, VacatedRecord, OutputsRecord, OptionsRecord,
                            MeetingRecord, DamageRecord, PackagesRecord>
                          Handled>(const Handled& /*earlier*/) {}},
        record);
}

void JournalIntake::onVoidRecord(const Run& run, const Record& record) {
    if (const auto* metrics = std::get_if<MetricsRecord>(&record)) {
        m_surroundings.store.metrics().append(run.id, *metrics);
    } else if (const auto* saved = std::get_if<CheckpointRecord>(&record)) {
        m_saves.onSavedByVoidRun(run, *saved);
    }
}

void JournalIntake::onLog(Trial& trial, const Run& run, const std::string& agent, const LogRecord& record) {
    const Bytes lines = agent == run.agent ? record.text : Bytes(withHostMarks(record.text.view(), agent));
    m_surroundings.trickle.noteOutputOf(trial.id);
    m_surroundings.trickle.write([&] {
        m_surroundings.store.appendLog(run.id, {.time = record.time, .stream = record.stream, .lines = lines},
                                       trial.log, m_engine.config().logLimit);
    });
}

void JournalIntake::onNote(Trial& trial, const Run& run, const Message& note) {
    m_surroundings.store.appendLog(run.id, {.time = m_surroundings.now(), .stream = LogStream::System, .note = note},
                                   trial.log, m_engine.config().logLimit);
}

void JournalIntake::onPackages(Run& run, const Packages& packages) {
    // They are part of the experiment's record, which is written whole.
    constexpr std::int64_t mostLists = 32;
    const std::vector<Packages>& lists = m_experiment->packageLists;
    const std::int64_t place = std::ranges::find(lists, packages) - lists.begin();
    if (place == mostLists) {
        run.packages.reset();
        m_experiment.warn({"limit.package_lists", {{"limit", mostLists}}});
        return;
    }
    if (place == std::ssize(lists)) {
        m_experiment.edit().packageLists.push_back(packages);
    }
    run.packages = place;
}

void JournalIntake::onMeeting(LiveRun& live, const MeetingRecord& record) {
    live.run.meeting = record;
    for (const RunPart& follower : live.run.followers) {
        m_director.restate(live, follower.agent);
    }
}

void JournalIntake::onDamage(Trial& trial, const Run& run, const std::string& agent, const DamageRecord& record) {
    const Message loss{"journal.damaged", {{"trial", run.id.trial}, {"agent", agent}, {"size", sizeText(record.size)}}};
    onNote(trial, run, loss);
    m_experiment.warn(loss, mostDamageShown);
}

void JournalIntake::onStall(Trial& trial, Run& run, const StallRecord& record) {
    run.stalledSeconds = record.seconds;
    if (record.seconds <= 0) {
        return;
    }
    onNote(trial, run, {"trial.stalled", {{"seconds", record.seconds}}});
    // Otherwise the agent has told the webhook itself.
    if (!run.hasEndedOffline()) {
        m_life.notify(Notice::Event::Stalled, stallNotice(run.id.trial, record));
    }
}

/// All other trials would get their arguments in the same wrong way, so the experiment fails.
void JournalIntake::onWrongArgument(Trial& trial, const Message& cause) {
    trial.hasWrongArgument = true;
    trial.ending = TrialState::Failed;
    m_checkpoints.forgetScores(trial.id, true);
    Experiment& experiment = m_experiment.edit();
    if (experiment.state == ExperimentState::Stopping && experiment.ending == ExperimentState::Completed) {
        experiment.ending = ExperimentState::Failed;
        experiment.reason = cause;
    }
    m_life.stop(ExperimentState::Failed, cause);
    m_trialLife.end(trial, TrialState::Failed, cause);
}

} // namespace thresher
