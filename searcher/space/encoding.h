#pragma once

#include "common/config/experiment_config.h"
#include "searcher/space/layout.h"

namespace thresher::sampling {

/// Without its condition.
Axis axisOf(const Hyperparameter& leaf);

/// Between a trial's hyperparameters and its place.
class Encoding {
public:
    explicit Encoding(Space space);

    [[nodiscard]] const Layout& layout() const { return m_layout; }
    [[nodiscard]] const Hyperparameter& leafOf(std::size_t axis) const { return m_space[m_leaves[axis]]; }

    /// Also for a point of another space, as after a range was narrowed: it then lies beyond the axis's ends.
    [[nodiscard]] Place placeOf(const Json& point) const;
    [[nodiscard]] Json pointAt(const Place& place) const;
    [[nodiscard]] Json valueAt(std::size_t axis, double position) const;
    /// Whether a draw could give it.
    [[nodiscard]] bool holds(const Json& point) const;

private:
    /// False if a constant rules it out, here or further up.
    [[nodiscard]] bool mayApply(const Hyperparameter& leaf) const;

    Space m_space;
    /// The index in the space of each axis.
    std::vector<std::size_t> m_leaves;
    Layout m_layout;
};

} // namespace thresher::sampling
