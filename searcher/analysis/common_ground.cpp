#include "searcher/analysis/common_ground.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace thresher {
namespace {

using Condition = CommonGround::Condition;
using PointList = std::vector<const Json*>;

PointList distinctIn(const std::vector<std::string>& names, PointList points) {
    std::set<std::vector<Json>> seen;
    std::erase_if(points, [&](const Json* point) {
        std::vector<Json> values;
        std::ranges::transform(names, std::back_inserter(values),
                               [&](const auto& name) { return valueAt(*point, name); });
        return !seen.insert(std::move(values)).second;
    });
    return points;
}

/// To three digits, and away from the values that it bounds, so that what is shown is true.
Json roundedBound(const Json& bound, bool isUpper) {
    if (!bound.is_number_float() || !std::isnormal(bound.get<double>())) {
        return bound;
    }
    const double exact = bound;
    const double unit = std::pow(10, std::floor(std::log10(std::abs(exact))) - 2);
    const double nearest = std::round(exact / unit) * unit;
    if (std::abs(nearest - exact) < 1e-9 * unit) {
        return bound;
    }
    return unit * (isUpper ? std::ceil(exact / unit) : std::floor(exact / unit));
}

/// The narrowest that all members meet.
std::vector<Condition> conditionsMetBy(const std::vector<std::string>& names, const PointList& members) {
    std::vector<Condition> conditions;
    for (const std::string& name : names) {
        std::set<Json> values;
        std::ranges::for_each(members, [&](const Json* point) { values.insert(valueAt(*point, name)); });
        if (values.size() == 1 && !values.begin()->is_null()) {
            conditions.push_back({name, Condition::Relation::Equal, *values.begin()});
        } else if (std::ranges::all_of(values, &Json::is_number)) {
            conditions.push_back({name, Condition::Relation::AtLeast, roundedBound(*values.begin(), false)});
            conditions.push_back({name, Condition::Relation::AtMost, roundedBound(*values.rbegin(), true)});
        }
    }
    return conditions;
}

/// That `members` settings, picked at random from themselves and `others`, all lie among themselves and `alike`.
double chanceThatAllAgree(std::size_t members, std::size_t alike, std::size_t others) {
    double chance = 1;
    for (std::size_t picked = 1; picked <= members; ++picked) {
        chance *= static_cast<double>(alike + picked) / static_cast<double>(others + picked);
    }
    return chance;
}

} // namespace

bool Condition::holdsFor(const Json& point) const {
    const Json own = valueAt(point, name);
    if (relation == Relation::Equal) {
        return own == value;
    }
    return own.is_number() && (relation == Relation::AtLeast ? own >= value : own <= value);
}

CommonGround commonGroundOf(const std::vector<std::string>& names, const PointList& members, const PointList& others) {
    constexpr std::size_t mostConditions = 3;
    if (members.size() < 2) {
        return {};
    }
    const PointList settings = distinctIn(names, members);
    const std::vector<Condition> candidates = conditionsMetBy(names, settings);
    const auto meeting = [](PointList points, const Condition& condition) {
        std::erase_if(points, [&](const Json* point) { return !condition.holdsFor(*point); });
        return points;
    };
    CommonGround ground;
    PointList rest = distinctIn(names, others);
    PointList spared = others;
    while (!candidates.empty() && ground.conditions.size() < mostConditions) {
        const Condition best =
            std::ranges::min(candidates, {}, [&](const auto& one) { return meeting(rest, one).size(); });
        PointList alike = meeting(rest, best);
        // Each hyperparameter has had two tries at it, one for each end of its range.
        const double chance =
            chanceThatAllAgree(settings.size(), alike.size(), rest.size()) * 2 * static_cast<double>(names.size());
        if (chance > (ground.conditions.empty() ? 0.01 : 0.05)) {
            break;
        }
        ground.conditions.push_back(best);
        rest = std::move(alike);
        spared = meeting(std::move(spared), best);
        ground.others = spared.size();
    }
    std::ranges::stable_sort(ground.conditions, {}, &Condition::name);
    return ground;
}

Message conditionsOf(const CommonGround& ground) {
    static constexpr std::array codes{"crashes.equal", "crashes.at_least", "crashes.at_most"};
    Message all;
    for (const auto& [name, relation, value] : ground.conditions) {
        const Message one{codes.at(static_cast<std::size_t>(relation)),
                          {{"name", name}, {"value", value.is_structured() ? Json(displayText(value)) : value}}};
        all = all ? Message{"crashes.and", {{"first", all}, {"second", one}}} : one;
    }
    return all;
}

} // namespace thresher
