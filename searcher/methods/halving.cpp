#include "searcher/methods/halving.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thresher {
namespace {

/// Forgives the last bit, so that a quotient that is whole on paper does not come out one short.
std::int64_t floorOf(double value) {
    return static_cast<std::int64_t>(std::min(value * (1 + 4e-16), 1e18));
}

} // namespace

SearchMethod::Verdict judgeByHalving(const SearcherConfig& config, SearchMethod::Rank rank) {
    using enum Candidate::Standing;
    if (config.resumesTrials()) {
        return {Waiting, rank.places == 0 ? "search.too_few" : "search.waiting"};
    }
    if (rank.position < rank.places) {
        return {Training, "search.continues"};
    }
    return {Stopped, "search.stopped"};
}

std::int64_t survivorsOf(std::int64_t count, double divisor) {
    return floorOf(static_cast<double>(count) / divisor);
}

std::int64_t trialsForOneWinner(int rungs, double divisor) {
    return floorOf(std::pow(divisor, rungs - 1));
}

int rungsThatFit(std::int64_t amount, double divisor, int most) {
    int rungs = 1;
    while (rungs < most && survivorsOf(amount, std::pow(divisor, rungs)) >= 1) {
        ++rungs;
    }
    return rungs;
}

std::vector<int> bracketsForMode(SearcherConfig::Mode mode, int mostRungs) {
    int fewest = 1;
    if (mode == SearcherConfig::Mode::Aggressive) {
        fewest = mostRungs;
    } else if (mode == SearcherConfig::Mode::Standard) {
        fewest = ((mostRungs - 1) / 2) + 1;
    }
    std::vector<int> brackets;
    for (int rungs = mostRungs; rungs >= fewest; --rungs) {
        brackets.push_back(rungs);
    }
    return brackets;
}

std::vector<std::int64_t> shareTrials(const std::vector<int>& brackets, std::int64_t trials, double divisor) {
    // Relative to the first bracket, so that a huge divisor cannot overflow.
    const auto weight = [&](int rungs) { return std::pow(divisor, rungs - brackets.front()) / rungs; };
    const double total = std::transform_reduce(brackets.begin(), brackets.end(), 0.0, std::plus{}, weight);
    std::vector<std::int64_t> shares(brackets.size());
    std::ranges::transform(brackets, shares.begin(), [&](int rungs) {
        return std::max<std::int64_t>(1, floorOf((weight(rungs) / total * static_cast<double>(trials)) + 1e-9));
    });
    std::int64_t excess = std::reduce(shares.begin(), shares.end()) - trials;
    for (; excess > 0; --excess) {
        --*std::max_element(shares.rbegin(), shares.rend());
    }
    shares.front() -= excess;
    return shares;
}

std::vector<std::int64_t> shareConcurrency(const std::vector<std::int64_t>& trials, std::int64_t limit,
                                           double divisor) {
    const auto count = std::ssize(trials);
    std::vector<std::int64_t> shares(count, std::max(trials.back(), floorOf(divisor)));
    if (limit > 0) {
        limit = std::max(limit, count);
        for (std::int64_t index = 0; index < count; ++index) {
            shares[index] = (limit / count) + (index < limit % count ? 1 : 0);
        }
    }
    return shares;
}

std::vector<std::int64_t> rungLengths(int count, std::int64_t length, double divisor) {
    std::vector<std::int64_t> lengths;
    for (int below = count - 1; below > 0; --below) {
        lengths.push_back(std::max<std::int64_t>(1, survivorsOf(length, std::pow(divisor, below))));
    }
    lengths.push_back(length);
    lengths.erase(std::ranges::unique(lengths).begin(), lengths.end());
    return lengths;
}

} // namespace thresher
