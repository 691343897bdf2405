#include "searcher/samplers/fit.h"

#include "searcher/samplers/surrogate.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace thresher::sampling {
namespace {

/// What a model takes at most, so that a fit's time does not grow with the search.
struct Capacity {
    std::size_t results = 0;
    std::size_t pending = 0;
    std::size_t proposals = 0;
};

Capacity capacityOf(Model model) {
    switch (model) {
    case Model::Gp:
        return {300, 100, 32};
    case Model::Forest:
        return {1000, 1000, 64};
    case Model::Tpe:
        break;
    }
    return {5000, 5000, 512};
}

std::unique_ptr<Surrogate> fitted(Model model, const Evidence& evidence, Dice& dice) {
    if (model == Model::Tpe) {
        return fitParzenEstimators(evidence);
    }
    return model == Model::Gp ? fitGaussianProcess(evidence) : fitForest(evidence, dice);
}

/// Ranks never show that refining has stopped paying, so a model would stay with the first category that did well. Some
/// proposals therefore seek the best of another one.
Evidence withDetour(Evidence evidence, Dice& dice) {
    const Place& best = evidence.places.front();
    std::vector<std::pair<std::size_t, double>> others;
    for (std::size_t axis = 0; axis < best.size(); ++axis) {
        const Axis& along = evidence.layout.axes[axis];
        for (int category = 0; along.isCategory && evidence.layout.applies(axis, best) && category < along.levels;
             ++category) {
            if (category != best[axis]) {
                others.emplace_back(axis, category);
            }
        }
    }
    if (!others.empty() && std::bernoulli_distribution(0.5)(dice)) {
        const auto [axis, category] = others[dice() % others.size()];
        evidence.layout.axes[axis].pin = category;
        std::ranges::stable_partition(evidence.places, [&](const Place& place) { return place[axis] == category; });
    }
    return evidence;
}

} // namespace

Proposals propose(const Fit& fit) {
    const Capacity capacity = capacityOf(fit.model);
    const Evidence evidence = Evidence::from(fit.layout, fit.observations, capacity.results);
    Dice dice(fit.seed);
    const auto surrogate = fitted(fit.model, evidence, dice);
    std::unordered_set<std::uint64_t> taken(2 * fit.observations.size());
    std::size_t pending = 0;
    for (const auto& observation : std::views::reverse(fit.observations)) {
        if (!observation->isBorrowed) {
            taken.insert(fingerprintOf(observation->place));
        }
        if (observation->results.empty() && ++pending <= capacity.pending) {
            surrogate->expect(observation->place);
        }
    }
    const auto isTaken = [&](const Place& place) { return taken.contains(fingerprintOf(place)); };
    Proposals proposals{.model = fit.model, .revision = fit.revision};
    while (proposals.places.size() < std::min(fit.wanted, capacity.proposals)) {
        const auto detour = fit.model == Model::Tpe ? std::nullopt : std::optional(withDetour(evidence, dice));
        const Evidence& focus = detour ? *detour : evidence;
        surrogate->restrictTo(focus.layout);
        std::vector<Place> choices = fit.pool.empty() ? surrogate->shortlist(focus, dice) : fit.pool;
        std::erase_if(choices, isTaken);
        const auto agrees = [&](const Place& place) { return focus.layout.agreesWithPins(place); };
        if (std::ranges::any_of(choices, agrees)) {
            std::erase_if(choices, std::not_fn(agrees));
        }
        for (int tries = fit.pool.empty() && choices.empty() ? 256 : 0; tries > 0; --tries) {
            choices.push_back(fit.layout.anywhere(dice));
            choices.resize(choices.size() - (isTaken(choices.back()) ? 1 : 0));
        }
        if (choices.empty()) {
            break;
        }
        Eigen::Index best = 0;
        surrogate->promise(tableOf(choices, fit.layout.axes.size())).maxCoeff(&best);
        taken.insert(fingerprintOf(choices[best]));
        surrogate->expect(choices[best]);
        proposals.places.push_back(std::move(choices[best]));
    }
    return proposals;
}

std::function<Fitted()> jobOf(Order order, Guard guard) {
    return [order = std::move(order), guard] {
        Fitted fitted{order.first, {.revision = order.second.revision}};
        guard("fitting a sampler's model", [&] { fitted.second = propose(order.second); });
        return fitted;
    };
}

} // namespace thresher::sampling
