#include "gui/master/server/server.h"

#include "common/messages/wording.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "gui/api/masking.h"
#include "gui/master/server/doors.h"
#include "gui/master/server/parcel_jobs.h"
#include "gui/master/server/relay.h"
#include "gui/master/server/standby.h"
#include "gui/master/server/submitters.h"
#include "gui/master/services/master.h"
#include "gui/master/store/backup.h"
#include "gui/master/store/exchange.h"
#include "gui/master/store/store.h"
#include "gui/master/transport/agent_links.h"

#include <random>
#include <ranges>

#include <fcntl.h>
#include <sys/resource.h>

namespace thresher {
namespace {

/// A subscriber that has gone shows only when something is sent to it.
constexpr Millis heartbeatInterval = 10'000;
constexpr Millis longestShutdown = 30'000;
constexpr Millis longestSaving = (reclaimPatienceSeconds + 30) * 1000;

/// Configs may hold secrets, and SQLite gives its side files the mode of this one.
fs::path privateFile(const fs::path& path) {
    if (!fs::exists(path)) {
        writeFile(path, "");
    }
    return path;
}

/// Each agent's link takes five descriptors, and a login often allows only 1,024.
void allowManyLinks() {
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 8192));
    ::setrlimit(RLIMIT_NOFILE, &files);
}

std::string endOfLog(const fs::path& path) {
    constexpr std::int64_t most = std::int64_t{1} << 18U;
    const File log(path, O_RDONLY);
    const std::int64_t from = std::max<std::int64_t>(0, log.size() - most);
    const std::string text = log.read(from, most);
    return from == 0 ? text : text.substr(text.find('\n') + 1);
}

class MasterLoop {
public:
    MasterLoop(const Workspace& workspace, const ServeOptions& options)
        : m_workspace(workspace), m_options(options), m_store(privateFile(workspace.database())),
          m_keys(KeyPair::loadOrCreate(workspace.key())), m_doors(workspace, m_keys, options.listen),
          m_reads(workspace.database()), m_parcels(workspace.database()) {
        m_doors.admit(m_store.people());
        m_master.setPublicKey(toHex(m_keys.publicKey));
        if (options.cpuSlots) {
            m_master.onRequest({}, api::SetCpuSlots{*options.cpuSlots});
        }
        m_links.follow(m_master.agents());
    }

    ServeOutcome run(const Waker& stop) {
        const std::string port = m_options.listen.empty()
                                     ? ""
                                     : ", also on " + m_doors.tcpAddress() + " with the key " + toHex(m_keys.publicKey);
        logInfo("The master of " + m_workspace.root().string() + " is ready" + port);
        while (!stop.take() && !isDone()) {
            receiveRequests();
            std::ranges::for_each(m_fits.takeResults(), [&](const auto& fitted) { m_master.onFitted(fitted); });
            m_links.tend();
            deliver(m_master.commit());
            if (steadyClock() >= m_nextSweep) {
                removeParcels(m_workspace, std::chrono::minutes(30));
                m_nextSweep = steadyClock() + 600'000;
            }
            waitForWork(stop);
        }
        if (m_shutdownBy && !m_reloads) {
            publish({.isShuttingDown = true});
            removeTree(socketFolder(m_workspace.root()));
        }
        return {!m_shutdownBy && m_master.hasWork(), m_reloads};
    }

private:
    [[nodiscard]] bool isDone() {
        const Millis now = steadyClock();
        if (m_savingUntil && !m_shutdownBy) {
            if (now < *m_savingUntil && m_master.mayHaveLocalRuns() && m_links.mayHaveLocalProcesses()) {
                return false;
            }
            stopLocalAgent();
        }
        if (m_shutdownBy) {
            return now > *m_shutdownBy || (!m_links.isUninstalling() && !m_links.mayHaveLocalProcesses());
        }
        if (m_master.hasWork() || !m_subscribers.empty()) {
            m_lastBusy = now;
        }
        return m_handsOver || m_reloads ||
               (m_options.isBackground && (now - m_lastBusy > idleLimit || !fs::exists(m_workspace.lock())));
    }

    void receiveRequests() {
        constexpr int mostAtOnce = 256;
        for (int count = 0; count < mostAtOnce; ++count) {
            auto call = m_reloads ? std::nullopt : m_doors.receive();
            if (!call) {
                return;
            }
            if (call->bytes.empty()) {
                m_subscribers.erase(call->caller.client);
                continue;
            }
            m_lastBusy = steadyClock();
            api::Request request;
            try {
                request = api::decodeCall(call->bytes, call->caller.ticket);
                if (answersItself(*call, request)) {
                    continue;
                }
            } catch (const StoreError&) {
                throw;
            } catch (const std::exception& error) {
                m_surroundings.reply(call->caller, api::errorOf(error));
                continue;
            }
            m_master.onRequest(call->caller, request);
        }
    }

