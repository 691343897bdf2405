#pragma once

#include "agentd/batch/pilot_link.h"

namespace thresher {

/// What the agent on a cluster's login node does in place of running trials: it submits jobs, and passes messages
/// between the master and their agents. With the master away it rests, and the jobs see to themselves.
class Gateway {
public:
    /// `state` is that agent's folder. The jobs' lies beside it, and is the same for all of a cluster's login nodes.
    Gateway(const fs::path& state, const std::string& workspace, PilotLink::Send send);

    /// Gets every message of the master's.
    void receive(const wire::ToAgent& message);
    void tend();
    void watchWith(Poller& poller) const;
    /// Cancels the jobs, and removes their folders but for checkpoints.
    void uninstall();
    /// Jobs run the programs that submitted them.
    [[nodiscard]] bool mayHaveJobs() const { return !m_roster.isKnownToBeEmpty(); }

    /// Whether a Gateway has ever been at work there.
    static bool hasUsed(const fs::path& state) { return fs::is_symlink(state / "jobs"); }

private:
    void want(const wire::WantJobs& wishes);

    JobsFolder m_folder;
    PilotLink::Send m_send;
    KeyPair m_keys;
    JobRoster m_roster{m_folder};
    wire::Hello m_hello;
    /// The master's last WantJobs on this connection.
    std::optional<wire::WantJobs> m_wishes;
    std::map<std::string, PilotLink> m_links;
    Millis m_lastHeard = 0;
};

} // namespace thresher
