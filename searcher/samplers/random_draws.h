#pragma once

#include "searcher/samplers/encoding.h"

#include <unordered_set>

namespace thresher::sampling {

/// The points of the sampler `random`, which follow from the config and the setting's number alone. A small space is
/// drawn in rounds, each of which has every point once.
class RandomDraws {
public:
    explicit RandomDraws(const ExperimentConfig& config);

    /// For a setting after the start points.
    [[nodiscard]] Json pointOf(std::int64_t setting) const;

private:
    struct Round {
        std::vector<Place> places;
        std::unordered_set<std::uint64_t> taken;

        bool takeIfFree(const Place& place);
    };

    void drawInto(Round& round, std::int64_t setting) const;

    Space m_space;
    std::uint32_t m_seed;
    Encoding m_encoding;
    /// The points of a round; 0 if each is drawn without regard to the others.
    std::int64_t m_size = 0;
    /// The start points that take up no point of the first round, since they repeat or lie outside of the space.
    std::int64_t m_strays = 0;
    /// As far as they have been asked for.
    mutable std::map<std::int64_t, Round> m_rounds;
};

} // namespace thresher::sampling
