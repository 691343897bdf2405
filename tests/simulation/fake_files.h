#pragma once

#include "tests/simulation/fake_host.h"
#include "tests/simulation/referee.h"

namespace thresher::simulation {

/// All that a server keeps on its disk, but for journals.
class FakeFiles final : public FileStorage, public PlanStorage, public OwnerStorage {
public:
    FakeFiles(World& world, Referee& referee, FakeHost& host) : m_world(world), m_referee(referee), m_host(host) {}

    void addCheckpoint(const away::FoundCheckpoint& saved) { m_checkpoints[saved.record.uuid] = saved; }
    [[nodiscard]] bool hasCheckpoint(const std::string& uuid) const { return m_checkpoints.contains(uuid); }
    [[nodiscard]] bool hasSoundCheckpoint(const std::string& uuid) const {
        return hasCheckpoint(uuid) && !m_damaged.contains(uuid);
    }

    void flipBitOfSomeCheckpoint();
    /// In the plan, its spare, or at the same place in both.
    void flipBitOfPlan();

    [[nodiscard]] std::string readPlan() const override { return m_plan; }
    [[nodiscard]] std::string readSparePlan() const override { return m_sparePlan; }
    void appendToPlan(std::string_view bytes) override;
    void replacePlan(std::string_view bytes) override;
    [[nodiscard]] std::optional<Owner> owner() const override { return m_owner; }
    void setOwner(const Owner& owner) override { m_owner = owner; }

    [[nodiscard]] bool hasSnapshot(const std::string& hash) override { return m_snapshots.contains(hash); }
    [[nodiscard]] bool isUnpacking(const std::string& /*hash*/) const override { return false; }
    void addSnapshotChunk(const wire::SnapshotChunk& chunk) override;
    [[nodiscard]] std::vector<away::FoundCheckpoint> checkpoints() const override;
    std::string readCheckpoint(const wire::ReadCheckpoint& request) override;
    /// No simulated client downloads.
    void queueVerification(const wire::VerifyCheckpoint& /*request*/) override {}
    void queueClaim(const wire::ClaimShare& /*request*/) override {}
    void deleteCheckpoint(const wire::DeleteCheckpoint& request) override;
    [[nodiscard]] wire::Belongings belongings() const override { return {m_snapshots}; }
    void drop(const wire::Belongings& unused) override {
        std::erase_if(m_snapshots, [&](const std::string& hash) { return unused.snapshots.contains(hash); });
    }
    wire::FilesHeld offerFiles(const wire::OfferFiles& offer) override;
    wire::FilesHeld writeFiles(const wire::WriteFiles& write) override;
    /// No simulated search has a bucket.
    void queueBucketOrder(const wire::BucketOrder& /*order*/) override {}

private:
    World& m_world;
    Referee& m_referee;
    FakeHost& m_host;
    std::optional<Owner> m_owner;
    std::string m_plan;
    std::string m_sparePlan;
    std::set<std::string> m_snapshots;
    std::map<std::string, away::FoundCheckpoint> m_checkpoints;
    /// The checkpoints whose copy here no longer has its hash.
    std::set<std::string> m_damaged;
    std::map<std::int64_t, std::string> m_offers;
};

} // namespace thresher::simulation
