#pragma once

#include "common/base/json.h"

namespace thresher {

/// The schema for editors. It covers each key on its own; `checkConfig` adds the rules that span keys.
Json configJsonSchema();

/// The reference page of all keys, in Markdown.
std::string configReference();

} // namespace thresher
