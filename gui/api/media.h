#pragma once

#include "common/wire/media.h"

namespace thresher::api {

struct MediaView {
    MediaItem item;
    RunId run;
    /// What to ask ReadCheckpoint for, with the item's `file`.
    std::string uuid;
    THRESHER_FIELDS(MediaView, item, run, uuid)
};

struct Media {
    /// By name and step.
    std::vector<MediaView> media;
    THRESHER_FIELDS(Media, media)
};

struct ListMedia {
    using Reply = Media;
    TrialId trial{};
    THRESHER_FIELDS(ListMedia, trial)
};

struct TrialsWithMedia {
    /// By id.
    std::vector<TrialId> trials;
    THRESHER_FIELDS(TrialsWithMedia, trials)
};

/// It reads no list of media, so it is cheap however many there are.
struct ListTrialsWithMedia {
    using Reply = TrialsWithMedia;
    ExperimentId experiment{};
    THRESHER_FIELDS(ListTrialsWithMedia, experiment)
};

} // namespace thresher::api
