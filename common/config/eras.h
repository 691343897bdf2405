#pragma once

#include "common/config/check.h"

namespace thresher {

/// Rewrites what other tools and their older releases mean into today's keys, with a warning where that changes
/// something. False, with an error, for a searcher that has no counterpart.
bool modernise(YamlNode& root, ConfigReport& report);

/// The warning that keeps a config from being submitted, though it passes the check; empty if there is none.
Message whyNotRunnable(const ConfigReport& report);

} // namespace thresher
