#include "searcher/space.h"

#include <cmath>
#include <random>
#include <ranges>

namespace thresher {
namespace {

using LeafType = Hyperparameter::Type;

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

std::int64_t integerCount(const Hyperparameter& leaf) {
    return static_cast<std::int64_t>(leaf.maximum) - static_cast<std::int64_t>(leaf.minimum) + 1;
}

Json draw(const Hyperparameter& leaf, std::uint64_t bits) {
    if (leaf.type == LeafType::Const || leaf.type == LeafType::Categorical) {
        return leaf.values[bits % leaf.values.size()];
    }
    if (leaf.type == LeafType::Int) {
        const auto offset = bits % static_cast<std::uint64_t>(integerCount(leaf));
        return static_cast<std::int64_t>(leaf.minimum) + static_cast<std::int64_t>(offset);
    }
    return valueAlong(leaf, std::ldexp(static_cast<double>(bits >> 11U), -53));
}

std::int64_t axisSize(const Hyperparameter& leaf) {
    if (leaf.type == LeafType::Const || leaf.type == LeafType::Categorical) {
        return std::ssize(leaf.values);
    }
    return leaf.type == LeafType::Int ? std::min(leaf.count, integerCount(leaf)) : leaf.count;
}

/// People expect the middle of 0.1 and 0.5 to be 0.3, not 0.30000000000000004.
double withoutRoundingNoise(double value, const Hyperparameter& leaf) {
    const double largest = std::max(std::abs(leaf.minimum), std::abs(leaf.maximum));
    const double scale = std::pow(10.0, 13 - std::floor(std::log10(largest)));
    const bool isSafe = scale >= 1 && scale <= 1e22 && (leaf.maximum - leaf.minimum) * scale > 1e9;
    return isSafe ? (std::round(value * scale) / scale) + 0.0 : value;
}

Json axisValue(const Hyperparameter& leaf, std::int64_t index) {
    if (leaf.type == LeafType::Const || leaf.type == LeafType::Categorical) {
        return leaf.values[index];
    }
    const std::int64_t last = axisSize(leaf) - 1;
    const double fraction = last == 0 ? 0.5 : static_cast<double>(index) / static_cast<double>(last);
    double position = std::lerp(leaf.minimum, leaf.maximum, fraction);
    if (fraction > 0 && fraction < 1) {
        position = withoutRoundingNoise(position, leaf);
    }
    if (leaf.type == LeafType::Int) {
        return static_cast<std::int64_t>(std::llround(position));
    }
    return leaf.type == LeafType::Log ? std::pow(leaf.base, position) : position;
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

double valueAlong(const Hyperparameter& leaf, double share) {
    const double position =
        std::min(std::lerp(leaf.minimum, leaf.maximum, share), std::nextafter(leaf.maximum, leaf.minimum));
    return leaf.type == LeafType::Log ? std::pow(leaf.base, position) : position;
}

std::int64_t trialSeed(std::uint32_t experimentSeed, std::int64_t number) {
    return static_cast<std::int64_t>(randomBits(experimentSeed, number, "seed") >> 33U);
}

std::int64_t gridSize(const Space& space) {
    std::int64_t size = 1;
    for (const Hyperparameter& leaf : space) {
        size *= axisSize(leaf);
    }
    return size;
}

Json gridPoint(const Space& space, std::int64_t index) {
    Json point = Json::object();
    for (const Hyperparameter& leaf : std::views::reverse(space)) {
        slotFor(point, leaf) = axisValue(leaf, index % axisSize(leaf));
        index /= axisSize(leaf);
    }
    return point;
}

} // namespace thresher
