#include "searcher/space/space.h"

#include "common/config/range.h"
#include "searcher/space/encoding.h"

#include <cmath>
#include <numeric>
#include <random>
#include <ranges>

namespace thresher {
namespace {

/// The standard fixes every output of `seed_seq`, unlike those of its distributions.
std::uint64_t randomBits(std::uint32_t seed, std::int64_t number, std::string_view name) {
    std::vector<std::uint32_t> input{seed, static_cast<std::uint32_t>(number)};
    for (const char letter : name) {
        input.push_back(static_cast<std::uint8_t>(letter));
    }
    std::seed_seq sequence(input.begin(), input.end());
    std::array<std::uint32_t, 8> words{};
    sequence.generate(words.begin(), words.end());
    return (std::uint64_t{words[0]} << 32U) | words[1];
}

Json draw(const Hyperparameter& leaf, std::uint64_t bits) {
    const double share = std::ldexp(static_cast<double>(bits >> 11U), -53);
    if (!leaf.weights.empty()) {
        std::vector<double> sums(leaf.weights.size());
        std::partial_sum(leaf.weights.begin(), leaf.weights.end(), sums.begin());
        return leaf.values.at(std::upper_bound(sums.begin(), sums.end() - 1, share * sums.back()) - sums.begin());
    }
    if (!leaf.isRange()) {
        return leaf.values[bits % leaf.values.size()];
    }
    const auto levels = static_cast<std::uint64_t>(levelsOf(leaf));
    if (levels == 0) {
        return valueAlong(leaf, share);
    }
    return valueAtLevel(leaf, leaf.isLog ? std::llround(sampling::axisOf(leaf).levelAt(share))
                                         : static_cast<std::int64_t>(bits % levels));
}

Json& slotFor(Json& point, const Hyperparameter& leaf) {
    Json* slot = &point;
    for (const std::string& name : leaf.path) {
        slot = &(*slot)[name];
    }
    return *slot;
}

bool applies(const Space& space, const std::vector<Json>& values, const Hyperparameter& leaf) {
    const Hyperparameter* parent = leaf.parent.empty() ? nullptr : findLeaf(space, leaf.parent);
    return parent == nullptr || (std::ranges::count(leaf.parentValues, values[parent - space.data()]) > 0 &&
                                 applies(space, values, *parent));
}

} // namespace

Json drawPoint(const Space& space, std::uint32_t experimentSeed, std::int64_t number, const Json& given) {
    std::vector<Json> values(space.size());
    std::ranges::transform(space, values.begin(), [&](const Hyperparameter& leaf) {
        return draw(leaf, randomBits(experimentSeed, number, "." + leaf.dottedName()));
    });
    return pointFrom(space, std::move(values), given);
}

Json pointFrom(const Space& space, std::vector<Json> values, const Json& given) {
    for (const auto& [name, value] : given.items()) {
        values.at(findLeaf(space, name) - space.data()) = value;
    }
    Json point = Json::object();
    for (std::size_t index = 0; index < space.size(); ++index) {
        if (applies(space, values, space[index])) {
            slotFor(point, space[index]) = values[index];
        }
    }
    return point;
}

const Json* valueOf(const Json& point, const Hyperparameter& leaf) {
    const Json* value = &point;
    for (const std::string& name : leaf.path) {
        const auto found = value->find(name);
        if (found == value->end()) {
            return nullptr;
        }
        value = &*found;
    }
    return value;
}

std::int64_t trialSeed(std::uint32_t experimentSeed, std::int64_t number) {
    return static_cast<std::int64_t>(randomBits(experimentSeed, number, "seed") >> 33U);
}

std::int64_t gridSize(const Space& space) {
    std::int64_t size = 1;
    for (const Hyperparameter& leaf : space) {
        size *= gridPointsOf(leaf);
    }
    return size;
}

Json gridPoint(const Space& space, std::int64_t index) {
    Json point = Json::object();
    for (const Hyperparameter& leaf : std::views::reverse(space)) {
        slotFor(point, leaf) = gridValueOf(leaf, index % gridPointsOf(leaf));
        index /= gridPointsOf(leaf);
    }
    return point;
}

} // namespace thresher
