#include "searcher/space/encoding.h"

#include "common/config/range.h"
#include "searcher/space/space.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace thresher::sampling {
namespace {

using Type = Hyperparameter::Type;

double positionOf(const Hyperparameter& leaf, const Axis& axis, const Json& value) {
    if (axis.isCategory) {
        const auto found = std::ranges::find(leaf.values, value);
        return found == leaf.values.end() ? axis.absent() : static_cast<double>(found - leaf.values.begin());
    }
    const double number = value.is_number() ? value.get<double>() : NAN;
    const double position = axis.levels > 0 ? axis.markOf(levelOf(leaf, number)) : shareOf(leaf, number);
    return std::isnan(position) ? axis.absent() : std::clamp(position, -5.0, 6.0);
}

} // namespace

Axis axisOf(const Hyperparameter& leaf) {
    if (leaf.type == Type::Categorical) {
        return {.levels = static_cast<double>(leaf.values.size()), .isCategory = true};
    }
    return {.levels = static_cast<double>(levelsOf(leaf)),
            .logFrom = leaf.type == Type::Int && leaf.isLog ? leaf.minimum : 0};
}

Encoding::Encoding(Space space) : m_space(std::move(space)) {
    std::map<std::string, int> axisNamed;
    for (std::size_t index = 0; index < m_space.size(); ++index) {
        Hyperparameter& leaf = m_space[index];
        // A value that is listed twice only weighs more in random draws.
        std::set<Json> seen;
        std::erase_if(leaf.values, [&](const Json& value) { return !seen.insert(value).second; });
        if (leaf.type != Type::Const && mayApply(leaf)) {
            axisNamed[leaf.dottedName()] = static_cast<int>(m_leaves.size());
            m_leaves.push_back(index);
            m_layout.axes.push_back(axisOf(leaf));
        }
    }
    for (std::size_t index = 0; index < m_leaves.size(); ++index) {
        // A constant in between passes its own condition on.
        const Hyperparameter* child = &leafOf(index);
        while (!child->parent.empty() && !axisNamed.contains(child->parent)) {
            child = findLeaf(m_space, child->parent);
        }
        Axis& axis = m_layout.axes[index];
        axis.parent = child->parent.empty() ? -1 : axisNamed.at(child->parent);
        for (const Json& value : child->parentValues) {
            if (leafOf(axis.parent).allows(value)) {
                axis.appliesAt.push_back(positionOf(leafOf(axis.parent), m_layout.axes[axis.parent], value));
            }
        }
    }
}

bool Encoding::mayApply(const Hyperparameter& leaf) const {
    const Hyperparameter* parent = leaf.parent.empty() ? nullptr : findLeaf(m_space, leaf.parent);
    return parent == nullptr || (mayApply(*parent) && std::ranges::any_of(leaf.parentValues, [&](const Json& value) {
                                     return parent->allows(value);
                                 }));
}

Place Encoding::placeOf(const Json& point) const {
    Place place(m_leaves.size());
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
        const Json* value = valueOf(point, leafOf(axis));
        place[axis] =
            value != nullptr ? positionOf(leafOf(axis), m_layout.axes[axis], *value) : m_layout.axes[axis].absent();
    }
    return place;
}

Json Encoding::valueAt(std::size_t axis, double position) const {
    const Hyperparameter& leaf = leafOf(axis);
    if (leaf.type == Type::Categorical) {
        return leaf.values.at(static_cast<std::size_t>(std::max(position, 0.0)));
    }
    const Axis& along = m_layout.axes[axis];
    return along.levels > 0 ? valueAtLevel(leaf, std::llround(along.levelAt(position))) : valueAlong(leaf, position);
}

Json Encoding::pointAt(const Place& place) const {
    std::vector<Json> values(m_space.size());
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
        values[m_leaves[axis]] = valueAt(axis, place[axis]);
    }
    for (std::size_t index = 0; index < m_space.size(); ++index) {
        if (m_space[index].type == Type::Const) {
            values[index] = m_space[index].values.front();
        }
    }
    return pointFrom(m_space, std::move(values));
}

bool Encoding::holds(const Json& point) const {
    const Place place = placeOf(point);
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
        const Json* value = valueOf(point, leafOf(axis));
        if (m_layout.applies(axis, place) && (value == nullptr || !leafOf(axis).allows(*value))) {
            return false;
        }
    }
    return true;
}

} // namespace thresher::sampling
