#pragma once

#include "agentd/batch/job_roster.h"
#include "common/wire/link.h"

namespace thresher {

/// The login node's way to the agent of one PilotFolder. That is a job's while one has claimed it. At other times this
/// runs a keeper in it: an agent that starts nothing, but hands over journals and checkpoints, and takes plans for the
/// next job.
class PilotLink {
public:
    using Send = std::function<void(const wire::ToMaster&)>;

    PilotLink(std::string key, PilotFolder folder, wire::Slots promised, const KeyPair& keys);
    ~PilotLink();

    /// Without `hello`, the master is silent, and the agent must notice that.
    void tend(JobRoster& roster, const std::optional<wire::Hello>& hello, const Send& send);
    void pass(const wire::Relayed& relayed);
    void ping();
    void watchWith(Poller& poller) const;

private:
    class Keeper;

    void followClaim(JobRoster& roster, const Send& send);
    void startKeeper();
    void dial(const wire::Hello& hello);
    /// Why the connection must end; empty if it stands.
    Message receive(JobRoster& roster, const Send& send);
    void hangUp(const Message& why, const Send& send);

    std::string m_key;
    PilotFolder m_folder;
    wire::Slots m_promised;
    const KeyPair& m_keys;
    Claim m_claim;
    std::unique_ptr<Keeper> m_keeper;
    std::optional<Dialer> m_dialer;
    std::int64_t m_connection = 0;
    /// Picks among the claim's endpoints.
    std::size_t m_failures = 0;
    bool m_isWelcome = false;
    Message m_told;
    Millis m_lastHeard = 0;
    Millis m_nextLook = 0;
    Millis m_nextDial = 0;
    std::optional<Millis> m_keptElsewhereSince;
};

} // namespace thresher
