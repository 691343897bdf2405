#pragma once

#include "gui/master/server/client_gateway.h"
#include "gui/master/server/disk_care.h"
#include "gui/master/server/hand_over.h"
#include "gui/master/server/origin_watch.h"
#include "gui/master/server/request_thread.h"
#include "gui/master/server/server.h"
#include "gui/master/server/submitters.h"
#include "gui/master/server/subscribers.h"
#include "gui/master/services/master.h"
#include "gui/master/store/store.h"
#include "gui/master/transport/agent_links.h"

namespace thresher {

/// Makes the file if it is absent, readable by its owner alone. Configs and logs may hold secrets.
fs::path privateFile(const fs::path& path);

/// The process around one Master: it opens the database, the sockets and the side threads, and runs rounds of
/// receiving, committing and sending.
class MasterLoop {
public:
    /// With `whyDiskFull`, it only reads and deletes, and leaves once there is room.
    MasterLoop(const Workspace& workspace, const ServeOptions& options, const Message& whyDiskFull = {});

    /// Until `stop` wakes or the master has a reason to leave. Throws StoreError if the database fails.
    ServeOutcome run(const Waker& stop);

private:
    HostProcess hostProcess();
    void openListeners();

    [[nodiscard]] bool isCopy() const { return static_cast<bool>(m_origin.whyCopy()); }
    [[nodiscard]] bool isInPlace();
    void doChores();
    void yieldIfSuperseded();

    void runRound();
    void receiveRequests();
    void tendDisk();
    void followAgents();
    void deliver(Outbox outbox);
    void logChanges(const api::Changes& changes);
    void waitForWork(const Waker& stop);

    void onShutdown(const Caller& caller, const api::Shutdown& request);
    void stopLocalAgent();
    /// Also takes a shutdown from one stage to the next.
    [[nodiscard]] bool isDone();

    const Workspace& m_workspace;
    const ServeOptions& m_options;
    Store m_store;
    /// Before the links are made, since it may begin a new epoch.
    OriginWatch m_origin;
    DiskCare m_disk;
    KeyPair m_keys;
    Surroundings m_surroundings;
    Master m_master{m_surroundings, hostProcess()};
    ClientGateway m_clients;
    Subscribers m_subscribers{m_clients, m_store.database()};
    Submitters m_submitters{m_workspace};
    RequestThread m_reads{m_workspace.database()};
    RequestThread m_parcels{m_workspace.database()};
    JobThread<sampling::Fitted> m_fits;
    AgentLinks m_links{m_workspace,
                       m_keys,
                       {.workspace = m_store.workspaceId(), .epoch = m_store.epoch()},
                       {std::bind_front(&Master::onMessage, &m_master),
                        std::bind_front(&Master::onDisconnected, &m_master),
                        std::bind_front(&Master::onActivity, &m_master)}};

    /// Empty unless a port is open.
    std::string m_tcpAddress;
    std::map<ExperimentId, ExperimentState> m_loggedStates;
    Millis m_lastBusy = 0;
    Millis m_lastRequest = 0;
    Millis m_nextSweep = 0;
    Millis m_nextLook = 0;
    /// The stages of a shutdown: local runs may save until the first time, and their agent must be gone by the second.
    std::optional<Millis> m_savingUntil;
    std::optional<Millis> m_shutdownBy;
    HandOver m_handOver;
    bool m_reloads = false;
    bool m_takesOver = false;
};

} // namespace thresher
