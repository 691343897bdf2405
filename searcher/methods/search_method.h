#pragma once

#include "common/config/experiment_config.h"
#include "searcher/space/candidate.h"
#include "searcher/space/plan.h"

namespace thresher {

/// What sets one kind of search apart: its brackets and rungs, and its verdict on a result. A method has no state.
/// Searcher, Tournament and Bracket keep the books for all methods, and MethodTraits tells other code what to expect.
class SearchMethod {
public:
    /// Where a result stands among those that its rung holds so far.
    struct Rank {
        /// 0 is the best.
        std::int64_t position = 0;
        /// How many of the results may go on.
        std::int64_t places = 0;
    };
    struct Verdict {
        /// Training, Waiting or Stopped. The bracket promotes a waiting trial once it has one of the places.
        Candidate::Standing standing = Candidate::Standing::Training;
        /// The code of the message that explains it. The bracket adds rung, rank and cut-off.
        std::string reason;
    };

    virtual ~SearchMethod() = default;

    /// At least one bracket.
    [[nodiscard]] virtual std::vector<BracketPlan> plan(const ExperimentConfig& config) const = 0;
    /// How many trials of each bracket may train at once, after steering has left the brackets with `trials`.
    [[nodiscard]] virtual std::vector<std::int64_t> concurrency(const ExperimentConfig& config,
                                                                const std::vector<std::int64_t>& /*trials*/) const {
        return {plan(config).front().concurrency};
    }
    /// On a finite result below the last rung of a bracket that cuts. By default, the trial goes on.
    [[nodiscard]] virtual Verdict judge(const SearcherConfig& /*config*/, Rank /*rank*/) const {
        return {Candidate::Standing::Training, "search.continues"};
    }
};

} // namespace thresher
