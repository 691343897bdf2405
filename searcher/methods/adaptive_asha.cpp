#include "searcher/methods/halving.h"
#include "searcher/methods/method_registry.h"

#include <algorithm>

namespace thresher {
namespace {

/// Determined's adaptive ASHA: several brackets of successive halving, which begin to cut at different lengths.
class AdaptiveAsha final : public SearchMethod {
public:
    [[nodiscard]] std::vector<BracketPlan> plan(const ExperimentConfig& config) const override {
        const SearcherConfig& searcher = config.searcher;
        std::vector<int> brackets = searcher.bracketRungs;
        if (brackets.empty()) {
            const auto scarcer = std::min(searcher.length, searcher.maxTrials);
            brackets = bracketsForMode(searcher.mode, rungsThatFit(scarcer, searcher.divisor, searcher.maxRungs));
        }
        std::ranges::sort(brackets, std::greater{});
        auto trials = shareTrials(brackets, searcher.maxTrials, searcher.divisor);
        std::erase(trials, 0);
        const auto atOnce = shareConcurrency(trials, searcher.maxConcurrentTrials, searcher.divisor);
        std::vector<BracketPlan> plans;
        plans.reserve(trials.size());
        for (std::size_t index = 0; index < trials.size(); ++index) {
            plans.push_back(
                {trials[index], atOnce[index], rungLengths(brackets[index], searcher.length, searcher.divisor)});
        }
        return plans;
    }

    [[nodiscard]] std::vector<std::int64_t> concurrency(const ExperimentConfig& config,
                                                        const std::vector<std::int64_t>& trials) const override {
        return shareConcurrency(trials, config.searcher.maxConcurrentTrials, config.searcher.divisor);
    }

    [[nodiscard]] Verdict judge(const SearcherConfig& config, Rank rank) const override {
        return judgeByHalving(config, rank);
    }
};

} // namespace

const SearchMethod& adaptiveAsha() {
    static const AdaptiveAsha method;
    return method;
}

} // namespace thresher
