#include "agentd/runs/linux_machine.h"

#include "agentd/containers/launcher.h"
#include "agentd/host/installation.h"
#include "common/messages/wording.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "common/serial/packing.h"

#include <algorithm>
#include <sstream>

#include <fcntl.h>

#include <unistd.h>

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

std::string agentIdOf(const fs::path& state, bool isPilot) {
    return Sha256().add(isPilot ? "" : hostName()).add(state.string()).hex().substr(0, 12) + ".";
}

/// Empty on a disk that is too full to keep one.
std::string lastingIdOf(const fs::path& state) {
    std::string id;
    errorOf([&] {
        if (!fs::exists(state / "id")) {
            writeFileDurably(state / "id", randomUuid());
        }
        id = readFile(state / "id");
    });
    return id;
}

} // namespace

LinuxMachine::LinuxMachine(fs::path state, std::optional<Devices> devices, Json ownSettings, bool isPilot)
    : m_state(std::move(state)), m_id(agentIdOf(m_state, isPilot)),
      m_facts{randomUuid(),           lastingIdOf(m_state), buildName(m_state), m_state,
              std::move(ownSettings), hostName(),           systemName()},
      m_host(m_state, m_id), m_ownDevices(std::move(devices).value_or(m_host.devices())), m_setup(m_state),
      m_snapshots(m_state / "snapshots"),
      m_shelf(m_state / "checkpoints", m_setup.currentTrainer(), m_setup.currentRclone()) {
    if (isPilot) {
        m_shelf.trustNeighbours();
    }
    fs::create_directories(runsFolder(m_state));
    fs::create_directories(m_shelf.root());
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

void LinuxMachine::park(wire::Slots promised) {
    m_devices = m_ownDevices = Devices::promised(promised);
    m_host.ignoreGpus();
    m_host.close({"batch.no_job"});
}

void LinuxMachine::limitCores(int cores) {
    m_ownDevices.limitCores(cores);
    m_devices.limitCores(cores);
}

void LinuxMachine::windUp(std::int64_t seconds, Millis jobsStart) {
    m_host.close({"batch.job_ending"});
    m_lookedAt = 0;
    for (auto& [id, run] : m_runs) {
        run.evict(
            {.stop = Directive::Stop::Pause, .patienceSeconds = seconds, .mustHaveSaved = run.adopted() < jobsStart});
    }
}

void LinuxMachine::notify(Notice notice) {
    notice.sender = m_facts.host;
    notice.text = {"notice.from_agent", {{"agent", notice.sender}, {"text", notice.text}}};
    postNotice(notice, m_setup.environment(m_environment, {}), m_state / "agent.log");
}

std::vector<RunId> LinuxMachine::tend() {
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
                m_lookedAt = 0;
            }
        } catch (const std::exception& error) {
            // As on a full disk. It is tried again in the next round, and must not hold up the other runs.
            logWarning("Run " + id.text() + ": " + wording(messageOf(error)));
            m_suspectsDisk = true;
            removeTree(ballast());
            CheckpointStore(m_shelf.root()).abandonAll(id);
        }
        if (run.hasEnded() && run.isForgotten()) {
            CheckpointStore(m_shelf.root()).abandonAll(id);
            run.remove();
            entry = m_runs.erase(entry);
        } else {
            ++entry;
        }
    }
    return grown;
}

