#pragma once

#include "gui/master/fleet.h"
#include "searcher/policy/placement.h"

namespace thresher {

/// The most slots that the agent offers under its settings.
int slotCountOf(const Fleet::Agent& agent);

/// An agent's slots: which are ours, whose the others are, and so what placement may use.
class HostSlots {
public:
    /// `parts` are the live runs there.
    HostSlots(const Fleet::Agent& agent, const std::vector<std::pair<TrialId, RunPart>>& parts);

    [[nodiscard]] const Host& host() const { return m_host; }
    /// The slots that would be free if the trial left.
    [[nodiscard]] std::vector<int> heldBy(TrialId trial) const;
    [[nodiscard]] std::vector<std::string> gpusOf(const std::vector<int>& slots) const;
    [[nodiscard]] std::vector<api::SlotView> views() const;

private:
    struct Slot {
        std::optional<TrialId> trial;
        Message reason;
    };

    void seat(const std::vector<std::pair<TrialId, RunPart>>& parts);
    void withholdGpus();
    [[nodiscard]] const GpuStatus* gpuOf(int slot) const;

    const Fleet::Agent& m_agent;
    bool m_hasGpus;
    std::vector<Slot> m_slots;
    Host m_host;
};

/// Why a run must leave the agent, whoever else wants its slots; empty if it may stay.
Message whyMustLeave(const Fleet::Agent& agent, const RunPart& part);

} // namespace thresher
