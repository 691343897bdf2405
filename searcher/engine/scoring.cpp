#include "searcher/engine/scoring.h"

#include "searcher/methods/searcher.h"

#include <algorithm>
#include <numeric>

namespace thresher {

void widen(std::optional<ValueRange>& range, double value) {
    if (std::isfinite(value)) {
        const ValueRange before = range.value_or(ValueRange{value, value});
        range = {std::min(before.lowest, value), std::max(before.highest, value)};
    }
}

void ScoreTrack::add(std::int64_t step, double value, const SearcherConfig& searcher) {
    if (!recent.empty()) {
        keepBetter(settledBest, recent.back(), searcher);
    }
    lastStep = step;
    recent.push_back(value);
    // The last quarter, which keeps the start of training out.
    constexpr std::int64_t least = 5;
    const auto window = std::clamp<std::int64_t>(++count / 4, least, 100);
    const auto wanted = searcher.isScoringOpen ? least : 1;
    const auto kept = std::min(searcher.scoring == SearcherConfig::Scoring::Mean ? window : wanted, std::ssize(recent));
    recent.erase(recent.begin(), recent.end() - kept);
}

void ScoreTrack::dropLast() {
    if (!recent.empty()) {
        recent.pop_back();
        --count;
    }
}

std::optional<double> ScoreTrack::score(const SearcherConfig& searcher) const {
    if (recent.empty() || searcher.scoring == SearcherConfig::Scoring::Best) {
        return std::nullopt;
    }
    return std::accumulate(recent.begin(), recent.end(), 0.0) / static_cast<double>(recent.size());
}

std::int64_t reachOf(const Searcher& searcher, const Candidate& trial, bool hasCompleted, std::optional<double> score) {
    const SearcherConfig& config = searcher.config().searcher;
    if (config.meetsTarget(score.value_or(NAN))) {
        return INT64_MAX;
    }
    if (!config.judgesAtRungs()) {
        return hasCompleted ? 1 : 0;
    }
    const std::vector<std::int64_t>& rungs = searcher.rungsOf(trial);
    for (std::size_t rung = std::min(trial.results.size(), rungs.size()); rung > 0; --rung) {
        if (std::isfinite(trial.results[rung - 1].value)) {
            return rungs[rung - 1];
        }
    }
    return 0;
}

} // namespace thresher
