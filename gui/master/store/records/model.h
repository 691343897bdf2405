#pragma once

#include "common/base/fields.h"
#include "common/base/ids.h"

namespace thresher {

struct ModelVersion {
    std::int64_t number = 0;
    std::string checkpoint;
    std::string name;
    std::vector<std::string> labels;
    std::string notes;
    Millis created = 0;
    THRESHER_FIELDS(ModelVersion, number, checkpoint, name, labels, notes, created)
};

/// An entry of the registry: a name for a line of checkpoints, which clean-up leaves alone.
struct Model {
    std::string name;
    std::vector<std::string> labels;
    std::string notes;
    Millis created = 0;
    std::vector<ModelVersion> versions;
    /// A number is never given twice, since somebody may have written it down.
    std::int64_t lastNumber = 0;
    std::string owner;
    THRESHER_FIELDS(Model, name, labels, notes, created, versions, lastNumber, owner)
};

} // namespace thresher
