#pragma once

#include "agentd/batch/gateway.h"
#include "agentd/core/job_service.h"

namespace thresher {

/// Makes an agent a cluster's Gateway, once its master asks for jobs.
class LoginNode final : public JobService {
public:
    explicit LoginNode(fs::path state) : m_state(std::move(state)) {}

    void receive(const wire::ToAgent& message, const Send& send) override;
    void tend() override;
    bool watchWith(Poller& poller) const override;
    [[nodiscard]] bool mayHaveJobs() const override;
    void uninstall() override;

private:
    fs::path m_state;
    wire::Hello m_hello;
    std::optional<Gateway> m_gateway;
};

} // namespace thresher
