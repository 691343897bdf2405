#include "agentd/linux_machine.h"

#include "common/crypto.h"
#include "common/log.h"
#include "common/places.h"

#include <algorithm>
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

std::string joinPaths(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + ":" + second;
}

} // namespace

LinuxMachine::LinuxMachine(fs::path state, Devices devices)
    : m_state(std::move(state)), m_ownDevices(std::move(devices)), m_snapshots(m_state / "snapshots"),
      m_checkpoints(m_state / "checkpoints") {
    fs::create_directories(m_state / "runs");
    fs::create_directories(m_state / "checkpoints");
    for (const auto& entry : fs::directory_iterator(m_state / "runs")) {
        if (const auto run = parseRunId(entry.path().filename())) {
            adopt(*run);
        }
    }
}

std::vector<RunId> LinuxMachine::tend() {
    std::vector<RunId> grown;
    for (auto entry = m_runs.begin(); entry != m_runs.end();) {
        auto& [id, run] = *entry;
        try {
            if (run.tend()) {
                grown.push_back(id);
            }
        } catch (const std::exception& error) {
            // As on a full disk. It is tried again in the next round, and must not hold up the other runs.
            logWarning("Run " + id.text() + ": " + wording(messageOf(error)));
        }
        if (run.hasEnded() && run.isForgotten()) {
            m_checkpoints.abandonAll(id);
            run.remove();
            entry = m_runs.erase(entry);
        } else {
            ++entry;
        }
    }
    return grown;
}

bool LinuxMachine::watchWith(Poller& poller) const {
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

bool LinuxMachine::hasLiveRuns() const {
    return std::ranges::any_of(m_runs, [](const auto& entry) { return entry.second.hasProcesses(); });
}

std::optional<Owner> LinuxMachine::owner() const {
    const fs::path file = m_state / "owner.json";
    return fs::exists(file) ? std::optional(Json::parse(readFile(file)).get<Owner>()) : std::nullopt;
}

void LinuxMachine::setOwner(const Owner& owner) {
    writeFileDurably(m_state / "owner.json", toStrictJson(owner));
}

void LinuxMachine::addSnapshotChunk(const wire::SnapshotChunk& chunk) {
    m_snapshots.addChunk(chunk.snapshot, chunk.index, chunk.bytes.view());
}

std::vector<RunId> LinuxMachine::runs() const {
    std::vector<RunId> ids(m_runs.size());
    std::ranges::transform(m_runs, ids.begin(), [](const auto& entry) { return entry.first; });
    return ids;
}

void LinuxMachine::launch(const RunSpec& spec, const Directive& directive) {
    const RunFolder folder = folderOf(spec.id);
    try {
        const Launch launch{spec,
                            directive,
                            m_snapshots.use(spec.snapshot),
                            m_state / "checkpoints",
                            variablesFor(spec),
                            m_devices.gpuUuids(spec.slots)};
        fs::create_directories(folder.root);
        writeFile(folder.launch(), pack(launch));
        writeFile(folder.mark(), launch.variables.at(markVariable));
        const auto lock = tryLock(folder.lock());
        const Descriptor socket = LineSocket::listen(socketOf(spec.id));
        startDetached({programFolder() / "thresher-supervisor", folder.root}, m_environment, folder.supervisorLog(),
                      {lock ? lock->descriptor() : -1, socket.get()});
    } catch (const std::exception&) {
        removeTree(folder.root);
        throw;
    }
    adopt(spec.id);
}

void LinuxMachine::steer(const RunId& run, const Directive& directive) {
    if (const auto found = m_runs.find(run); found != m_runs.end()) {
        found->second.steer(directive);
    }
}

JournalSlice LinuxMachine::readJournal(const RunId& run, std::int64_t position) {
    return m_runs.at(run).read(position);
}

void LinuxMachine::forget(const RunId& run) {
    if (const auto found = m_runs.find(run); found != m_runs.end()) {
        found->second.forget();
    }
}

std::string LinuxMachine::readCheckpoint(const wire::ReadCheckpoint& request) {
    return m_checkpoints.read(request.uuid, request.path, request.offset, wire::chunkSize);
}

fs::path LinuxMachine::socketOf(const RunId& run) const {
    return socketFolder(m_state) / run.text();
}

/// Only what differs from the inherited environment, which may hold secrets and so stays off the disk.
Environment LinuxMachine::variablesFor(const RunSpec& spec) const {
    Environment all = m_environment;
    for (const std::string& assignment : spec.variables) {
        const auto equals = assignment.find('=');
        all[assignment.substr(0, equals)] = assignment.substr(equals + 1);
    }
    m_devices.confine(all, spec.slots);
    all.emplace("PYTHONUNBUFFERED", "1");
    all.emplace("PATH", "/usr/local/bin:/usr/bin:/bin");
    all["PATH"] = joinPaths(all["PATH"], programFolder());
    all["PYTHONPATH"] = joinPaths(sharedDataFolder() / "python", all["PYTHONPATH"]);
    all[markVariable] = randomUuid();
    all["THRESHER_SOCKET"] = socketOf(spec.id);
    all["THRESHER_INFO"] = folderOf(spec.id).info();
    all["THRESHER_EXPERIMENT_ID"] = std::to_string(numberOf(spec.experiment));
    all["THRESHER_TRIAL_ID"] = std::to_string(numberOf(spec.id.trial));
    all["THRESHER_TRIAL_SEED"] = std::to_string(spec.seed);
    std::erase_if(all, [&](const auto& variable) {
        const auto inherited = m_environment.find(variable.first);
        return inherited != m_environment.end() && inherited->second == variable.second;
    });
    return all;
}

void LinuxMachine::adopt(const RunId& run) {
    m_runs.try_emplace(run, folderOf(run), socketOf(run));
}

} // namespace thresher
