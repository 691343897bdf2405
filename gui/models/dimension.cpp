#include "gui/models/dimension.h"

#include <cmath>
#include <ranges>

namespace thresher::gui {

double Dimension::place(const Json& value) const {
    if (axis.kind == Axis::Kind::Category) {
        const auto found = std::ranges::find(axis.categories, value);
        return found == axis.categories.end() ? NAN : static_cast<double>(found - axis.categories.begin());
    }
    return value.is_number() ? axis.place(value.get<double>()) : NAN;
}

std::vector<Dimension> dimensionsOf(const TrialModel& trials, const std::vector<Hyperparameter>& space) {
    using enum Hyperparameter::Type;
    std::vector<Dimension> all;
    for (const Hyperparameter& leaf : space) {
        if (leaf.type == Const) {
            continue;
        }
        const int column = TrialModel::FirstHyperparameter + static_cast<int>(all.size());
        Dimension dimension{column, {.title = trials.titleOf(column), .isLog = leaf.isLog, .categories = leaf.values}};
        if (leaf.type == Int || leaf.type == Categorical) {
            dimension.axis.kind = leaf.type == Int ? Axis::Kind::Whole : Axis::Kind::Category;
        }
        // The space may have been narrowed since, or the trial added by hand.
        for (const TrialModel::Row& row : trials.rows()) {
            std::vector<Json>& known = dimension.axis.categories;
            if (const Json value = leaf.type == Categorical ? trials.value(row, column) : Json();
                !value.is_null() && std::ranges::count(known, value) == 0) {
                known.push_back(value);
            }
        }
        all.push_back(std::move(dimension));
    }
    Extent metric;
    for (const TrialModel::Row& row : trials.rows()) {
        metric.include(row.trial.metric().value_or(NAN));
    }
    all.push_back(
        {TrialModel::Metric,
         {.title = trials.titleOf(TrialModel::Metric), .isLog = metric.low > 0 && metric.high > 1000 * metric.low}});
    return all;
}

} // namespace thresher::gui
