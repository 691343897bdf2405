#pragma once

#include "common/process.h"
#include "common/wire/agent_protocol.h"

namespace thresher {

/// The slots that this machine offers: one for each GPU, or shares of its cores.
class Devices {
public:
    /// One slot for each GPU that CUDA_VISIBLE_DEVICES leaves visible, or else for each core.
    static Devices detect();
    static Devices cpu(int slots);

    [[nodiscard]] wire::Slots slots() const;
    [[nodiscard]] std::vector<std::string> gpuUuids(const std::vector<int>& slots) const;
    /// Confines a trial to its slots. Thread counts that the user has set are left alone.
    void confine(Environment& environment, const std::vector<int>& slots) const;

private:
    std::vector<std::string> m_gpus;
    int m_cpuSlots = 0;
};

} // namespace thresher
