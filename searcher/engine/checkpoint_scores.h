#pragma once

#include "searcher/engine/trial_core.h"
#include "searcher/engine/validations.h"

namespace thresher {

/// Applies a validation to a trial's checkpoints, which go from oldest to newest. Only the run's own count, and the one
/// that it resumed from. The one at the validation's step gets its score, and those on either side note it as nearby.
/// Gives those that have changed.
template <class Saved>
std::vector<Saved*> scoreCheckpoints(std::vector<Saved*> checkpoints, const RunCore& run, const Validation& validation,
                                     ScoreTrack& track) {
    std::erase_if(checkpoints, [&](const Saved* one) { return one->run != run.id && one->uuid != run.checkpoint; });
    std::vector<Saved*> changed;
    for (Saved* checkpoint : checkpoints) {
        const bool isOpenToScore = !checkpoint->score || (validation.replaces && checkpoint->run == run.id);
        if (checkpoint->steps == validation.step && checkpoint->mayBeScored && isOpenToScore) {
            checkpoint->score = validation.value;
            changed.push_back(checkpoint);
        }
    }
    for (Saved* neighbour : track.neighboursOf(validation.step, validation.value, checkpoints)) {
        if (!neighbour->score) {
            widen(neighbour->nearby, validation.value);
            changed.push_back(neighbour);
        }
    }
    return changed;
}

} // namespace thresher
