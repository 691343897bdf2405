#pragma once

#include "gui/master/fleet/provisioner.h"

namespace thresher {

/// Gets machines as jobs in a cluster's queue. The provider is the login node, and a group is a numbered job, with an
/// agent (a pilot) for each of its nodes. The login node's own agent submits the jobs.
class BatchProvisioner : public Provisioner {
public:
    Plan configure(const Server& provider) override;
    void onAgentKept(const RelayedRoute& agent) override;
    void onAgentRemoved(const RelayedRoute& agent) override;
    std::optional<wire::ToAgent> order(std::set<int> groups) override;
    void retry(Millis now) override;
    void onReport(const wire::ToMaster& report) override;
    void onDisconnected() override { m_sentOrder.reset(); }

    [[nodiscard]] Provision provisionOf(const RelayedRoute& agent) const override;
    void describe(api::AgentView& view) const override;

private:
    wire::WantJobs m_order;
    /// On the present connection.
    std::optional<wire::WantJobs> m_sentOrder;
    wire::JobsReport m_report;
    /// False from a change of settings, or a retry, until the login node has answered that.
    bool m_isReportCurrent = false;
    std::int64_t m_lastPilot = 0;
};

} // namespace thresher
