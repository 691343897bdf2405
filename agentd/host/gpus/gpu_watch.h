#pragma once

#include "agentd/host/gpus/gpu_board.h"
#include "agentd/host/gpus/nvml_driver.h"

#include <map>
#include <set>

namespace thresher {

/// Decides whose each GPU is.
class GpuWatch {
public:
    /// One of our runs that has GPUs.
    struct OwnRun {
        TrialId trial{};
        std::vector<std::string> gpus;
        std::string mark;
    };

    /// Gives each reading's status, with its holder and our trials filled in.
    std::vector<GpuStatus> judge(const std::vector<GpuReading>& readings, const GpuBoard::Postings& postings,
                                 const std::vector<OwnRun>& runs, Millis cooldown, Millis now);

private:
    struct History {
        /// When somebody else was last seen to have it.
        std::optional<Millis> heldAt;
        Millis oursAt = 0;
        /// A process that is ending can no longer be told by its environment.
        std::set<int> ownProcesses;
    };

    static Message userOf(const GpuReading& reading, const std::vector<OwnRun>& runs, bool isOurs, History& history);

    std::map<std::string, History> m_histories;
};

} // namespace thresher
