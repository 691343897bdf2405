#pragma once

#include "common/wire/host_report.h"

namespace thresher {

struct GpuProcess {
    int pid = 0;
    /// Nothing where the driver does not tell.
    std::optional<std::int64_t> memory;
    /// The process draws, and does not compute.
    bool isDisplay = false;
    THRESHER_FIELDS(GpuProcess, pid, memory, isDisplay)
};

struct GpuReading {
    GpuStatus status;
    std::vector<GpuProcess> processes;
    THRESHER_FIELDS(GpuReading, status, processes)
};

/// NVIDIA's management library. It comes with the driver, so it is loaded at run time.
class NvmlDriver {
public:
    NvmlDriver();
    NvmlDriver(const NvmlDriver&) = delete;
    NvmlDriver& operator=(const NvmlDriver&) = delete;
    ~NvmlDriver();

    /// The cards that answer.
    [[nodiscard]] std::vector<GpuReading> read() const;
    /// Empty without a working driver.
    [[nodiscard]] std::string version() const;
    /// Why a driver that is installed does not work.
    [[nodiscard]] const std::string& problem() const { return m_problem; }

private:
    void* m_library;
    bool m_isReady = false;
    std::string m_problem;
};

} // namespace thresher
