#pragma once

#include "agentd/host/network.h"
#include "common/wire/run_spec.h"

#include <stop_token>

namespace thresher {

/// Where a run's ranks find each other.
struct Rendezvous {
    /// The chief's comes first.
    std::vector<std::string> addresses;
    /// Both are free on the chief: one for c10d, and one for the Core API's own collectives.
    int torchPort = 0;
    int corePort = 0;
    THRESHER_FIELDS(Rendezvous, addresses, torchPort, corePort)
};

/// Its ports are 0 in a sandbox that has no loopback, where a script that needs none must still run.
Rendezvous rendezvousOnOneHost();

/// Before anything of a run starts, its hosts find out under which addresses each reaches every other. NCCL would hang
/// where one does not.
class Meeting {
public:
    /// With `interface`, only that is used. The chief makes up the secret.
    Meeting(Gang gang, const std::string& interface);

    [[nodiscard]] int port() const { return endpointOf(m_listener.get()).port; }
    [[nodiscard]] const std::string& secret() const { return m_gang.secret; }

    /// Blocks until all hosts agree. A Failure names the two that cannot reach each other.
    [[nodiscard]] Rendezvous hold(const std::stop_token& stop) const;

private:
    [[nodiscard]] Rendezvous receiveGuests(const std::stop_token& stop) const;
    [[nodiscard]] Rendezvous visitChief(const std::stop_token& stop) const;
    void reachAll(const std::vector<Endpoint>& endpoints) const;
    [[noreturn]] void failToReach(std::size_t rank, const Json& addresses) const;
    [[nodiscard]] std::string proofOf(int rank) const;

    Gang m_gang;
    Descriptor m_listener;
};

} // namespace thresher
