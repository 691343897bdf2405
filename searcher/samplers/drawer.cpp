#include "searcher/samplers/drawer.h"

#include "searcher/samplers/sobol.h"
#include "searcher/space/space.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace thresher::sampling {
namespace {

Model modelFor(Sampler sampler, std::size_t settings, const Layout& layout) {
    // A Gaussian process makes the most of few results, but its time grows with their cube. It also settles on a
    // category too soon, so where there are any it takes turns.
    const bool isItsTurn = settings % 2 == 0 || std::ranges::none_of(layout.axes, &Axis::isCategory);
    if (sampler == Sampler::Gp ||
        (sampler == Sampler::Auto && settings <= 200 && layout.axes.size() <= 32 && isItsTurn)) {
        return Model::Gp;
    }
    return sampler == Sampler::Forest ? Model::Forest : Model::Tpe;
}

std::string originOf(Model model) {
    return nameOf(std::array{Sampler::Tpe, Sampler::Forest, Sampler::Gp}.at(static_cast<std::size_t>(model)));
}

} // namespace

Observation observationOf(const Lesson& lesson, const Encoding& encoding, const SearcherConfig& searcher) {
    Observation observation{encoding.placeOf(lesson.point)};
    for (const auto& [length, value] : lesson.values) {
        observation.results.push_back({length, searcher.rankKey(value)});
    }
    return observation;
}

Drawer::Drawer(const ExperimentConfig& config, const Course& course)
    : m_space(config.space), m_searcher(config.searcher), m_seed(config.seed), m_revision(course.revision),
      m_encoding(config.space), m_random(config, course) {
    for (const Lesson& lesson : course.lessons) {
        Observation observation = observationOf(lesson, m_encoding, m_searcher);
        observation.isBorrowed = true;
        remember(-1 - std::ssize(m_observations), std::move(observation));
    }
}

void Drawer::observe(std::int64_t setting, const Lesson& soFar) {
    if (avoidsRepeats()) {
        remember(setting, observationOf(soFar, m_encoding, m_searcher));
    }
}

void Drawer::remember(std::int64_t setting, Observation observation) {
    const auto leaderOf = [&](const Observation& one) {
        return one.results.empty() ? Leader{0, INFINITY, setting}
                                   : Leader{-one.results.back().length, one.results.back().key, setting};
    };
    std::shared_ptr<const Observation>& known = m_observations[setting];
    if (known) {
        m_leaders.erase(leaderOf(*known));
        m_taken.erase(m_taken.find(fingerprintOf(known->place)));
        m_pending -= known->results.empty() ? 1 : 0;
    }
    known = std::make_shared<const Observation>(std::move(observation));
    if (const Leader leader = leaderOf(*known); std::isfinite(std::get<double>(leader))) {
        m_leaders.insert(leader);
    }
    if (!known->isBorrowed) {
        m_taken.insert(fingerprintOf(known->place));
    }
    m_pending += known->results.empty() ? 1 : 0;
    ++m_changes;
}

std::optional<Draw> Drawer::foresee(std::int64_t setting) const {
    if (m_searcher.coversGrid()) {
        return Draw{gridPoint(m_space, setting), "grid", m_revision};
    }
    if (setting < std::ssize(m_searcher.startPoints)) {
        return Draw{drawPoint(m_space, m_seed, setting, valuesByLeaf(m_space, m_searcher.startPoints[setting])),
                    "given", m_revision};
    }
    if (m_searcher.sampler == Sampler::Random) {
        return Draw{m_random.pointOf(setting), "random", m_revision};
    }
    return m_searcher.learns() ? std::nullopt : std::optional(drawAt(sobolPlace(setting), "sobol"));
}

Draw Drawer::draw(std::int64_t setting) {
    if (!avoidsRepeats() || setting < std::ssize(m_searcher.startPoints)) {
        return *foresee(setting);
    }
    ++m_drawsSinceFit;
    for (; !m_stock.empty(); m_stock.pop_front()) {
        if (!isTaken(m_stock.front())) {
            return drawAt(m_stock.front(), originOf(m_stockedBy));
        }
    }
    const Layout& layout = m_encoding.layout();
    Dice dice(stir(m_seed, setting));
    for (int tries = hasEnoughResults() ? 16 : 0; tries > 0; --tries) {
        const std::size_t leaders = std::min<std::size_t>(8, (m_leaders.size() + 3) / 4);
        const std::int64_t leader = std::get<2>(*std::next(m_leaders.begin(), static_cast<int>(dice() % leaders)));
        if (const Place place = layout.near(m_observations.at(leader)->place, 0.15, dice); !isTaken(place)) {
            return drawAt(place, "nearby");
        }
    }
    Place place = sobolPlace(setting);
    // Enough to find the last free point of a small space, but for a chance of one in millions.
    for (auto tries = static_cast<int>(std::min(100 * layout.size(), 2e5)); tries > 0 && isTaken(place); --tries) {
        place = layout.anywhere(dice);
    }
    return drawAt(place, "sobol");
}

bool Drawer::hasEnoughResults() const {
    constexpr std::size_t least = 5;
    return m_searcher.learns() && !m_leaders.empty() && m_observations.size() - m_pending >= least;
}

std::optional<Fit> Drawer::fit() const {
    const Layout& layout = m_encoding.layout();
    if (!hasEnoughResults() || layout.axes.empty()) {
        return std::nullopt;
    }
    const auto observations = std::views::values(m_observations);
    return Fit{.model = modelFor(m_searcher.sampler, m_observations.size(), layout),
               .layout = layout,
               .observations = {observations.begin(), observations.end()},
               .seed = stir(m_seed, m_changes),
               // Enough for the trials that begin before the next fit has returned.
               .wanted = std::max({std::size_t{4}, m_pending / 2, 2 * m_drawsSinceFit}),
               .revision = m_revision};
}

std::optional<Fit> Drawer::takeFit() {
    auto due = m_isFitting || m_changes == m_changesFitted ? std::nullopt : fit();
    if (due) {
        m_isFitting = true;
        m_changesFitted = m_changes;
        m_drawsSinceFit = 0;
    }
    return due;
}

void Drawer::stock(const Proposals& proposals) {
    if (proposals.revision == m_revision) {
        m_isFitting = false;
        m_stock.assign(proposals.places.begin(), proposals.places.end());
        m_stockedBy = proposals.model;
    }
}

Place Drawer::sobolPlace(std::int64_t setting) const {
    const Layout& layout = m_encoding.layout();
    return layout.at(sobolPoint(layout.axes.size(), m_seed, setting - std::ssize(m_searcher.startPoints)));
}

Draw Drawer::drawAt(const Place& place, std::string origin) const {
    return {m_encoding.pointAt(place), std::move(origin), m_revision};
}

} // namespace thresher::sampling
