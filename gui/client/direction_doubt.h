#pragma once

#include "common/base/message.h"
#include "common/config/experiment_config.h"
#include "common/config/metric_names.h"

namespace thresher {

/// Empty unless the objective's name says the opposite of the config's direction.
inline Message doubtAboutDirection(const SearcherConfig& searcher) {
    if (smallerIsBetterByName(searcher.metric) != !searcher.smallerIsBetter) {
        return {};
    }
    return {searcher.smallerIsBetter ? "test.minimises_score" : "test.maximises_loss", {{"name", searcher.metric}}};
}

} // namespace thresher
