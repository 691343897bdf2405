#pragma once

#include "common/base/ids.h"

#include <map>
#include <optional>
#include <string>

namespace thresher {

/// Lets a background master give way to another without cutting off a command that has just connected. Once the
/// hand-over has begun, only recent clients are served. A new client is left unanswered, so it tries again when this
/// master has gone. Times are on the steady clock.
class HandOver {
public:
    /// Notes a call. False if it should be ignored.
    bool admits(const std::string& client, Millis now);
    void begin(const std::string& requester, Millis now);

    [[nodiscard]] bool hasBegun() const { return m_deadline.has_value(); }
    /// Whether the master may leave now.
    [[nodiscard]] bool isOver(Millis now) const;

private:
    /// The time of each recent client's last call.
    std::map<std::string, Millis> m_lastCall;
    std::optional<Millis> m_deadline;
};

} // namespace thresher
