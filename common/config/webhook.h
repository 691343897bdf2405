#pragma once

#include "common/base/message.h"

#include <optional>
#include <vector>

namespace thresher {

/// Where notices go.
struct Webhook {
    enum class Event : std::uint8_t { Ended, Failed, Stalled };
    friend constexpr auto enumNames(Event /*event*/) { return std::array{"ended", "failed", "stalled"}; }

    std::string url;
    /// "json", "slack" or "ntfy"; anything else is told from the URL.
    std::string format;
    /// Empty means all.
    std::vector<std::string> events;

    /// Reads a config's `webhook`; nothing if that has no URL.
    static std::optional<Webhook> of(const Json& keys);
    static bool isUrl(const std::string& text);
};

} // namespace thresher
