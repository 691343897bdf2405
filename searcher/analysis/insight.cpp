#include "searcher/analysis/insight.h"

#include "searcher/analysis/effect_model.h"
#include "searcher/analysis/rung_results.h"
#include "searcher/space/space.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace thresher {
namespace {

using EffectDraws = std::vector<Effects>;

/// An even sample of those that have a result.
std::vector<const Lesson*> sampleOf(const std::vector<Lesson>& lessons) {
    constexpr std::size_t most = 2000;
    const std::size_t count = std::min(most, lessons.size());
    std::vector<const Lesson*> sample;
    sample.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        sample.push_back(&lessons[index * lessons.size() / count]);
    }
    std::erase_if(sample, [](const Lesson* lesson) { return lesson->values.empty(); });
    return sample;
}

/// Only if nearly all draws agree. A search makes many such claims, and none should be wrong.
bool isSure(const EffectDraws& draws, const std::function<bool(const Effects&)>& holds) {
    return static_cast<double>(std::ranges::count_if(draws, holds)) >= 0.98 * static_cast<double>(draws.size());
}

/// The mean of a quantity over the draws, and its range, which holds the mean.
std::pair<double, LikelyRange> estimate(const EffectDraws& draws, const std::function<double(const Effects&)>& of) {
    std::vector<double> values;
    std::ranges::transform(draws, std::back_inserter(values), of);
    std::ranges::sort(values);
    const double mean = std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    const std::size_t tail = values.size() / 20;
    return {mean, {std::min(mean, values[tail]), std::max(mean, values[values.size() - 1 - tail])}};
}

double importanceIn(const Effects& effects, std::size_t factor) {
    const double explained = effects.variances.sum();
    return explained > 0 ? effects.variances[static_cast<Eigen::Index>(factor)] / explained
                         : 1 / static_cast<double>(effects.variances.size());
}

/// Of its curve, without what it does together with others.
double ownVarianceOf(const Factor& factor, const Eigen::VectorXd& curve) {
    return factor.presence * curve.squaredNorm() / static_cast<double>(curve.size());
}

Message interplayOf(const std::vector<Factor>& factors, const EffectDraws& draws) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < factors.size(); ++index) {
        if (isSure(draws, [&](const Effects& effects) {
                const double own = ownVarianceOf(factors[index], effects.curves[index]);
                return effects.variances[static_cast<Eigen::Index>(index)] - own > 0.05 * effects.variances.sum();
            })) {
            names.push_back(factors[index].name);
        }
    }
    return names.size() > 1 ? Message{"insight.interplay", {{"names", names}}} : Message{};
}

Influence influenceOf(const std::vector<Factor>& factors, std::size_t index, const EffectDraws& draws) {
    const Factor& factor = factors[index];
    Influence influence{
        .name = factor.name, .isCategory = factor.isCategory, .isLog = factor.isLog, .tried = factor.tried};
    std::tie(influence.importance, influence.range) =
        estimate(draws, [&](const Effects& effects) { return importanceIn(effects, index); });
    for (Eigen::Index mark = 0; mark < std::ssize(factor.marks); ++mark) {
        const auto [beats, range] = estimate(draws, [&](const Effects& effects) {
            // The difference between the two settings is taken to be normal.
            const Eigen::VectorXd& curve = effects.curves[index];
            const double own = ownVarianceOf(factor, curve);
            const double variance = (2 * (effects.variances.sum() + effects.noise)) - own;
            return 0.5 * std::erfc(curve[mark] / std::sqrt(2 * variance));
        });
        influence.marginal.push_back({factor.marks[mark], beats, range});
    }
    return influence;
}

/// `influences` are still in the order of the factors.
void assignPlaces(std::vector<Influence>& influences, const EffectDraws& draws) {
    // Two that hardly matter are not put in order.
    constexpr double leastLead = 0.02;
    for (std::size_t one = 0; one < influences.size(); ++one) {
        for (std::size_t other = 0; other < influences.size(); ++other) {
            if (isSure(draws, [&](const Effects& effects) {
                    return importanceIn(effects, one) > importanceIn(effects, other) + leastLead;
                })) {
                influences[one].outranks.push_back(influences[other].name);
                --influences[one].worstPlace;
                ++influences[other].bestPlace;
            }
        }
    }
}

Message verdictOn(const std::vector<Influence>& influences) {
    std::vector<std::string> leaders;
    for (const Influence& influence : influences) {
        if (influence.bestPlace == 1) {
            leaders.push_back(influence.name);
        }
    }
    if (leaders.size() == 1) {
        return {influences.size() == 1 ? "insight.matters" : "insight.leader", {{"name", leaders.front()}}};
    }
    return leaders.size() == influences.size() ? Message{"insight.no_leader"}
                                               : Message{"insight.leaders", {{"names", leaders}}};
}

