#include "gui/master/host_slots.h"

namespace thresher {
namespace {

/// An agent of revision 0 only counts its GPUs.
bool describesGpus(const Fleet::Agent& agent) {
    return agent.offered.kind == SlotKind::Gpu && !agent.view.report.gpus.empty();
}

Message whyAgentIsClosed(const api::AgentView& view) {
    if (!view.isConnected) {
        return {"host.offline", {{"cause", view.question || view.isDismissed ? view.trouble() : view.problem}}};
    }
    if (view.server.state != Server::State::Enabled) {
        return {"host.not_enabled", {{"state", view.server.state}, {"agent", view.server.name}}};
    }
    return view.report.diskProblem;
}

} // namespace

int slotCountOf(const Fleet::Agent& agent) {
    if (!describesGpus(agent)) {
        return agent.offered.count;
    }
    const auto& gpus = agent.view.report.gpus;
    const auto allowed = std::ranges::count_if(
        gpus, [&](const GpuStatus& gpu) { return agent.settings.allowsGpu(gpu.index, gpu.uuid); });
    const auto usable = std::clamp<std::int64_t>(std::ssize(gpus) - agent.settings.leaveFree, 0, allowed);
    return static_cast<int>(usable) * agent.settings.slotsPerGpu;
}

HostSlots::HostSlots(const Fleet::Agent& agent, const std::vector<std::pair<TrialId, RunPart>>& parts)
    : m_agent(agent), m_hasGpus(describesGpus(agent)), m_host{.name = agent.view.server.name,
                                                              .isLocal = agent.view.server.name == localAgentName,
                                                              .kind = agent.view.kind,
                                                              .slots = agent.view.slots,
                                                              .runs = static_cast<int>(parts.size()),
                                                              .slotsPerGpu = m_hasGpus ? agent.settings.slotsPerGpu : 1,
                                                              .label = agent.settings.label,
                                                              .closed = whyAgentIsClosed(agent.view),
                                                              .freeBytes = agent.view.report.freeBytes} {
    m_slots.resize(m_hasGpus ? agent.view.report.gpus.size() * m_host.slotsPerGpu : m_host.slots);
    seat(parts);
    if (m_hasGpus) {
        withholdGpus();
    }
    for (int slot = 0; slot < std::ssize(m_slots); ++slot) {
        if (!m_slots[slot].trial && !m_slots[slot].reason) {
            m_host.freeSlots.push_back(slot);
        }
    }
}

std::vector<int> HostSlots::heldBy(TrialId trial) const {
    std::vector<int> slots;
    for (int slot = 0; slot < std::ssize(m_slots); ++slot) {
        if (m_slots[slot].trial == trial && !m_slots[slot].reason) {
            slots.push_back(slot);
        }
    }
    return slots;
}

std::vector<std::string> HostSlots::gpusOf(const std::vector<int>& slots) const {
    std::vector<std::string> uuids;
    for (const int slot : slots) {
        if (const GpuStatus* gpu = gpuOf(slot)) {
            uuids.push_back(gpu->uuid);
        }
    }
    return uuids;
}

std::vector<api::SlotView> HostSlots::views() const {
    std::vector<api::SlotView> views;
    for (int slot = 0; slot < std::ssize(m_slots); ++slot) {
        const GpuStatus* gpu = gpuOf(slot);
        views.push_back({m_host.name, slot, gpu != nullptr ? std::optional(*gpu) : std::nullopt, m_slots[slot].trial,
                         m_host.closed ? m_host.closed : m_slots[slot].reason});
    }
    return views;
}

/// Settings may have changed since a run was given its slots. It then takes another, on the same GPU.
void HostSlots::seat(const std::vector<std::pair<TrialId, RunPart>>& parts) {
    const auto isOpen = [&](int slot, const std::string& uuid) {
        return slot < std::ssize(m_slots) && !m_slots[slot].trial &&
               (!m_hasGpus || uuid.empty() || gpuOf(slot)->uuid == uuid);
    };
    std::vector<std::pair<TrialId, std::string>> displaced;
    for (const auto& [trial, part] : parts) {
        for (std::size_t index = 0; index < part.slots.size(); ++index) {
            const std::string uuid = index < part.gpus.size() ? part.gpus[index] : "";
            if (isOpen(part.slots[index], uuid)) {
                m_slots[part.slots[index]].trial = trial;
            } else {
                displaced.emplace_back(trial, uuid);
            }
        }
    }
    for (const auto& [trial, uuid] : displaced) {
        for (int slot = 0; slot < std::ssize(m_slots); ++slot) {
            if (isOpen(slot, uuid)) {
                m_slots[slot].trial = trial;
                break;
            }
        }
    }
}

void HostSlots::withholdGpus() {
    const auto& gpus = m_agent.view.report.gpus;
    const ServerSettings& settings = m_agent.settings;
    const auto slotsOn = [&](std::size_t gpu) {
        return std::span(m_slots).subspan(gpu * m_host.slotsPerGpu, m_host.slotsPerGpu);
    };
    const auto withhold = [&](std::size_t gpu, const Message& reason) {
        std::ranges::for_each(slotsOn(gpu), [&](Slot& slot) { slot.reason = reason; });
    };
    std::vector<std::size_t> idle;
    int toLeave = settings.leaveFree;
    int obtainable = 0;
    for (std::size_t gpu = 0; gpu < gpus.size(); ++gpu) {
        const bool isIdle = !gpus[gpu].holder &&
                            std::ranges::none_of(slotsOn(gpu), [](const Slot& slot) { return slot.trial.has_value(); });
        if (!settings.allowsGpu(gpus[gpu].index, gpus[gpu].uuid)) {
            withhold(gpu, {"gpu.not_allowed", {{"index", gpus[gpu].index}}});
            toLeave -= isIdle ? 1 : 0;
        } else if (gpus[gpu].holder) {
            withhold(gpu, gpus[gpu].holder);
            m_host.scarcity = m_host.scarcity
                                  ? Message{"general.both", {{"first", m_host.scarcity}, {"second", gpus[gpu].holder}}}
                                  : gpus[gpu].holder;
        } else {
            ++obtainable;
            if (isIdle) {
                idle.push_back(gpu);
            }
        }
    }
    m_host.lentSlots = m_host.slots - (std::max(0, obtainable - std::max(0, toLeave)) * m_host.slotsPerGpu);
    for (; toLeave > 0 && !idle.empty(); --toLeave, idle.pop_back()) {
        const Message reason{"gpu.left_free", {{"count", settings.leaveFree}}};
        withhold(idle.back(), reason);
        m_host.scarcity = m_host.scarcity ? m_host.scarcity : reason;
    }
    m_host.owedSlots = std::max(0, toLeave) * m_host.slotsPerGpu;
}

const GpuStatus* HostSlots::gpuOf(int slot) const {
    return m_hasGpus ? &m_agent.view.report.gpus.at(slot / m_host.slotsPerGpu) : nullptr;
}

Message whyMustLeave(const Fleet::Agent& agent, const RunPart& part) {
    for (const GpuStatus& gpu : agent.view.report.gpus) {
        if (gpu.isReclaimed && std::ranges::count(part.gpus, gpu.uuid) > 0) {
            return {"evict.reclaimed", {{"agent", part.agent}, {"cause", gpu.holder}}};
        }
    }
    return agent.view.server.state == Server::State::Disabled ? Message{"evict.disabled", {{"agent", part.agent}}}
                                                              : Message{};
}

} // namespace thresher
