#include "gui/master/fleet/batch_provisioner.h"

#include "common/base/invariant.h"
#include "common/config/keys.h"

namespace thresher {

Provisioner::Plan BatchProvisioner::configure(const Server& provider) {
    const auto batch = BatchSettings::from(provider.settings);
    invariant(batch.has_value(), "a cluster has batch settings");
    const BatchSettings& settings = *batch;
    if (settings != m_order.settings) {
        m_order.settings = settings;
        m_isReportCurrent = false;
    }
    Plan plan;
    for (int job = 1; job <= settings.mostJobs; ++job) {
        for (int node = 1; node <= settings.nodes; ++node) {
            plan.agents[provider.name + "/" + pilotKey(job, node)] = {provider.name, job, node};
        }
    }
    plan.settings = provider.settings;
    plan.settings.erase("data_folder");
    for (const Key& key : batchKeys().children) {
        plan.settings.erase(key.name);
    }
    plan.slots =
        settings.gpus > 0 ? wire::Slots{SlotKind::Gpu, settings.gpus} : wire::Slots{SlotKind::Cpu, settings.cpus};
    return plan;
}

void BatchProvisioner::onAgentKept(const RelayedRoute& agent) {
    if (const auto [pilot, isNew] = m_order.pilots.try_emplace(pilotKey(agent.group, agent.node)); isNew) {
        pilot->second = ++m_lastPilot;
    }
}

void BatchProvisioner::onAgentRemoved(const RelayedRoute& agent) {
    m_order.pilots.erase(pilotKey(agent.group, agent.node));
}

std::optional<wire::ToAgent> BatchProvisioner::order(std::set<int> groups) {
    m_order.wanted = std::move(groups);
    if (m_sentOrder == m_order) {
        return std::nullopt;
    }
    m_sentOrder = m_order;
    return m_order;
}

void BatchProvisioner::retry(Millis now) {
    // The login node may remember an earlier master's attempts, so a counter would not do.
    m_order.attempt = static_cast<int>(now % INT32_MAX);
    m_isReportCurrent = false;
}

void BatchProvisioner::onReport(const wire::ToMaster& report) {
    if (const auto* jobs = std::get_if<wire::JobsReport>(&report)) {
        m_report = *jobs;
        m_isReportCurrent = true;
    }
}

Provision BatchProvisioner::provisionOf(const RelayedRoute& agent) const {
    const auto listed = m_report.jobs.find(agent.group);
    const auto job = listed == m_report.jobs.end() ? std::nullopt : std::optional(listed->second);
    const bool isPending = job && job->stage == BatchJob::Stage::Pending;
    return {.isWanted = m_order.wanted.contains(agent.group),
            .isGranted = job.has_value(),
            .isAbsent = m_isReportCurrent && !job,
            .delay = isPending ? job->text() : m_report.problem,
            .job = job};
}

void BatchProvisioner::describe(api::AgentView& view) const {
    view.batch = m_isReportCurrent ? std::optional(m_report) : std::nullopt;
}

} // namespace thresher
