#include "gui/master/store/records/checkpoint.h"

#include "gui/api/values.h"

namespace thresher {

std::vector<std::string> Checkpoint::holders() const {
    return holdersOf(agent, copies, isOnlyInBucket());
}

Checkpoint::Flags Checkpoint::flags() const {
    return {.isDeleted = isDeleted(),
            .isGone = isGone(),
            .isDamaged = isDamaged(),
            .wasGivenUp = life == Life::GivenUp,
            .isInBucket = isInBucket(),
            .isOnlyInBucket = isOnlyInBucket(),
            .awaitsRemovalFromBucket = awaitsRemovalFromBucket()};
}

void Checkpoint::setFlags(const Flags& stored) {
    if (stored.wasGivenUp) {
        life = Life::GivenUp;
    } else {
        life = stored.isDeleted ? Life::Deleted : Life::Stored;
    }
    condition = stored.isDamaged ? Condition::Damaged : Condition::Whole;
    if (stored.awaitsRemovalFromBucket) {
        bucketState = BucketState::AwaitsRemoval;
    } else if (stored.isInBucket) {
        bucketState = stored.isOnlyInBucket ? BucketState::OnlyCopy : BucketState::Copy;
    } else {
        bucketState = BucketState::Absent;
    }
    // Format 1 knew of one copy only, and so of no remnants.
    if (stored.isDeleted && !stored.isGone && remnants.empty() && url.empty()) {
        remnants = {agent};
    }
}

} // namespace thresher
