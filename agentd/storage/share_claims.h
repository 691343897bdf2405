#pragma once

#include "common/os/job_thread.h"
#include "common/wire/agent_protocol.h"
#include "common/wire/link.h"
#include "common/wire/owner.h"

namespace thresher {

/// Carries out ClaimShare until it succeeds. That is off the agent's thread, since a share that is down may block.
class ShareClaims {
public:
    /// Repeating a request is harmless.
    void add(const wire::ClaimShare& request, const Owner& owner);
    /// Starts what is due, and gives the answers to the claims that have succeeded.
    std::vector<wire::BucketResult> tend();
    void watchWith(Poller& poller) const { poller.add(m_thread.descriptor()); }

private:
    struct Claim {
        std::string sharedFolder;
        Owner owner;
        Millis pause = 0;
        /// Unset while a try is under way.
        std::optional<Millis> due = 0;
    };
    struct Outcome {
        std::string uuid;
        Owner owner;
        Message error;
    };

    /// By the request's checkpoint.
    std::map<std::string, Claim> m_open;
    JobThread<Outcome> m_thread;
};

} // namespace thresher
