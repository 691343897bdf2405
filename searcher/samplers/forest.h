#pragma once

#include "searcher/samplers/surrogate.h"

namespace thresher::sampling {

/// Extremely randomised regression trees (Geurts et al., 2006).
class Forest {
public:
    /// A node with fewer than `leastToSplit` places stays a leaf.
    Forest(const Layout& layout, const Table& places, const Eigen::ArrayXd& values, int leastToSplit, Dice& dice);

    struct Forecast {
        Eigen::ArrayXd mean;
        /// Between the trees and within their leaves.
        Eigen::ArrayXd deviation;
    };
    [[nodiscard]] Forecast forecast(const Table& places) const;
    /// Adds a value to the leaves that hold the place, and splits none.
    void add(const Place& place, double value);

private:
    struct Node {
        /// -1 in a leaf.
        int axis = -1;
        bool isCategory = false;
        /// What is no higher goes left; of categories, that one alone.
        double cut = 0;
        /// The right child follows it.
        std::size_t left = 0;
        double count = 0;
        double sum = 0;
        double squares = 0;

        [[nodiscard]] bool sendsLeft(double position) const { return isCategory ? position == cut : position <= cut; }
    };
    struct Growth;

    void grow(std::size_t index, std::span<Eigen::Index> rows, const Growth& growth);
    [[nodiscard]] std::size_t leafOf(std::size_t tree, const Table& places, Eigen::Index row) const;

    /// The roots come first.
    std::vector<Node> m_nodes;
};

} // namespace thresher::sampling
