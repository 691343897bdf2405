#include "gui/cli/master_control.h"

#include "common/os/places.h"
#include "common/wire/run_spec.h"
#include "gui/cli/output.h"
#include "gui/cli/waiting.h"
#include "gui/client/attaching.h"
#include "gui/master/store/backup.h"

namespace thresher::cli {

bool stopEverything(const Workspace& workspace, bool letsRunsSave) {
    const api::Shutdown request{.letsRunsSave = letsRunsSave};
    const auto hasStopped = [&] {
        return !isLocked(workspace.lock()) && (workspace.attachment() || !hasAgentProcesses(workspace.localAgent()));
    };
    if (hasStopped()) {
        return false;
    }
    try {
        Client(workspace).call(request);
    } catch (const MasterLost&) { // NOLINT(bugprone-empty-catch): the loop below tells whether the master has acted.
    }
    for (int seconds = 0; !waitUntil(hasStopped, 1000); ++seconds) {
        if (seconds == 2 && letsRunsSave) {
            printNotice(
                "Waiting for the trials to save, for five minutes at most. `thresher shutdown --now` ends them.");
        }
        if (seconds == 40 + (letsRunsSave ? reclaimPatienceSeconds + 30 : 0)) {
            fail("master.no_answer", {{"log", workspace.log().string()}});
        }
        // A master that was just being started, as by a window that closes, may have taken the place of the first.
        try {
            Client(workspace, Client::IfAbsent::Fail).call(request);
        } catch (const Failure&) {
            continue; // As a rule no master is left to ask. One that stays is reported above.
        }
    }
    return true;
}

void restoreFrom(const Workspace& workspace, const fs::path& parcel, bool isCurrent) {
    const std::string id = stageRestore(workspace, parcel, isCurrent);
    if (const auto lineage = lineageOf(workspace); !lineage || lineage->workspace == id) {
        reloadMaster(workspace);
    } else if (isLocked(workspace.lock())) {
        // The local agent would refuse the restored master. The master itself stays: it may be a service.
        Client(workspace).call(api::Shutdown{.isReload = true, .stopsAgent = true});
    } else {
        // A master that is started to end that agent must still be the old one.
        const fs::path staged = fs::path(workspace.restored()).concat(".waiting");
        fs::rename(workspace.restored(), staged);
        stopEverything(workspace);
        fs::rename(staged, workspace.restored());
    }
    waitUntil([&] { return !fs::exists(workspace.restored()) || !isLocked(workspace.lock()); }, 40'000);
}

} // namespace thresher::cli
