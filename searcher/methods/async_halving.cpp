#include "searcher/methods/halving.h"
#include "searcher/methods/method_registry.h"

#include <algorithm>

namespace thresher {
namespace {

/// Asynchronous successive halving (Li et al., 2020) in one bracket of `num_rungs`.
class AsyncHalving final : public SearchMethod {
public:
    [[nodiscard]] std::vector<BracketPlan> plan(const ExperimentConfig& config) const override {
        const SearcherConfig& searcher = config.searcher;
        BracketPlan bracket{.trials = searcher.maxTrials,
                            .concurrency = searcher.maxConcurrentTrials,
                            .rungs = rungLengths(searcher.numRungs, searcher.length, searcher.divisor)};
        if (bracket.concurrency == 0) {
            bracket.concurrency = std::min(trialsForOneWinner(searcher.numRungs, searcher.divisor), bracket.trials);
        }
        return {bracket};
    }

    [[nodiscard]] Verdict judge(const SearcherConfig& config, Rank rank) const override {
        return judgeByHalving(config, rank);
    }
};

} // namespace

const SearchMethod& asyncHalving() {
    static const AsyncHalving method;
    return method;
}

} // namespace thresher
