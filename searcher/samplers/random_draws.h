#pragma once

#include "searcher/space/course.h"
#include "searcher/space/encoding.h"

#include <unordered_set>

namespace thresher::sampling {

/// The points of the sampler `random`, which follow from the config, the course and the setting's number alone. A small
/// space is drawn in rounds, each of which has every point once.
class RandomDraws {
public:
    RandomDraws(const ExperimentConfig& config, const Course& course);

    /// Whether this sampler is in use, and heeds what was drawn before.
    static bool avoidsRepeats(const ExperimentConfig& config);

    /// For a setting after the start points.
    [[nodiscard]] Json pointOf(std::int64_t setting) const;

private:
    struct Round {
        std::vector<Place> places;
        std::unordered_set<std::uint64_t> taken;

        bool takeIfFree(const Place& place);
    };

    /// The setting that draws in that turn, counted over all rounds.
    [[nodiscard]] std::int64_t settingAt(std::int64_t turn) const;
    void drawInto(Round& round, std::int64_t setting) const;

    Space m_space;
    std::uint32_t m_seed;
    Encoding m_encoding;
    /// The points of a round; 0 if each is drawn without regard to the others.
    std::int64_t m_size = 0;
    /// The settings that have their points already, in order: start points, and those of earlier revisions.
    std::vector<std::int64_t> m_given;
    /// The turns of the first round that they take up. One that repeats, or lies outside of the space, takes none.
    std::int64_t m_givenTurns = 0;
    /// As far as they have been asked for.
    mutable std::map<std::int64_t, Round> m_rounds;
};

} // namespace thresher::sampling
