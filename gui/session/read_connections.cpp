#include "gui/session/read_connections.h"

namespace thresher::gui {

Client ReadConnections::borrow() {
    {
        const std::scoped_lock lock(m_mutex);
        while (!m_idle.empty()) {
            Client client = std::move(m_idle.back());
            m_idle.pop_back();
            if (client.isConnected()) {
                return client;
            }
        }
    }
    return Client(m_workspace, Client::IfAbsent::Fail);
}

void ReadConnections::giveBack(Client client) {
    // About as many as one page loads at once.
    constexpr std::size_t mostIdle = 8;
    const std::scoped_lock lock(m_mutex);
    if (m_idle.size() < mostIdle) {
        m_idle.push_back(std::move(client));
    }
}

} // namespace thresher::gui
