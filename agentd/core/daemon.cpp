#include "agentd/core/daemon.h"

#include "agentd/host/installation.h"
#include "agentd/runs/copied_folder.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/login_session.h"
#include "common/os/places.h"

#include <unistd.h>

namespace thresher {
namespace {

using namespace std::chrono_literals;

constexpr Millis idleLimit = 600'000;

KeyPair agentKeys(const fs::path& state) {
    createPrivateFolder(state);
    return KeyPair::loadOrCreate(state / "agent.key");
}

File takeFolder(const fs::path& state) {
    createPrivateFolder(state);
    auto lock = tryLock(agentLock(state));
    if (!lock) {
        fail("agent.already_running", {{"path", state.string()}});
    }
    // For the bridge of a later build, which replaces this agent. A full disk must not keep it from starting.
    logIfFails("Writing the process id", [&] {
        lock->truncate(0);
        lock->write(std::to_string(::getpid()));
    });
    return std::move(*lock);
}

bool movesFiles(const wire::ToAgent& message) {
    return std::holds_alternative<wire::SnapshotChunk>(message) || std::holds_alternative<wire::OfferFiles>(message) ||
           std::holds_alternative<wire::WriteFiles>(message) || std::holds_alternative<wire::ReadCheckpoint>(message);
}

} // namespace

Daemon::Daemon(DaemonOptions options, std::unique_ptr<JobService> jobs)
    : m_options(std::move(options)), m_lock(takeFolder(m_options.state)),
      // The nodes of a cluster take turns at a pilot's folder, and not every share gives them all the same inode.
      m_isCopy(!m_options.isPilot && disownIfCopied(m_options.state)),
      m_machine(fs::canonical(m_options.state),
                {m_options.cpuSlots ? std::optional(Devices::cpu(*m_options.cpuSlots)) : std::nullopt,
                 m_options.settings, m_options.isPilot}),
      m_agent(m_machine.seams(), std::bind_front(&Daemon::sendToMaster, this)), m_jobs(std::move(jobs)) {
    m_listeners.emplace_back(agentEndpoint(m_options.state));
    if (!m_options.listen.empty()) {
        // A job tells its login node the key at each start, so a new one serves as well.
        if (m_options.isPilot && logIfFails("Reading the key", [&] { agentKeys(m_options.state); })) {
            removeTree(m_options.state / "agent.key");
        }
        m_listeners.emplace_back(m_options.listen, agentKeys(m_options.state), m_options.allowedKeys);
    }
    const auto slots = m_machine.host.slots();
    logInfo("Listening on " + endpoint() + " with " + std::to_string(slots.count) + " " + nameOf(slots.kind) +
            " slots");
    if (m_agent.planDamage() != away::PlanDamage::None) {
        logWarning(m_agent.planDamage() == away::PlanDamage::Mended
                       ? "The away plan was damaged, and has been mended from its spare"
                       : "The away plan is damaged, so this agent starts nothing until its master is back");
    }
}

std::optional<fs::path> Daemon::movedTo() const {
    fs::path place = m_folder.path();
    return m_options.isPilot || place == m_firstPlace ? std::nullopt : std::optional(std::move(place));
}

bool Daemon::turn(const Waker& stop) {
    // Any work would make the old folder again. The runs follow a move by themselves, and end if it is removed.
    if (movedTo() || (m_options.leaveWhenIdle && m_folder.isRemoved())) {
        return false;
    }
    stayReachable();
    work();
    if (finishIfDone()) {
        return false;
    }
    waitForWork(stop);
    return !stop.take();
}

/// One bad message or unreadable journal must not take the other runs' link down, so each step logs its own failure.
void Daemon::work() {
    for (Listener& listener : m_listeners) {
        while (const auto incoming = listener.receive()) {
            logIfFails("Handling a message", [&] { receive(listener, *incoming); });
        }
    }
    std::ranges::copy(m_machine.runs.tend(), std::inserter(m_unsent, m_unsent.end()));
    std::erase_if(m_unsent, [&](const RunId& run) {
        return !logIfFails("Sending a journal", [&] { m_agent.onJournalGrew(run); });
    });
    logIfFails("Looking at the host", [&] {
        const bool mayStartRuns = steadyClock() - m_lastHeard < masterAbsence || m_agent.hasWorkAlone();
        for (const wire::ToMaster& message : m_machine.host.news(mayStartRuns)) {
            sendToMaster(message);
        }
    });
    logIfFails("Working on buckets", [&] {
        for (const wire::BucketResult& result : m_machine.files.buckets().tend()) {
            sendToMaster(result);
        }
    });
    for (const wire::BucketResult& claimed : m_machine.files.claims().tend()) {
        sendToMaster(claimed);
    }
    for (const LinuxFiles::Unpacked& code : m_machine.files.takeUnpacked()) {
        logIfFails("Starting runs", [&] { m_agent.onUnpacked(code.snapshot, code.error); });
    }
    for (const wire::CheckpointVerified& verified : m_machine.files.takeVerified()) {
        sendToMaster(verified);
    }
    if (m_machine.files.isUnpackingAny()) {
        m_lastBusy = m_lastDelivery = steadyClock();
    }
    std::ranges::for_each(m_fits.takeResults(), [&](const auto& fitted) { m_agent.onFitted(fitted); });
    if (m_isCopy && m_agent.isLed()) {
        m_isCopy = false;
        claimAgentFolder(m_options.state);
    }
    if (!m_isCopy) {
        actAlone();
    }
    if (!std::exchange(m_wasAlone, m_agent.isAlone()) && m_agent.isAlone()) {
        logInfo("The master is away, so this agent carries its searches on");
    }
    if (!m_hasTidied && !m_machine.runs.hasLiveRuns() && (!m_jobs || !m_jobs->mayHaveJobs())) {
        m_hasTidied = true;
        logIfFails("Removing older programs", [&] { removeOlderPrograms(m_options.state); });
    }
}

void Daemon::actAlone() {
    logIfFails("Following the plan", [&] { m_agent.tend(); });
    for (sampling::Order& order : m_agent.takeFits()) {
        m_fits.offer(sampling::jobOf(std::move(order), logIfFails));
    }
    if (m_jobs) {
        logIfFails("Looking after jobs", [&] { m_jobs->tend(); });
    }
}

void Daemon::stayReachable() {
    if (steadyClock() >= m_nextLook) {
        m_nextLook = steadyClock() + 1000;
        logIfFails("Listening again", [&] { m_listeners.front().stayAt(agentEndpoint(m_options.state)); });
    }
}

bool Daemon::finishIfDone() {
    const bool hasChores = m_machine.files.buckets().isAtWork() || m_machine.runs.isKeepingOutputs();
    if (m_machine.runs.hasLiveRuns() || (hasChores && !m_agent.isStopping()) ||
        (m_agent.isUninstalling() && m_machine.runs.isKeepingOutputs())) {
        m_lastBusy = steadyClock();
        return false;
    }
    const bool isIdle = steadyClock() - m_lastBusy > idleLimit && !m_agent.hasWorkAlone();
    const bool leaves = m_options.leaveWhenIdle && (isIdle || !fs::exists(agentLock(m_options.state)));
    if (!m_agent.isStopping() && !leaves) {
        return false;
    }
    removeTree(socketFolder(m_options.state));
    if (m_agent.isUninstalling() && (!m_jobs || !logIfFails("Removing jobs", [&] { m_jobs->uninstall(); }))) {
        uninstall(m_options.state);
    }
    return true;
}

void Daemon::waitForWork(const Waker& stop) const {
    Poller poller;
    poller.add(stop.descriptor());
    poller.add(m_fits.descriptor());
    for (const Listener& listener : m_listeners) {
        listener.watchWith(poller);
    }
    auto usual = m_machine.runs.hasLiveRuns() || m_machine.files.buckets().hasOrders() ? 500ms : 2000ms;
    if (m_jobs && steadyClock() - m_lastHeard < masterAbsence && m_jobs->watchWith(poller)) {
        usual = 200ms;
    }
    m_machine.host.watchWith(poller);
    m_machine.files.watchWith(poller);
    poller.wait(m_machine.runs.watchWith(poller) ? usual : 20ms);
}

void Daemon::receive(Listener& listener, const Listener::Incoming& incoming) {
    const wire::ToAgent message = wire::decodeToAgent(incoming.bytes);
    Message objection;
    if (const auto* hello = std::get_if<wire::Hello>(&message)) {
        objection = m_agent.objectionTo(*hello);
        if (!objection) {
            m_masterListener = &listener;
            m_masterPeer = incoming.peer;
            logInfo("The master has connected");
        }
    } else if (&listener != m_masterListener || incoming.peer != m_masterPeer) {
        objection = {"link.superseded"};
    }
    if (objection) {
        listener.send(incoming.peer, wire::encode(wire::Refusal{objection}));
        return;
    }
    m_lastBusy = m_lastHeard = steadyClock();
    m_lastDelivery = movesFiles(message) ? m_lastHeard : m_lastDelivery;
    m_agent.receive(message);
    if (m_jobs) {
        m_jobs->receive(message, std::bind_front(&Daemon::sendToMaster, this));
    }
}

void Daemon::sendToMaster(const wire::ToMaster& message) {
    // After one lost message the connection is over: the master must start afresh, and reconcile.
    if (m_masterListener != nullptr && !m_masterListener->send(m_masterPeer, wire::encode(message))) {
        m_masterListener = nullptr;
        m_agent.onLinkClosed();
    }
}

std::optional<fs::path> runDaemon(const DaemonOptions& options, std::unique_ptr<JobService> jobs) {
    const Waker& stop = stopSignal();
    // An agent that was started by hand stays where it was put. The user may begin to linger at any time.
    bool isSettled = !options.leaveWhenIdle || leaveLoginSession();
    Daemon daemon(options, std::move(jobs));
    while (daemon.turn(stop)) {
        isSettled = isSettled || leaveLoginSession();
    }
    return daemon.movedTo();
}

std::string agentPublicKey(const fs::path& state) {
    return toHex(agentKeys(state).publicKey);
}

} // namespace thresher
