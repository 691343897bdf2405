#pragma once

#include "common/base/message.h"
#include "common/config/experiment_config.h"
#include "searcher/space/plan.h"

namespace thresher {

/// What a search is expected to do. A real one promotes a few more, since it decides before all results are in.
struct Preview {
    struct Bracket {
        BracketPlan plan;
        /// How many trials train as far as each rung.
        std::vector<std::int64_t> reaching;
    };

    std::vector<Bracket> brackets;
    std::int64_t trials = 0;
    /// Training in the config's unit: expected, and if every trial ran to its end. 0 when there is no length.
    double budget = 0;
    double fullBudget = 0;
};

Preview previewSearch(const ExperimentConfig& config);

/// The preview in words, a line each: the rule, each bracket, and the cost against full training.
std::vector<Message> describe(const Preview& preview, const SearcherConfig& searcher);

} // namespace thresher
