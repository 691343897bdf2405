#include "agentd/batch/login_node.h"

namespace thresher {

void LoginNode::receive(const wire::ToAgent& message, const Send& send) {
    if (const auto* hello = std::get_if<wire::Hello>(&message)) {
        m_hello = *hello;
    } else if (!m_gateway && std::holds_alternative<wire::WantJobs>(message)) {
        if (const Message error =
                errorOf([&] { m_gateway.emplace(m_state, m_hello.workspace, send).receive(m_hello); })) {
            send(wire::JobsReport{.problem = error});
        }
    }
    if (m_gateway) {
        m_gateway->receive(message);
    }
}

void LoginNode::tend() {
    if (m_gateway) {
        m_gateway->tend();
    }
}

bool LoginNode::watchWith(Poller& poller) const {
    if (m_gateway) {
        m_gateway->watchWith(poller);
    }
    return m_gateway.has_value();
}

bool LoginNode::mayHaveJobs() const {
    return m_gateway ? m_gateway->mayHaveJobs() : Gateway::hasUsed(m_state);
}

void LoginNode::uninstall() {
    if (m_gateway) {
        m_gateway->uninstall();
    }
}

} // namespace thresher