/// The curve that is shown must be best at an end of today's range, and surely better there than further in. A
/// curve is an average, so the best setting must lie near that end too.
Message edgeWarning(const Hyperparameter& leaf, const Factor& factor, const Influence& influence,
                    const EffectDraws& draws, std::size_t index, const Json* ofBest) {
    const Eigen::Index last = std::ssize(factor.marks) - 1;
    const Eigen::Index best =
        std::ranges::max_element(influence.marginal, {}, &Influence::Mark::beats) - influence.marginal.begin();
    if (factor.isCategory || !leaf.isRange() || last < 3 || (best != 0 && best != last)) {
        return {};
    }
    const auto real = [&](double end) {
        return leaf.type == Hyperparameter::Type::Log ? std::pow(leaf.base, end) : end;
    };
    const auto [least, most] = std::minmax({real(leaf.minimum), real(leaf.maximum)});
    const double end = best == 0 ? least : most;
    // As a share of the range. Below 0, the value lies beyond the end.
    const auto gapOf = [&](double value) {
        return (factor.scaled(end) - factor.scaled(value)) /
               (factor.scaled(end) - factor.scaled(best == 0 ? most : least));
    };
    const double gap = gapOf(factor.marks[best]);
    const Eigen::Index inner = std::abs(best - std::max<Eigen::Index>(1, last / 5));
    const auto improves = [&](const Effects& effects) {
        return effects.curves[index][best] < effects.curves[index][inner];
    };
    const bool isNearEnd = gap > -1e-6 && gap < 0.15;
    if (!isNearEnd || (ofBest != nullptr && gapOf(*ofBest) > 0.25) || !isSure(draws, improves)) {
        return {};
    }
    const Json args{{"name", factor.name},
                    {"end", leaf.type == Hyperparameter::Type::Int ? Json(std::llround(end)) : Json(end)}};
    return best == 0 ? Message{"insight.lower_edge", args} : Message{"insight.upper_edge", args};
}

Message basisOf(const SearcherConfig& searcher, const std::vector<const Lesson*>& lessons) {
    std::set<std::int64_t> lengths;
    std::size_t diverged = 0;
    for (const Lesson* lesson : lessons) {
        std::ranges::for_each(lesson->values, [&](const auto& result) { lengths.insert(result.first); });
        diverged += std::isfinite(lesson->values.rbegin()->second) ? 0 : 1;
    }
    const Json args{{"count", lessons.size()},
                    {"lengths", lengths},
                    {"diverged", diverged > 0 ? Message{"insight.diverged", {{"count", diverged}}} : Message{}}};
    return searcher.judgesAtRungs() || lengths.size() > 1 ? Message{"insight.basis_rungs", args}
                                                          : Message{"insight.basis", args};
}

} // namespace

bool Influence::hasClearEffect() const {
    return std::ranges::any_of(marginal,
                               [](const Mark& mark) { return mark.range.low > 0.5 || mark.range.high < 0.5; });
}

std::pair<Json, Json> Influence::goodValues() const {
    const auto best = std::ranges::max_element(marginal, {}, &Mark::beats);
    const auto isWorse = [&](const Mark& mark) { return isCategory || mark.range.high < best->range.low; };
    return {std::find_if(std::reverse_iterator(best), marginal.rend(), isWorse).base()->value,
            std::prev(std::find_if(best + 1, marginal.end(), isWorse))->value};
}

Insight insightInto(const ExperimentConfig& config, const std::vector<Lesson>& lessons) {
    Insight insight;
    if (Message warning = rungWarning(config, lessons)) {
        insight.warnings.push_back(std::move(warning));
    }
    const std::vector<const Lesson*> sample = sampleOf(lessons);
    const std::vector<Factor> factors = factorsOf(config.space, sample);
    const std::size_t searched = std::ranges::count_if(
        config.space, [](const Hyperparameter& leaf) { return leaf.type != Hyperparameter::Type::Const; });
    if (const std::size_t least = std::max<std::size_t>(10, 4 * searched); searched > 0 && sample.size() < least) {
        insight.caveat = {"insight.too_few", {{"count", sample.size()}, {"least", least}}};
        return insight;
    }
    if (factors.empty()) {
        insight.caveat = {"insight.nothing_varies"};
        return insight;
    }
    const Eigen::VectorXd badness = badnessOf(config.searcher, sample);
    if (badness.minCoeff() == badness.maxCoeff()) {
        insight.caveat = {"insight.all_equal", {{"count", sample.size()}}};
        return insight;
    }
    sampling::Dice dice(config.seed);
    const EffectDraws draws = drawEffects(factors, badness, dice);
    const Json& bestPoint = sample[std::min_element(badness.begin(), badness.end()) - badness.begin()]->point;
    const bool isClear =
        isSure(draws, [](const Effects& effects) { return effects.variances.sum() > 0.05 * effects.noise; });
    for (std::size_t index = 0; index < factors.size(); ++index) {
        Influence& influence = insight.influences.emplace_back(influenceOf(factors, index, draws));
        influence.worstPlace = static_cast<int>(factors.size());
        const Hyperparameter& leaf = *findLeaf(config.space, influence.name);
        if (Message warning = edgeWarning(leaf, factors[index], influence, draws, index, valueOf(bestPoint, leaf));
            warning && isClear) {
            insight.warnings.push_back(std::move(warning));
        }
    }
    if (isClear) {
        assignPlaces(insight.influences, draws);
        insight.interplay = interplayOf(factors, draws);
    } else {
        insight.caveat = {"insight.unclear", {{"count", sample.size()}}};
    }
    std::ranges::stable_sort(insight.influences, std::greater{}, &Influence::importance);
    insight.verdict = isClear ? verdictOn(insight.influences) : Message{};
    insight.basis = basisOf(config.searcher, sample);
    return insight;
}

std::vector<Message> doubtsAbout(const ExperimentConfig& config, const std::vector<Lesson>& lessons) {
    return insightInto(config, lessons).warnings;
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
