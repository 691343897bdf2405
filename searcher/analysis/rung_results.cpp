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

std::vector<double> sortedFinite(std::vector<double> keys) {
    std::erase_if(keys, [](double key) { return !std::isfinite(key); });
    std::ranges::sort(keys);
    return keys;
}

/// The median of how far the finite keys lie behind `best`; 0 if none does.
double usualGapOf(std::vector<double> keys, double best) {
    std::erase(keys, best);
    keys = sortedFinite(std::move(keys));
    return keys.empty() ? 0 : keys[keys.size() / 2] - best;
}

/// From the keys at a later length to those of the first, by equal rank among the settings that have both.
struct LengthLink {
    /// Rising, and equally many.
    std::vector<double> later;
    std::vector<double> first;

    [[nodiscard]] double carry(double key) const {
        const auto [from, to] = std::ranges::equal_range(later, key);
        const auto place = static_cast<std::size_t>(from - later.begin());
        if (from != to) {
            return first[place + ((to - from) / 2)];
        }
        if (place > 0 && place < later.size()) {
            return std::lerp(first[place - 1], first[place],
                             (key - later[place - 1]) / (later[place] - later[place - 1]));
        }
        // Beyond them the line goes on, within bounds, since a few close results say little about its slope.
        constexpr double steepest = 3;
        const double ratio = (first.back() - first.front()) / (later.back() - later.front());
        const double slope = ratio > 0 && std::isfinite(ratio) ? std::clamp(ratio, 1 / steepest, steepest) : 1;
        return place == 0 ? first.front() + (slope * (key - later.front()))
                          : first.back() + (slope * (key - later.back()));
    }
};

/// Each setting's key on the scale of the first length; infinite for one that has diverged.
std::vector<double> keysOnOneScale(const SearcherConfig& searcher, const std::vector<const Lesson*>& lessons) {
    std::map<std::int64_t, std::vector<std::pair<std::size_t, double>>> rungs;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        for (const auto& [length, value] : lessons[index]->values) {
            rungs[length].emplace_back(index, searcher.rankKey(value));
        }
    }
    std::vector<double> keys(lessons.size(), NAN);
    for (const auto& [length, results] : rungs) {
        LengthLink link;
        std::vector<double> here;
        for (const auto& [index, key] : results) {
            if (std::isfinite(here.emplace_back(key)) && std::isfinite(keys[index])) {
                link.later.push_back(key);
                link.first.push_back(keys[index]);
            }
        }
        link = {sortedFinite(link.later), sortedFinite(link.first)};
        // Until a setting has both lengths, the middle ones of each are taken to be equally good.
        if (link.later.empty()) {
            const std::vector<double> before = sortedFinite(keys);
            here = sortedFinite(here);
            link = before.empty() || here.empty() ? LengthLink{{0}, {0}}
                                                  : LengthLink{{here[here.size() / 2]}, {before[before.size() / 2]}};
        }
        for (const auto& [index, key] : results) {
            keys[index] = link.carry(key);
        }
    }
    return keys;
}

} // namespace

Eigen::VectorXd badnessOf(const SearcherConfig& searcher, const std::vector<const Lesson*>& lessons) {
    const std::vector<double> keys = keysOnOneScale(searcher, lessons);
    const double best = std::ranges::min(keys);
    // A sampler that learns crowds the best, so only its first draws show how far the results spread.
    const auto firstEnd = keys.begin() + std::min<std::ptrdiff_t>(searcher.learns() ? 8 : 0, std::ssize(keys));
    const double usualGap = 2 * std::max({usualGapOf(keys, best), usualGapOf({keys.begin(), firstEnd}, best), 1e-300});
    const Eigen::ArrayXd all = arrayOf(keys);
    const Eigen::ArrayXd finite = all.isFinite().select(1 - (1 + ((all - best) / usualGap)).inverse(), 0.0);
    return all.isFinite().select(finite, std::max(0.5, finite.maxCoeff())).matrix();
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
