#include "common/config/webhook.h"

#include <algorithm>

namespace thresher {

std::optional<Webhook> Webhook::of(const Json& keys) {
    Webhook webhook{textIn(keys, "url"), textIn(keys, "format")};
    for (const Json& event : valueAt(keys, "events")) {
        webhook.events.push_back(displayText(event));
    }
    return isUrl(webhook.url) ? std::optional(std::move(webhook)) : std::nullopt;
}

bool Webhook::isUrl(const std::string& text) {
    return (text.starts_with("http://") || text.starts_with("https://")) && !text.ends_with("//") &&
           std::ranges::none_of(text, [](unsigned char letter) { return letter <= ' '; });
}

} // namespace thresher
