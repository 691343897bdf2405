#include "searcher/samplers/forest.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thresher::sampling {
namespace {

constexpr std::size_t treeCount = 48;

/// DeepHyper's asynchronous model-based search (Balaprakash et al., 2018): the lower confidence bound of a forest. A
/// pending trial counts as a middling one.
class ForestBound : public Surrogate {
public:
    ForestBound(const Evidence& evidence, Dice& dice)
        : m_forest(evidence.layout, evidence.table(),
                   Eigen::ArrayXd::Map(evidence.standings.data(), std::ssize(evidence.standings)).log(), 2, dice),
          m_boldness(std::exponential_distribution(1.0)(dice)) {}

    [[nodiscard]] Eigen::ArrayXd promise(const Table& places) const override {
        const auto [mean, deviation] = m_forest.forecast(places);
        return (m_boldness * deviation) - mean;
    }

    void expect(const Place& place) override { m_forest.add(place, std::log(0.5)); }

private:
    Forest m_forest;
    /// Drawn for each fit, so that some trials explore and others refine.
    double m_boldness;
};

} // namespace

struct Forest::Growth {
    const Layout& layout;
    const Table& places;
    const Eigen::ArrayXd& values;
    int leastToSplit;
    Dice& dice;
};

Forest::Forest(const Layout& layout, const Table& places, const Eigen::ArrayXd& values, int leastToSplit, Dice& dice)
    : m_nodes(treeCount) {
    std::vector<Eigen::Index> rows(places.rows());
    std::iota(rows.begin(), rows.end(), 0);
    for (std::size_t tree = 0; tree < treeCount; ++tree) {
        grow(tree, rows, {layout, places, values, leastToSplit, dice});
    }
}

void Forest::grow(std::size_t index, std::span<Eigen::Index> rows, const Growth& growth) {
    Node node{.count = static_cast<double>(rows.size())};
    for (const Eigen::Index row : rows) {
        node.sum += growth.values[row];
        node.squares += growth.values[row] * growth.values[row];
    }
    // Of one random cut on each axis, the one that explains the most.
    double bestGain = (node.sum * node.sum / node.count) + 1e-12;
    for (int axis = 0; axis < growth.places.cols() && node.count >= growth.leastToSplit; ++axis) {
        const auto positionOf = [&](Eigen::Index row) { return growth.places(row, axis); };
        const auto [lowest, highest] = std::ranges::minmax(rows, {}, positionOf);
        const double share = std::uniform_real_distribution()(growth.dice);
        Node split = node;
        split.axis = axis;
        split.isCategory = growth.layout.axes[axis].isCategory;
        split.cut = split.isCategory ? positionOf(rows[growth.dice() % rows.size()])
                                     : std::lerp(positionOf(lowest), positionOf(highest), share);
        double count = 0;
        double sum = 0;
        for (const Eigen::Index row : rows) {
            const double isLeft = split.sendsLeft(positionOf(row)) ? 1 : 0;
            count += isLeft;
            sum += isLeft * growth.values[row];
        }
        const double gain = (sum * sum / count) + ((node.sum - sum) * (node.sum - sum) / (node.count - count));
        if (count > 0 && count < node.count && gain > bestGain) {
            bestGain = gain;
            node = split;
        }
    }
    node.left = m_nodes.size();
    m_nodes[index] = node;
    if (node.axis >= 0) {
        m_nodes.resize(node.left + 2);
        const auto right = std::ranges::partition(
            rows, [&](Eigen::Index row) { return node.sendsLeft(growth.places(row, node.axis)); });
        grow(node.left, rows.first(rows.size() - right.size()), growth);
        grow(node.left + 1, right, growth);
    }
}

std::size_t Forest::leafOf(std::size_t tree, const Table& places, Eigen::Index row) const {
    std::size_t index = tree;
    while (m_nodes[index].axis >= 0) {
        const Node& node = m_nodes[index];
        index = node.left + (node.sendsLeft(places(row, node.axis)) ? 0 : 1);
    }
    return index;
}

Forest::Forecast Forest::forecast(const Table& places) const {
    Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(places.rows());
    Eigen::ArrayXd squares = mean;
    for (std::size_t tree = 0; tree < treeCount; ++tree) {
        for (Eigen::Index row = 0; row < places.rows(); ++row) {
            const Node& leaf = m_nodes[leafOf(tree, places, row)];
            mean[row] += leaf.sum / leaf.count / treeCount;
            squares[row] += leaf.squares / leaf.count / treeCount;
        }
    }
    return {mean, (squares - mean.square()).max(0).sqrt()};
}

void Forest::add(const Place& place, double value) {
    const Table table = tableOf({&place, 1}, place.size());
    for (std::size_t tree = 0; tree < treeCount; ++tree) {
        Node& leaf = m_nodes[leafOf(tree, table, 0)];
        leaf.count += 1;
        leaf.sum += value;
        leaf.squares += value * value;
    }
}

std::unique_ptr<Surrogate> fitForest(const Evidence& evidence, Dice& dice) {
    return std::make_unique<ForestBound>(evidence, dice);
}

} // namespace thresher::sampling