std::vector<wire::ToMaster> LinuxMachine::news(bool mayStartRuns) {
    std::vector<wire::ToMaster> messages;
    // While idle, just often enough to keep the cool-down: asking the driver takes milliseconds for each GPU.
    const Millis interval = hasLiveRuns() || m_suspectsDisk || m_hasFreedRoom || m_host.report().diskProblem
                                ? 2000
                                : std::clamp<Millis>(m_setup.settings().cooldownSeconds * 1000 / 2, 1000, 15'000);
    if ((mayStartRuns || hasLiveRuns()) && steadyClock() - m_lookedAt >= interval) {
        messages.emplace_back(look(false));
    }
    if (auto findings = m_examination ? m_examination->findings() : std::nullopt) {
        messages.emplace_back(wire::Findings{std::move(*findings)});
        m_examination.reset();
    }
    std::ranges::move(m_buckets.tend(), std::back_inserter(messages));
    return messages;
}

bool LinuxMachine::watchWith(Poller& poller) const {
    if (m_examination) {
        poller.add(m_examination->descriptor());
    }
    m_buckets.watchWith(poller);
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

bool LinuxMachine::isKeepingOutputs() const {
    return std::ranges::any_of(std::views::values(m_runs), &SupervisedRun::isKeepingOutputs);
}

void LinuxMachine::appendToPlan(std::string_view bytes) {
    const File plan(planFile(), O_WRONLY | O_APPEND);
    plan.write(bytes);
    plan.sync();
}

void LinuxMachine::replacePlan(std::string_view bytes) {
    if (!bytes.empty()) {
        writeFileDurably(planFile(), bytes);
    } else if (fs::exists(planFile())) {
        fs::remove(planFile());
        syncPath(m_state);
    }
}

std::optional<Owner> LinuxMachine::owner() const {
    const fs::path file = m_state / "owner.json";
    return fs::exists(file) ? std::optional(Json::parse(readFile(file)).get<Owner>()) : std::nullopt;
}

void LinuxMachine::setOwner(const Owner& owner) {
    writeFileDurably(m_state / "owner.json", toStrictJson(owner));
}

void LinuxMachine::examine() {
    look(true);
    m_examination.emplace(m_state, m_host, m_setup, m_environment);
}

void LinuxMachine::addSnapshotChunk(const wire::SnapshotChunk& chunk) {
    m_snapshots.addChunk(chunk.snapshot, chunk.index, chunk.bytes.view());
}

std::vector<RunId> LinuxMachine::runs() const {
    std::vector<RunId> ids(m_runs.size());
    std::ranges::transform(m_runs, ids.begin(), [](const auto& entry) { return entry.first; });
    return ids;
}

std::vector<Seat> LinuxMachine::seats() const {
    std::vector<Seat> taken;
    for (const auto& [id, run] : m_runs) {
        if (run.hasProcesses()) {
            taken.push_back({id, run.slots(), run.gpus()});
        }
    }
    return taken;
}

std::vector<away::FoundCheckpoint> LinuxMachine::checkpoints() const {
    return m_shelf.inventory(m_id);
}

void LinuxMachine::launch(const RunSpec& spec, const Directive& directive) {
    if (lastReport().closure) {
        throw Declined::slotsUnavailable(lastReport().closure);
    }
    if (const Message trouble = m_shelf.sharedTrouble(spec)) {
        throw Declined::hostTrouble(trouble);
    }
    if (!spec.checkpoint.empty()) {
        std::ignore = m_shelf.storeOf(spec.checkpoint, spec.resumeFolder).locate(spec.checkpoint);
    }
    // The master's picture is seconds old.
    const std::vector<File> claims = m_host.claim(spec.gpus);
    if (!spec.gpus.empty() || m_suspectsDisk) {
        look(false);
    }
    for (const GpuStatus& gpu : m_host.report().gpus) {
        if (gpu.holder && std::ranges::count(spec.gpus, gpu.uuid) > 0) {
            throw Declined::slotsUnavailable(gpu.holder);
        }
    }
    const Message error =
        m_host.report().diskProblem ? m_host.report().diskProblem : errorOf([&] { start(spec, directive, claims); });
    if (error) {
        removeTree(folderOf(spec.id).root);
        if (error.code.starts_with("disk.") || look(true).diskProblem) {
            throw Declined::hostTrouble(m_host.report().diskProblem);
        }
        throw Failure(error, false);
    }
    adopt(spec.id);
    m_hasLaunched = true;
}

void LinuxMachine::start(const RunSpec& spec, const Directive& directive, const std::vector<File>& claims) {
    const RunFolder folder = folderOf(spec.id);
    const Environment inherited = inheritedBy(spec);
    Launch launch{spec,
                  directive,
                  m_snapshots.use(spec.snapshot),
                  m_shelf.root(),
                  variablesFor(spec, inherited),
                  spec.gpus,
                  static_cast<int>(claims.size()),
                  m_id,
                  m_setup.settings().interface};
    const std::vector<std::string> hook = hookPrefix(launch.code, spec.config);
    launch.hasStartupHook = !hook.empty();
    launch.prefix = m_setup.command(inContainer(folder, m_setup.settings(), launch, hook));
    launch.spec.command.insert(launch.spec.command.begin(), launch.prefix.begin(), launch.prefix.end());
    if (!fs::exists(ballast())) {
        writeFile(ballast(), randomBytes(std::size_t{1} << 18U));
    }
    m_shelf.rememberShare(spec.sharedFolder);
    fs::create_directories(folder.root);
    writeFile(folder.launch(), pack(launch));
    writeFile(folder.mark(), launch.variables.at(markVariable));
    const auto lock = tryLock(folder.lock());
    const Descriptor socket = LineSocket::listen(socketOf(spec.id));
    std::vector descriptors{lock ? lock->descriptor() : -1, socket.get()};
    std::ranges::transform(claims, std::back_inserter(descriptors), &File::descriptor);
    std::vector<std::string> command{programFolder() / "thresher-supervisor", folder.root};
    if (!claims.empty()) {
        // For the colleague who looks at the process list to see what has the GPU.
        command.push_back("(to get its GPU back, see " + m_host.board().instructions().string() + ")");
    }
    startDetached(command, inherited, folder.supervisorLog(), descriptors);
}

void LinuxMachine::steer(const RunId& run, const Directive& directive) {
    if (const auto found = m_runs.find(run); found != m_runs.end()) {
        found->second.steer(directive);
    }
}

JournalSlice LinuxMachine::readJournal(const RunId& run, std::int64_t position) {
    JournalSlice slice = m_runs.at(run).read(position);
    // A quota shows only when a write is tried, which is too slow to do before every run.
    if (!slice.records.empty()) {
        logIfFails("Reading a journal's last record", [&] {
            const auto exit = decodeExit(slice.records.back().view());
            m_suspectsDisk = m_suspectsDisk || (exit && exit->is<exit_cause::DiskFull>());
        });
    }
    return slice;
}

void LinuxMachine::forget(const RunId& run) {
    if (const auto found = m_runs.find(run); found != m_runs.end()) {
        found->second.forget();
    }
}

fs::path LinuxMachine::socketOf(const RunId& run) const {
    return socketFolder(m_state) / run.text();
}

/// No backup has the submitter's variables, so a restored experiment gets the master's.
Environment LinuxMachine::inheritedBy(const RunSpec& spec) const {
    const fs::path file = environmentsFolder(m_state) / spec.environment;
    return isUuid(spec.environment) && fs::exists(file) ? unpack<Environment>(readFile(file)) : m_environment;
}

/// Only what differs from the inherited environment, which may hold secrets and so stays out of the run's folder.
Environment LinuxMachine::variablesFor(const RunSpec& spec, const Environment& inherited) const {
    Environment all = m_setup.environment(inherited, spec.variables);
    m_devices.confine(all, spec.gpus, std::ssize(spec.slots), m_setup.settings().slotsPerGpu);
    all[markVariable] = randomUuid();
    all["THRESHER_SOCKET"] = socketOf(spec.id);
    all["THRESHER_INFO"] = folderOf(spec.id).info();
    all["THRESHER_EXPERIMENT_ID"] = std::to_string(numberOf(spec.experiment));
    all["THRESHER_TRIAL_ID"] = std::to_string(numberOf(spec.id.trial));
    all["THRESHER_TRIAL_SEED"] = std::to_string(spec.seed);
    std::erase_if(all, [&](const auto& variable) {
        const auto same = inherited.find(variable.first);
        return same != inherited.end() && same->second == variable.second;
    });
    return all;
}

void LinuxMachine::adopt(const RunId& run) {
    m_runs.try_emplace(run, run, folderOf(run), socketOf(run), m_shelf.root());
}

const HostReport& LinuxMachine::look(bool probesDisk) {
    m_lookedAt = steadyClock();
    m_hasFreedRoom = false;
    std::vector<GpuWatch::OwnRun> own;
    for (const auto& [id, run] : m_runs) {
        if (run.hasProcesses()) {
            own.push_back({id.trial, run.gpus(), run.mark()});
        }
    }
    const HostReport& report =
        m_host.look(own, m_setup.settings().cooldownSeconds * 1000, std::exchange(m_suspectsDisk, false) || probesDisk);
    for (const GpuStatus& gpu : report.gpus) {
        for (auto& [id, run] : m_runs) {
            if (gpu.isReclaimed && std::ranges::count(run.gpus(), gpu.uuid) > 0) {
                run.evict({.stop = Directive::Stop::End, .patienceSeconds = reclaimPatienceSeconds});
            }
        }
    }
    return report;
}

} // namespace thresher
