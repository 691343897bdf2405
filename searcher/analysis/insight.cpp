#include "searcher/analysis/insight.h"

#include "searcher/samplers/drawer.h"
#include "searcher/samplers/forest.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thresher {
namespace {

using namespace sampling;

Observations observationsOf(const ExperimentConfig& config, const Encoding& encoding,
                            const std::vector<Lesson>& lessons) {
    Observations observations;
    for (const Lesson& lesson : lessons) {
        observations.push_back(std::make_shared<Observation>(observationOf(lesson, encoding, config.searcher)));
    }
    return observations;
}

Eigen::ArrayXd arrayOf(const std::vector<double>& values) {
    return Eigen::ArrayXd::Map(values.data(), std::ssize(values));
}

/// Spearman's; 0 if either does not vary.
double rankCorrelation(const std::vector<double>& one, const std::vector<double>& other) {
    const Eigen::ArrayXd first = arrayOf(rankShares(one)) - 0.5;
    const Eigen::ArrayXd second = arrayOf(rankShares(other)) - 0.5;
    const double scale = std::sqrt(first.square().sum() * second.square().sum());
    return scale > 1e-12 ? (first * second).sum() / scale : 0;
}

/// Four of the best five must lie in the last tenth, the best among them, and results must improve that way overall.
Message edgeWarning(const Evidence& evidence, const Encoding& encoding, std::size_t axis) {
    constexpr std::size_t top = 5;
    std::vector<double> positions;
    std::vector<double> standings;
    for (std::size_t index = 0; index < evidence.places.size(); ++index) {
        if (evidence.layout.applies(axis, evidence.places[index])) {
            positions.push_back(evidence.places[index][axis]);
            standings.push_back(evidence.standings[index]);
        }
    }
    if (evidence.layout.axes[axis].isCategory || positions.size() < 3 * top ||
        std::set(positions.begin(), positions.end()).size() < 4) {
        return {};
    }
    const double end = positions.front() < 0.5 ? 0 : 1;
    const double margin = std::max(0.1, evidence.layout.axes[axis].widthAt(end));
    const auto isAtEnd = [&](double position) { return std::abs(position - end) < margin; };
    const double trend = rankCorrelation(positions, standings) * (end == 0 ? 1 : -1);
    if (!isAtEnd(positions.front()) || std::count_if(positions.begin(), positions.begin() + top, isAtEnd) < 4 ||
        trend < 0.2) {
        return {};
    }
    const Json args{{"name", encoding.leafOf(axis).dottedName()}, {"end", encoding.valueAt(axis, end)}};
    return end == 0 ? Message{"insight.lower_edge", args} : Message{"insight.upper_edge", args};
}

/// Each rung against the highest that enough of its trials have reached.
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

/// How well a forest ranks the settings that it was not fitted to.
double predictability(const Evidence& evidence, Dice& dice) {
    constexpr std::size_t folds = 5;
    const Table places = evidence.table();
    std::vector<double> forecasts(evidence.places.size());
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::vector<Eigen::Index> kept;
        for (std::size_t index = 0; index < forecasts.size(); ++index) {
            if (index % folds != fold) {
                kept.push_back(static_cast<Eigen::Index>(index));
            }
        }
        const Forest forest(evidence.layout, places(kept, Eigen::placeholders::all), arrayOf(evidence.standings)(kept),
                            4, dice);
        const Eigen::ArrayXd mean = forest.forecast(places).mean;
        for (std::size_t index = fold; index < forecasts.size(); index += folds) {
            forecasts[index] = mean[static_cast<Eigen::Index>(index)];
        }
    }
    return rankCorrelation(forecasts, evidence.standings);
}

