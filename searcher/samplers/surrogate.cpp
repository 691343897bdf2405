#include "searcher/samplers/surrogate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thresher::sampling {

Table tableOf(std::span<const Place> places, std::size_t axes) {
    Table table(places.size(), axes);
    for (Eigen::Index row = 0; row < table.rows(); ++row) {
        table.row(row) = Eigen::ArrayXd::Map(places[row].data(), table.cols());
    }
    return table;
}

Evidence Evidence::from(const Layout& layout, const Observations& observations, std::size_t most) {
    const std::vector<double> standings = standingsOf(observations);
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t index = 0; index < standings.size(); ++index) {
        if (!std::isnan(standings[index])) {
            order.emplace_back(standings[index], index);
        }
    }
    std::ranges::sort(order);
    Evidence evidence{layout};
    for (const auto& [standing, index] : order) {
        evidence.places.push_back(observations[index]->place);
        evidence.standings.push_back(standing);
    }
    if (order.size() > most) {
        return evidence.thinned(most);
    }
    return evidence;
}

Evidence Evidence::thinned(std::size_t most) const {
    most = std::min(most, places.size());
    const std::size_t best = most / 4;
    Evidence fewer{layout};
    for (std::size_t kept = 0; kept < most; ++kept) {
        const std::size_t index = kept < best ? kept : best + ((kept - best) * (places.size() - best) / (most - best));
        fewer.places.push_back(places[index]);
        fewer.standings.push_back(standings[index]);
    }
    return fewer;
}

std::vector<Place> Surrogate::shortlist(const Evidence& evidence, Dice& dice) const {
    constexpr std::size_t scattered = 256;
    constexpr std::size_t eachRound = 96;
    constexpr std::size_t leaders = 6;
    const Layout& layout = evidence.layout;
    std::vector<Place> places;
    for (std::size_t index = 0; index < scattered; ++index) {
        const Place& good = evidence.places[index % std::min(leaders, evidence.places.size())];
        places.push_back(index < scattered / 2 ? layout.anywhere(dice)
                                               : layout.near(good, 0.3 / std::pow(3, index / leaders % 4), dice));
    }
    std::vector<std::pair<double, std::size_t>> ranking;
    for (const double reach : {0.2, 0.08, 0.03, 0.01}) {
        for (const double value : promise(tableOf(std::span(places).subspan(ranking.size()), layout.axes.size()))) {
            ranking.emplace_back(-value, ranking.size());
        }
        std::ranges::partial_sort(ranking, ranking.begin() + leaders);
        for (std::size_t index = 0; index < eachRound; ++index) {
            places.push_back(layout.near(places[ranking[index % leaders].second], reach, dice));
        }
    }
    // The runners-up are for when the leaders have been tried already, as in a small space.
    std::ranges::sort(ranking);
    std::vector<Place> best(places.end() - eachRound, places.end());
    for (const auto& [value, index] : std::span(ranking).first(eachRound / 3)) {
        best.push_back(places[index]);
    }
    return best;
}

} // namespace thresher::sampling
