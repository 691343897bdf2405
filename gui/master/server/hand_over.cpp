#include "gui/master/server/hand_over.h"

#include <algorithm>

namespace thresher {
namespace {

/// A client that has been quiet for this long is taken to have finished.
constexpr Millis quietTime = 1000;
constexpr Millis longestHandOver = 3000;

} // namespace

bool HandOver::admits(const std::string& client, Millis now) {
    if (!m_lastCall.contains(client)) {
        if (hasBegun()) {
            return false;
        }
        std::erase_if(m_lastCall, [&](const auto& entry) { return now - entry.second > quietTime; });
    }
    m_lastCall[client] = now;
    return true;
}

void HandOver::begin(const std::string& requester, Millis now) {
    m_lastCall.erase(requester);
    m_deadline = m_deadline.value_or(now + longestHandOver);
}

bool HandOver::isOver(Millis now) const {
    const auto isQuiet = [&](const auto& entry) { return now - entry.second > quietTime; };
    return m_deadline && (now > *m_deadline || std::ranges::all_of(m_lastCall, isQuiet));
}

} // namespace thresher
