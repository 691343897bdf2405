#include "agentd/batch/pilot_link.h"

#include "agentd/core/daemon.h"
#include "common/os/log.h"
#include "common/os/places.h"

#include <atomic>
#include <future>

namespace thresher {
namespace {

constexpr Millis lookInterval = 500;
constexpr Millis pilotSilence = 6000;
/// A keeper on another login node leaves well before this, unless it has died.
constexpr Millis otherKeeperPatience = 60'000;

} // namespace

class PilotLink::Keeper {
public:
    Keeper(const fs::path& state, wire::Slots promised)
        : m_end(std::async(std::launch::async, [this, state, promised] {
              return errorOf([&] {
                  Daemon daemon({.state = state, .isPilot = true});
                  daemon.machine().host.park(promised);
                  m_isReady = true;
                  while (daemon.turn(m_stop)) {
                  }
              });
          })) {}
    ~Keeper() { m_stop.wake(); }

    [[nodiscard]] bool isReady() const { return m_isReady; }
    [[nodiscard]] bool hasEnded() const { return m_end.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    Message error() { return m_end.get(); }

private:
    Waker m_stop;
    std::atomic<bool> m_isReady = false;
    std::future<Message> m_end;
};

PilotLink::PilotLink(std::string key, PilotFolder folder, wire::Slots promised, const KeyPair& keys)
    : m_key(std::move(key)), m_folder(std::move(folder)), m_promised(promised), m_keys(keys) {}

PilotLink::~PilotLink() {
    if (m_keeper) {
        m_keeper.reset();
        logIfFails("Releasing a job's folder", [this] { m_folder.setKept(false); });
    }
}

void PilotLink::tend(JobRoster& roster, const std::optional<wire::Hello>& hello, const Send& send) {
    Message problem;
    const Message error = errorOf([&] {
        if (steadyClock() >= m_nextLook) {
            m_nextLook = steadyClock() + lookInterval;
            followClaim(roster, send);
        }
        if (!m_dialer && hello && steadyClock() >= m_nextDial) {
            dial(*hello);
        }
        problem = m_dialer ? receive(roster, send) : Message{};
    });
    if (error || problem) {
        if (m_isWelcome) {
            // The agent's job may have been killed outright.
            roster.pollSoon();
        } else {
            ++m_failures;
        }
        hangUp(error ? error : Message{"batch.node_unreachable", {{"cause", problem}}}, send);
        m_nextDial = steadyClock() + (m_failures < m_claim.endpoints.size() ? 0 : 5000);
    }
}

void PilotLink::pass(const wire::Relayed& relayed) {
    if (m_dialer && relayed.connection == m_connection) {
        m_dialer->send(relayed.message.view());
    }
}

void PilotLink::ping() {
    if (m_dialer) {
        m_dialer->send(wire::encode(wire::Ping{}));
    }
}

void PilotLink::watchWith(Poller& poller) const {
    if (m_dialer) {
        m_dialer->watchWith(poller);
    }
}

void PilotLink::followClaim(JobRoster& roster, const Send& send) {
    auto claim = m_folder.claim();
    if (!claim) {
        return;
    }
    claim->hasLeft = claim->hasLeft || claim->job.empty() || roster.hasEnded(claim->job);
    if (claim->job != m_claim.job || claim->hasLeft != m_claim.hasLeft) {
        hangUp({"batch.changing_hands"}, send);
        m_failures = 0;
        m_nextDial = 0;
        roster.pollSoon();
    }
    m_claim = std::move(*claim);
    if (m_keeper && (!m_claim.hasLeft || m_keeper->hasEnded())) {
        const Message error = m_keeper->hasEnded() ? m_keeper->error() : Message{};
        m_keeper.reset();
        m_folder.setKept(false);
        if (error) {
            m_nextLook = steadyClock() + 5000;
            hangUp(error, send);
        }
    } else if (!m_keeper && m_claim.hasLeft) {
        startKeeper();
    }
}

void PilotLink::startKeeper() {
    if (m_folder.isKept()) {
        m_keptElsewhereSince = m_keptElsewhereSince.value_or(steadyClock());
        if (steadyClock() - *m_keptElsewhereSince < otherKeeperPatience) {
            return;
        }
    }
    m_keptElsewhereSince.reset();
    m_folder.setKept(true);
    if (const auto now = m_folder.claim(); now && now->job == m_claim.job) {
        m_keeper = std::make_unique<Keeper>(m_folder.state(), m_promised);
    } else {
        m_folder.setKept(false);
    }
}

void PilotLink::dial(const wire::Hello& hello) {
    // Connection numbers must differ from an earlier gateway's, which the master may still use.
    static std::int64_t lastConnection = wallClock();
    if (m_keeper && m_keeper->isReady()) {
        m_dialer.emplace(agentEndpoint(m_folder.state()));
    } else if (!m_claim.hasLeft && !m_claim.endpoints.empty()) {
        m_dialer.emplace(m_claim.endpoints[m_failures % m_claim.endpoints.size()],
                         Dialer::Credentials{m_keys, parsePublicKey(m_claim.key)});
    } else {
        return;
    }
    m_connection = ++lastConnection;
    m_lastHeard = steadyClock();
    m_dialer->send(wire::encode(hello));
}

Message PilotLink::receive(JobRoster& roster, const Send& send) {
    // Only a short message can be about the connection itself.
    constexpr std::size_t longestRefusal = 300;
    for (int count = 0; count < 64; ++count) {
        const auto bytes = m_dialer->receive();
        if (!bytes) {
            break;
        }
        m_lastHeard = steadyClock();
        const auto message = bytes->size() <= longestRefusal ? wire::decodeToMaster(*bytes) : wire::Batch{};
        if (const auto* refusal = std::get_if<wire::Refusal>(&message)) {
            if (refusal->isOfOtherProtocol()) {
                roster.markOutdated(m_claim.job);
                fail("batch.other_release");
            }
            return refusal->reason;
        }
        m_isWelcome = true;
        m_told = {};
        if (!std::holds_alternative<wire::Pong>(message)) {
            send(wire::Relayed{m_key, m_connection, Bytes(*bytes)});
        }
    }
    return steadyClock() - m_lastHeard > pilotSilence ? Message{"link.silent"} : m_dialer->ended();
}

void PilotLink::hangUp(const Message& why, const Send& send) {
    m_dialer.reset();
    m_isWelcome = false;
    if (std::exchange(m_told, why) != why) {
        send(wire::Relayed{.pilot = m_key, .end = why});
    }
}

} // namespace thresher
