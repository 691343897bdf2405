#include "searcher/engine/stop_causes.h"

#include "searcher/engine/questions.h"

#include <algorithm>

namespace thresher {

StopCauses& StopCauses::add(StopCause cause, bool holds) {
    if (holds) {
        m_causes.set(static_cast<std::size_t>(cause));
    }
    return *this;
}

void StopCauses::applyTo(Directive& directive, const Candidate& trial, const ExperimentConfig& config) const {
    constexpr std::int64_t lastHostPatienceSeconds = 30;
    directive.stop = std::max(directive.stop, stopFor(trial, config));
    directive.isOver =
        directive.isOver || has(StopCause::Killed) || has(StopCause::SearchOver) || has(StopCause::TrialEnded);
    if (has(StopCause::OtherHostEnded) || has(StopCause::OtherHostFailed)) {
        directive.patienceSeconds = lastHostPatienceSeconds;
    } else if (has(StopCause::SlotsAwaited)) {
        directive.patienceSeconds = reclaimPatienceSeconds;
    }
}

Directive::Stop StopCauses::stopFor(const Candidate& trial, const ExperimentConfig& config) const {
    using enum StopCause;
    if (has(Killed) || has(RunVoid) || has(OtherHostFailed)) {
        return Directive::Stop::Kill;
    }
    // Without a time metric, a script learns of its end from its operations, and may still save.
    const bool wasCutByTime = !config.searcher.timeMetric.empty() && !trial.isOpen();
    if (has(SearchOver) || has(TrialEnded) || has(EvictedUrgently) || wasCutByTime) {
        return Directive::Stop::End;
    }
    // A script need not lose its work to a question whose answer only ranks that work.
    const bool waitsForAnswer =
        (has(Question) && answerStartsOver(config.searcher)) || (has(DirectionQuestion) && !config.cannotResume);
    const bool mustYield = has(SearchPaused) || has(Evicted) || waitsForAnswer;
    return has(OtherHostEnded) || (mustYield && trial.isOpen()) ? Directive::Stop::Pause : Directive::Stop::No;
}

} // namespace thresher
