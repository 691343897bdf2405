#pragma once

#include "common/base/json.h"

#include <vector>

/// What a checked config's entrypoint is, and what runs it.
namespace thresher {

/// Whether the entrypoint has the form `module:name`, of a Trial class or a function.
bool namesTrialClass(const Json& entrypoint);
/// That form, with a name in lower case.
bool namesFunction(const std::string& entrypoint);

/// Whether it is a function that takes Optuna's `trial`.
bool isOptunaObjective(const Json& config);

/// The names between double braces in a text, or in a list of texts.
std::vector<std::string> placeholdersIn(const Json& texts);
/// Those that have a value under this config.
std::vector<std::string> knownPlaceholders(const Json& config);

/// Whether its script is given its arguments, and watched, by `thresher.plain`.
bool isPlain(const Json& config);

/// As `python3 -m`, but without the project on the path, whose own signal.py or json.py would pass for Python's.
std::vector<std::string> launcherOf(const std::string& module, const std::string& argument);
std::vector<std::string> commandOf(const Json& config);

} // namespace thresher
