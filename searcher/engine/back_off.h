#pragma once

#include "common/base/ids.h"

#include <algorithm>

namespace thresher {

/// Tries a host ever more rarely while it declines runs for a reason that its reports do not show.
class BackOff {
public:
    void onDeclined(Millis now) {
        constexpr Millis longest = 300'000;
        m_pause = std::min(2 * m_pause, longest);
        m_until = now + m_pause;
    }

    [[nodiscard]] bool isWaiting(Millis now) const { return now < m_until; }

private:
    Millis m_pause = 1000;
    Millis m_until = 0;
};

} // namespace thresher
