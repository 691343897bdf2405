#include "gui/client/test_trial.h"

#include "common/config/check.h"
#include "common/config/experiment_config.h"
#include "gui/client/direction_doubt.h"
#include "searcher/engine/questions.h"

#include <cmath>
#include <thread>

namespace thresher {
namespace {

using Grade = Finding::Grade;

std::vector<api::RunView> startedRuns(std::vector<api::RunView> runs) {
    std::erase_if(runs, [](const api::RunView& run) { return run.exit && run.exit->is<exit_cause::CalledOff>(); });
    return runs;
}

/// "epoch 3" or "step 390", by what the trial counts.
Message placeIn(const api::TrialView& trial, const Json& number) {
    const char* counted = trial.axis == StepAxis::Count ? "test.at_report" : "test.at_step";
    return {trial.axis == StepAxis::Epoch ? "test.at_epoch" : counted, {{"number", number}}};
}

Message stepOf(const api::TrialDetail& detail) {
    if (detail.runs.empty()) {
        return {"test.starting", {{"cause", detail.trial.reason}}};
    }
    return {detail.runs.back().resumeStep ? "test.resuming" : "test.training",
            {{"place", placeIn(detail.trial, detail.trial.steps)}}};
}

std::vector<std::string> firstNames(std::vector<std::string> names, std::size_t most) {
    if (names.size() > most) {
        names.resize(most);
        names.emplace_back("…");
    }
    return names;
}

/// The last name of each group is followed by the group's.
std::vector<std::string> metricNames(const std::vector<SeriesName>& metrics) {
    constexpr std::size_t mostInGroup = 50;
    std::map<std::string, std::vector<std::string>> groups;
    for (const SeriesName& metric : metrics) {
        groups[metric.group].push_back(metric.name);
    }
    std::vector<std::string> names;
    for (const auto& [group, members] : groups) {
        std::ranges::move(firstNames(members, mostInGroup), std::back_inserter(names));
        names.back() += " (" + group + ")";
    }
    return names;
}

bool holdsReadings(const LogChunk& chunk) {
    return chunk.note.code == "test.readings";
}

/// What one run has read.
struct Readings {
    std::string objective;
    std::vector<LineReading> lines;

    [[nodiscard]] const LineReading* firstResult() const { return firstResultIn(lines, objective); }
};

Readings readingsIn(const Json& note) {
    Readings readings{.objective = textIn(note, "objective")};
    for (const Json& line : valueAt(note, "lines")) {
        readings.lines.push_back(
            {textIn(line, "text"), valueAt(line, "values"), valueAt(line, "step"), valueAt(line, "epoch")});
    }
    return readings;
}

/// For each run that has any. A run's note replaces its earlier ones.
std::vector<Readings> readingsOf(Client& client, TrialId trial) {
    std::vector<Readings> runs;
    bool isNewRun = true;
    for (api::GetLogs request{.trial = trial};;) {
        const api::LogPage page = client.call(request);
        for (const LogChunk& chunk : page.chunks) {
            isNewRun = isNewRun || chunk.note.code == "run.started";
            if (holdsReadings(chunk)) {
                (std::exchange(isNewRun, false) ? runs.emplace_back() : runs.back()) = readingsIn(chunk.note.args);
            }
        }
        if (!page.isPartial) {
            return runs;
        }
        request.after = page.chunks.back().id;
    }
}

class TestJudge {
public:
    TestJudge(Client& client, const api::ExperimentView& experiment, api::TrialDetail detail,
              const SearcherConfig& searcher)
        : m_client(client), m_experiment(experiment), m_searcher(searcher), m_trial(std::move(detail.trial)),
          m_runs(startedRuns(std::move(detail.runs))), m_readings(readingsOf(client, m_trial.id)) {}

    TestReport report() {
        m_report = {.hparams = m_trial.hparams,
                    .metrics = m_client.call(api::ListSeries{.trial = m_trial.id}).series,
                    .log = m_client.call(api::GetLogs{.trial = m_trial.id, .fromEnd = true}).chunks,
                    .options = m_trial.options.empty() ? Json() : Json::parse(m_trial.options, nullptr, false),
                    .question = m_experiment.question};
        takeReadings();
        if (m_experiment.state == ExperimentState::Canceled || m_runs.empty()) {
            add("run", Grade::Bad, {"test.canceled"});
        } else if (m_trial.hasWrongArgument) {
            add("run", Grade::Bad, m_trial.reason);
        } else if (isFailure(*m_runs.front().exit)) {
            add("run", Grade::Bad, {"test.failed", {{"cause", m_runs.front().exit->cause}}});
        } else {
            add("run", Grade::Good, {"test.ran", {{"agent", m_runs.front().agent}}});
            judgeMetrics();
            if (!m_experiment.question) {
                judgeCheckpoint();
            }
        }
        return m_report;
    }

private:
    void add(std::string subject, Grade grade, Message text) {
        m_report.findings.push_back({std::move(subject), grade, std::move(text)});
    }

    void takeReadings() {
        std::erase_if(m_report.log, holdsReadings);
        if (!m_readings.empty()) {
            m_report.objective = m_readings.back().objective == anyObjective ? "" : m_readings.back().objective;
            m_report.readings = m_readings.back().lines;
        }
    }

    /// A resumed script's results are counted on, so only its own lines show that it has begun again. Null if they
    /// don't.
    [[nodiscard]] const LineReading* repeatedResult() const {
        const LineReading* first = m_readings.size() > 1 ? m_readings.front().firstResult() : nullptr;
        const LineReading* next = first == nullptr ? nullptr : m_readings.back().firstResult();
        return next != nullptr && next->epoch == first->epoch && next->step == first->step ? next : nullptr;
    }

