#pragma once

#include "searcher/engine/states.h"
#include "searcher/space/candidate.h"

namespace thresher {

/// Whether a trial has anything left to train that it would not train by itself. `ending` is set when something other
/// than the searcher has ended it.
inline bool isRevivable(Candidate::Standing standing, std::optional<TrialState> ending) {
    using enum Candidate::Standing;
    return (standing != Finished || ending == TrialState::Failed) && standing != Invalid &&
           ending != TrialState::Completed && (standing != Training || ending);
}

} // namespace thresher
