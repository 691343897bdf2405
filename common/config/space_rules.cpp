#include "common/config/space_rules.h"

#include "common/config/range.h"
#include "common/config/search_methods.h"

#include <algorithm>

namespace thresher {
namespace {

Message flawOfCondition(const Space& space, const Hyperparameter& leaf) {
    const Hyperparameter* parent = findLeaf(space, leaf.parent);
    if (parent == nullptr) {
        return errorOf([&] { valuesByLeaf(space, {{leaf.parent, nullptr}}); });
    }
    if (parent->isRange() && levelsOf(*parent) == 0) {
        return {"config.when_continuous", {{"name", leaf.parent}}};
    }
    const Hyperparameter* above = parent;
    for (std::size_t steps = 0; above != nullptr && !above->parent.empty(); ++steps) {
        if (steps > space.size()) {
            return {"config.when_circular", {{"name", leaf.dottedName()}}};
        }
        above = findLeaf(space, above->parent);
    }
    return {};
}

void checkCondition(const YamlNode& root, const Json& config, const Space& space, const Hyperparameter& leaf,
                    ConfigReport& report) {
    const YamlNode* when = root.find("hyperparameters");
    std::ranges::for_each(leaf.path, [&](const std::string& name) { when = when->find(name); });
    when = when->find("when");
    const Json named{{"name", leaf.dottedName()}};
    if (when->children.size() != 1 || leaf.parentValues.empty()) {
        report.error(when->location, "config.when_form");
    } else if (traitsOfMethod(config["searcher"]["name"]).coversGrid()) {
        report.error(when->keyLocation, "config.when_on_grid");
    } else if (const Message flaw = flawOfCondition(space, leaf)) {
        report.errors.push_back({when->location, flaw});
    } else if (std::ranges::count(placeholdersIn(config["entrypoint"]), leaf.dottedName()) > 0) {
        report.error(when->keyLocation, "config.when_placeholder", named);
    } else if (std::ranges::none_of(leaf.parentValues,
                                    [&](const Json& value) { return findLeaf(space, leaf.parent)->allows(value); })) {
        report.warn(when->location, "config.when_never", named);
    }
}

void checkStartPoints(const YamlNode& points, const Space& space, std::int64_t mostTrials, ConfigReport& report) {
    for (const YamlNode& point : points.children) {
        Json values = Json::object();
        if (const Message flaw = errorOf([&] { values = valuesByLeaf(space, point.toJson()); })) {
            report.errors.push_back({point.location, flaw});
        }
        for (const auto& [name, value] : values.items()) {
            if (!findLeaf(space, name)->allows(value)) {
                report.warn(point.location, "config.outside_space", {{"name", name}, {"value", displayText(value)}});
            }
        }
    }
    if (std::ssize(points.children) > mostTrials) {
        report.warn(points.keyLocation, "config.too_many_start_points", {{"count", mostTrials}});
    }
}

} // namespace

void checkSpaceRules(const YamlNode& root, const Json& config, ConfigReport& report) {
    constexpr double mostTrials = 1e6;
    const Space space = spaceOf(config["hyperparameters"]);
    double gridPoints = 1;
    for (const Hyperparameter& leaf : space) {
        if (!leaf.parent.empty()) {
            checkCondition(root, config, space, leaf, report);
        }
        gridPoints *= static_cast<double>(gridPointsOf(leaf));
    }
    const YamlNode& written = *root.find("searcher");
    const Json& searcher = config["searcher"];
    const bool isGrid = traitsOfMethod(searcher["name"]).coversGrid();
    if (!searcher.value("start_points", Json()).is_null()) {
        checkStartPoints(*written.find("start_points"), space, searcher["max_trials"], report);
    }
    if (isGrid && searcher["sampler"] != "random") {
        report.warn(written.find("sampler")->keyLocation, "config.not_for",
                    {{"key", "searcher.sampler"}, {"selected", searcher["name"]}});
    }
    const double settings = isGrid ? gridPoints : searcher.value("max_trials", 1.0);
    if (isGrid && gridPoints > mostTrials) {
        report.error(root.find("hyperparameters")->keyLocation, "config.grid_too_large", {{"points", gridPoints}});
    } else if (const double repeats = searcher["repeats"]; repeats > 1 && settings * repeats > mostTrials) {
        report.error(written.find("repeats")->location, "config.too_many_repeats");
    }
}

} // namespace thresher