    /// A search that promotes trials depends on their resuming. The others only lose work without it.
    [[nodiscard]] Grade gradeWithoutResume() const { return m_searcher.resumesTrials() ? Grade::Bad : Grade::Warning; }

    void judgeMetrics() {
        if (!m_report.metrics.empty()) {
            add("metrics", Grade::Good, {"test.metrics", {{"names", metricNames(m_report.metrics)}}});
        }
        if (m_experiment.question) {
            add("objective", Grade::Bad, matterOf(*m_experiment.question));
            return;
        }
        if (m_searcher.metric.empty()) {
            return;
        }
        for (const Message& warning : m_experiment.warnings) {
            if (warning.code == "test.no_objective") {
                add("objective", Grade::Bad, warning);
                return;
            }
        }
        const Score score = m_trial.last.value_or(Score{m_trial.steps, m_trial.result.value_or(NAN)});
        add("objective", std::isfinite(score.value) ? Grade::Good : Grade::Warning,
            {"test.objective",
             {{"name", m_searcher.metric}, {"value", score.value}, {"place", placeIn(m_trial, score.step)}}});
        if (const Message doubt = doubtAboutDirection(m_searcher)) {
            add("direction", Grade::Warning, doubt);
        }
        if (m_searcher.needsOperations() && !m_trial.result) {
            add("operations", Grade::Warning, {"test.ignores_operations"});
        }
    }

    void judgeCheckpoint() {
        if (m_experiment.cannotResume) {
            add("resume", Grade::Warning, {"test.cannot_resume"});
            return;
        }
        if (m_runs.front().exit->outcome == ExitRecord::Outcome::Interrupted) {
            add("pause", Grade::Warning, {"test.did_not_leave"});
        }
        auto checkpoints = m_client.call(api::ListCheckpoints{m_experiment.id}).checkpoints;
        std::erase_if(checkpoints, [&](const api::CheckpointView& one) { return one.run != m_runs.front().id; });
        if (checkpoints.empty()) {
            add("checkpoint", gradeWithoutResume(), {"test.no_checkpoint"});
            return;
        }
        const api::CheckpointView saved = m_client.call(api::GetCheckpoint{checkpoints.back().uuid, true});
        constexpr std::size_t mostFiles = 12;
        std::vector<std::string> files;
        std::ranges::transform(saved.files, std::back_inserter(files), &ManifestEntry::path);
        add("checkpoint", Grade::Good,
            {"test.checkpoint",
             {{"place", placeIn(m_trial, saved.steps)},
              {"files", firstNames(files, mostFiles)},
              {"size", sizeText(saved.size())}}});
        if (m_runs.size() > 1) {
            judgeResume(m_runs.front(), m_runs.back());
        } else {
            add("resume", Grade::Warning, {"test.finished_first"});
        }
    }

    void judgeResume(const api::RunView& first, const api::RunView& resumed) {
        const Json args{{"place", placeIn(m_trial, resumed.resumeStep)}, {"next", placeIn(m_trial, resumed.firstStep)}};
        if (isFailure(*resumed.exit)) {
            add("resume", Grade::Bad, {"test.resume_failed", {{"cause", resumed.exit->cause}}});
        } else if (const LineReading* repeated = repeatedResult()) {
            add("resume", gradeWithoutResume(), {"test.began_again", {{"line", repeated->text}}});
        } else if (!resumed.firstStep) {
            add("resume", Grade::Good, {"test.resumed_at_end", args});
        } else if (resumed.resumeStep > 0 && resumed.firstStep <= std::min(first.firstStep, resumed.resumeStep)) {
            add("resume", gradeWithoutResume(), {"test.started_over", args});
        } else {
            add("resume", Grade::Good, {"test.resumed", args});
        }
    }

    Client& m_client;
    const api::ExperimentView& m_experiment;
    const SearcherConfig& m_searcher;
    api::TrialView m_trial;
    std::vector<api::RunView> m_runs;
    std::vector<Readings> m_readings;
    TestReport m_report;
};

} // namespace

const LineReading* firstResultIn(const std::vector<LineReading>& lines, const std::string& objective) {
    const auto found = std::ranges::find_if(lines, [&](const auto& one) { return one.values.contains(objective); });
    return found == lines.end() || (found->epoch.is_null() && found->step.is_null()) ? nullptr : &*found;
}

TestedTrial testOneTrial(Client& client, const api::Submit& request, const OnStep& onStep) {
    api::ExperimentView experiment = client.call(request);
    const auto searcher =
        ExperimentConfig::from(checkConfig(std::string(request.configText.view()), request.overrides).config).searcher;
    const TrialId trial = client.call(api::ListTrials{experiment.id}).trials.at(0).id;
    for (int kills = 0; !hasEnded(experiment.state); experiment = client.call(api::GetExperiment{experiment.id})) {
        if (!onStep(stepOf(client.call(api::GetTrial{trial})))) {
            // On a server that is away it cannot end yet, and must not keep the user waiting.
            if (!hasEnded(client.call(api::ChangeExperiment{experiment.id, api::Action::Kill}).state) &&
                ++kills > 100) {
                fail("test.canceled");
            }
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    TestedTrial tested{TestJudge(client, experiment, client.call(api::GetTrial{trial}), searcher).report(),
                       client.call(api::ListOutputs{trial}).files};
    client.call(api::ChangeExperiment{experiment.id, api::Action::Purge});
    return tested;
}

} // namespace thresher