/// Its `importance` is still the variance of its marginal, times the share of the space in which it applies.
Influence influenceOf(const Forest& forest, const Encoding& encoding, std::size_t axis, Dice& dice) {
    constexpr double mostMarks = 24;
    const Layout& layout = encoding.layout();
    const Axis& along = layout.axes[axis];
    // They are not settled, so that each has values for whatever comes to apply as this one varies.
    std::vector<Place> others(200, Place(layout.axes.size()));
    for (Place& place : others) {
        std::ranges::transform(layout.axes, place.begin(),
                               [&](const Axis& one) { return one.at(std::uniform_real_distribution()(dice)); });
    }
    const auto drawn = static_cast<double>(others.size());
    std::erase_if(others, [&](const Place& place) { return !layout.applies(axis, place); });
    Influence influence{encoding.leafOf(axis).dottedName()};
    const int marks =
        static_cast<int>(std::min(along.levels > 0 ? along.levels : mostMarks, along.isCategory ? 200 : mostMarks));
    Eigen::ArrayXd beats = Eigen::ArrayXd::Zero(marks);
    for (int mark = 0; mark < marks && !others.empty(); ++mark) {
        const double position = along.isCategory ? mark : along.at(mark / (marks - 1.0));
        std::vector<Place> places = others;
        for (Place& place : places) {
            place[axis] = position;
            place = layout.settled(std::move(place));
        }
        beats[mark] = 1 - forest.forecast(tableOf(places, layout.axes.size())).mean.mean();
        // On a log scale, several marks fall on each of the first whole numbers.
        if (mark == 0 || along.isCategory || position != along.at((mark - 1) / (marks - 1.0))) {
            influence.marginal.push_back({encoding.valueAt(axis, position), beats[mark]});
        }
    }
    influence.importance = (beats - beats.mean()).square().mean() * static_cast<double>(others.size()) / drawn;
    return influence;
}

} // namespace

Insight insightInto(const ExperimentConfig& config, const std::vector<Lesson>& lessons) {
    const Encoding encoding(config.space);
    const std::size_t axes = encoding.layout().axes.size();
    const Evidence evidence = Evidence::from(encoding.layout(), observationsOf(config, encoding, lessons), 1000);
    Insight insight{.warnings = doubtsAbout(config, lessons)};
    if (const std::size_t least = std::max<std::size_t>(10, 4 * axes); axes == 0 || evidence.places.size() < least) {
        insight.caveat = axes == 0 ? Message{"insight.nothing_varies"}
                                   : Message{"insight.too_few", {{"count", evidence.places.size()}, {"least", least}}};
        return insight;
    }
    Dice dice(config.seed);
    // Chance alone gives a correlation of two standard errors in one search of forty.
    if (predictability(evidence, dice) < std::max(0.3, 2 / std::sqrt(static_cast<double>(evidence.places.size())))) {
        insight.caveat = {"insight.unclear", {{"count", lessons.size()}}};
    }
    const Forest forest(evidence.layout, evidence.table(), arrayOf(evidence.standings), 4, dice);
    double total = 1e-300;
    for (std::size_t axis = 0; axis < axes; ++axis) {
        total += insight.influences.emplace_back(influenceOf(forest, encoding, axis, dice)).importance;
    }
    std::ranges::for_each(insight.influences, [&](Influence& influence) { influence.importance /= total; });
    std::ranges::stable_sort(insight.influences, std::greater{}, &Influence::importance);
    return insight;
}

std::vector<Message> doubtsAbout(const ExperimentConfig& config, const std::vector<Lesson>& lessons) {
    const Encoding encoding(config.space);
    const Evidence evidence = Evidence::from(encoding.layout(), observationsOf(config, encoding, lessons), 2000);
    std::vector<Message> warnings{rungWarning(config, lessons)};
    for (std::size_t axis = 0; axis < encoding.layout().axes.size(); ++axis) {
        warnings.push_back(edgeWarning(evidence, encoding, axis));
    }
    std::erase(warnings, Message{});
    return warnings;
}

std::vector<std::size_t> bestLessons(const ExperimentConfig& config, const std::vector<Lesson>& lessons) {
    std::vector<std::size_t> order(lessons.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t index) {
        return lessons[index].values.empty() || !std::isfinite(lessons[index].values.rbegin()->second);
    });
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const auto [length, value] = *lessons[index].values.rbegin();
        return std::pair(-length, config.searcher.rankKey(value));
    });
    return order;
}

} // namespace thresher
