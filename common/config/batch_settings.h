#pragma once

#include "common/base/fields.h"

namespace thresher {

/// What each job asks of a cluster: the typed view of `batchKeys`.
struct BatchSettings {
    std::string system;
    std::string partition;
    std::string account;
    /// What a job asks for on each node.
    int gpus = 0;
    /// Only then may a job take whole nodes for their GPUs, where Slurm knows of none.
    bool areGpusGiven = false;
    std::string gpuType;
    int cpus = 1;
    std::string memory;
    int nodes = 1;
    std::int64_t seconds = 0;
    int mostJobs = 1;
    std::vector<std::string> arguments;
    /// How long before its limit a job has its trials save, and how long it stays with nothing to run.
    std::int64_t saveSeconds = 0;
    std::int64_t idleSeconds = 0;

    /// Reads a server's settings; nothing unless the server is a cluster. Refuses values that contradict each other.
    static std::optional<BatchSettings> from(const Json& settings);

    bool operator==(const BatchSettings&) const = default;
    THRESHER_FIELDS(BatchSettings, system, partition, account, gpus, areGpusGiven, gpuType, cpus, memory, nodes,
                    seconds, mostJobs, arguments, saveSeconds, idleSeconds)
};

/// Reads `minutes`, `minutes:seconds`, `hours:minutes:seconds` or `days-hours[:minutes[:seconds]]`, as Slurm has them.
std::optional<std::int64_t> secondsOfTimeLimit(const std::string& text);

/// Names the agent on one node of a cluster's job: "2" for the first of job 2, then "2.2". Both count from 1.
std::string pilotKey(int job, int node);

} // namespace thresher
