#include "searcher/scheduling/scheduler.h"

#include <algorithm>
#include <climits>

namespace thresher {
namespace {

Host& hostNamed(std::vector<Host>& hosts, const std::string& name) {
    return *std::ranges::find(hosts, name, &Host::name);
}

void occupy(std::vector<Host>& hosts, const Allocation& allocation) {
    for (const Share& share : allocation) {
        Host& host = hostNamed(hosts, share.host);
        ++host.runs;
        std::erase_if(host.freeSlots, [&](int slot) { return std::ranges::count(share.slots, slot) > 0; });
    }
}

void vacate(std::vector<Host>& hosts, const Allocation& allocation) {
    for (const Share& share : allocation) {
        Host& host = hostNamed(hosts, share.host);
        --host.runs;
        const int paid = std::min(host.owedSlots, static_cast<int>(share.slots.size()));
        host.owedSlots -= paid;
        host.freeSlots.insert(host.freeSlots.end(), share.slots.begin() + paid, share.slots.end());
        std::ranges::sort(host.freeSlots);
    }
}

bool overlap(const Allocation& one, const Allocation& other) {
    return std::ranges::any_of(one, [&](const Share& share) {
        const auto same = std::ranges::find(other, share.host, &Share::host);
        return same != other.end() && std::ranges::find_first_of(share.slots, same->slots) != share.slots.end();
    });
}

class Round {
public:
    Round(std::vector<Host> hosts, std::vector<Job> jobs) : m_now(std::move(hosts)), m_soon(m_now) {
        for (Job& job : jobs) {
            // The runs that have the least to lose leave first.
            std::ranges::stable_sort(job.running, std::greater{},
                                     [](const Tenant& run) { return std::pair(run.isLeaving, run.started); });
            const auto runs = std::ssize(job.running);
            m_jobs.push_back({std::move(job), runs, runs});
        }
    }

    std::map<ExperimentId, Decisions> decide() {
        for (JobState& state : m_jobs) {
            shedExcess(state);
        }
        while (JobState* state = next()) {
            const auto& [trial, demand] = state->job.waiting[state->considered++];
            if (Message reason = serve(*state, trial, demand)) {
                state->decisions.waits[trial] = std::move(reason);
            }
        }
        std::map<ExperimentId, Decisions> all;
        for (JobState& state : m_jobs) {
            all[state.job.id] = std::move(state.decisions);
        }
        return all;
    }

private:
    struct JobState {
        Job job;
        /// Its runs with those that start now, and as they will be once the evicted have left.
        std::int64_t live = 0;
        std::int64_t kept = 0;
        std::size_t considered = 0;
        std::vector<std::string> reserved;
        /// Why a trial without a checkpoint did not fit; nor will those behind it.
        Message whyNoneFits;
        Decisions decisions;

        [[nodiscard]] double shareWith(std::int64_t moreRuns) const {
            return static_cast<double>((kept + moreRuns) * job.slotsPerTrial) / job.weight;
        }
    };
    using Victim = std::pair<JobState*, const Tenant*>;

    JobState* next() {
        const auto rank = [](const JobState& state) {
            return std::tuple(state.job.priority, state.shareWith(0), state.job.lastTurn);
        };
        JobState* first = nullptr;
        for (JobState& state : m_jobs) {
            if (state.considered < state.job.waiting.size() && (first == nullptr || rank(state) < rank(*first))) {
                first = &state;
            }
        }
        return first;
    }

    void shedExcess(JobState& state) {
        const auto most = state.job.maxSlots;
        for (const Tenant& run : state.job.running) {
            if (most && state.kept * state.job.slotsPerTrial > *most && run.canSave) {
                evict({&state, &run}, {"evict.max_slots", {{"slots", *most}}});
            }
        }
    }

    void evict(const Victim& victim, Message reason) {
        victim.first->decisions.evictions[victim.second->trial] = std::move(reason);
        --victim.first->kept;
        vacate(m_soon, victim.second->allocation);
    }

    /// Why the trial waits; empty if it starts.
    Message serve(JobState& state, TrialId trial, Demand demand) {
        const Job& job = state.job;
        const auto runs = std::max(state.live, state.kept) + job.unseenRuns;
        if (job.maxSlots && (runs + 1) * job.slotsPerTrial > *job.maxSlots) {
            return {"queue.max_slots", {{"slots", *job.maxSlots}}};
        }
        if (job.maxRuns > 0 && runs >= job.maxRuns) {
            return {"queue.max_concurrent", {{"trials", job.maxRuns}}};
        }
        const bool isPlain = demand.holders.empty() && demand.agent.empty() && demand.barred.empty();
        if (isPlain && state.whyNoneFits) {
            return state.whyNoneFits;
        }
        respectReservations(state, demand);
        if (Allocation allocation = allocate(m_now, demand); !allocation.empty()) {
            claim(state, allocation);
            ++state.live;
            state.decisions.starts.emplace_back(trial, std::move(allocation));
            return {};
        }
        if (makeRoom(state, demand)) {
            return {"queue.preempting"};
        }
        if (demand.slots > 1 && state.reserved.empty()) {
            state.reserved = hostsToReserve(m_now, demand);
        }
        Message reason = whyUnplaced(m_now, demand);
        state.whyNoneFits = isPlain ? reason : state.whyNoneFits;
        return reason;
    }

