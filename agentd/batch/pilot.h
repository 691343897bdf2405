#pragma once

#include "agentd/batch/jobs_folder.h"

namespace thresher {

/// The agent on one node of a job. It runs trials until the job is idle, canceled or near its time limit, and gives the
/// status to exit with.
int runPilot(const JobsFolder& jobs, int number, const BatchSettings& settings);

} // namespace thresher
