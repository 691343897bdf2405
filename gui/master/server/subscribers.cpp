#include "gui/master/server/subscribers.h"

#include "common/os/clock.h"
#include "gui/api/masking.h"

#include <algorithm>
#include <ranges>

namespace thresher {

void Subscribers::publish(api::Changes changes) {
    m_lastPublished = steadyClock();
    if (m_isAdmin.empty()) {
        return;
    }
    const bool needsMask = changes.agents && std::ranges::count(std::views::values(m_isAdmin), false) > 0;
    api::Answer event{0, std::move(changes)};
    const std::string whole = api::encode(event);
    std::string masked;
    if (needsMask) {
        maskServers(event.reply);
        masked = api::encode(event);
    }
    std::erase_if(m_isAdmin, [&](const auto& subscriber) {
        const auto& [client, isAdmin] = subscriber;
        return !m_clients.send(client, needsMask && !isAdmin ? masked : whole);
    });
}

bool Subscribers::isHeartbeatDue() const {
    constexpr Millis interval = 10'000;
    return steadyClock() - m_lastPublished > interval;
}

} // namespace thresher
