#include "gui/models/dimension.h"

#include <cmath>

namespace thresher::gui {
namespace {

/// In the order of the trials, so that the known ones keep their places. The space may have been narrowed since a trial
/// began, or the trial added by hand.
void addCategories(Dimension& dimension, const TrialModel& trials) {
    constexpr std::size_t mostCategories = 200;
    std::vector<Json>& known = dimension.axis.categories;
    dimension.axis.kind = Axis::Kind::Category;
    for (const TrialModel::Row& row : trials.rows()) {
        if (known.size() >= mostCategories) {
            return;
        }
        if (Json value = trials.value(row, dimension.column);
            !value.is_null() && std::ranges::find(known, value) == known.end()) {
            known.push_back(std::move(value));
        }
    }
}

void suitValues(Dimension& dimension, const TrialModel& trials) {
    constexpr double widestLinear = 30;
    std::vector<double> numbers;
    bool areWhole = true;
    for (const TrialModel::Row& row : trials.rows()) {
        const Json value = trials.value(row, dimension.column);
        if (!value.is_null() && !value.is_number()) {
            addCategories(dimension, trials);
            return;
        }
        if (value.is_number() && std::isfinite(value.get<double>())) {
            numbers.push_back(value.get<double>());
            areWhole = areWhole && value.is_number_integer();
        }
    }
    std::ranges::sort(numbers);
    if (dimension.column.kind == ColumnKind::Duration || dimension.column.kind == ColumnKind::Started) {
        dimension.axis.kind = Axis::Kind::Milliseconds;
    } else if (!numbers.empty()) {
        dimension.axis.kind = areWhole ? Axis::Kind::Whole : Axis::Kind::Number;
        dimension.axis.isLog =
            numbers.front() > 0 && numbers[(numbers.size() - 1) * 3 / 4] > widestLinear * numbers.front();
    }
}

} // namespace

double Dimension::place(const Json& value) const {
    if (axis.kind == Axis::Kind::Category) {
        const auto found = std::ranges::find(axis.categories, value);
        return found == axis.categories.end() ? NAN : static_cast<double>(found - axis.categories.begin());
    }
    if (!value.is_number()) {
        return NAN;
    }
    return axis.place((value.get<double>() * (column.kind == ColumnKind::Duration ? 1000 : 1)) - origin);
}

bool Dimension::canDiverge() const {
    return column.isOfMetric() || column.kind == ColumnKind::Result || column.kind == ColumnKind::Mean ||
           column.kind == ColumnKind::Spread;
}

Dimension dimensionOf(const TrialModel& trials, const std::vector<Hyperparameter>& space,
                      const api::TrialColumn& column) {
    using enum Hyperparameter::Type;
    Dimension dimension{column, {.title = trials.titleOf(column)}};
    dimension.origin = column.kind == ColumnKind::Started ? static_cast<double>(trials.experiment().created) : 0;
    const auto leaf = std::ranges::find(space, column.name, &Hyperparameter::dottedName);
    if (column.kind != ColumnKind::Hyperparameter || leaf == space.end() || leaf->type == Const) {
        suitValues(dimension, trials);
    } else if (leaf->type == Categorical) {
        dimension.axis.categories = leaf->values;
        addCategories(dimension, trials);
    } else {
        dimension.axis.isLog = leaf->isLog;
        dimension.axis.kind = leaf->type == Int ? Axis::Kind::Whole : Axis::Kind::Number;
    }
    return dimension;
}

} // namespace thresher::gui
