#pragma once

#include "agentd/host/process_table.h"
#include "agentd/supervisor/recorder.h"

#include <future>

namespace thresher {

/// Records what a run uses of its machine, as the metrics of `machineGroup`.
class UsageMeter {
public:
    /// `mark` finds the processes of a container, which need not descend from the supervisor. It is empty without one.
    void start(std::string mark);
    /// Measures that process and its descendants, in place of the run's own. Without one, nothing is measured.
    void watch(std::optional<int> pid);
    /// As the agent has just read it. A card that does not tell its use has no percentage.
    void noteGpus(std::optional<double> percent, double megabytes);
    void tend(Recorder& recorder);

private:
    struct Sample {
        Millis time = 0;
        ProcessUsage usage;
        /// As `m_watched` was.
        int watched = 0;
    };
    struct GpuUse {
        std::optional<double> percent;
        double megabytes = 0;
        Millis time = 0;
    };

    void record(const Sample& sample, Recorder& recorder);

    std::string m_mark;
    int m_watched = 0;
    Millis m_began = 0;
    std::optional<Millis> m_due;
    Sample m_last;
    std::optional<GpuUse> m_gpus;
    /// Reading all of /proc takes too long for the supervisor's loop.
    std::future<Sample> m_sampling;
};

} // namespace thresher
