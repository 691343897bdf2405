#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"

/// How a trial's sets of outputs, of which each run leaves one on each host, add up.
namespace thresher {

/// The set that a run on that host finds in place; null if its trial would start over, or has written nothing since.
const Checkpoint* outputsToResume(const CheckpointLedger& ledger, TrialId trial, int host = 0);

api::Outputs listOutputs(const CheckpointLedger& ledger, const api::ListOutputs& request);

/// Whether a `checkpoint_pattern` names the file, or one of its folders.
bool matchesPattern(const api::OutputFile& file, std::string pattern);

} // namespace thresher
