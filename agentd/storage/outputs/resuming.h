#pragma once

#include "agentd/storage/run_folder.h"
#include "common/base/message.h"

/// Gives a run that resumes private copies of what its trial has written so far.
namespace thresher {

/// Where the copies wait while a `startup-hook.sh` runs, which expects the code as it was submitted. The hook's
/// wrapper then moves them into the folder above.
inline fs::path waitingOutputs(const RunFolder& folder) {
    return folder.scratch() / "waiting-outputs";
}
inline constexpr const char* waitingOutputsVariable = "THRESHER_WAITING_OUTPUTS";

/// Gives the reason if the run has to do without them. It throws only if they cannot be written.
Message restoreOutputs(const RunFolder& folder, const Launch& launch);

enum class Restoration : std::uint8_t {
    /// Restoring was cut short, so a file that is missing need not have been removed by the script.
    Unfinished,
    /// Some files were left out, as when new code or a link has taken their place.
    Partial,
    Whole,
};

Restoration restorationOf(const RunFolder& folder);

/// Whether that path in a set is a change to a copy of a checkpoint. The next run gets a fresh copy instead.
inline bool isOfRestoredCheckpoint(const std::string& name) {
    return name.starts_with("restored/");
}

} // namespace thresher
