#pragma once

#include "agentd/storage/checkpoint_store.h"
#include "common/os/job_thread.h"
#include "common/wire/agent_protocol.h"
#include "common/wire/link.h"
#include "common/wire/owner.h"

#include <list>

namespace thresher {

/// Carries out BucketOrders off the agent's thread. It keeps nothing on disk: each master states its orders again.
class BucketQueue {
public:
    /// `installedRclone` is used if it is there.
    BucketQueue(fs::path checkpoints, fs::path installedRclone)
        : m_store(std::move(checkpoints)), m_installedRclone(std::move(installedRclone)) {}
    ~BucketQueue();

    /// A removal calls off the checkpoint's upload. Repeating an order is harmless.
    void add(wire::BucketOrder order, Environment environment, Owner owner);
    void callOff(wire::BucketOrder::Kind kind, const std::string& uuid);
    /// Starts what is due, and gives the results that are in.
    std::vector<wire::BucketResult> tend();
    void watchWith(Poller& poller) const;
    [[nodiscard]] bool hasOrders() const { return !m_tasks.empty(); }
    /// Whether there are orders for a bucket that is in good health.
    [[nodiscard]] bool isAtWork() const;

private:
    struct Task {
        wire::BucketOrder order;
        Environment environment;
        Owner owner;
        /// Set while the task is under way.
        std::shared_ptr<Waker> stop;
        bool isCalledOff = false;
    };
    struct Lane {
        JobThread<wire::BucketResult> thread;
        std::optional<std::list<Task>::iterator> current;
    };
    struct Outage {
        Millis pause = 500;
        Millis until = 0;
    };

    void start(Lane& lane, bool fetches);
    std::optional<wire::BucketResult> finish(std::list<Task>::iterator task, wire::BucketResult result);

    CheckpointStore m_store;
    fs::path m_installedRclone;
    std::list<Task> m_tasks;
    /// By URL and kind of order, since a key may be allowed to write and not to delete.
    std::map<std::pair<std::string, wire::BucketOrder::Kind>, Outage> m_outages;
    /// Somebody waits for a fetch, so it does not queue behind uploads.
    Lane m_fetches;
    Lane m_others;
};

} // namespace thresher
