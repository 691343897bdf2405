#pragma once

#include "gui/master/server/client_gateway.h"

namespace thresher {

/// The clients that are sent each commit's changes.
class Subscribers {
public:
    explicit Subscribers(ClientGateway& clients) : m_clients(clients) {}

    void add(const Caller& caller) { m_isAdmin[caller.client] = caller.isAdmin; }
    void remove(const std::string& client) { m_isAdmin.erase(client); }
    [[nodiscard]] bool isEmpty() const { return m_isAdmin.empty(); }

    /// Forgets the subscribers that have gone.
    void publish(api::Changes changes);
    /// A subscriber that has gone shows only when something is sent to it, so an empty event is due now and then.
    [[nodiscard]] bool isHeartbeatDue() const;

private:
    ClientGateway& m_clients;
    /// By client.
    std::map<std::string, bool> m_isAdmin;
    Millis m_lastPublished = 0;
};

} // namespace thresher
