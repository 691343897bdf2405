#include "searcher/samplers/random_draws.h"

#include "searcher/space.h"

namespace thresher::sampling {

RandomDraws::RandomDraws(const ExperimentConfig& config)
    : m_space(config.space), m_seed(config.seed), m_encoding(config.space) {
    // A draw needs all those before it in its round, and a larger space seldom repeats.
    constexpr double largestSmallSpace = 100'000;
    const double size = m_encoding.layout().size();
    if (config.searcher.drawsIndependently || size < 2 || size > largestSmallSpace) {
        return;
    }
    m_size = static_cast<std::int64_t>(size);
    std::int64_t setting = 0;
    for (const Json& given : config.searcher.startPoints) {
        const Json point = drawPoint(m_space, m_seed, setting++, valuesByLeaf(m_space, given));
        m_strays += m_encoding.holds(point) && m_rounds[0].takeIfFree(m_encoding.placeOf(point)) ? 0 : 1;
    }
}

Json RandomDraws::pointOf(std::int64_t setting) const {
    if (m_size == 0) {
        return drawPoint(m_space, m_seed, setting);
    }
    const auto [number, turn] = std::div(setting - m_strays, m_size);
    Round& round = m_rounds[number];
    while (std::ssize(round.places) <= turn) {
        drawInto(round, setting - turn + std::ssize(round.places));
    }
    return m_encoding.pointAt(round.places[turn]);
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
