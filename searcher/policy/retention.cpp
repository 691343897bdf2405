#include "searcher/policy/retention.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

namespace thresher {

std::vector<std::string> expendableCheckpoints(const std::vector<StoredCheckpoint>& checkpoints,
                                               const ExperimentConfig& config) {
    std::set<const StoredCheckpoint*> kept;
    std::vector<std::pair<double, const StoredCheckpoint*>> ranked;
    std::map<TrialId, std::int64_t> newer;
    for (const StoredCheckpoint& checkpoint : std::views::reverse(checkpoints)) {
        if (newer[checkpoint.trial]++ < config.retention.trialLatest || checkpoint.isNeeded) {
            kept.insert(&checkpoint);
        }
        if (checkpoint.score && std::isfinite(*checkpoint.score)) {
            ranked.emplace_back(config.searcher.rankKey(*checkpoint.score), &checkpoint);
        }
    }

    std::ranges::sort(ranked);
    std::map<TrialId, std::int64_t> betterInTrial;
    std::int64_t betterInExperiment = 0;
    for (const auto& [key, checkpoint] : ranked) {
        const bool isAmongTrialBest = betterInTrial[checkpoint->trial]++ < config.retention.trialBest;
        if (betterInExperiment++ < config.retention.experimentBest || isAmongTrialBest) {
            kept.insert(checkpoint);
        }
    }

    std::vector<std::string> expendable;
    for (const StoredCheckpoint& checkpoint : checkpoints) {
        if (!kept.contains(&checkpoint)) {
            expendable.push_back(checkpoint.uuid);
        }
    }
    return expendable;
}

} // namespace thresher
