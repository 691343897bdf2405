#include "gui/models/brushes.h"

#include "common/os/log.h"

namespace thresher::gui {
namespace {

struct StoredBrush {
    api::TrialColumn column;
    /// Places on the axis. One that is left out is open.
    std::optional<double> low;
    std::optional<double> high;
    double origin = 0;
    bool isLog = false;
    std::vector<Json> categories;
    NLOHMANN_DEFINE_TYPE_INTRUSIVE_WITH_DEFAULT(StoredBrush, column, low, high, origin, isLog, categories)
};

} // namespace

Extent Brush::rangeOn(const Axis& axis) const {
    const auto moved = [&](double position) {
        if (axis.isLog == dimension.axis.isLog) {
            return position;
        }
        return axis.isLog ? std::log10(std::max(position, 0.0)) : std::pow(10, position);
    };
    return {moved(range.low), moved(range.high)};
}

Json storedFormOf(const Brushes& brushes) {
    const auto endOf = [](double end) { return std::isfinite(end) ? std::optional(end) : std::nullopt; };
    Json stored;
    for (const auto& [column, brush] : brushes) {
        const Axis& axis = brush.dimension.axis;
        stored.push_back(StoredBrush{column, endOf(brush.range.low), endOf(brush.range.high), brush.dimension.origin,
                                     axis.isLog, axis.categories});
    }
    return stored;
}

Brushes brushesIn(const Json& stored, const ColumnTitles& titles) {
    Brushes brushes;
    logIfFails("Reading the view's brushes", [&] {
        for (const Json& entry : stored) {
            const auto one = entry.get<StoredBrush>();
            const Axis axis{.title = titles.titleOf(one.column),
                            .kind = one.categories.empty() ? Axis::Kind::Number : Axis::Kind::Category,
                            .isLog = one.isLog,
                            .categories = one.categories};
            brushes[one.column] = {{one.column, axis, one.origin},
                                   {one.low.value_or(-INFINITY), one.high.value_or(INFINITY)}};
        }
    });
    return brushes;
}

} // namespace thresher::gui
