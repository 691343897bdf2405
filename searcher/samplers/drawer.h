#pragma once

#include "searcher/samplers/fit.h"
#include "searcher/samplers/random_draws.h"
#include "searcher/space/candidate.h"
#include "searcher/space/course.h"
#include "searcher/space/encoding.h"

#include <deque>
#include <set>
#include <unordered_set>

namespace thresher::sampling {

/// As a sampler sees it.
Observation observationOf(const Lesson& lesson, const Encoding& encoding, const SearcherConfig& searcher);

/// Gives each setting its point, at once. A model's proposals are made ahead and kept in stock. Without any, it varies
/// one of the best settings, or follows Sobol's sequence while there are too few results.
class Drawer {
public:
    Drawer(const ExperimentConfig& config, const Course& course);

    /// Call whenever a setting that has begun changes.
    void observe(std::int64_t setting, const Lesson& soFar);
    Draw draw(std::int64_t setting);
    /// What `draw` will give, unless that is taken by then. Nothing if it hangs on results.
    [[nodiscard]] std::optional<Draw> foresee(std::int64_t setting) const;

    /// Nothing while there is too little to learn from.
    [[nodiscard]] std::optional<Fit> fit() const;
    /// The same, if something has changed and the last fit has returned.
    std::optional<Fit> takeFit();
    void stock(const Proposals& proposals);

    [[nodiscard]] const Encoding& encoding() const { return m_encoding; }
    /// Whether it gives no point twice, not even once all are used.
    [[nodiscard]] bool avoidsRepeats() const { return m_searcher.sampler != Sampler::Random; }

private:
    /// Furthest along first, and then by the last result.
    using Leader = std::tuple<std::int64_t, double, std::int64_t>;

    void remember(std::int64_t setting, Observation observation);
    [[nodiscard]] bool hasEnoughResults() const;
    [[nodiscard]] bool isTaken(const Place& place) const { return m_taken.contains(fingerprintOf(place)); }
    [[nodiscard]] Place sobolPlace(std::int64_t setting) const;
    [[nodiscard]] Draw drawAt(const Place& place, std::string origin) const;

    Space m_space;
    SearcherConfig m_searcher;
    std::uint32_t m_seed;
    int m_revision;
    Encoding m_encoding;
    RandomDraws m_random;
    /// Those of earlier experiments stand under negative numbers.
    std::map<std::int64_t, std::shared_ptr<const Observation>> m_observations;
    std::unordered_multiset<std::uint64_t> m_taken;
    std::set<Leader> m_leaders;
    std::size_t m_pending = 0;

    std::deque<Place> m_stock;
    Model m_stockedBy = Model::Tpe;
    std::size_t m_drawsSinceFit = 0;
    std::uint64_t m_changes = 0;
    std::uint64_t m_changesFitted = 0;
    bool m_isFitting = false;
};

} // namespace thresher::sampling
