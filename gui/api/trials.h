#pragma once

#include "common/wire/records.h"
#include "gui/api/values.h"
#include "searcher/engine/scoring.h"
#include "searcher/engine/states.h"
#include "searcher/space/candidate.h"

/// What clients see of trials and their runs.
namespace thresher::api {

struct TrialView {
    TrialId id{};
    ExperimentId experiment{};
    Json hparams;
    std::int64_t seed = 0;
    /// Its place in the search. The point of its draw is left out, being `hparams`.
    Candidate candidate;
    TrialState state = TrialState::Queued;
    /// Set when something other than the searcher has ended it.
    std::optional<TrialState> ending;
    /// Why it ended as it did, or what it waits for.
    Message reason;
    /// The last reported step, of the metrics that count as `axis` says.
    std::int64_t steps = 0;
    /// On the true curve. `best` is finite whenever any score is.
    std::optional<Score> best;
    std::optional<Score> last;
    /// The best value that it gave the searcher directly.
    std::optional<double> result;
    int restarts = 0;
    int attempts = 0;
    /// The end of its log that is still being written, such as a progress bar.
    Bytes liveLines;
    /// What its script has set, as JSON.
    std::string metadata;
    /// Of the config and code of its last run.
    int revision = 1;
    /// Only with `repeats`.
    std::optional<SeedSummary> seeds;
    /// Its last validation or a mean, where `searcher.score` asks for that.
    std::optional<double> recentScore;
    /// As `reachOf` gives it; -1 for one that is not to be ranked.
    std::int64_t reach = 0;
    StepAxes axes;
    /// That of its objective.
    StepAxis axis = StepAxis::Step;
    /// What its script's parser has parsed, as JSON.
    std::string options;
    /// It has not run with the values that it was drawn, so its results say nothing about them.
    bool hasWrongArgument = false;
    MetricSummaries summary;
    TrialMarks marks;
    /// A live run counts up to the time of this view.
    RunTimes runTimes;

    /// Its own score.
    [[nodiscard]] std::optional<double> metric() const { return ownScoreOf(recentScore, valueOf(best), result); }
    /// The score of its setting.
    [[nodiscard]] std::optional<double> score() const { return settingScoreOf(seeds, metric()); }
    /// Every list ranks by this, and then by id.
    [[nodiscard]] TrialRank rank(bool smallerIsBetter) const { return TrialRank::of(reach, score(), smallerIsBetter); }

    THRESHER_FIELDS(TrialView, id, experiment, hparams, seed, candidate, state, ending, reason, steps, best, last,
                    result, restarts, attempts, liveLines, metadata, revision, seeds, recentScore, reach, axes, axis,
                    options, hasWrongArgument, summary, marks, runTimes)
};

/// What a run has on one host.
struct RunPartView {
    std::string agent;
    std::vector<int> slots;
    /// The UUID of each slot's GPU.
    std::vector<std::string> gpus;
    THRESHER_FIELDS(RunPartView, agent, slots, gpus)
};

/// `agent`, `slots` and `gpus` are those of the chief host, which for most runs is the only one.
struct RunView {
    RunId id;
    std::string agent;
    std::vector<int> slots;
    std::vector<std::string> gpus;
    std::vector<RunPartView> followers;
    Millis started = 0;
    /// What it started from; empty for nothing.
    std::string checkpoint;
    /// That checkpoint's step, if it was the trial's own.
    std::optional<std::int64_t> resumeStep;
    /// Of the metrics that count as the objective does.
    std::optional<std::int64_t> firstStep;
    std::optional<ExitRecord> exit;
    /// No agent has heard of it yet, because its checkpoint is still on its way.
    bool isStaging = false;
    /// What it ran on: `host`, `system`, `agent`, `gpu` and `driver`, and the versions that its worker named.
    std::map<std::string, std::string> facts;
    /// Its agent has started it without a master.
    bool isOffline = false;
    int revision = 1;

    /// The chief's comes first.
    [[nodiscard]] std::vector<RunPartView> parts() const {
        std::vector<RunPartView> all{{agent, slots, gpus}};
        all.insert(all.end(), followers.begin(), followers.end());
        return all;
    }
    THRESHER_FIELDS(RunView, id, agent, slots, gpus, followers, started, checkpoint, resumeStep, firstStep, exit,
                    isStaging, facts, isOffline, revision)
};

} // namespace thresher::api
