#include "searcher/engine/trial_engine.h"

#include "common/base/invariant.h"
#include "searcher/engine/questions.h"
#include "searcher/space/space.h"

namespace thresher {

TrialEngine::TrialEngine(ExperimentConfig config, const std::vector<Candidate>& stored, Searcher::Scope scope,
                         const Course& course)
    : m_config(std::move(config)), m_searcher(m_config, stored, scope, course), m_revision(course.revision) {}

void TrialEngine::changeCourse(ExperimentConfig config, Searcher searcher, const Course& course) {
    invariant(course.revision >= m_revision, "revisions only rise");
    m_config = std::move(config);
    m_searcher = std::move(searcher);
    m_revision = course.revision;
}

TrialEngine::Started TrialEngine::onStart(TrialCore& trial, Start start) {
    invariant(!start.resumeStep || !start.checkpoint.empty(), "a run resumes from a checkpoint");
    return {{.id = {trial.id, start.grant, ++trial.attempts},
             .slots = std::move(start.slots),
             .gpus = std::move(start.gpus),
             .started = start.now,
             .checkpoint = std::move(start.checkpoint),
             .resumeStep = start.resumeStep,
             .revision = m_revision},
            m_searcher.begin(trial.candidate.number)};
}

std::optional<Validation> TrialEngine::onValidation(TrialCore& trial, const RunCore& run, Validation validation) const {
    if (trial.track.isRepeat(validation.step, run.resumeStep)) {
        return std::nullopt;
    }
    validation.replaces = validation.replaces && trial.track.lastStep == validation.step;
    if (validation.replaces) {
        trial.track.dropLast();
    }
    trial.track.add(validation.step, validation.value, m_config.searcher);
    return validation;
}

void TrialEngine::keepResult(TrialCore& trial, double value) const {
    const SearcherConfig& searcher = m_config.searcher;
    const bool takesPlace =
        !trial.result || searcher.scoring != SearcherConfig::Scoring::Best || isBetter(value, trial.result, searcher);
    if (takesPlace && !trial.objective.isOtherThan(searcher.metric)) {
        trial.result = value;
    }
}

Searcher::Changes TrialEngine::onResult(const TrialCore& trial, std::int64_t length, double value,
                                        const Doubts& doubts) {
    if (awaitsStartOver(doubts)) {
        return {};
    }
    return m_searcher.report(trial.candidate.number, length, trial.track.atRung(value, m_config.searcher));
}

bool TrialEngine::onNoisyObjective(Json& config) {
    if (!m_config.searcher.isScoringOpen) {
        return false;
    }
    config["searcher"]["score"] = "mean";
    m_config = ExperimentConfig::from(config);
    return true;
}

std::optional<TrialEngine::Verdict> TrialEngine::onExit(TrialCore& trial, const RunEnd& end, const Doubts& doubts) {
    using enum ExitRecord::Outcome;
    const ExitRecord& exit = end.exit;
    if (awaitsStartOver(doubts) && isClean(exit)) {
        return std::nullopt;
    }
    Verdict verdict;
    if ((!end.isTrialClosed && trial.candidate.isOpen()) || isClean(exit)) {
        verdict.streak = m_failures.add(trial.id, end.host, exit, end.lasted, end.usableHosts);
    }
    const RunContext context{.standing = trial.candidate.standing,
                             .restartsLeft = m_config.maxRestarts - trial.restarts,
                             .lostInARow = trial.lostInARow,
                             .hasSuccessor = end.hasSuccessor,
                             .wasKilled = exit.is<exit_cause::Killed>(),
                             .isOutgrown = hasOutgrown(trial, end.toldLength)};
    trial.lostInARow = exit.outcome == Lost ? trial.lostInARow + 1 : 0;
    // What is missing on one server may be there on the next.
    const bool triesElsewhere =
        exit.outcome == CannotStart && (verdict.streak == FailureStreak::Verdict::BarHost ||
                                        m_failures.hostsRuledOut(trial.id, end.usableHosts).contains(end.host));
    if (!end.isTrialClosed && !triesElsewhere) {
        verdict.after = judgeExit(exit.outcome, context);
    }
    if (verdict.after == AfterRun::Restart) {
        ++trial.restarts;
    } else if (verdict.after == AfterRun::Invalidate) {
        verdict.changes = m_searcher.invalidate(trial.candidate.number);
    }
    return verdict;
}

FailureStreak::Verdict TrialEngine::onCannotStart(TrialId trial, const Message& cause) {
    return m_failures.add(trial, {}, {.outcome = ExitRecord::Outcome::CannotStart, .cause = cause}, 0, {});
}

Directive TrialEngine::directiveFor(const TrialCore& trial, const StopCauses& causes,
                                    std::optional<double> experimentBest, Directive ordered) const {
    const Candidate& candidate = trial.candidate;
    ordered.target = m_searcher.target(candidate.number);
    // A seed may still be on its way to a rung when its setting is closed, and must not wait there for a verdict.
    const bool getsNoVerdict = candidate.repeat && !candidate.isOpen();
    ordered.judged = getsNoVerdict ? m_config.searcher.length : m_searcher.judged(candidate.number);
    ordered.experimentBest = experimentBest;
    causes.applyTo(ordered, candidate, m_config);
    return ordered;
}

std::int64_t TrialEngine::seedOf(TrialNumber number, std::optional<std::int64_t> fixedSeed) const {
    return fixedSeed.value_or(trialSeed(m_config.seed, number));
}

bool TrialEngine::awaitsStartOver(const Doubts& doubts) const {
    return doubts.hasQuestion && answerStartsOver(m_config.searcher);
}

bool TrialEngine::isHopeless(std::int64_t trialsWithoutObjective) const {
    // One such trial may have given up on its hyperparameters.
    constexpr std::int64_t most = 3;
    return m_config.searcher.judgesAtRungs() && trialsWithoutObjective >= most;
}

/// Whether the trial has trained as long as its run was told to, but the length has been raised since.
bool TrialEngine::hasOutgrown(const TrialCore& trial, std::int64_t toldLength) const {
    return toldLength < m_config.searcher.length &&
           (!m_config.searcher.judgesAtRungs() || m_searcher.judged(trial.candidate.number) >= toldLength);
}

void describeRun(RunSpec& spec, const RunCore& run) {
    spec.id = run.id;
    spec.slots = run.slots;
    spec.gpus = run.gpus;
    spec.checkpoint = run.checkpoint;
    spec.stepsCompleted = run.resumeStep.value_or(0);
}

} // namespace thresher
