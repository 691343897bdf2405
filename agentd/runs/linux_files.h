#pragma once

#include "agentd/runs/linux_host.h"
#include "agentd/storage/buckets/bucket_queue.h"
#include "agentd/storage/checkpoint_shelf.h"
#include "agentd/storage/share_claims.h"
#include "agentd/storage/snapshot_cache.h"
#include "common/os/job_thread.h"

#include <set>

namespace thresher {

/// The snapshots and checkpoints in an agent's folder.
class LinuxFiles final : public FileStorage {
public:
    struct Unpacked {
        std::string snapshot;
        Message error;
    };

    LinuxFiles(const fs::path& state, const OwnerStorage& ownership, const LinuxHost& host, LookSchedule& looks);
    ~LinuxFiles() override { m_stop.request_stop(); }

    static fs::path checkpointsIn(const fs::path& state) { return state / "checkpoints"; }

    [[nodiscard]] const SnapshotCache& snapshots() const { return m_snapshots; }
    [[nodiscard]] CheckpointShelf& shelf() { return m_shelf; }
    [[nodiscard]] ShareClaims& claims() { return m_claims; }
    [[nodiscard]] BucketQueue& buckets() { return m_buckets; }
    [[nodiscard]] const BucketQueue& buckets() const { return m_buckets; }

    /// What the threads have finished since the last call.
    std::vector<Unpacked> takeUnpacked();
    std::vector<wire::CheckpointVerified> takeVerified() { return m_verifier.takeResults(); }
    [[nodiscard]] bool isUnpackingAny() const { return !m_unpacking.empty(); }
    void watchWith(Poller& poller) const;

    [[nodiscard]] bool hasSnapshot(const std::string& hash) override;
    [[nodiscard]] bool isUnpacking(const std::string& hash) const override { return m_unpacking.contains(hash); }
    void addSnapshotChunk(const wire::SnapshotChunk& chunk) override;
    [[nodiscard]] std::vector<away::FoundCheckpoint> checkpoints() const override;
    std::string readCheckpoint(const wire::ReadCheckpoint& request) override { return m_shelf.read(request); }
    void queueVerification(const wire::VerifyCheckpoint& request) override;
    void deleteCheckpoint(const wire::DeleteCheckpoint& request) override;
    void queueClaim(const wire::ClaimShare& request) override { m_claims.add(request, owner()); }
    [[nodiscard]] wire::Belongings belongings() const override;
    void drop(const wire::Belongings& unused) override;
    wire::FilesHeld offerFiles(const wire::OfferFiles& offer) override { return m_shelf.offer(offer); }
    wire::FilesHeld writeFiles(const wire::WriteFiles& write) override { return m_shelf.write(write); }
    void queueBucketOrder(const wire::BucketOrder& order) override;

private:
    void startUnpacking(const std::string& hash);
    [[nodiscard]] Owner owner() const { return m_ownership.owner().value_or(Owner{}); }

    const OwnerStorage& m_ownership;
    const LinuxHost& m_host;
    LookSchedule& m_looks;
    fs::path m_boards;
    SnapshotCache m_snapshots;
    CheckpointShelf m_shelf;
    BucketQueue m_buckets;
    ShareClaims m_claims;
    std::set<std::string> m_unpacking;
    /// After a failure, as on a full disk: when an archive that is here may be unpacked again.
    std::map<std::string, Millis> m_nextUnpacking;
    std::stop_source m_stop;
    JobThread<Unpacked> m_unpacker;
    JobThread<wire::CheckpointVerified> m_verifier;
};

} // namespace thresher
