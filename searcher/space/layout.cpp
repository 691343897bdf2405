#include "searcher/space/layout.h"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace thresher::sampling {
namespace {

double anyShare(Dice& dice) {
    return std::uniform_real_distribution()(dice);
}

double reflected(double position) {
    const double folded = std::fmod(std::abs(position), 2.0);
    return folded > 1 ? 2 - folded : folded;
}

/// Of the first so many levels of a log scale, each of which reaches half a unit to either side.
double logSpanOf(const Axis& axis, double levels) {
    return std::log1p(levels / (axis.logFrom - 0.5));
}

int depthOf(const std::vector<Axis>& axes, int axis) {
    return axis < 0 ? 0 : 1 + depthOf(axes, axes[axis].parent);
}

/// Of the axes that hang on `parent` where it stands `at`, and of those below them.
double settingsUnder(const std::vector<Axis>& axes, int parent, double at) {
    double product = 1;
    for (int index = 0; index < std::ssize(axes); ++index) {
        const Axis& axis = axes[index];
        if (axis.parent != parent || (parent >= 0 && std::ranges::count(axis.appliesAt, at) == 0)) {
            continue;
        }
        std::set<double> deciding;
        for (const Axis& child : axes) {
            if (child.parent == index) {
                deciding.insert(child.appliesAt.begin(), child.appliesAt.end());
            }
        }
        double sum = axis.levels == 0 ? INFINITY : axis.levels - static_cast<double>(deciding.size());
        for (const double value : deciding) {
            sum += settingsUnder(axes, index, value);
        }
        product *= sum;
    }
    return product;
}

} // namespace

double Axis::at(double share) const {
    return levels == 0 ? std::clamp(share, 0.0, 1.0) : markOf(levelAt(share));
}

double Axis::levelAt(double share) const {
    const double below = logFrom > 0 ? (logFrom - 0.5) * std::expm1(share * logSpanOf(*this, levels)) : share * levels;
    return std::clamp(std::floor(below), 0.0, levels - 1);
}

double Axis::markOf(double level) const {
    if (isCategory) {
        return level;
    }
    return logFrom > 0 ? logSpanOf(*this, level + 0.5) / logSpanOf(*this, levels) : (level + 0.5) / levels;
}

double Axis::widthAt(double share) const {
    if (logFrom > 0) {
        return markOf(levelAt(share) + 0.5) - markOf(levelAt(share) - 0.5);
    }
    return levels > 0 ? 1 / levels : 0;
}

bool Layout::applies(std::size_t axis, const Place& place) const {
    const Axis& one = axes[axis];
    return one.parent < 0 || (std::ranges::count(one.appliesAt, place[one.parent]) > 0 && applies(one.parent, place));
}

bool Layout::agreesWithPins(const Place& place) const {
    return std::ranges::equal(axes, place, [](const Axis& axis, double at) { return axis.pin.value_or(at) == at; });
}

Place Layout::settled(Place place) const {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        place[axis] = axes[axis].isCategory ? axes[axis].pin.value_or(place[axis]) : axes[axis].at(place[axis]);
    }
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        place[axis] = applies(axis, place) ? place[axis] : axes[axis].absent();
    }
    return place;
}

Place Layout::at(Place shares) const {
    std::ranges::transform(axes, shares, shares.begin(), &Axis::at);
    return settled(std::move(shares));
}

Place Layout::anywhere(Dice& dice) const {
    Place shares(axes.size());
    std::ranges::generate(shares, [&] { return anyShare(dice); });
    return at(std::move(shares));
}

Place Layout::near(Place place, double reach, Dice& dice) const {
    return near(std::move(place), std::vector(axes.size(), reach), dice);
}

Place Layout::near(Place place, const std::vector<double>& reaches, Dice& dice) const {
    const Place from = place;
    std::normal_distribution bell;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const Axis& axis = axes[index];
        if (!applies(index, from) || (axis.isCategory && (from[index] < 0 || anyShare(dice) < reaches[index]))) {
            place[index] = axis.at(anyShare(dice));
        } else if (!axis.isCategory) {
            // An integer has a chance to reach its neighbours, however few they are.
            const double reach = std::max(reaches[index], 0.4 * axis.widthAt(from[index]));
            place[index] = reflected(from[index] + (reach * bell(dice)));
        }
    }
    return settled(std::move(place));
}

Place Layout::after(Place place) const {
    // As on an odometer, with each axis turning faster than the one that it hangs on.
    std::vector<int> order(axes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](int axis) { return depthOf(axes, axis); });
    for (const int index : order) {
        const Axis& axis = axes[index];
        const double next = 1 + (axis.isCategory ? place[index] : axis.levelAt(place[index]));
        const bool carries = !applies(index, place) || next >= axis.levels;
        place[index] = axis.markOf(carries ? 0 : next);
        if (!carries) {
            break;
        }
    }
    return settled(std::move(place));
}

double Layout::size() const {
    return settingsUnder(axes, -1, 0);
}

std::uint64_t fingerprintOf(const Place& place) {
    std::uint64_t print = 0;
    for (const double position : place) {
        print = stir(print, std::llround(position * 1e10));
    }
    return print;
}

std::uint64_t stir(std::uint64_t one, std::uint64_t other) {
    std::size_t mixed = 0;
    boost::hash_combine(mixed, one);
    boost::hash_combine(mixed, other);
    return mixed;
}

} // namespace thresher::sampling
