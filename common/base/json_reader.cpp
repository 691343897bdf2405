#include "common/base/json.h"
#include "common/base/limits.h"
#include "common/base/message.h"

namespace thresher {
namespace {

void refuseDeepNesting(const Json& value, std::size_t depth) {
    if (!value.is_structured()) {
        return;
    }
    if (depth >= deepestMessage) {
        refuse("limit.too_deep", {{"limit", deepestMessage}});
    }
    for (const Json& child : value) {
        refuseDeepNesting(child, depth + 1);
    }
}

} // namespace

Json parseJson(std::string_view text) {
    // The library parses and destroys without recursion, so the depth can be checked afterwards. Its parser with a
    // callback could check sooner, but takes quadratic time on a list of maps.
    Json value = Json::parse(text);
    refuseDeepNesting(value, 0);
    return value;
}

} // namespace thresher