    /// True for the requests that need files or a thread, which the Master has not.
    bool answersItself(const Doors::Call& call, api::Request& request) {
        m_master.authorise(call.caller, request);
        noteLifeCycle(call.caller, request);
        m_submitters.admit(request, call.isFromAfar);
        if (const auto* import = std::get_if<api::ImportParcel>(&request)) {
            const fs::path file = m_workspace.parcel(import->name);
            const RemovedAtEnd tidy(file);
            api::ExperimentView view;
            importExperiment(m_store, file, import->fileName, call.caller.person,
                             [&](const Experiment& experiment) { view = m_master.takeUp(experiment); });
            m_surroundings.outbox.changes.experiments.push_back(view);
            m_surroundings.reply(call.caller, view);
            return true;
        }
        return m_reads.offer(call.caller, readingJob(request)) ||
               m_parcels.offer(call.caller, parcelJob(request, m_workspace));
    }

    void noteLifeCycle(const Caller& caller, const api::Request& request) {
        const auto* shutdown = std::get_if<api::Shutdown>(&request);
        if (std::holds_alternative<api::Subscribe>(request)) {
            m_subscribers[caller.client] = caller.isAdmin;
        } else if (shutdown != nullptr && shutdown->isReload) {
            m_reloads = !m_shutdownBy;
            if (shutdown->stopsAgent) {
                stopLocalAgent();
            }
        } else if (shutdown != nullptr && shutdown->letsRunsSave) {
            m_savingUntil = m_savingUntil.value_or(steadyClock() + longestSaving);
            m_master.stopPlacing();
            m_master.evictLocalRuns();
        } else if (shutdown != nullptr && !shutdown->isHandOver) {
            stopLocalAgent();
        } else if (shutdown != nullptr && m_options.isBackground) {
            m_handsOver = true;
        } else if (shutdown != nullptr) {
            fail("workspace.has_master", {{"path", m_workspace.root().string()}});
        }
    }

    void stopLocalAgent() {
        m_shutdownBy = m_shutdownBy.value_or(steadyClock() + longestShutdown);
        m_master.stopPlacing();
        m_links.stopLocalAgent();
    }

    void logChanges(const api::Changes& changes) {
        for (const api::ExperimentView& experiment : changes.experiments) {
            const auto [known, isNew] = m_loggedStates.try_emplace(experiment.id, experiment.state);
            if (std::exchange(known->second, experiment.state) != experiment.state ||
                (isNew && !hasEnded(experiment.state))) {
                logInfo("Experiment " + std::to_string(numberOf(experiment.id)) + " is " + nameOf(experiment.state));
            }
        }
    }

    void deliver(Outbox outbox) {
        logChanges(outbox.changes);
        if (m_submitters.hasNews() || !outbox.changes.removed.empty()) {
            m_submitters.keepOnly(m_master.environmentsInUse());
        }
        for (auto& job : outbox.fits) {
            m_fits.offer(sampling::jobOf(std::move(job), logIfFails));
        }
        for (const Notice& notice : outbox.notices) {
            postNotice(notice, currentEnvironment(), m_workspace.log());
        }
        if (outbox.changes.agents) {
            m_links.follow(*outbox.changes.agents);
        }
        for (const auto& [agent, message] : outbox.toAgents) {
            m_links.send(agent, message);
        }
        for (auto& [caller, reply] : outbox.toClients) {
            if (std::holds_alternative<api::People>(reply)) {
                m_doors.admit(m_store.people());
            }
            if (!caller.isAdmin) {
                maskServers(reply);
            }
            if (!caller.client.empty()) {
                m_doors.send(caller.client, api::encode(api::Answer{caller.ticket, std::move(reply)}));
            }
        }
        for (ReadService* service : {&m_reads, &m_parcels}) {
            for (const ReadService::Letter& letter : service->takeAnswers()) {
                m_doors.send(letter.client, letter.bytes);
            }
        }
        if (!outbox.changes.isEmpty() || steadyClock() - m_lastPublished > heartbeatInterval) {
            publish(std::move(outbox.changes));
        }
    }

    void publish(api::Changes changes) {
        m_lastPublished = steadyClock();
        if (!m_subscribers.empty()) {
            const bool needsMask = changes.agents && std::ranges::count(std::views::values(m_subscribers), false) > 0;
            api::Answer event{0, std::move(changes)};
            const std::string whole = api::encode(event);
            if (needsMask) {
                maskServers(event.reply);
            }
            const std::string masked = needsMask ? api::encode(event) : "";
            std::erase_if(m_subscribers, [&](const auto& subscriber) {
                return !m_doors.send(subscriber.first, needsMask && !subscriber.second ? masked : whole);
            });
        }
    }

