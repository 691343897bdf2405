#include "gui/editor/earlier_results.h"

#include <cmath>

namespace thresher::gui {

std::vector<EarlierResult> bestResultsOf(const ConfigKin& kin, const std::vector<api::ExperimentView>& experiments,
                                         Client& client) {
    constexpr std::size_t mostResults = 3;
    std::vector<EarlierResult> results;
    for (const api::ExperimentView& one : experiments) {
        if (!one.bestTrial || !one.bestMetric || one.isTest || one.isArchived) {
            continue;
        }
        if (one.name == kin.name || one.id == kin.forkOf || one.folder == kin.codeFolder) {
            results.push_back({one});
        }
    }
    std::ranges::stable_sort(results, {}, [&](const EarlierResult& result) {
        const api::ExperimentView& one = result.experiment;
        const bool isComparable = one.metric == kin.metric && one.smallerIsBetter == kin.smallerIsBetter;
        return isComparable ? rankKey(*one.bestMetric, kin.smallerIsBetter) : INFINITY;
    });
    results.resize(std::min(results.size(), mostResults));
    for (auto& [experiment, checkpoint] : results) {
        const api::Checkpoints own = client.call(api::ListCheckpoints{experiment.id, experiment.bestTrial, true});
        if (const api::CheckpointView* best = own.bestOf(experiment.bestTrial)) {
            checkpoint = best->uuid;
        }
    }
    return results;
}

} // namespace thresher::gui