    /// An equal that has waited longer has one turn first. Otherwise a job of large trials would idle the hosts again
    /// as soon as the other had started a single small one.
    void respectReservations(const JobState& state, Demand& demand) const {
        for (const JobState& other : m_jobs) {
            const bool goesFirst = state.job.priority == other.job.priority && state.job.lastTurn < other.job.lastTurn;
            if (&other == &state || goesFirst || demand.slots == 0) {
                continue;
            }
            for (const std::string& host : other.reserved) {
                demand.barred.emplace(host, Message{"host.reserved", {{"id", other.job.id}}});
            }
        }
    }

    void claim(JobState& state, const Allocation& allocation) {
        occupy(m_now, allocation);
        occupy(m_soon, allocation);
        ++state.kept;
    }

    /// True if the trial will fit once some runs have left, which are then told to.
    bool makeRoom(JobState& state, const Demand& demand) {
        Demand anywhere = demand;
        anywhere.holders.clear();
        if (demand.slots == 0 || !allocate(m_now, anywhere).empty()) {
            return false;
        }
        Allocation allocation = allocate(m_soon, demand);
        if (allocation.empty()) {
            for (const Victim& victim : cheapestVictims(state, demand)) {
                const Json args{{"id", state.job.id}};
                evict(victim, victim.first->job.priority == state.job.priority ? Message{"evict.fair_share", args}
                                                                               : Message{"evict.priority", args});
            }
            allocation = allocate(m_soon, demand);
        }
        if (!allocation.empty()) {
            claim(state, allocation);
        }
        return !allocation.empty();
    }

    std::vector<Victim> cheapestVictims(const JobState& state, const Demand& demand) {
        const std::vector<Victim> candidates = candidatesFor(state);
        const auto cost = [](const std::vector<Victim>& victims) {
            int mostUrgent = INT_MAX;
            for (const auto& [owner, run] : victims) {
                mostUrgent = std::min(mostUrgent, owner->job.priority);
            }
            return std::pair(-mostUrgent,
                             std::ranges::count_if(victims, [](const Victim& one) { return !one.second->isLeaving; }));
        };
        std::vector<Victim> cheapest;
        for (const Host& host : m_soon) {
            std::vector<Victim> there = candidates;
            std::erase_if(there, [&](const Victim& victim) {
                return std::ranges::count(victim.second->allocation, host.name, &Share::host) == 0;
            });
            there = enoughOf(there, state, demand);
            if (!there.empty() && (cheapest.empty() || cost(there) < cost(cheapest))) {
                cheapest = std::move(there);
            }
        }
        return cheapest.empty() && demand.slots > 1 ? enoughOf(candidates, state, demand) : cheapest;
    }

    std::vector<Victim> candidatesFor(const JobState& state) {
        std::vector<Victim> candidates;
        for (JobState& other : m_jobs) {
            for (const Tenant& run : other.job.running) {
                if (&other != &state && other.job.priority >= state.job.priority && run.canSave &&
                    !other.decisions.evictions.contains(run.trial)) {
                    candidates.emplace_back(&other, &run);
                }
            }
        }
        std::ranges::stable_sort(candidates, std::greater{}, [](const Victim& victim) {
            return std::tuple(victim.first->job.priority, victim.second->isLeaving, victim.first->shareWith(0));
        });
        return candidates;
    }

    /// The first of `candidates` that make the trial fit, and whose slots it would use; none if all would not do.
    [[nodiscard]] std::vector<Victim> enoughOf(const std::vector<Victim>& candidates, const JobState& state,
                                               const Demand& demand) const {
        std::vector<Victim> victims;
        std::vector<Host> hosts = candidates.empty() ? std::vector<Host>() : m_soon;
        for (const auto& [owner, run] : candidates) {
            const auto lost = 1 + std::ranges::count(victims, owner, &Victim::first);
            // An equal that ended with less than this job would take the slots straight back.
            constexpr double rounding = 1 + 1e-9;
            if (owner->job.priority == state.job.priority && owner->shareWith(-lost) * rounding < state.shareWith(1)) {
                continue;
            }
            victims.emplace_back(owner, run);
            vacate(hosts, run->allocation);
            if (const Allocation allocation = allocate(hosts, demand); !allocation.empty()) {
                const auto owes = [&](const Share& share) {
                    return std::ranges::find(m_soon, share.host, &Host::name)->owedSlots > 0;
                };
                if (std::ranges::none_of(allocation, owes)) {
                    std::erase_if(victims,
                                  [&](const Victim& one) { return !overlap(one.second->allocation, allocation); });
                }
                return victims;
            }
        }
        return {};
    }

    /// The hosts as they are, and as they will be once the evicted runs have left.
    std::vector<Host> m_now;
    std::vector<Host> m_soon;
    std::vector<JobState> m_jobs;
};

} // namespace

std::map<ExperimentId, Decisions> schedule(std::vector<Host> hosts, std::vector<Job> jobs) {
    return Round(std::move(hosts), std::move(jobs)).decide();
}

} // namespace thresher
