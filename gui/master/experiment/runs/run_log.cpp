#include "gui/master/experiment/runs/run_log.h"

#include "gui/master/store/store.h"

namespace thresher {

void addToLog(Surroundings& surroundings, const RunId& run, const Message& text) {
    surroundings.store.appendLog(run, {.time = surroundings.now(), .stream = LogStream::System, .note = text});
}

void logAdoptedStart(Surroundings& surroundings, const Run& run) {
    Message from;
    if (run.resumeStep) {
        from = {"run.from_checkpoint", {{"uuid", run.checkpoint}, {"steps", *run.resumeStep}}};
    }
    const Message text{run.isOffline ? "run.started_offline" : "run.started",
                       {{"run", run.id.text()}, {"agent", run.agent}, {"from", from}}};
    surroundings.store.appendLog(run.id, {.time = run.started, .stream = LogStream::System, .note = text});
}

} // namespace thresher
