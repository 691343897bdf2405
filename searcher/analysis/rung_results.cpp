#include "searcher/analysis/rung_results.h"

#include "searcher/samplers/observation.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace thresher {
namespace {

Eigen::ArrayXd arrayOf(const std::vector<double>& values) {
    return Eigen::ArrayXd::Map(values.data(), std::ssize(values));
}

/// Spearman's; 0 if either does not vary.
double rankCorrelation(const std::vector<double>& one, const std::vector<double>& other) {
    const Eigen::ArrayXd first = arrayOf(sampling::rankShares(one)) - 0.5;
    const Eigen::ArrayXd second = arrayOf(sampling::rankShares(other)) - 0.5;
    const double scale = std::sqrt(first.square().sum() * second.square().sum());
    return scale > 1e-12 ? (first * second).sum() / scale : 0;
}

/// The keys in rising order, on a scale that is nearly linear among the good ones, and never passes 1.
std::vector<double> squeezed(std::vector<double> keys) {
    std::ranges::sort(keys);
    const auto diverged = std::ranges::find(keys, INFINITY);
    const auto worse = std::upper_bound(keys.begin(), diverged, keys.front());
    const double best = keys.front();
    const double usualGap = worse == diverged ? 1 : worse[(diverged - worse) / 2] - best;
    std::for_each(keys.begin(), diverged, [&](double& key) { key = 1 - (1 / (1 + ((key - best) / usualGap / 2))); });
    std::fill(diverged, keys.end(), std::max(0.5, diverged == keys.begin() ? 0 : diverged[-1]));
    return keys;
}

} // namespace

Eigen::VectorXd badnessOf(const SearcherConfig& searcher, const std::vector<const Lesson*>& lessons) {
    sampling::Observations observations;
    std::map<std::int64_t, std::vector<double>> keysAt;
    for (const Lesson* lesson : lessons) {
        sampling::Observation observation;
        for (const auto& [length, value] : lesson->values) {
            observation.results.push_back({length, keysAt[length].emplace_back(searcher.rankKey(value))});
        }
        observations.push_back(std::make_shared<sampling::Observation>(std::move(observation)));
    }
    const std::vector<double> scale =
        squeezed(std::ranges::max_element(keysAt, {}, [](const auto& rung) { return rung.second.size(); })->second);
    const auto last = static_cast<double>(scale.size() - 1);
    return arrayOf(sampling::standingsOf(observations)).unaryExpr([&](double standing) {
        const double place = std::clamp((standing * (last + 1)) - 0.5, 0.0, last);
        return std::lerp(scale[std::lround(std::floor(place))], scale[std::lround(std::ceil(place))],
                         place - std::floor(place));
    });
}

Message rungWarning(const ExperimentConfig& config, const std::vector<Lesson>& lessons) {
    if (!config.searcher.judgesAtRungs()) {
        return {};
    }
    constexpr std::size_t leastPairs = 8;
    std::map<std::int64_t, std::map<std::int64_t, std::array<std::vector<double>, 2>, std::greater<>>> pairs;
    for (const Lesson& lesson : lessons) {
        for (auto late = lesson.values.begin(); late != lesson.values.end() && std::isfinite(late->second); ++late) {
            for (auto early = lesson.values.begin(); early != late; ++early) {
                auto& [below, above] = pairs[early->first][late->first];
                below.push_back(early->second);
                above.push_back(late->second);
            }
        }
    }
    for (const auto& [early, byLate] : pairs) {
        const auto late =
            std::ranges::find_if(byLate, [&](const auto& entry) { return entry.second[0].size() >= leastPairs; });
        if (late == byLate.end()) {
            continue;
        }
        const auto& [below, above] = late->second;
        const bool varies = std::ranges::min(above) < std::ranges::max(above);
        if (const double agreement = rankCorrelation(below, above); varies && agreement < 0.2) {
            return {"insight.rungs_disagree",
                    {{"early", early},
                     {"late", late->first},
                     {"count", below.size()},
                     {"correlation", (std::round(agreement * 100) / 100) + 0.0}}};
        }
    }
    return {};
}

} // namespace thresher
