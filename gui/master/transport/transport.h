#pragma once

#include "common/base/ids.h"
#include "common/os/clock.h"
#include "common/wire/link.h"

namespace thresher {

/// How long a link may stay silent before it counts as lost, and how often it is pinged.
Millis usualSilenceLimit();
Millis pingInterval();

/// How bytes reach an agent. It leads to an endpoint, which an AgentLink dials. The defaults suit an agent that
/// somebody else has started, at an address that is always there.
class Transport {
public:
    struct Endpoint {
        std::string address;
        std::optional<Dialer::Credentials> credentials;
    };
    struct Progress {
        /// Absent while the way is still being made.
        std::optional<Endpoint> endpoint;
        /// What is being done meanwhile.
        Message activity;
    };

    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// Never waits. It is called until it gives an endpoint, or fails.
    virtual Progress open() = 0;
    virtual void close() {}
    /// Why the way has ended; empty while it is being made or stands.
    virtual Message ended() { return {}; }
    virtual void watchWith(Poller& /*poller*/) const {}

    virtual void onWelcome() {}
    /// The agent speaks another protocol. Replaces it, if that is possible from here.
    virtual void onOtherProtocol() {}
    /// Whether a question of this transport's is waiting for the user.
    virtual void setAsking(bool /*isAsking*/) {}
    /// The agent is about to be stopped for good, so it need not be started for nothing.
    virtual void onStopping() {}

    /// After a failure, before `close`: how long to wait until the next try.
    virtual Millis nextPause() { return pingInterval(); }
    /// From closing a way that stood to opening another.
    [[nodiscard]] virtual Millis pauseBeforeReopening() const { return 0; }
    [[nodiscard]] virtual Millis silenceLimit() const { return usualSilenceLimit(); }
    /// The agent has just been started, so a failure to reach it is no news.
    [[nodiscard]] virtual bool isStartingAgent() const { return false; }
    /// Then the agent is also uninstalled when its server is removed.
    [[nodiscard]] virtual bool installsAgent() const { return false; }
};

} // namespace thresher
