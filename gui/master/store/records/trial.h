#pragma once

#include "common/wire/records.h"
#include "gui/api/values.h"
#include "searcher/engine/states.h"
#include "searcher/engine/trial_core.h"
#include "searcher/space/candidate.h"

#include <set>

namespace thresher {

/// How much of a trial's log is stored. Its middle goes when it outgrows its limit.
struct LogExtent {
    std::int64_t bytes = 0;
    /// The last chunk that is always kept; 0 until the first half of the limit is used.
    std::int64_t headEnd = 0;
    THRESHER_FIELDS(LogExtent, bytes, headEnd)
};

struct StepAndTime {
    std::int64_t step = 0;
    Millis time = 0;
    THRESHER_FIELDS(StepAndTime, step, time)
};

struct Trial : TrialCore {
    ExperimentId experiment{};
    Json hparams;
    std::int64_t seed = 0;
    TrialState state = TrialState::Queued;
    /// Set when something other than the searcher has ended it.
    std::optional<TrialState> ending;
    Message reason;
    /// The last reported step, of the metrics that count as `axis` says.
    std::int64_t steps = 0;
    double progress = 0;
    /// On the true curve. `best` is finite whenever any score is.
    std::optional<Score> best;
    std::optional<Score> last;
    int grant = 0;
    std::string holder;
    LogExtent log;
    /// The checkpoints that an agent has saved and removed alone, until the journal that tells of them is stored.
    std::set<std::string> deletedOffline;
    /// What its script has set, as JSON.
    std::string metadata;
    /// Of the config and code of its last run.
    int revision = 1;
    /// Only with `repeats`.
    std::optional<SeedSummary> seeds;

    /// The last validation or a mean, where `searcher.score` asks for that.
    std::optional<double> recentScore;
    /// As `reachOf` gives it; -1 for one that is not to be ranked.
    std::int64_t reach = 0;

    StepAxes axes;
    /// What the steps of the objective count.
    StepAxis axis = StepAxis::Step;
    /// What its script's parser has parsed, as JSON.
    std::string options;
    /// The script has not got the values that were drawn, so the results say nothing about those.
    bool hasWrongArgument = false;
    /// The trial has started over after this many runs, and nothing of those counts.
    int voidAttempts = 0;
    /// Its row was damaged. Its runs, metrics, logs and checkpoints are all that is known of it.
    bool isStandIn = false;

    MetricSummaries summary;
    /// The validation that the summary's `atBest` are of.
    std::optional<StepAndTime> summarisedBest;
    /// Of the runs that have ended.
    RunTimes runTimes;
    /// False in formats before 6, which lack the three above.
    bool isSummarised = false;
    TrialMarks marks;

    [[nodiscard]] bool isVoid(const RunId& run) const { return run.attempt <= voidAttempts; }

    [[nodiscard]] std::optional<double> bestValidation() const {
        return ownScoreOf(std::nullopt, valueOf(best), result);
    }

    /// The trial's own score.
    [[nodiscard]] std::optional<double> metric() const { return ownScoreOf(recentScore, valueOf(best), result); }
    /// The score of the trial's setting: with `repeats`, the mean of its seeds.
    [[nodiscard]] std::optional<double> score() const { return settingScoreOf(seeds, metric()); }
    /// Every view ranks by this, and then by id.
    [[nodiscard]] TrialRank rank(bool smallerIsBetter) const { return TrialRank::of(reach, score(), smallerIsBetter); }
    /// For a trial whose later validations are lost: its score so far counts as one more result.
    void scoreByResults() {
        result = metric();
        best = last = std::nullopt;
        recentScore.reset();
    }

    THRESHER_FIELDS(Trial, id, experiment, hparams, seed, candidate, state, ending, reason, steps, progress, best, last,
                    result, restarts, lostInARow, attempts, grant, holder, log, deletedOffline, metadata, revision,
                    seeds, track, recentScore, reach, axes, axis, options, hasWrongArgument, voidAttempts, objective,
                    isStandIn, summary, summarisedBest, runTimes, isSummarised, marks)
};

} // namespace thresher
