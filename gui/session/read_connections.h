#pragma once

#include "gui/client/client.h"

#include <mutex>

namespace thresher::gui {

/// Keeps the connection of a finished load open for the next, so that a chart does not dial and greet the master each
/// time. A Client blocks, so loads that overlap get a connection each. Any thread may use this class.
class ReadConnections {
public:
    explicit ReadConnections(Workspace workspace) : m_workspace(std::move(workspace)) {}

    /// `job` must leave nothing on the connection, such as a subscription. If it throws, its connection is closed.
    template <class Job>
    auto run(const Job& job) {
        Client client = borrow();
        auto result = job(client);
        giveBack(std::move(client));
        return result;
    }

private:
    Client borrow();
    void giveBack(Client client);

    Workspace m_workspace;
    std::mutex m_mutex;
    std::vector<Client> m_idle;
};

} // namespace thresher::gui
