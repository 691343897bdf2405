#include "searcher/methods/method_registry.h"
#include "searcher/space/space.h"

namespace thresher {
namespace {

/// `single`, `random` and `grid`, which differ only in their settings: one bracket, in which all train to full length.
class FullTraining final : public SearchMethod {
public:
    [[nodiscard]] std::vector<BracketPlan> plan(const ExperimentConfig& config) const override {
        const SearcherConfig& searcher = config.searcher;
        const std::int64_t trials = searcher.coversGrid() ? gridSize(config.space) : searcher.maxTrials;
        return {{.trials = trials,
                 .concurrency = searcher.maxConcurrentTrials == 0 ? trials : searcher.maxConcurrentTrials,
                 .rungs = {searcher.length},
                 .cuts = false}};
    }
};

} // namespace

const SearchMethod& fullTraining() {
    static const FullTraining method;
    return method;
}

} // namespace thresher
