#include "gui/master/experiment/search.h"

namespace thresher {

/// The first run trains for one unit, and the resumed one for another. Each is asked to leave at its first objective.
void Search::steerTest(const Trial& trial, const Run& run, Directive& directive) const {
    directive.target = std::min<std::int64_t>(directive.target, run.resumeStep ? 2 : 1);
    if (directive.stop == Directive::Stop::No && m_experiment.question) {
        directive.stop = Directive::Stop::End;
    } else if (directive.stop == Directive::Stop::No && m_live.at(trial.id).hasValidated) {
        directive.stop = config().cannotResume ? Directive::Stop::End : Directive::Stop::Pause;
    }
    // A script that has saved and still goes on is not listening.
    const Checkpoint* newest = m_checkpoints.newest(trial.id);
    directive.patienceSeconds = newest != nullptr && newest->run == run.id ? 20 : 300;
}

void Search::endTestRun(Trial& trial, const Run& run) {
    const bool hasFailed = isFailure(*run.exit);
    if (!hasFailed && !trial.ending && !m_experiment.question && !config().cannotResume && !run.resumeStep &&
        m_checkpoints.newest(trial.id) != nullptr && trial.candidate.isOpen()) {
        refresh(trial);
        return;
    }
    if (!m_experiment.hasSeenObjective && !m_experiment.question) {
        m_experiment.warnings.push_back(missingMetric("test.no_objective", config().searcher.metric, trial.id));
    }
    endTrial(trial, trial.ending.value_or(hasFailed ? TrialState::Failed : TrialState::Completed), run.exit->cause);
    finishIfDone();
}

} // namespace thresher
