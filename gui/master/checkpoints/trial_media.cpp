#include "gui/master/checkpoints/trial_media.h"

#include <algorithm>

namespace thresher {

std::vector<api::MediaView> listMedia(const CheckpointLedger& ledger, const Trial& trial) {
    std::vector<api::MediaView> all;
    ledger.forEachMediaSet(trial.id, [&](const Checkpoint& set) {
        for (const MediaItem& item : trial.isVoid(set.run) ? std::vector<MediaItem>() : set.outputs->media) {
            all.push_back({item, set.run, set.uuid});
        }
    });
    const auto placeOf = [](const api::MediaView& one) { return std::tie(one.item.name, one.item.step); };
    std::ranges::stable_sort(all, [&](const api::MediaView& one, const api::MediaView& other) {
        return placeOf(one) != placeOf(other) ? placeOf(one) < placeOf(other) : one.run > other.run;
    });
    std::vector<api::MediaView> shown;
    for (api::MediaView& one : all) {
        if (shown.empty() || placeOf(shown.back()) != placeOf(one) || shown.back().run == one.run) {
            shown.push_back(std::move(one));
        }
    }
    return shown;
}

} // namespace thresher
