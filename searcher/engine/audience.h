#pragma once

#include "searcher/space/candidate.h"

#include <cstdint>

namespace thresher {

/// Which agents' plans get a trial's results. In a small lab all do. Beyond that, telling everybody everything would
/// grow with agents times trials, so each gets a fair sample, which is many times what it produces itself.
class Audience {
public:
    static constexpr std::size_t largest = 16;

    /// The seeds of one setting are heard of together.
    Audience(std::size_t agents, std::int64_t repeats) : m_agents(agents), m_repeats(repeats) {}

    [[nodiscard]] bool isEverybody() const { return m_agents <= largest; }
    /// Agents are counted from 0.
    [[nodiscard]] bool includes(std::size_t agent, TrialNumber number) const {
        // Scattered, since brackets take turns by number.
        const std::uint64_t first = (static_cast<std::uint64_t>(number / m_repeats) * 0x9E3779B97F4A7C15U) >> 32U;
        return (first + agent) % m_agents < largest;
    }

private:
    std::size_t m_agents;
    std::int64_t m_repeats;
};

} // namespace thresher
