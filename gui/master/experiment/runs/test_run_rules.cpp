#include "gui/master/experiment/runs/test_run_rules.h"

#include <algorithm>

namespace thresher {

void TestRunRules::steer(const LiveRun& live, Directive& directive) const {
    directive.target = std::min<std::int64_t>(directive.target, live.run.resumeStep ? 2 : 1);
    if (directive.stop == Directive::Stop::No && m_experiment->question) {
        directive.stop = Directive::Stop::End;
    } else if (directive.stop == Directive::Stop::No && live.hasValidated) {
        directive.stop = m_engine.config().cannotResume ? Directive::Stop::End : Directive::Stop::Pause;
    }
    // A script that has saved and still goes on is not listening.
    const Checkpoint* newest = m_checkpoints.newest(live.run.id.trial);
    directive.patienceSeconds = newest != nullptr && newest->run == live.run.id ? 20 : 300;
}

void TestRunRules::onRunEnded(Trial& trial, const Run& run) {
    const ExperimentConfig& config = m_engine.config();
    const bool hasFailed = isFailure(*run.exit);
    const bool canResume = !config.cannotResume && m_checkpoints.newest(trial.id) != nullptr;
    const bool goesOn = !hasFailed && !trial.ending && !m_experiment->question && trial.candidate.isOpen();
    if (goesOn && canResume && !run.resumeStep) {
        m_trialLife.refresh(trial);
        return;
    }
    if (!m_experiment->hasSeenObjective && !m_experiment->question && !config.searcher.metric.empty()) {
        m_experiment.warn(m_scores.missingMetric("test.no_objective", config.searcher.metric, trial.id));
    }
    m_trialLife.end(trial, trial.ending.value_or(hasFailed ? TrialState::Failed : TrialState::Completed),
                    run.exit->cause);
    m_life.finishIfDone();
}

} // namespace thresher
