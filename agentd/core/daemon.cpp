#include "agentd/core/daemon.h"

#include "agentd/host/installation.h"
#include "common/messages/wording.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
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
    errorOf([&] {
        lock->truncate(0);
        lock->write(std::to_string(::getpid()));
    });
    return std::move(*lock);
}

/// One bad message or unreadable journal must not take the other runs' link down. False after an error.
template <class Work>
bool carryOnAfterError(Work work) {
    const Message error = errorOf(work);
    if (error) {
        logWarning(wording(error));
    }
    return !error;
}

bool movesFiles(const wire::ToAgent& message) {
    return std::holds_alternative<wire::SnapshotChunk>(message) || std::holds_alternative<wire::OfferFiles>(message) ||
           std::holds_alternative<wire::WriteFiles>(message) || std::holds_alternative<wire::ReadCheckpoint>(message);
}

} // namespace

Daemon::Daemon(DaemonOptions options)
    : m_options(std::move(options)), m_lock(takeFolder(m_options.state)),
      m_machine(fs::canonical(m_options.state),
                m_options.cpuSlots ? std::optional(Devices::cpu(*m_options.cpuSlots)) : std::nullopt,
                m_options.settings, m_options.isPilot),
      m_agent(m_machine, [this](const wire::ToMaster& message) { sendToMaster(message); }) {
    m_listeners.emplace_back(agentEndpoint(m_options.state));
    if (!m_options.listen.empty()) {
        m_listeners.emplace_back(m_options.listen, agentKeys(m_options.state), m_options.allowedKeys);
    }
    const auto slots = m_machine.slots();
    logInfo("Listening on " + endpoint() + " with " + std::to_string(slots.count) + " " + nameOf(slots.kind) +
            " slots");
}

bool Daemon::turn(const Waker& stop) {
    work();
    if (isDone()) {
        return false;
    }
    waitForWork(stop);
    return !stop.take();
}

void Daemon::work() {
    for (Listener& listener : m_listeners) {
        while (const auto incoming = listener.receive()) {
            carryOnAfterError([&] { receive(listener, *incoming); });
        }
    }
    std::ranges::copy(m_machine.tend(), std::inserter(m_unsent, m_unsent.end()));
    std::erase_if(m_unsent, [&](const RunId& run) { return carryOnAfterError([&] { m_agent.onJournalGrew(run); }); });
    carryOnAfterError([&] {
        for (const wire::ToMaster& message :
             m_machine.news(steadyClock() - m_lastHeard < masterAbsence || m_agent.hasWorkAlone())) {
            sendToMaster(message);
        }
    });
    std::ranges::for_each(m_fits.takeResults(), [&](const auto& fitted) { m_agent.onFitted(fitted); });
    carryOnAfterError([&] { m_agent.tend(); });
    for (sampling::Order& order : m_agent.takeFits()) {
        m_fits.offer(sampling::jobOf(std::move(order)));
    }
    if (m_gateway) {
        carryOnAfterError([&] { m_gateway->tend(); });
    }
    if (!std::exchange(m_wasAlone, m_agent.isAlone()) && m_agent.isAlone()) {
        logInfo("The master is away, so this agent carries its searches on");
    }
    const auto mayHaveJobs = [&] { return m_gateway ? m_gateway->mayHaveJobs() : Gateway::hasUsed(m_options.state); };
    if (!m_hasTidied && !m_machine.hasLiveRuns() && !mayHaveJobs()) {
        m_hasTidied = true;
        carryOnAfterError([&] { removeOlderPrograms(m_options.state); });
    }
}

bool Daemon::isDone() {
    const bool hasChores = m_machine.buckets().isAtWork() || m_machine.isKeepingOutputs();
    if (m_machine.hasLiveRuns() || (hasChores && !m_agent.isStopping()) ||
        (m_agent.isUninstalling() && m_machine.isKeepingOutputs())) {
        m_lastBusy = steadyClock();
        return false;
    }
    const bool isIdle = steadyClock() - m_lastBusy > idleLimit && !m_agent.hasWorkAlone();
    const bool leaves = m_options.leaveWhenIdle && (isIdle || !fs::exists(agentLock(m_options.state)));
    if (!m_agent.isStopping() && !leaves) {
        return false;
    }
    removeTree(socketFolder(m_options.state));
    if (m_agent.isUninstalling() && (!m_gateway || carryOnAfterError([&] { m_gateway->uninstall(); }))) {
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
    auto usual = m_machine.hasLiveRuns() || m_machine.buckets().hasOrders() ? 500ms : 2000ms;
    if (m_gateway && steadyClock() - m_lastHeard < masterAbsence) {
        m_gateway->watchWith(poller);
        usual = 200ms;
    }
    poller.wait(m_machine.watchWith(poller) ? usual : 20ms);
}

void Daemon::receive(Listener& listener, const Listener::Incoming& incoming) {
    const wire::ToAgent message = wire::decodeToAgent(incoming.bytes);
    Message objection;
    if (const auto* hello = std::get_if<wire::Hello>(&message)) {
        objection = m_agent.objectionTo(*hello);
        if (!objection) {
            m_masterListener = &listener;
            m_masterPeer = incoming.peer;
            m_hello = *hello;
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
    if (!m_gateway && std::holds_alternative<wire::WantJobs>(message)) {
        const Message error = errorOf([&] {
            m_gateway.emplace(m_options.state, m_hello.workspace, std::bind_front(&Daemon::sendToMaster, this))
                .receive(m_hello);
        });
        if (error) {
            sendToMaster(wire::JobsReport{.problem = error});
        }
    }
    if (m_gateway) {
        m_gateway->receive(message);
    }
}

void Daemon::sendToMaster(const wire::ToMaster& message) {
    // After one lost message the connection is over: the master must start afresh, and reconcile.
    if (m_masterListener != nullptr && !m_masterListener->send(m_masterPeer, wire::encode(message))) {
        m_masterListener = nullptr;
        m_agent.onLinkClosed();
    }
}

void runDaemon(const DaemonOptions& options) {
    const Waker& stop = stopSignal();
    for (Daemon daemon(options); daemon.turn(stop);) {
    }
}

std::string agentPublicKey(const fs::path& state) {
    return toHex(agentKeys(state).publicKey);
}

} // namespace thresher
