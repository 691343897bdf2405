#pragma once

#include <string_view>

namespace thresher {

/// The English sentence for a message code, with `{name}` for each argument; null for an unknown code.
const char* englishTemplate(std::string_view code);

} // namespace thresher
