#include "searcher/samplers/random_draws.h"

#include "searcher/space/space.h"

#include <algorithm>

namespace thresher::sampling {

RandomDraws::RandomDraws(const ExperimentConfig& config, const Course& course)
    : m_space(config.space), m_seed(config.seed), m_encoding(config.space) {
    if (!avoidsRepeats(config)) {
        return;
    }
    m_size = static_cast<std::int64_t>(m_encoding.layout().size());
    std::map<std::int64_t, Json> given = course.drawnBefore;
    for (std::int64_t setting = 0; setting < std::ssize(config.searcher.startPoints); ++setting) {
        const Json values = valuesByLeaf(m_space, config.searcher.startPoints[setting]);
        given.emplace(setting, drawPoint(m_space, m_seed, setting, values));
    }
    for (const auto& [setting, point] : given) {
        m_given.push_back(setting);
        m_givenTurns += m_encoding.holds(point) && m_rounds[0].takeIfFree(m_encoding.placeOf(point)) ? 1 : 0;
    }
}

bool RandomDraws::avoidsRepeats(const ExperimentConfig& config) {
    // A draw needs all those before it in its round, and a larger space seldom repeats.
    constexpr double largestSmallSpace = 100'000;
    const double size = Encoding(config.space).layout().size();
    // Without repeats, all values would come equally often.
    const bool hasOdds = std::ranges::any_of(config.space, [](const auto& leaf) { return !leaf.weights.empty(); });
    return config.searcher.sampler == Sampler::Random && !hasOdds && !config.searcher.drawsIndependently && size >= 2 &&
           size <= largestSmallSpace;
}

Json RandomDraws::pointOf(std::int64_t setting) const {
    if (m_size == 0) {
        return drawPoint(m_space, m_seed, setting);
    }
    const std::int64_t givenBefore = std::ranges::lower_bound(m_given, setting) - m_given.begin();
    const auto [number, turn] = std::div(m_givenTurns + setting - givenBefore, m_size);
    Round& round = m_rounds[number];
    while (std::ssize(round.places) <= turn) {
        drawInto(round, settingAt((number * m_size) + std::ssize(round.places)));
    }
    return m_encoding.pointAt(round.places[turn]);
}

std::int64_t RandomDraws::settingAt(std::int64_t turn) const {
    const std::int64_t drawn = turn - m_givenTurns;
    const auto comesEarlier = [&](const std::int64_t& given) { return given - (&given - m_given.data()) <= drawn; };
    return drawn + (std::ranges::partition_point(m_given, comesEarlier) - m_given.begin());
}

bool RandomDraws::Round::takeIfFree(const Place& place) {
    const bool isFree = taken.insert(fingerprintOf(place)).second;
    if (isFree) {
        places.push_back(place);
    }
    return isFree;
}

/// Drawing again, unlike shuffling, keeps the odds of a log scale, and of a value that is listed twice.
void RandomDraws::drawInto(Round& round, std::int64_t setting) const {
    constexpr std::uint32_t mostDraws = 32;
    constexpr std::uint32_t seedStride = 0x9E3779B9;
    Place place;
    for (std::uint32_t draws = 0; draws < mostDraws; ++draws) {
        place = m_encoding.placeOf(drawPoint(m_space, m_seed + (draws * seedStride), setting));
        if (round.takeIfFree(place)) {
            return;
        }
    }
    while (!round.takeIfFree(place)) {
        place = m_encoding.layout().after(place);
    }
}

} // namespace thresher::sampling
