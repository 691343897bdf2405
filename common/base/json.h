#pragma once

#include "common/base/json_integers.h"

#include <string>
#include <string_view>

namespace thresher {

/// The one dynamic value type: configs, hyperparameters, message arguments and everything serialised.
using Json = nlohmann::json;

/// The shortest text that reads back as the same double; "NaN", "Infinity" or "-Infinity" when not finite.
std::string exactText(double value);

/// Strict JSON: non-finite numbers become their `exactText`, and broken UTF-8 becomes U+FFFD.
std::string toStrictJson(Json value, int indent = -1);

/// JSON for a worker, where a non-finite number must stay a number: it is written `{"$float": "NaN"}`.
std::string toTaggedJson(Json value);

/// Text for people: strings unquoted, floats to six significant digits.
std::string displayText(const Json& value);

/// Nested maps as one map with dotted keys.
Json flattenMaps(const Json& value);

/// The value under a dotted name in nested maps, whose own keys may hold dots; null if there is none.
Json valueAt(const Json& map, std::string_view dottedName);
/// The text under that name; empty if `map` is none, or has anything else there.
std::string textIn(const Json& map, const char* name);

/// Refuses nesting beyond `deepestMessage`, which would overflow the stack.
Json parseJson(std::string_view text);

/// Changes ASCII letters only.
std::string lowerCase(std::string text);

} // namespace thresher
