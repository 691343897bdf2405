#include "agentd/host/host_watch.h"

#include "agentd/host/disk.h"
#include "agentd/host/network.h"
#include "common/os/clock.h"
#include "common/os/log.h"

namespace thresher {

const HostReport& HostWatch::look(const std::vector<GpuWatch::OwnRun>& runs, Millis cooldown, bool probesDisk) {
    if (m_devices.slots().kind == SlotKind::Gpu) {
        const auto statuses =
            m_gpus.judge(m_reader.read(runs.empty()).gpus, m_board.read(), runs, cooldown, steadyClock());
        m_report.driverVersion = driver().version;
        // Slots are numbered by this order, so a card that has stopped answering keeps its place.
        m_report.gpus.resize(m_devices.slots().count);
        for (int slot = 0; slot < m_devices.slots().count; ++slot) {
            GpuStatus& gpu = m_report.gpus[slot];
            gpu.uuid = m_devices.gpuUuids({slot}).front();
            const auto found = std::ranges::find(statuses, gpu.uuid, &GpuStatus::uuid);
            gpu = found != statuses.end() ? *found
                                          : GpuStatus{.uuid = gpu.uuid,
                                                      .index = gpu.index,
                                                      .name = gpu.name,
                                                      .holder = {"gpu.silent", {{"index", gpu.index}}}};
        }
    }
    m_report.freeBytes = freeBytesOf(m_state);
    if (probesDisk || m_report.diskProblem || m_report.freeBytes.value_or(INT64_MAX) < leastFreeBytes) {
        m_report.diskProblem = diskProblem(m_state);
    }
    m_report.addresses = networkAddresses();
    return m_report;
}

std::vector<File> HostWatch::claim(const std::vector<std::string>& gpus) const {
    std::vector<File> claims;
    for (const std::string& uuid : gpus) {
        logIfFails("Claiming " + uuid, [&] { claims.push_back(m_board.claim(uuid)); });
    }
    return claims;
}

} // namespace thresher
