#pragma once

#include "common/wire/link.h"
#include "gui/master/api.h"
#include "gui/master/workspace.h"

#include <deque>

namespace thresher {

/// The connection to the master has ended.
class MasterLost : public Failure {
public:
    MasterLost() : Failure({"master.lost"}, false) {}
};

/// A blocking connection to the workspace's master, for the command line and for worker threads.
class Client {
public:
    enum class IfAbsent : std::uint8_t { StartOne, Fail };

    explicit Client(const Workspace& workspace, IfAbsent ifAbsent = IfAbsent::StartOne);

    /// Throws the master's refusal as a Failure.
    template <class Request>
    Request::Reply call(Request request) {
        return std::get<typename Request::Reply>(exchange(std::move(request)));
    }

    /// Waits for the next event after Subscribe.
    api::Changes nextChanges();

private:
    api::Reply exchange(api::Request request);
    api::Answer receive();

    std::unique_ptr<Dialer> m_dialer;
    api::Ticket m_lastTicket = 0;
    std::deque<api::Changes> m_events;
};

} // namespace thresher
