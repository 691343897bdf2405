#pragma once

#include "common/wire/agent_protocol.h"
#include "common/wire/link.h"

#include <functional>

namespace thresher {

/// What a Daemon does for a cluster's jobs, besides being an agent itself. agentd/batch has the one that there is.
class JobService {
public:
    using Send = std::function<void(const wire::ToMaster&)>;

    virtual ~JobService() = default;

    /// Gets every message of the master's. `send` may be kept.
    virtual void receive(const wire::ToAgent& message, const Send& send) = 0;
    virtual void tend() = 0;
    /// False if there is nothing to watch, so that `tend` need not be called often.
    virtual bool watchWith(Poller& poller) const = 0;
    /// Jobs run the programs that submitted them, which must therefore stay installed.
    [[nodiscard]] virtual bool mayHaveJobs() const = 0;
    /// Cancels the jobs, and removes their folders but for checkpoints.
    virtual void uninstall() = 0;
};

} // namespace thresher
