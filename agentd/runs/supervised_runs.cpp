#include "agentd/runs/supervised_runs.h"

#include "agentd/host/installation.h"
#include "agentd/storage/checkpoint_store.h"
#include "common/base/invariant.h"
#include "common/messages/wording.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "common/wire/state_file.h"

#include <algorithm>
#include <fcntl.h>
#include <ranges>
#include <sstream>

namespace thresher {
namespace {

std::optional<RunId> parseRunId(const std::string& text) {
    std::istringstream parts(text);
    std::int64_t trial = 0;
    RunId run;
    char dot = 0;
    parts >> trial >> dot >> run.grant >> dot >> run.attempt;
    run.trial = TrialId{trial};
    return run.text() == text ? std::optional(run) : std::nullopt;
}

} // namespace

SupervisedRuns::SupervisedRuns(fs::path state, fs::path checkpoints, LookSchedule& looks)
    : m_state(std::move(state)), m_checkpoints(std::move(checkpoints)), m_looks(looks) {
    fs::create_directories(runsFolder(m_state));
    for (const auto& entry : fs::directory_iterator(runsFolder(m_state))) {
        if (const auto run = parseRunId(entry.path().filename())) {
            // A later release's journal would be taken for a torn one, and cut off.
            if (fs::is_regular_file(folderOf(*run).journal())) {
                hasJournalHeader(File(folderOf(*run).journal(), O_RDONLY));
            }
            adopt(*run);
        }
    }
}

void SupervisedRuns::adopt(const RunId& run) {
    const bool isNew = !has(run) && m_runs.try_emplace(run, run, folderOf(run), socketOf(run), m_checkpoints).second;
    invariant(isNew, "a run is adopted once");
}

std::vector<RunId> SupervisedRuns::tend() {
    std::vector<RunId> grown;
    for (auto entry = m_runs.begin(); entry != m_runs.end();) {
        auto& [id, run] = *entry;
        try {
            const bool wasKeeping = run.isKeepingOutputs();
            if (run.tend()) {
                grown.push_back(id);
            }
            // Storing equal files once has made room.
            if (wasKeeping && !run.isKeepingOutputs()) {
                m_looks.lookAtOnce();
            }
        } catch (const std::exception& error) {
            // As on a full disk. The run is tended again in the next round, and must not hold up the other runs.
            logWarning("Run " + id.text() + ": " + wording(messageOf(error)));
            m_looks.suspectDisk();
            removeTree(ballast());
            CheckpointStore(m_checkpoints).abandonAll(id);
        }
        if (run.hasEnded() && run.isForgotten()) {
            CheckpointStore(m_checkpoints).abandonAll(id);
            run.remove();
            entry = m_runs.erase(entry);
        } else if (run.hasEnded()) {
            m_ended.insert(m_runs.extract(entry++));
        } else {
            ++entry;
        }
    }
    return grown;
}

bool SupervisedRuns::watchWith(Poller& poller) const {
    bool watchesAll = true;
    for (const auto& [id, run] : m_runs) {
        if (const auto descriptor = run.descriptor()) {
            poller.add(*descriptor);
        } else if (!run.hasEnded()) {
            watchesAll = false;
        }
    }
    return watchesAll;
}

void SupervisedRuns::pauseAll(std::int64_t seconds, Millis jobsStart) {
    for (auto& [id, run] : m_runs) {
        run.evict(
            {.stop = Directive::Stop::Pause, .patienceSeconds = seconds, .mustHaveSaved = run.adopted() < jobsStart});
    }
}

void SupervisedRuns::evictFrom(const std::string& gpu) {
    for (auto& [id, run] : m_runs) {
        if (std::ranges::count(run.gpus(), gpu) > 0) {
            run.evict({.stop = Directive::Stop::End, .patienceSeconds = reclaimPatienceSeconds});
        }
    }
}

void SupervisedRuns::tellOfGpus(const std::vector<GpuStatus>& gpus) {
    for (auto& [id, run] : m_runs) {
        run.tellOfGpus(gpus);
    }
}

bool SupervisedRuns::hasLiveRuns() const {
    return std::ranges::any_of(m_runs, [](const auto& entry) { return entry.second.hasProcesses(); });
}

bool SupervisedRuns::isKeepingOutputs() const {
    return std::ranges::any_of(std::views::values(m_runs), &SupervisedRun::isKeepingOutputs);
}

std::vector<GpuWatch::OwnRun> SupervisedRuns::liveRuns() const {
    std::vector<GpuWatch::OwnRun> live;
    for (const auto& [id, run] : m_runs) {
        if (run.hasProcesses()) {
            live.push_back({id, run.gpus(), run.mark(), folderOf(id).root, run.hasLaunch()});
        }
    }
    return live;
}

RunFolder SupervisedRuns::folderOf(const RunId& run) const {
    return {runsFolder(m_state) / run.text()};
}

fs::path SupervisedRuns::socketOf(const RunId& run) const {
    return socketFolder(m_state) / run.text();
}

void SupervisedRuns::keepBallast() const {
    constexpr std::size_t size = std::size_t{1} << 18U;
    if (std::error_code absent; fs::file_size(ballast(), absent) != size) {
        writeFile(ballast(), randomBytes(size));
    }
}

std::vector<RunId> SupervisedRuns::ids() const {
    std::vector<RunId> all;
    std::ranges::merge(std::views::keys(m_runs), std::views::keys(m_ended), std::back_inserter(all));
    return all;
}

Bytes SupervisedRuns::planEntryOf(const RunId& run) const {
    return readState<Launch>(folderOf(run).launch()).spec.planEntry;
}

std::vector<Seat> SupervisedRuns::seats() const {
    std::vector<Seat> taken;
    for (const auto& [id, run] : m_runs) {
        if (run.hasProcesses()) {
            taken.push_back({id, run.slots(), run.gpus()});
        }
    }
    return taken;
}

void SupervisedRuns::steer(const RunId& run, const Directive& directive) {
    if (const auto found = m_runs.find(run); found != m_runs.end()) {
        found->second.steer(directive);
    }
}

JournalSlice SupervisedRuns::readJournal(const RunId& run, std::int64_t position) {
    JournalSlice slice = at(run).read(position);
    if (!slice.records.empty()) {
        logIfFails("Reading a journal's last record", [&] {
            const auto exit = decodeExit(slice.records.back().view());
            if (exit && exit->is<exit_cause::DiskFull>()) {
                m_looks.suspectDisk();
            }
        });
    }
    return slice;
}

void SupervisedRuns::forget(const RunId& run) {
    m_runs.insert(m_ended.extract(run));
    if (const auto found = m_runs.find(run); found != m_runs.end()) {
        found->second.forget();
    }
}

} // namespace thresher
