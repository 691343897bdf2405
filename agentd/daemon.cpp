#include "agentd/daemon.h"

#include "agentd/agent.h"
#include "agentd/installation.h"
#include "agentd/linux_machine.h"
#include "common/clock.h"
#include "common/crypto.h"
#include "common/log.h"
#include "common/places.h"

#include <list>

#include <unistd.h>

namespace thresher {
namespace {

using namespace std::chrono_literals;

constexpr Millis idleLimit = 600'000;
constexpr Millis masterAbsence = 30'000;

KeyPair agentKeys(const fs::path& state) {
    createPrivateFolder(state);
    return KeyPair::loadOrCreate(state / "agent.key");
}

class Daemon {
public:
    explicit Daemon(const DaemonOptions& options)
        : m_options(options),
          m_machine(fs::canonical(options.state),
                    options.cpuSlots ? std::optional(Devices::cpu(*options.cpuSlots)) : std::nullopt, options.settings),
          m_agent(m_machine, [this](const wire::ToMaster& message) { sendToMaster(message); }) {
        m_listeners.emplace_back(agentEndpoint(options.state));
        if (!options.listen.empty()) {
            m_listeners.emplace_back(options.listen, agentKeys(options.state), options.allowedKeys);
        }
        const auto slots = m_machine.slots();
        logInfo("Listening on " + m_listeners.back().endpoint() + " with " + std::to_string(slots.count) + " " +
                nameOf(slots.kind) + " slots");
    }

    void run(const Waker& stop) {
        while (!stop.take()) {
            for (Listener& listener : m_listeners) {
                while (const auto incoming = listener.receive()) {
                    carryOnAfterError([&] { receive(listener, *incoming); });
                }
            }
            std::ranges::copy(m_machine.tend(), std::inserter(m_unsent, m_unsent.end()));
            std::erase_if(m_unsent,
                          [&](const RunId& run) { return carryOnAfterError([&] { m_agent.onJournalGrew(run); }); });
            carryOnAfterError([&] {
                for (const wire::ToMaster& message : m_machine.news(steadyClock() - m_lastHeard < masterAbsence)) {
                    sendToMaster(message);
                }
            });
            if (!m_machine.hasLiveRuns() && !std::exchange(m_hasTidied, true)) {
                carryOnAfterError([&] { removeOlderPrograms(m_options.state); });
            }
            if (m_machine.hasLiveRuns()) {
                m_lastBusy = steadyClock();
            } else if (m_agent.isStopping() || (m_options.leaveWhenIdle && isAbandoned())) {
                removeTree(socketFolder(m_options.state));
                if (m_agent.isUninstalling()) {
                    uninstall(m_options.state);
                }
                return;
            }

            Poller poller;
            poller.add(stop.descriptor());
            for (const Listener& listener : m_listeners) {
                listener.watchWith(poller);
            }
            poller.wait(m_machine.watchWith(poller) ? 2000ms : 20ms);
        }
    }

private:
    /// One bad message or unreadable journal must not take the other runs' link down. False after an error.
    template <class Work>
    static bool carryOnAfterError(Work work) {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            logWarning(wording(messageOf(error)));
            return false;
        }
    }

    [[nodiscard]] bool isAbandoned() const {
        return steadyClock() - m_lastBusy > idleLimit || !fs::exists(agentLock(m_options.state));
    }

    void receive(Listener& listener, const Listener::Incoming& incoming) {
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
        m_agent.receive(message);
    }

    void sendToMaster(const wire::ToMaster& message) {
        // After one lost message the connection is over: the master must start afresh, and reconcile.
        if (m_masterListener != nullptr && !m_masterListener->send(m_masterPeer, wire::encode(message))) {
            m_masterListener = nullptr;
        }
    }

    const DaemonOptions& m_options;
    LinuxMachine m_machine;
    Agent m_agent;
    std::list<Listener> m_listeners;
    Listener* m_masterListener = nullptr;
    std::string m_masterPeer;
    /// Runs whose journals have grown, until they could be read.
    std::set<RunId> m_unsent;
    Millis m_lastBusy = steadyClock();
    Millis m_lastHeard = -masterAbsence;
    bool m_hasTidied = false;
};

} // namespace

void runDaemon(const DaemonOptions& options) {
    const Waker& stop = stopSignal();
    createPrivateFolder(options.state);
    const auto lock = tryLock(agentLock(options.state));
    if (!lock) {
        fail("agent.already_running", {{"path", options.state.string()}});
    }
    // For the bridge of a later build, which replaces this agent. A full disk must not keep it from starting.
    errorOf([&] {
        lock->truncate(0);
        lock->write(std::to_string(::getpid()));
    });
    Daemon(options).run(stop);
}

std::string agentPublicKey(const fs::path& state) {
    return toHex(agentKeys(state).publicKey);
}

} // namespace thresher
