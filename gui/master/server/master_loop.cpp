#include "gui/master/server/master_loop.h"

#include "common/messages/wording.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "gui/master/server/local_listener.h"
#include "gui/master/server/ssh_relay_listener.h"
#include "gui/master/server/tcp_relay_listener.h"
#include "gui/master/services/parcels.h"
#include "gui/master/services/request_errors.h"

#include <algorithm>

#include <random>

namespace thresher {
namespace {

constexpr Millis longestShutdown = 30'000;
constexpr Millis longestSaving = (reclaimPatienceSeconds + 30) * 1000;

std::string endOfLog(const fs::path& path) {
    constexpr std::int64_t most = std::int64_t{1} << 18U;
    const File log(path, OpenMode::Read);
    const std::int64_t from = std::max<std::int64_t>(0, log.size() - most);
    const std::string text = log.read(from, most);
    return from == 0 ? text : text.substr(text.find('\n') + 1);
}

} // namespace

fs::path privateFile(const fs::path& path) {
    if (!fs::exists(path)) {
        writeFile(path, "");
    }
    return path;
}

MasterLoop::MasterLoop(const Workspace& workspace, const ServeOptions& options, const Message& whyDiskFull)
    : m_workspace(workspace), m_options(options), m_store(privateFile(workspace.database())),
      m_origin(workspace, m_store, static_cast<bool>(whyDiskFull)),
      m_disk(workspace, m_store, static_cast<bool>(whyDiskFull)), m_keys(KeyPair::loadOrCreate(workspace.key())),
      m_surroundings{m_store, wallClock, [] { return std::random_device()(); },
                     [this] { return endOfLog(m_workspace.log()); }},
      m_lastBusy(steadyClock()), m_lastRequest(m_lastBusy) {
    m_surroundings.trickle.setPatience(Trickle::usualPatience);
    openListeners();
    if (isCopy()) {
        m_master.standAside(m_origin.whyCopy());
        m_store.database().leaveFilesOnClosing();
        // What a copy works out for itself stays in memory. In the log, it would pass for a sync from outside.
        m_store.database().runScript("PRAGMA cache_spill = OFF");
        if (!m_master.hasYielded()) {
            m_origin.watchForSyncs();
        }
    } else if (whyDiskFull) {
        m_master.awaitRoom(whyDiskFull);
    } else if (options.cpuSlots) {
        m_master.onRequest({}, api::SetCpuSlots{*options.cpuSlots, true});
    }
    followAgents();
}

HostProcess MasterLoop::hostProcess() {
    return {
        .workspace = m_workspace,
        .publicKey = toHex(m_keys.publicKey),
        .offload =
            [this](SideThread side, const Caller& caller, DatabaseJob job) {
                RequestThread& thread = side == SideThread::Reads ? m_reads : m_parcels;
                thread.offer(caller, std::move(job));
            },
        .subscribe = [this](const Caller& caller) { m_subscribers.add(caller); },
        .shutDown = [this](const Caller& caller, const api::Shutdown& request) { onShutdown(caller, request); },
        .makeRoom = [this] { m_disk.makeRoom(); },
        .admitSubmitter =
            [this](const Caller& caller, api::Submitter& submitter, std::map<std::string, std::string>& localLinks) {
                asRefusal([&] { m_submitters.admit(submitter, localLinks, caller.isRemote); });
            },
    };
}

void MasterLoop::openListeners() {
    m_clients.add(std::make_unique<LocalListener>(m_workspace));
    m_clients.add(std::make_unique<SshRelayListener>(m_workspace));
    if (!m_options.listen.empty()) {
        auto tcp = std::make_unique<TcpRelayListener>(m_options.listen, m_keys);
        m_tcpAddress = tcp->address();
        m_clients.add(std::move(tcp));
    }
    m_clients.admit(m_store.people());
}

ServeOutcome MasterLoop::run(const Waker& stop) {
    const std::string port =
        m_tcpAddress.empty() ? "" : ", also on " + m_tcpAddress + " with the key " + toHex(m_keys.publicKey);
    logInfo("The master of " + m_workspace.root().string() + " is ready" + port);
    if (isCopy()) {
        logWarning(wording(m_origin.whyCopy()));
    }
    try {
        while (!stop.take() && isInPlace() && !isDone()) {
            runRound();
            waitForWork(stop);
        }
        if (!isCopy() && !m_surroundings.trickle.isEmpty()) {
            logIfFails("Storing the last reports", [&] { m_surroundings.trickle.commit(); });
        }
        logIfFails("Counting the use of the database", [&] { m_origin.countUse(); });
        if (!isCopy()) {
            m_disk.fillReserve();
        }
    } catch (const StateInDoubt& error) {
        // Nothing of this round has been committed or sent, so the next master finds what it would after a crash.
        logWarning(std::string("A request has failed, so the master loads its database again: ") + error.what());
        m_clients.reply(error.caller(), error.reply());
        m_reloads = m_reloads || (!m_savingUntil && !m_shutdownBy && !m_handOver.hasBegun());
    }
    if (m_shutdownBy && !m_reloads) {
        m_subscribers.publish({.isShuttingDown = true});
        removeTree(socketFolder(m_workspace.root()));
    }
    m_origin.noteUse();
    return {.leftWork = !m_shutdownBy && !isCopy() && !m_workspace.isRemoved() && m_master.experiments().hasWork(),
            .startsAfresh = m_reloads,
            .takesOver = m_takesOver};
}

bool MasterLoop::isInPlace() {
    if (m_workspace.isRemoved()) {
        logWarning("The workspace has been removed, so its master leaves");
        m_reloads = false;
        return false;
    }
    if (m_origin.hasChanged()) {
        m_reloads = true;
        return false;
    }
    return true;
}

void MasterLoop::doChores() {
    const Millis now = steadyClock();
    if (now >= m_nextLook) {
        m_nextLook = now + 1000;
        logIfFails("Listening again", [this] { m_clients.stayReachable(); });
    }
    if (now >= m_nextSweep) {
        removeParcels(m_workspace, std::chrono::minutes(30));
        if (std::exchange(m_nextSweep, now + 600'000) != 0) {
            m_origin.countUse();
            m_origin.noteUse();
        }
    }
}

/// Going on without that agent would still delete the shared checkpoints, and tell the webhooks, of the new original.
void MasterLoop::yieldIfSuperseded() {
    const auto hasRefused = [](const auto& entry) { return entry.second.problem.code == "agent.older_epoch"; };
    if (isCopy() || m_savingUntil || m_shutdownBy || std::ranges::none_of(m_master.fleet().agents(), hasRefused)) {
        return;
    }
    m_origin.yield();
    m_links.dropAll();
    m_master.standAside(m_origin.whyCopy());
}

void MasterLoop::runRound() {
    receiveRequests();
    for (const sampling::Fitted& fitted : m_fits.takeResults()) {
        m_master.onFitted(fitted);
    }
    m_links.tend();
    Outbox outbox = m_master.commit();
    // Before the reply, so that a small experiment is out of the file when its deletion is confirmed.
    tendDisk();
    deliver(std::move(outbox));
    yieldIfSuperseded();
    doChores();
}

void MasterLoop::receiveRequests() {
    constexpr int mostAtOnce = 256;
    for (int count = 0; count < mostAtOnce && !m_reloads; ++count) {
        auto call = m_clients.receive();
        if (!call) {
            return;
        }
        if (call->bytes.empty()) {
            m_subscribers.remove(call->caller.client);
            continue;
        }
        m_lastBusy = m_lastRequest = steadyClock();
        if (!m_handOver.admits(call->caller.client, m_lastBusy)) {
            continue;
        }
        api::Request request;
        try {
            request = api::decodeCall(call->bytes, call->caller.ticket);
        } catch (const std::exception& error) {
            m_surroundings.reply(call->caller, api::errorOf(error));
            continue;
        }
        m_master.onRequest(call->caller, std::move(request));
    }
}

void MasterLoop::tendDisk() {
    if (isCopy()) {
        return;
    }
    constexpr Millis quiet = 5000;
    m_disk.tend(steadyClock() - m_lastRequest > quiet && !m_master.experiments().hasWork(), [this] {
        Poller poller;
        m_clients.watchWith(poller);
        return poller.wait({});
    });
    m_reloads = m_reloads || (m_disk.hasFoundRoom() && !m_savingUntil && !m_shutdownBy && !m_handOver.hasBegun());
}

void MasterLoop::followAgents() {
    // With no link, the servers go on alone. The local agent has the files that can free this disk.
    if (m_surroundings.whyDiskFull) {
        m_links.reachLocalAgent();
    } else {
        m_links.follow(m_master.agentsToReach());
    }
}

void MasterLoop::deliver(Outbox outbox) {
    logChanges(outbox.changes);
    if (!isCopy() && (m_submitters.hasNews() || !outbox.changes.removed.empty())) {
        m_submitters.keepOnly(m_master.experiments().environmentsInUse());
    }
    for (auto& job : outbox.fits) {
        m_fits.offer(sampling::jobOf(std::move(job), logIfFails));
    }
    for (const Notice& notice : outbox.notices) {
        postNotice(notice, currentEnvironment(), m_workspace.log());
    }
    if (outbox.changes.agents && !isCopy()) {
        followAgents();
    }
    for (const auto& [agent, message] : outbox.toAgents) {
        m_links.send(agent, message);
    }
    if (outbox.havePeopleChanged) {
        m_clients.admit(m_store.people());
    }
    for (auto& [caller, reply] : outbox.toClients) {
        m_clients.reply(caller, std::move(reply));
    }
    for (RequestThread* thread : {&m_reads, &m_parcels}) {
        for (const RequestThread::Letter& letter : thread->takeAnswers()) {
            m_clients.send(letter.client, letter.bytes);
        }
    }
    if (!outbox.changes.isEmpty() || m_subscribers.isHeartbeatDue()) {
        m_subscribers.publish(outbox.changes);
    }
}

void MasterLoop::logChanges(const api::Changes& changes) {
    for (const api::ExperimentView& experiment : changes.experiments) {
        const auto [known, isNew] = m_loggedStates.try_emplace(experiment.id, experiment.state);
        if (std::exchange(known->second, experiment.state) != experiment.state ||
            (isNew && !hasEnded(experiment.state))) {
            logInfo("Experiment " + std::to_string(numberOf(experiment.id)) + " is " + nameOf(experiment.state));
        }
    }
}

void MasterLoop::waitForWork(const Waker& stop) {
    Poller poller;
    poller.add(stop.descriptor());
    poller.add(m_reads.descriptor());
    poller.add(m_parcels.descriptor());
    poller.add(m_fits.descriptor());
    m_clients.watchWith(poller);
    // A round looks at every agent, so in a large lab their messages are left to gather. A client's request is not.
    constexpr std::int64_t fewAgents = 16;
    constexpr std::int64_t agentsPerMillisecond = 10;
    if (const std::chrono::milliseconds pause((static_cast<std::int64_t>(m_links.size()) - fewAgents) /
                                              agentsPerMillisecond);
        pause.count() > 0) {
        poller.wait(pause);
    }
    const bool isAwaitingExit =
        m_shutdownBy || m_savingUntil || m_handOver.hasBegun() || m_reloads || m_links.isUninstalling();
    const Millis until = std::min(steadyClock() + (isAwaitingExit ? 10 : 1000), m_links.watchWith(poller));
    poller.wait(std::chrono::milliseconds(m_disk.isBusy() ? 0 : std::max<Millis>(0, until - steadyClock())));
    m_links.noteNews(poller);
}

void MasterLoop::onShutdown(const Caller& caller, const api::Shutdown& request) {
    if (request.isReload) {
        m_reloads = !m_shutdownBy;
        m_takesOver = m_reloads && request.takesOver && isCopy();
        if (request.stopsAgent) {
            stopLocalAgent();
        }
    } else if (request.letsRunsSave && !isCopy()) {
        m_savingUntil = m_savingUntil.value_or(steadyClock() + longestSaving);
        m_master.placer().stopPlacing();
        m_master.placer().evictLocalRuns();
    } else if (!request.isHandOver) {
        stopLocalAgent();
    } else if (m_options.isBackground) {
        m_handOver.begin(caller.client, steadyClock());
    } else {
        fail("workspace.has_master", {{"path", m_workspace.root().string()}});
    }
}

void MasterLoop::stopLocalAgent() {
    m_shutdownBy = m_shutdownBy.value_or(steadyClock() + longestShutdown);
    m_master.placer().stopPlacing();
    m_links.stopLocalAgent();
}

bool MasterLoop::isDone() {
    const Millis now = steadyClock();
    if (m_savingUntil && !m_shutdownBy) {
        if (now < *m_savingUntil && m_master.placer().mayHaveLocalRuns() && m_links.mayHaveLocalProcesses()) {
            return false;
        }
        stopLocalAgent();
    }
    if (m_shutdownBy) {
        return now > *m_shutdownBy || (!m_links.isUninstalling() && !m_links.mayHaveLocalProcesses());
    }
    if ((!isCopy() && m_master.experiments().hasWork()) || !m_subscribers.isEmpty()) {
        m_lastBusy = now;
    }
    return m_handOver.isOver(now) || m_reloads ||
           (m_options.isBackground && (now - m_lastBusy > idleLimit || !fs::exists(m_workspace.lock())));
}

} // namespace thresher