    void waitForWork(const Waker& stop) {
        Poller poller;
        poller.add(stop.descriptor());
        poller.add(m_reads.descriptor());
        poller.add(m_parcels.descriptor());
        poller.add(m_fits.descriptor());
        m_doors.watchWith(poller);
        // A round looks at every agent, so in a large lab their news waits for company. A client's request does not.
        constexpr std::size_t agentsPerMillisecond = 25;
        if (const std::chrono::milliseconds pause(m_links.size() / agentsPerMillisecond); pause.count() > 0) {
            poller.wait(pause);
        }
        Millis until =
            steadyClock() +
            (m_shutdownBy || m_savingUntil || m_handsOver || m_reloads || m_links.isUninstalling() ? 10 : 1000);
        until = std::min(until, m_links.watchWith(poller));
        poller.wait(std::chrono::milliseconds(std::max<Millis>(0, until - steadyClock())));
        m_links.noteNews(poller);
    }

    const Workspace& m_workspace;
    const ServeOptions& m_options;
    Store m_store;
    Surroundings m_surroundings{m_store, wallClock, [] { return std::random_device()(); },
                                [this] { return endOfLog(m_workspace.log()); }};
    Master m_master{m_surroundings};
    KeyPair m_keys;
    Doors m_doors;
    ReadService m_reads;
    ReadService m_parcels;
    JobThread<sampling::Fitted> m_fits;
    AgentLinks m_links{m_workspace,
                       m_keys,
                       {.workspace = m_store.workspaceId(), .epoch = m_store.epoch()},
                       {std::bind_front(&Master::onMessage, &m_master),
                        std::bind_front(&Master::onDisconnected, &m_master),
                        std::bind_front(&Master::onActivity, &m_master)}};
    /// With whether each is an admin.
    std::map<std::string, bool> m_subscribers;
    std::map<ExperimentId, ExperimentState> m_loggedStates;
    Millis m_lastBusy = steadyClock();
    Millis m_lastPublished = 0;
    Millis m_nextSweep = 0;
    Submitters m_submitters{m_workspace};
    std::optional<Millis> m_savingUntil;
    std::optional<Millis> m_shutdownBy;
    bool m_handsOver = false;
    bool m_reloads = false;
};

/// Enough for a burst of commits, or the master would start and stop with each page that comes free.
bool hasRoom(const Workspace& workspace) {
    const fs::path probe = workspace.root() / "probe";
    const bool isWritable = !errorOf([&] { writeFileDurably(probe, randomBytes(std::size_t{4} << 20U)); });
    removeTree(probe);
    removeTree(fs::path(probe).concat(".new"));
    return isWritable;
}

/// Nothing has been acknowledged that is not stored, so the agents keep it, and go on alone meanwhile.
ServeOutcome serveOrAwaitRoom(const Workspace& workspace, const ServeOptions& options, const Waker& stop) {
    try {
        finishRestore(workspace);
        return MasterLoop(workspace, options).run(stop);
    } catch (const StoreError& error) {
        if (error.message().code != "store.unwritable") {
            throw;
        }
        const Message cause{"store.awaiting_room", {{"cause", error.message()}}};
        logWarning(wording(cause));
        removeParcels(workspace, {});
        ServeOutcome outcome;
        do {
            outcome = turnClientsAway(workspace, cause, 2000, false, stop);
        } while (outcome.startsAfresh && !hasRoom(workspace));
        return outcome;
    }
}

/// Logins that fail are tried ever more rarely, or the server would take them for an attack.
ServeOutcome relayOrAwaitMaster(const Workspace& workspace, const Attachment& attachment, const ServeOptions& options,
                                Millis& pause, const Waker& stop) {
    const Millis began = steadyClock();
    ServeOutcome outcome;
    Message cause = errorOf([&] { outcome = serveAsRelay(workspace, attachment, options, stop); });
    if (!cause) {
        return outcome;
    }
    if (cause.code == "link.key_refused") {
        cause = {"attach.key_refused", {{"key", toHex(KeyPair::loadOrCreate(workspace.key()).publicKey)}}};
    } else if (cause.code == "link.handshake_failed") {
        cause = {"attach.wrong_key"};
    }
    cause = {"attach.unreachable", {{"address", attachment.address}, {"cause", cause}}};
    logWarning(wording(cause));
    pause = steadyClock() - began > 30'000 ? 500 : std::min<Millis>(2 * pause, 30'000);
    outcome = turnClientsAway(workspace, cause, pause, true, stop);
    // Nobody may be waiting for it, and a client starts the next.
    outcome.startsAfresh = outcome.startsAfresh && (!options.isBackground || pause < 30'000);
    return outcome;
}

} // namespace

ServeOutcome serve(const Workspace& workspace, const ServeOptions& options, const Waker& stop) {
    allowManyLinks();
    // In the background, its standard error is that file already.
    if (!options.isBackground) {
        copyLogTo(privateFile(workspace.log()));
    }
    ServeOutcome outcome;
    Millis pause = 500;
    do {
        const auto attachment = workspace.attachment();
        outcome = attachment ? relayOrAwaitMaster(workspace, *attachment, options, pause, stop)
                             : serveOrAwaitRoom(workspace, options, stop);
    } while (outcome.startsAfresh);
    return outcome;
}

} // namespace thresher
