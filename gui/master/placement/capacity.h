#pragma once

#include "gui/master/away/plan_supplier.h"
#include "gui/master/experiment/experiment_catalog.h"
#include "gui/master/fleet/agent_slots.h"
#include "gui/master/fleet/transfers.h"
#include "gui/master/placement/successions.h"

namespace thresher {

using SlotsByAgent = std::map<std::string, HostSlots>;

/// Describes agents and searches in the scheduler's terms: hosts with their slots, and jobs with their demands.
/// Everything is worked out afresh at each call.
class Capacity {
public:
    Capacity(const CheckpointLedger& checkpoints, const Fleet& fleet, const Transfers& transfers,
             ExperimentCatalog& experiments, const Successions& successions)
        : m_checkpoints(checkpoints), m_fleet(fleet), m_transfers(transfers), m_experiments(experiments),
          m_successions(successions) {}

    [[nodiscard]] SlotsByAgent slotsByAgent() const;
    /// The agents that may run trials.
    [[nodiscard]] std::vector<Host> hostsOf(const SlotsByAgent& slots) const;
    /// Also tells the search which hosts could run its trials.
    [[nodiscard]] Job jobOf(Search& search, const SlotsByAgent& slots, const std::vector<Host>& hosts) const;
    [[nodiscard]] AwayOffers awayOffers() const;

    [[nodiscard]] bool runsLocally(bool asksForLocal) const;
    /// Settles what a demand leaves open: this machine or the servers, and GPUs or CPUs.
    [[nodiscard]] Demand withDefaults(Demand demand, const std::vector<Host>& hosts) const;

    /// How much of a search's queue its job holds, so that the work of one round does not grow with the queue.
    static constexpr std::size_t mostConsidered = 128;

private:
    [[nodiscard]] Demand demandOf(const Search& search, TrialId trial, const std::vector<Host>& hosts) const;
    [[nodiscard]] TrialLeases::Offers offersFor(const Search& search, const std::vector<Host>& hosts) const;

    const CheckpointLedger& m_checkpoints;
    const Fleet& m_fleet;
    const Transfers& m_transfers;
    ExperimentCatalog& m_experiments;
    const Successions& m_successions;
};

} // namespace thresher
