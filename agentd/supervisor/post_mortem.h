#pragma once

#include "common/os/files.h"
#include "common/wire/records.h"

#include <deque>

namespace thresher {

/// Names the cause of a crash where the exit status alone would not.
class PostMortem {
public:
    /// Made when the run starts.
    explicit PostMortem(fs::path checkpoints);

    /// Looks at the disk while a checkpoint that could not be written is still on it, with that many bytes.
    void noteFailedCheckpoint(std::int64_t bytes);
    /// `status` is as `waitpid` gives it.
    [[nodiscard]] ExitRecord explain(ExitRecord exit, int status, const std::deque<std::string>& lastLines) const;

private:
    fs::path m_checkpoints;
    std::int64_t m_kernelKills;
    Message m_diskProblem;
    std::int64_t m_failedBytes = 0;
};

/// Adds the config key that builds an environment to the cause of a crash for lack of a Python module.
ExitRecord withOfferOfEnvironment(ExitRecord exit);

} // namespace thresher
