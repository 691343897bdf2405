#include "common/config/rules.h"

#include "common/config/experiment_config.h"

#include <cmath>
#include <set>

namespace thresher {
namespace {

constexpr double largestGrid = 1e6;
constexpr double largestExactInteger = 9007199254740992.0;

Json field(const Json& map, const char* name) {
    return map.is_object() ? map.value(name, Json()) : Json();
}

void checkRange(const YamlNode& node, const Json& range, const std::string& path, ConfigReport& report) {
    const double low = range["minval"];
    const double high = range["maxval"];
    const Location where = node.find("minval")->location;
    const auto isWhole = [](double end) { return end == std::floor(end) && std::abs(end) <= largestExactInteger; };
    if (low >= high) {
        report.error(where, "config.empty_range", {{"key", path}, {"low", range["minval"]}, {"high", range["maxval"]}});
    } else if (range["type"] == "int" && !(isWhole(low) && isWhole(high))) {
        report.error(where, "config.int_range", {{"key", path}});
    } else if (const Json base = field(range, "base"); base.is_number()) {
        const double lowest = std::pow(base.get<double>(), low);
        const double highest = std::pow(base.get<double>(), high);
        const Json args{{"key", path}, {"low", lowest}, {"high", highest}};
        if (!std::isnormal(lowest) || !std::isnormal(highest)) {
            report.error(where, "config.log_exponents", args);
        } else if (low > 0 && low < 0.1 && high <= 1) {
            report.warn(where, "config.log_exponents", args);
        }
    }
}

/// Checks the ranges under `node`, and gives the number of grid points.
double checkSpace(const YamlNode& node, const Json& space, const std::string& path, bool isGrid, ConfigReport& report) {
    double points = 1;
    for (const YamlNode& child : node.children) {
        const Json& entry = space.at(child.key);
        const std::string childPath = path + "." + child.key;
        if (!entry.contains("type")) {
            points *= checkSpace(child, entry, childPath, isGrid, report);
        } else if (field(entry, "vals").is_array()) {
            points *= static_cast<double>(entry["vals"].size());
        } else if (field(entry, "minval").is_number() && field(entry, "maxval").is_number()) {
            checkRange(child, entry, childPath, report);
            const YamlNode* count = child.find("count");
            if (isGrid && count == nullptr) {
                report.error(child.keyLocation, "config.grid_needs_count", {{"key", childPath}});
            } else if (!isGrid && count != nullptr) {
                report.warn(count->keyLocation, "config.count_needs_grid", {{"key", childPath}});
            } else if (entry["count"].is_number()) {
                const double integers = entry["maxval"].get<double>() - entry["minval"].get<double>() + 1;
                const double wanted = entry["count"];
                points *= entry["type"] == "int" ? std::min(wanted, integers) : wanted;
            }
        }
    }
    return points;
}

void checkAshaLength(const YamlNode& searcher, ConfigReport& report) {
    const YamlNode* length = searcher.find("max_length");
    const YamlNode* timeMetric = searcher.find("time_metric");
    const YamlNode* maxTime = searcher.find("max_time");
    if ((timeMetric == nullptr) != (maxTime == nullptr)) {
        report.error((timeMetric != nullptr ? timeMetric : maxTime)->keyLocation, "config.time_pair");
    } else if (timeMetric == nullptr && length == nullptr) {
        report.error(searcher.keyLocation, "config.asha_needs_length");
    } else if (timeMetric != nullptr) {
        if (length != nullptr) {
            report.warn(length->keyLocation, "config.overruled", {{"key", "searcher.max_length"}, {"by", "max_time"}});
        }
        if (const YamlNode* stopOnce = searcher.find("stop_once"); stopOnce != nullptr && stopOnce->scalar == false) {
            report.warn(stopOnce->keyLocation, "config.overruled",
                        {{"key", "searcher.stop_once"}, {"by", "time_metric"}});
        }
    }
}

void checkSearcher(const YamlNode& node, const Json& searcher, ConfigReport& report) {
    const Json name = field(searcher, "name");
    if (name == "async_halving" || name == "adaptive_asha") {
        checkAshaLength(node, report);
    }
    const auto warnIfOverruled = [&](const std::string& key, const char* by) {
        if (const YamlNode* given = node.find(key); given != nullptr && !field(searcher, by).empty()) {
            report.warn(given->keyLocation, "config.overruled", {{"key", "searcher." + key}, {"by", by}});
        }
    };
    warnIfOverruled("mode", "bracket_rungs");
    warnIfOverruled("max_rungs", "bracket_rungs");
    warnIfOverruled("source_checkpoint_uuid", "source_trial_id");
}

} // namespace

bool refuseForeignSearcher(const YamlNode& root, ConfigReport& report) {
    static const std::set<std::string> foreign{"adaptive", "adaptive_simple", "sync_halving", "pbt", "custom"};
    const YamlNode* searcher = root.find("searcher");
    const YamlNode* name = searcher != nullptr ? searcher->find("name") : nullptr;
    if (name == nullptr || !foreign.contains(name->text)) {
        return false;
    }
    report.error(name->location, "config.foreign_searcher", {{"name", name->text}});
    return true;
}

void checkRules(const YamlNode& root, const Json& config, ConfigReport& report) {
    const Json searcher = field(config, "searcher");
    if (searcher.is_object()) {
        checkSearcher(*root.find("searcher"), searcher, report);
    }
    if (const YamlNode* space = root.find("hyperparameters"); space != nullptr && space->isMap()) {
        const bool isGrid = field(searcher, "name") == "grid";
        const double points = checkSpace(*space, config["hyperparameters"], "hyperparameters", isGrid, report);
        if (isGrid && points > largestGrid) {
            report.error(space->keyLocation, "config.grid_too_large", {{"points", points}});
        }
    }
    const Json slots = field(field(config, "resources"), "slots_per_trial");
    const Json mostSlots = field(field(config, "resources"), "max_slots");
    if (slots.is_number() && mostSlots.is_number() && slots > mostSlots) {
        report.error(root.find("resources")->find("max_slots")->location, "config.max_slots_too_small",
                     {{"slots", slots}});
    }
    if (const Json type = field(field(config, "checkpoint_storage"), "type"); type.is_string()) {
        const Location where = root.find("checkpoint_storage")->find("type")->keyLocation;
        if (type != "shared_fs") {
            report.warn(where, "config.no_effect", {{"key", "checkpoint_storage.type"}});
        } else if (sharedFolderOf(config["checkpoint_storage"]).empty()) {
            report.warn(where, "config.needs_host_path");
        }
    }
    if (const Json entrypoint = field(config, "entrypoint"); namesTrialClass(entrypoint)) {
        report.warn(root.find("entrypoint")->location, "config.trial_class", {{"entrypoint", entrypoint}});
    }
}

} // namespace thresher
