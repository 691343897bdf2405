#pragma once

#include "searcher/engine/failure_streak.h"
#include "searcher/engine/run_outcome.h"
#include "searcher/engine/stop_causes.h"
#include "searcher/engine/validations.h"
#include "searcher/methods/searcher.h"

namespace thresher {

/// The life of one experiment's trials: events in, decisions out. The master hosts an engine over all trials, and an
/// agent that is alone hosts one over its share. The host stores the trials and carries the decisions out.
///
/// Each event may change the trial that it is given. The `Searcher::Changes` that it returns name the trials, that one
/// or others, whose candidates the host must fetch from `searcher()` again.
class TrialEngine {
public:
    TrialEngine(ExperimentConfig config, const std::vector<Candidate>& stored, Searcher::Scope scope,
                const Course& course);

    [[nodiscard]] const ExperimentConfig& config() const { return m_config; }
    [[nodiscard]] Searcher& searcher() { return m_searcher; }
    [[nodiscard]] const Searcher& searcher() const { return m_searcher; }
    [[nodiscard]] const FailureStreak& failures() const { return m_failures; }

    /// For keys that do not concern the searcher.
    void setConfig(ExperimentConfig config) { m_config = std::move(config); }
    void changeCourse(ExperimentConfig config, Searcher searcher, const Course& course);
    void forgetFailures() { m_failures.clear(); }

    struct Start {
        int grant = 0;
        std::vector<int> slots;
        std::vector<std::string> gpus;
        Millis now = 0;
        std::string checkpoint;
        std::optional<std::int64_t> resumeStep;
    };
    struct Started {
        RunCore run;
        Searcher::Changes changes;
    };
    /// Names the trial's next run, and fixes its hyperparameters if they were open.
    Started onStart(TrialCore& trial, Start start);

    /// Adds the validation to the trial's score. Gives nothing for one that a resumed run merely repeats.
    std::optional<Validation> onValidation(TrialCore& trial, const RunCore& run, Validation validation) const;

    /// The trial has handed a value to the searcher directly.
    void keepResult(TrialCore& trial, double value) const;

    /// The trial has trained to `length`, and each rung that this reaches judges it.
    Searcher::Changes onResult(const TrialCore& trial, std::int64_t length, double value, const Doubts& doubts);

    /// A script's validations are noisy. If the config leaves scoring open, this writes the mean into it, and is true.
    bool onNoisyObjective(Json& config);

    struct RunEnd {
        const ExitRecord& exit;
        Millis lasted = 0;
        /// The full length when the run started.
        std::int64_t toldLength = 0;
        /// Something other than the searcher has ended the trial already.
        bool isTrialClosed = false;
        /// An agent that was alone has started the next run already.
        bool hasSuccessor = false;
        std::string host;
        /// The hosts on which the trial could run, that one included; none if a failure cannot be laid to the host.
        std::set<std::string> usableHosts;
    };
    struct Verdict {
        AfterRun after = AfterRun::CarryOn;
        FailureStreak::Verdict streak = FailureStreak::Verdict::None;
        Searcher::Changes changes;
    };
    /// Gives nothing if the exit decides nothing, because all trials start over with the answer to a question.
    std::optional<Verdict> onExit(TrialCore& trial, const RunEnd& end, const Doubts& doubts);
    /// For a run that its host has refused outright, and that therefore has no exit.
    FailureStreak::Verdict onCannotStart(TrialId trial, const Message& cause);

    /// What a live run should do now. It stops no later than `ordered` says.
    [[nodiscard]] Directive directiveFor(const TrialCore& trial, const StopCauses& causes,
                                         std::optional<double> experimentBest, Directive ordered = {}) const;

    /// Lower goes first: the trials that are furthest along.
    [[nodiscard]] std::int64_t queueKeyOf(TrialNumber number) const { return -m_searcher.judged(number); }
    [[nodiscard]] std::int64_t seedOf(TrialNumber number, std::optional<std::int64_t> fixedSeed) const;
    [[nodiscard]] bool awaitsStartOver(const Doubts& doubts) const;
    /// Whether so many trials that have ended without ever reporting the objective show that all others would too.
    [[nodiscard]] bool isHopeless(std::int64_t trialsWithoutObjective) const;

private:
    [[nodiscard]] bool hasOutgrown(const TrialCore& trial, std::int64_t toldLength) const;

    ExperimentConfig m_config;
    Searcher m_searcher;
    int m_revision;
    FailureStreak m_failures;
};

/// Fills in what follows from the run.
void describeRun(RunSpec& spec, const RunCore& run);

} // namespace thresher
