#include "searcher/samplers/observation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace thresher::sampling {
namespace {

struct Field {
    std::vector<std::size_t> members;
    std::vector<double> keys;
};

/// Hands out `prizes` from the lowest on, by rising key. Equal keys share theirs.
std::vector<double> dealt(std::vector<double> prizes, const std::vector<double>& keys) {
    std::ranges::sort(prizes);
    std::vector<std::pair<double, std::size_t>> order(keys.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        order[index] = {keys[index], index};
    }
    std::ranges::sort(order);
    std::vector<double> won(keys.size());
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
        double sum = 0;
        for (; end < order.size() && (end == first || order[end].first == order[first].first); ++end) {
            sum += prizes[end];
        }
        for (std::size_t tied = first; tied < end; ++tied) {
            won[order[tied].second] = sum / static_cast<double>(end - first);
        }
    }
    return won;
}

std::vector<double> evenShares(std::size_t count) {
    std::vector<double> shares(count);
    for (std::size_t rank = 0; rank < count; ++rank) {
        shares[rank] = (static_cast<double>(rank) + 0.5) / static_cast<double>(count);
    }
    return shares;
}

void award(const Field& field, std::vector<double> prizes, std::vector<double>& standings) {
    const std::vector<double> won = dealt(std::move(prizes), field.keys);
    for (std::size_t index = 0; index < won.size(); ++index) {
        standings[field.members[index]] = won[index];
    }
}

} // namespace

std::vector<double> rankShares(const std::vector<double>& values) {
    return dealt(evenShares(values.size()), values);
}

std::vector<double> standingsOf(const Observations& observations) {
    std::map<std::int64_t, Field> rungs;
    for (std::size_t index = 0; index < observations.size(); ++index) {
        for (const auto& [length, key] : observations[index]->results) {
            Field& rung = rungs[length];
            rung.members.push_back(index);
            rung.keys.push_back(key);
        }
    }
    std::vector<double> standings(observations.size(), NAN);
    for (const auto& [length, rung] : rungs) {
        // Those that enter here were not picked by any rung, so they bring places of all ranks.
        std::vector<double> prizes = evenShares(
            std::ranges::count_if(rung.members, [&](std::size_t member) { return std::isnan(standings[member]); }));
        for (const std::size_t member : rung.members) {
            if (!std::isnan(standings[member])) {
                prizes.push_back(standings[member]);
            }
        }
        award(rung, std::move(prizes), standings);
    }
    Field all;
    for (std::size_t index = 0; index < observations.size(); ++index) {
        if (const auto& results = observations[index]->results; !results.empty()) {
            all.members.push_back(index);
            all.keys.push_back(std::isinf(results.back().key) ? INFINITY : standings[index]);
        }
    }
    award(all, evenShares(all.members.size()), standings);
    return standings;
}

} // namespace thresher::sampling
