#pragma once

#include "agentd/host/gpus/nvml_driver.h"
#include "common/os/process.h"
#include "common/wire/agent_protocol.h"

namespace thresher {

/// The slots that this machine offers: one for each GPU, or shares of its cores.
class Devices {
public:
    /// One slot for each GPU that CUDA_VISIBLE_DEVICES leaves visible, or else for each core.
    static Devices of(const std::vector<GpuReading>& installed);
    static Devices cpu(int slots);
    /// What a job will have. Nothing can run on them.
    static Devices promised(wire::Slots slots);
    /// The same cores, shared among that many slots.
    [[nodiscard]] Devices asCpuSlots(int slots) const;
    /// For a batch system that grants cores without binding a job to them.
    void limitCores(int cores) { m_mostCores = cores; }

    [[nodiscard]] wire::Slots slots() const;
    [[nodiscard]] std::vector<std::string> gpuUuids(const std::vector<int>& slots) const;
    [[nodiscard]] bool hasGpu(const std::string& uuid) const;
    /// Confines a trial to its slots. Thread counts that the user has set are left alone.
    void confine(Environment& environment, const std::vector<int>& slots) const;
    void confine(Environment& environment, const std::vector<std::string>& gpus, std::int64_t slots,
                 int slotsPerGpu) const;

private:
    std::vector<std::string> m_gpus;
    int m_cpuSlots = 0;
    int m_mostCores = INT32_MAX;
};

} // namespace thresher
