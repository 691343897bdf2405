#pragma once

#include "agentd/runs/machine.h"
#include "tests/simulation/fake_run.h"

namespace thresher::simulation {

/// A server's disk, GPUs and processes, which outlive its agent.
class FakeMachine final : public Machine {
public:
    FakeMachine(World& world, Referee& referee, std::string name, wire::Slots slots);

    /// The runs whose journals have grown since the last call.
    std::set<RunId> takeGrown();
    void cutPower();
    void strikeSomeRun(FakeRun::Blow blow);
    /// A colleague takes a GPU, or leaves it.
    void lendGpu(int index, bool isLent);
    void setDiskFull(bool isFull) { m_report.diskProblem = isFull ? Message{"disk.full"} : Message{}; }
    /// Fences its runs, and those that it starts until this is taken back.
    void setGivenUp(bool isGivenUp);
    [[nodiscard]] std::vector<const RunSpec*> unfencedRuns() const;
    [[nodiscard]] bool hasCheckpoint(const std::string& uuid) const { return m_checkpoints.contains(uuid); }

    std::function<void()> wakeAgent;
    Millis clockError = 0;
    /// The agent dies in one of its next few writes.
    bool isAboutToCrash = false;

    [[nodiscard]] Millis steadyTime() const override { return m_world.now(); }
    [[nodiscard]] Millis wallTime() const override { return m_world.now() + clockError; }
    [[nodiscard]] std::string readPlan() const override { return m_plan; }
    void appendToPlan(std::string_view bytes) override;
    void replacePlan(std::string_view bytes) override;
    [[nodiscard]] std::optional<Owner> owner() const override { return m_owner; }
    void setOwner(const Owner& owner) override { m_owner = owner; }

    [[nodiscard]] wire::Slots slots() const override { return m_slots; }
    [[nodiscard]] wire::Slots ownSlots() const override { return m_slots; }
    void setCpuSlots(int /*count*/) override {}
    [[nodiscard]] wire::AgentFacts facts() const override { return {.id = m_name, .folder = m_name}; }
    HostReport report() override { return m_report; }
    [[nodiscard]] const HostReport& lastReport() const override { return m_report; }
    void configure(const ServerSettings& /*settings*/) override {}
    void examine() override {}
    void setEnvironment(Environment /*environment*/) override {}

    [[nodiscard]] bool hasSnapshot(const std::string& hash) const override { return m_snapshots.contains(hash); }
    void addSnapshotChunk(const wire::SnapshotChunk& chunk) override;

    [[nodiscard]] std::vector<RunId> runs() const override;
    [[nodiscard]] std::vector<Seat> seats() const override;
    void launch(const RunSpec& spec, const Directive& directive) override;
    void steer(const RunId& run, const Directive& directive) override;
    JournalSlice readJournal(const RunId& run, std::int64_t position) override {
        return m_runs.at(run)->read(position);
    }
    void trimJournal(const RunId& /*run*/, std::int64_t /*position*/) override {}
    void forget(const RunId& run) override;

    [[nodiscard]] std::vector<away::FoundCheckpoint> checkpoints() const override;
    std::string readCheckpoint(const wire::ReadCheckpoint& request) override;
    void deleteCheckpoint(const std::string& uuid, const std::string& sharedFolder) override;
    wire::FilesHeld offerFiles(const wire::OfferFiles& offer) override;
    wire::FilesHeld writeFiles(const wire::WriteFiles& write) override;
    /// No simulated search has a bucket or a webhook.
    void takeBucketOrder(const wire::BucketOrder& /*order*/) override {}
    void notify(Notice /*notice*/) override {}

private:
    void mayCrash();
    void requireRoom() const;

    World& m_world;
    Referee& m_referee;
    std::string m_name;
    wire::Slots m_slots;
    HostReport m_report;
    std::optional<Owner> m_owner;
    std::string m_plan;
    std::set<std::string> m_snapshots;
    std::set<std::string> m_checkpoints;
    std::map<std::int64_t, std::string> m_offers;
    std::map<RunId, std::shared_ptr<FakeRun>> m_runs;
    std::set<RunId> m_grown;
    bool m_isGivenUp = false;
};

} // namespace thresher::simulation
