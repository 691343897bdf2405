#include "searcher/samplers/surrogate.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace thresher::sampling {
namespace {

/// A density: a kernel over all axes at once around each place, and an even part that weighs as much as one.
class Mixture {
public:
    Mixture(const Layout& layout, std::span<const Place> places, std::vector<double> reaches)
        : m_axes(layout.axes), m_reaches(std::move(reaches)), m_centres(tableOf(places, m_axes.size()).cast<float>()),
          m_logWeights(Eigen::ArrayXf::Zero(m_centres.rows())) {}

    void setWeights(const std::vector<double>& weights) {
        m_logWeights = Eigen::ArrayXd::Map(weights.data(), m_centres.rows()).log().cast<float>();
    }

    void add(const Place& place) {
        m_centres.conservativeResize(m_centres.rows() + 1, Eigen::NoChange);
        m_centres.bottomRows(1) = tableOf({&place, 1}, m_axes.size()).cast<float>();
        m_logWeights.conservativeResizeLike(Eigen::ArrayXf::Zero(m_centres.rows()));
    }

    [[nodiscard]] const std::vector<double>& reaches() const { return m_reaches; }

    /// Against the even density, and up to a constant.
    [[nodiscard]] Eigen::ArrayXd logDensity(const Table& places) const {
        // A kernel's logarithm is `peak`, less a toll on each axis: for a squared distance, or for another category.
        double peak = 0;
        std::vector<float> tolls(m_axes.size());
        for (std::size_t axis = 0; axis < m_axes.size(); ++axis) {
            const double reach = m_reaches[axis];
            const double same = ((1 - reach) * m_axes[axis].levels) + reach;
            peak += std::log(m_axes[axis].isCategory ? same : std::numbers::inv_sqrtpi / std::numbers::sqrt2 / reach);
            tolls[axis] = static_cast<float>(m_axes[axis].isCategory ? std::log(same / reach) : 0.5 / (reach * reach));
        }
        Eigen::ArrayXd densities = Eigen::ArrayXd::Zero(places.rows());
        Eigen::ArrayXf terms;
        for (Eigen::Index row = 0; row < places.rows() && m_centres.rows() > 0; ++row) {
            terms = m_logWeights + static_cast<float>(peak);
            for (Eigen::Index axis = 0; axis < places.cols(); ++axis) {
                const auto gaps = (m_centres.col(axis) - static_cast<float>(places(row, axis))).square();
                if (m_axes[axis].isCategory) {
                    terms -= tolls[axis] * gaps.min(1);
                } else {
                    terms -= tolls[axis] * gaps;
                }
            }
            // The floor keeps clear of denormal numbers, which are a hundred times slower.
            const float top = std::max(terms.maxCoeff(), 0.0F);
            densities[row] = top + std::log((terms - top).max(-60).exp().sum() + std::exp(-top));
        }
        return densities;
    }

private:
    std::vector<Axis> m_axes;
    std::vector<double> m_reaches;
    Eigen::ArrayXXf m_centres;
    Eigen::ArrayXf m_logWeights;
};

/// Scott's rule on each axis, with a floor that falls as results come in, so that the search cannot freeze early.
std::vector<double> reachesFor(const Evidence& evidence, std::span<const Place> places) {
    const std::vector<Axis>& axes = evidence.layout.axes;
    const Table table = tableOf(places, axes.size());
    const auto count = static_cast<double>(std::max<std::size_t>(places.size(), 1));
    const double least = std::max(0.005, std::pow(static_cast<double>(evidence.places.size()), -0.65));
    std::vector<double> reaches(axes.size());
    for (Eigen::Index axis = 0; axis < table.cols(); ++axis) {
        const double spread = std::sqrt((table.col(axis) - (table.col(axis).sum() / count)).square().sum() / count);
        const double scott = spread * std::pow(count, -1.0 / (static_cast<double>(axes.size()) + 4));
        reaches[axis] = axes[axis].isCategory ? std::clamp(1 / std::sqrt(count + 1), 0.15, 0.6)
                                              : std::min(std::max(scott, least), 0.3);
    }
    return reaches;
}

/// The tree-structured Parzen estimator (Bergstra et al., 2011), in its multivariate form. A pending trial counts as a
/// bad one.
class ParzenEstimators : public Surrogate {
public:
    ParzenEstimators(const Evidence& evidence, std::size_t goodCount)
        : m_weights(goodCount), m_good(mixtureOf(evidence, std::span(evidence.places).first(goodCount))),
          m_bad(evidence.layout, std::span(evidence.places).subspan(goodCount), m_good.reaches()) {
        for (std::size_t rank = 0; rank < goodCount; ++rank) {
            m_weights[rank] = 2 * static_cast<double>(goodCount - rank) / static_cast<double>(goodCount + 1);
        }
        m_good.setWeights(m_weights);
    }

    [[nodiscard]] Eigen::ArrayXd promise(const Table& places) const override {
        return m_good.logDensity(places) - m_bad.logDensity(places);
    }

    void expect(const Place& place) override { m_bad.add(place); }

    [[nodiscard]] std::vector<Place> shortlist(const Evidence& evidence, Dice& dice) const override {
        std::discrete_distribution<std::size_t> kernel(m_weights.begin(), m_weights.end());
        std::vector<Place> places(32);
        std::ranges::generate(
            places, [&] { return evidence.layout.near(evidence.places[kernel(dice)], m_good.reaches(), dice); });
        return places;
    }

private:
    static Mixture mixtureOf(const Evidence& evidence, std::span<const Place> places) {
        return {evidence.layout, places, reachesFor(evidence, places)};
    }

    std::vector<double> m_weights;
    Mixture m_good;
    Mixture m_bad;
};

} // namespace

std::unique_ptr<Surrogate> fitParzenEstimators(const Evidence& evidence) {
    constexpr std::size_t mostGood = 25;
    return std::make_unique<ParzenEstimators>(evidence, std::min(mostGood, (evidence.places.size() + 7) / 8));
}

} // namespace thresher::sampling
