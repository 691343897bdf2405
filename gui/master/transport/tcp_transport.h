#pragma once

#include "gui/master/transport/transport.h"

namespace thresher {

/// To an agent that its user has started, and that listens on TCP.
class TcpTransport : public Transport {
public:
    /// `agentKey` is in hexadecimal.
    TcpTransport(std::string address, std::string agentKey, const KeyPair& ownKeys)
        : m_address(std::move(address)), m_agentKey(std::move(agentKey)), m_ownKeys(ownKeys) {}

    Progress open() override {
        return {Endpoint{m_address, Dialer::Credentials{m_ownKeys, parsePublicKey(m_agentKey)}}};
    }

private:
    std::string m_address;
    std::string m_agentKey;
    const KeyPair& m_ownKeys;
};

} // namespace thresher
