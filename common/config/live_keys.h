#pragma once

#include "common/base/json.h"

#include <vector>

namespace thresher {

struct ChangedConfig {
    Json config;
    /// The assignments that concern the search itself, with their keys in full. They make a new revision.
    std::vector<std::string> revising;
    bool namesDirection = false;
};

/// The checked config with each `key=value` applied. Only the hyperparameters and a few other keys can change; those
/// may be named with or without their group, and an empty value gives the default.
ChangedConfig changeConfig(Json config, const std::vector<std::string>& assignments);

/// Whether `typed` is that key, with or without its group.
bool namesKey(std::string typed, const std::string& group, const std::string& key);

/// Refuses what is no value for `metrics.result_every`.
Json resultEveryIn(const std::string& typed);

/// Each `name=value`, where the value is YAML, as a nested map.
Json valuesIn(const std::vector<std::string>& assignments);

/// With defaults filled in. Refuses hyperparameters that a config could not have.
Json checkedSpace(const Json& hyperparameters);

} // namespace thresher
