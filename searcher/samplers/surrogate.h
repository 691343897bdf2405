#pragma once

#include "searcher/samplers/observation.h"

#include <Eigen/Core>

#include <span>

namespace thresher::sampling {

/// A row for each place.
using Table = Eigen::ArrayXXd;

Table tableOf(std::span<const Place> places, std::size_t axes);

/// The settings that have results, best first.
struct Evidence {
    Layout layout;
    std::vector<Place> places;
    std::vector<double> standings;

    /// Of more than `most`, it keeps the best quarter of that many, and an even sample of the rest.
    static Evidence from(const Layout& layout, const Observations& observations, std::size_t most);
    [[nodiscard]] Evidence thinned(std::size_t most) const;
    [[nodiscard]] Table table() const { return tableOf(places, layout.axes.size()); }
};

/// A model of where good settings lie.
class Surrogate {
public:
    virtual ~Surrogate() = default;

    /// Higher is more worth a trial.
    [[nodiscard]] virtual Eigen::ArrayXd promise(const Table& places) const = 0;
    /// A trial is under way at that place, so the model should look elsewhere.
    virtual void expect(const Place& place) = 0;
    /// From now on, the result to beat is the best of those that agree with this layout's pin.
    virtual void restrictTo(const Layout& /*layout*/) {}
    /// The places to choose from. By default it looks all over and near the best, and climbs from there.
    [[nodiscard]] virtual std::vector<Place> shortlist(const Evidence& evidence, Dice& dice) const;
};

std::unique_ptr<Surrogate> fitParzenEstimators(const Evidence& evidence);
std::unique_ptr<Surrogate> fitForest(const Evidence& evidence, Dice& dice);
std::unique_ptr<Surrogate> fitGaussianProcess(const Evidence& evidence);

} // namespace thresher::sampling
