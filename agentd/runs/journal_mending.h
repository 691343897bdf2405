#pragma once

#include "agentd/runs/machine.h"

namespace thresher {

/// The next slice of a run's journal. Where that is damaged, or ends a lost run, it also has the records of the
/// checkpoints and outputs that the journal does not tell of, made again from their manifests.
JournalSlice readMendedJournal(const Machine& machine, const RunId& run, std::int64_t position);

} // namespace thresher
