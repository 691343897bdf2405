#pragma once

#include <map>
#include <string_view>

namespace thresher {

/// The English sentence for a message code, with `{name}` for each argument; null for an unknown code.
const char* englishTemplate(std::string_view code);
/// All of them, by code.
const std::map<std::string_view, const char*>& englishTemplates();

} // namespace thresher
