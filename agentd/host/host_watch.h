#pragma once

#include "agentd/host/devices.h"
#include "agentd/host/gpus/gpu_reader.h"
#include "agentd/host/gpus/gpu_watch.h"

namespace thresher {

/// Keeps the HostReport of this machine current: its GPUs, its disk and its addresses.
class HostWatch {
public:
    HostWatch(fs::path state, const std::string& agentId) : m_state(std::move(state)), m_board(agentId) {}

    /// What the machine has to offer.
    [[nodiscard]] const Devices& devices() const { return m_devices; }
    /// With `probesDisk`, also tries a write. That is done anyway for as long as there is a problem.
    const HostReport& look(const std::vector<GpuWatch::OwnRun>& runs, Millis cooldown, bool probesDisk);
    [[nodiscard]] const HostReport& report() const { return m_report; }
    void close(Message why) { m_report.closure = std::move(why); }
    /// The GPUs of a login node are not ours.
    void ignoreGpus() {
        m_devices = Devices::cpu(0);
        m_report.gpus.clear();
    }
    /// Where the board cannot be used there are no claims, and agents see each other's trials through the driver alone.
    [[nodiscard]] std::vector<File> claim(const std::vector<std::string>& gpus) const;

    [[nodiscard]] const DriverReading& driver() const { return m_reader.last(); }
    [[nodiscard]] const GpuBoard& board() const { return m_board; }

private:
    fs::path m_state;
    GpuReader m_reader;
    Devices m_devices = Devices::of(m_reader.last().gpus);
    GpuBoard m_board;
    GpuWatch m_gpus;
    HostReport m_report;
};

} // namespace thresher
