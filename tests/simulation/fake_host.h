#pragma once

#include "agentd/runs/machine.h"
#include "tests/simulation/world.h"

namespace thresher::simulation {

class FakeClock final : public AgentClock {
public:
    explicit FakeClock(const World& world) : m_world(world) {}

    [[nodiscard]] Millis steadyTime() const override { return m_world.now(); }
    [[nodiscard]] Millis wallTime() const override { return m_world.now() + error; }

    Millis error = 0;

private:
    const World& m_world;
};

/// A server's GPUs and disk, and the faults that its other parts share.
class FakeHost final : public HostControl, public NoticeSender {
public:
    FakeHost(World& world, std::string name, wire::Slots slots);

    /// A colleague takes a GPU, or leaves it.
    void lendGpu(int index, bool isLent);
    void setDiskFull(bool isFull) { m_report.diskProblem = isFull ? Message{"disk.full"} : Message{}; }
    /// Throws while the disk is full.
    void requireRoom() const;
    /// May throw Crash, if `isAboutToCrash`.
    void mayCrash();
    [[nodiscard]] const std::string& name() const { return m_name; }

    /// The agent dies in one of its next few writes.
    bool isAboutToCrash = false;
    /// The master has written the server off, so nothing is promised of what happens on it.
    bool isGivenUp = false;

    [[nodiscard]] wire::Slots slots() const override { return m_slots; }
    [[nodiscard]] wire::Slots ownSlots() const override { return m_slots; }
    void setCpuSlots(int /*count*/) override {}
    [[nodiscard]] wire::AgentFacts facts() const override { return {.id = m_name, .folder = m_name}; }
    HostReport report() override { return m_report; }
    [[nodiscard]] const HostReport& lastReport() const override { return m_report; }
    void configure(const ServerSettings& /*settings*/) override {}
    void examine() override {}
    void setEnvironment(Environment /*environment*/) override {}
    /// No simulated search has a webhook.
    void notify(Notice /*notice*/) override {}

private:
    World& m_world;
    std::string m_name;
    wire::Slots m_slots;
    HostReport m_report;
};

} // namespace thresher::simulation
