#include "gui/master/client/test_run.h"

#include "common/config/check.h"
#include "common/config/experiment_config.h"

#include <cmath>
#include <thread>

namespace thresher {
namespace {

using Grade = Finding::Grade;

std::vector<Run> startedRuns(std::vector<Run> runs) {
    std::erase_if(runs, [](const Run& run) { return run.exit && run.exit->cause.code == "run.called_off"; });
    return runs;
}

Message stepOf(const api::TrialDetail& detail) {
    if (detail.runs.empty()) {
        return {"test.starting", {{"cause", detail.trial.reason}}};
    }
    return {detail.runs.back().resumeStep ? "test.resuming" : "test.training", {{"steps", detail.trial.steps}}};
}

template <class Items, class NameOf>
std::vector<std::string> firstNames(const Items& items, const NameOf& nameOf) {
    constexpr std::size_t mostNames = 12;
    std::vector<std::string> names;
    for (const auto& item : items) {
        names.push_back(names.size() < mostNames ? nameOf(item) : "…");
        if (names.size() > mostNames) {
            break;
        }
    }
    return names;
}

class TestJudge {
public:
    TestJudge(Client& client, const api::ExperimentView& experiment, const SearcherConfig& searcher)
        : m_client(client), m_experiment(experiment), m_searcher(searcher),
          m_trial(client.call(api::ListTrials{experiment.id}).trials.at(0)),
          m_runs(startedRuns(client.call(api::GetTrial{m_trial.id}).runs)) {}

    TestReport report() {
        m_report = {.hparams = m_trial.hparams,
                    .metrics = m_client.call(api::ListSeries{.trial = m_trial.id}).series,
                    .log = m_client.call(api::GetLogs{.trial = m_trial.id, .fromEnd = true}).chunks};
        if (m_experiment.state == ExperimentState::Canceled || m_runs.empty()) {
            add("run", Grade::Bad, {"test.canceled"});
        } else if (isFailure(*m_runs.front().exit)) {
            add("run", Grade::Bad, {"test.failed", {{"cause", m_runs.front().exit->cause}}});
        } else {
            add("run", Grade::Good, {"test.ran", {{"agent", m_runs.front().agent}}});
            judgeMetrics();
            judgeCheckpoint();
        }
        return m_report;
    }

private:
    void add(std::string subject, Grade grade, Message text) {
        m_report.findings.push_back({std::move(subject), grade, std::move(text)});
    }

    /// A search that promotes trials depends on their resuming. The others only lose work without it.
    [[nodiscard]] Grade gradeWithoutResume() const { return m_searcher.promotes() ? Grade::Bad : Grade::Warning; }

    void judgeMetrics() {
        if (!m_report.metrics.empty()) {
            const auto names =
                firstNames(m_report.metrics, [](const SeriesName& one) { return one.name + " (" + one.group + ")"; });
            add("metrics", Grade::Good, {"test.metrics", {{"names", names}}});
        }
        for (const Message& warning : m_experiment.warnings) {
            if (warning.code == "test.no_objective") {
                add("objective", Grade::Bad, warning);
                return;
            }
        }
        const Score score = m_trial.last.value_or(Score{m_trial.steps, m_trial.result.value_or(NAN)});
        add("objective", std::isfinite(score.value) ? Grade::Good : Grade::Warning,
            {"test.objective", {{"name", m_searcher.metric}, {"value", score.value}, {"steps", score.step}}});
        if (m_searcher.isAsha() && m_searcher.timeMetric.empty() && !m_trial.result) {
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
        std::erase_if(checkpoints, [&](const Checkpoint& one) { return one.run != m_runs.front().id; });
        if (checkpoints.empty()) {
            add("checkpoint", gradeWithoutResume(), {"test.no_checkpoint"});
            return;
        }
        const Checkpoint& saved = checkpoints.back();
        const auto files = firstNames(saved.files, [](const ManifestEntry& file) { return file.path; });
        add("checkpoint", Grade::Good,
            {"test.checkpoint", {{"steps", saved.steps}, {"files", files}, {"size", sizeText(saved.size())}}});
        if (m_runs.size() > 1) {
            judgeResume(m_runs.front(), m_runs.back());
        } else {
            add("resume", Grade::Warning, {"test.finished_first"});
        }
    }

    void judgeResume(const Run& first, const Run& resumed) {
        const Json args{{"steps", resumed.resumeStep}, {"next", resumed.firstStep}};
        if (isFailure(*resumed.exit)) {
            add("resume", Grade::Bad, {"test.resume_failed", {{"cause", resumed.exit->cause}}});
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
    Trial m_trial;
    std::vector<Run> m_runs;
    TestReport m_report;
};

} // namespace

TestReport runTest(Client& client, api::Submit request, const std::function<bool(const Message&)>& onStep) {
    request.isTest = request.mustFit = true;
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
    TestReport report = TestJudge(client, experiment, searcher).report();
    client.call(api::ChangeExperiment{experiment.id, api::Action::Purge});
    return report;
}

} // namespace thresher
