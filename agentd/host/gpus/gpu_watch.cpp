#include "agentd/host/gpus/gpu_watch.h"

#include "agentd/host/process_table.h"
#include "common/config/server_settings.h"

#include <algorithm>

namespace thresher {
namespace {

/// A CUDA context alone takes more than the first. A desktop, with a browser, stays under the second.
constexpr std::int64_t leastComputeMemory = std::int64_t{128} << 20U;
constexpr std::int64_t leastOtherMemory = std::int64_t{1} << 30U;
/// The driver takes a moment to free what a process has left.
constexpr Millis releaseDelay = 5000;

} // namespace

std::vector<GpuStatus> GpuWatch::judge(const std::vector<GpuReading>& readings, const GpuBoard::Postings& postings,
                                       const std::vector<OwnRun>& runs, Millis cooldown, Millis now) {
    std::vector<GpuStatus> statuses;
    for (const GpuReading& reading : readings) {
        GpuStatus& gpu = statuses.emplace_back(reading.status);
        History& history = m_histories[gpu.uuid];
        for (const OwnRun& run : runs) {
            if (std::ranges::count(run.gpus, gpu.uuid) > 0) {
                gpu.trials.push_back(run.trial);
                history.oursAt = now;
            }
        }
        gpu.holder = userOf(reading, runs, history.oursAt != 0 && now - history.oursAt < releaseDelay, history);
        if (const auto claim = std::ranges::find(postings.claims, gpu.uuid, &GpuBoard::Posting::gpu);
            claim != postings.claims.end()) {
            gpu.holder = {"gpu.claimed", {{"index", gpu.index}, {"user", claim->user}}};
        }
        if (gpu.holder) {
            history.heldAt = now;
        } else if (history.heldAt && now - *history.heldAt < cooldown) {
            gpu.holder = {"gpu.cooling", {{"index", gpu.index}, {"seconds", cooldown / 1000}}};
        }
        for (const auto& [name, user] : postings.requests) {
            if (name == "all" || namesGpu(name, gpu.index, gpu.uuid)) {
                gpu.holder = {"gpu.reclaimed", {{"index", gpu.index}, {"user", user}}};
                gpu.isReclaimed = true;
            }
        }
    }
    return statuses;
}

Message GpuWatch::userOf(const GpuReading& reading, const std::vector<OwnRun>& runs, bool isOurs, History& history) {
    const std::set<int> knownAsOurs = std::exchange(history.ownProcesses, {});
    std::int64_t unexplained = reading.status.usedMemory;
    Message user;
    for (const GpuProcess& process : reading.processes) {
        unexplained -= process.memory.value_or(0);
        const ProcessOwner owner = ownerOfProcess(process.pid);
        // In a container the driver gives the host's ids, under which not even our own processes can be found.
        // Such a guess lapses with our run, since the process may as well be a colleague's.
        if (isOurs && owner.user.empty()) {
            continue;
        }
        if (knownAsOurs.contains(process.pid) ||
            std::ranges::any_of(runs, [&](const OwnRun& run) { return isMarked(process.pid, run.mark); })) {
            history.ownProcesses.insert(process.pid);
        } else if (process.isDisplay ? process.memory.value_or(0) >= leastOtherMemory
                                     : process.memory.value_or(leastComputeMemory) >= leastComputeMemory) {
            const Json args{{"index", reading.status.index},
                            {"user", owner.user},
                            {"program", owner.program},
                            {"pid", process.pid}};
            user = owner.user.empty() ? Message{"gpu.used_unseen", args} : Message{"gpu.used", args};
        }
    }
    const bool isHidden = !user && !isOurs && unexplained >= leastOtherMemory;
    return isHidden ? Message{"gpu.used_unseen", {{"index", reading.status.index}}} : user;
}

} // namespace thresher
