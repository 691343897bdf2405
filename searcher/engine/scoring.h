#pragma once

#include "common/config/experiment_config.h"
#include "searcher/space/candidate.h"

#include <cmath>

/// How validations rank a trial and its checkpoints. The master and an agent that is alone share these rules.
namespace thresher {

/// The lowest and the highest of some finite validations.
struct ValueRange {
    double lowest = 0;
    double highest = 0;
    THRESHER_FIELDS(ValueRange, lowest, highest)
};

void widen(std::optional<ValueRange>& range, double value);

/// A finite value beats none, and one that is not finite beats nothing.
inline bool isBetter(double value, std::optional<double> than, const SearcherConfig& searcher) {
    return searcher.rankKey(value) < searcher.rankKey(than.value_or(NAN));
}

inline void keepBetter(std::optional<double>& best, double value, const SearcherConfig& searcher) {
    best = isBetter(value, best, searcher) ? value : best;
}

/// A trial has a `recent` score only where `searcher.score` asks for its last validation or a mean. Its
/// `result` counts only without a validation.
inline std::optional<double> ownScoreOf(std::optional<double> recent, std::optional<double> best,
                                        std::optional<double> result) {
    if (recent) {
        return recent;
    }
    return best ? best : result;
}

/// What a trial's validations so far leave for the next one to build on.
struct ScoreTrack {
    std::int64_t count = 0;
    /// The newest validations. Only a mean needs more than one, or a score that may yet become a mean.
    Packed<double> recent;
    std::optional<std::int64_t> lastStep;
    /// The validations since the newest checkpoint.
    std::optional<ValueRange> sinceSave;
    /// A validation has come for a step before that of the newest checkpoint.
    bool isLate = false;
    /// The best but for the newest, which may yet be replaced.
    std::optional<double> settledBest;

    void add(std::int64_t step, double value, const SearcherConfig& searcher);
    /// Takes the newest back, just before another is added in its place.
    void dropLast();

    /// Whether a run that resumed at `resumeStep` goes over old ground there, as with a check before it trains on.
    [[nodiscard]] bool isRepeat(std::int64_t step, std::optional<std::int64_t> resumeStep) const {
        return step < resumeStep && step <= lastStep;
    }

    /// The trial's score, unless that is its best validation.
    [[nodiscard]] std::optional<double> score(const SearcherConfig& searcher) const;

    /// What a rung judges, where the trial gives `value`.
    [[nodiscard]] double atRung(double value, const SearcherConfig& searcher) const {
        return searcher.scoring == SearcherConfig::Scoring::Mean ? score(searcher).value_or(value) : value;
    }

    /// Whether a validation may yet tell of a checkpoint at that step, if the trial goes on. One that is saved
    /// before its validation bears the step of the last.
    [[nodiscard]] bool mayTellOf(std::int64_t step) const { return isLate || step >= lastStep.value_or(0); }

    /// Weights from just before or after a validation may be as good as it says. Gives those neighbours, among a
    /// trial's checkpoints from oldest to newest.
    template <class Saved>
    std::vector<Saved*> neighboursOf(std::int64_t step, double value, const std::vector<Saved*>& checkpoints) {
        if (checkpoints.empty() || step > checkpoints.back()->steps) {
            widen(sinceSave, value);
            return {checkpoints.end() - (checkpoints.empty() ? 0 : 1), checkpoints.end()};
        }
        isLate = isLate || step < checkpoints.back()->steps;
        auto after = checkpoints.end() - 1;
        for (; after != checkpoints.begin() && (*(after - 1))->steps >= step; --after) {
        }
        return {after - ((*after)->steps > step && after != checkpoints.begin() ? 1 : 0), after + 1};
    }

    THRESHER_FIELDS(ScoreTrack, count, recent, lastStep, sinceSave, isLate, settledBest)
};

/// Lower is better: those that have trained furthest come first, and among them the score decides.
struct TrialRank {
    std::int64_t shortfall = 0;
    double key = INFINITY;

    /// A trial without a finite score ranks last, however far it has come.
    static TrialRank of(std::int64_t reach, std::optional<double> score, bool smallerIsBetter) {
        const double key = rankKey(score.value_or(NAN), smallerIsBetter);
        return std::isfinite(key) && reach >= 0 ? TrialRank{-reach, key} : TrialRank{1};
    }

    [[nodiscard]] bool isRanked() const { return std::isfinite(key); }
    auto operator<=>(const TrialRank&) const = default;
};

class Searcher;

/// How far a trial has come. Under ASHA that is the last rung at which it had a finite result; otherwise a trial has
/// either completed or not. One that has met the target has come as far as anybody asked.
std::int64_t reachOf(const Searcher& searcher, const Candidate& trial, bool hasCompleted, std::optional<double> score);

} // namespace thresher
