#include "common/config/rules.h"

#include "common/config/entrypoint.h"
#include "common/config/experiment_config.h"
#include "common/config/search_methods.h"
#include "common/config/service_rules.h"
#include "common/config/space_rules.h"
#include "common/config/untyped_ranges.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

constexpr double largestExactInteger = 9007199254740992.0;

bool isExactlyWhole(double number) {
    return number == std::floor(number) && std::abs(number) <= largestExactInteger;
}

Message flawOfStep(const Json& range, const std::string& path) {
    const double low = range["minval"];
    const double high = range["maxval"];
    const double step = range["step"];
    const Json args{{"key", path}, {"step", range["step"]}, {"low", range["minval"]}, {"high", range["maxval"]}};
    if (range["log"] == true) {
        return {"config.step_on_log_scale", args};
    }
    if (range["type"] == "int" && !isExactlyWhole(step)) {
        return {"config.step_not_whole", args};
    }
    if (step > (high - low) * (1 + 1e-12)) {
        return {"config.step_too_large", args};
    }
    const bool isLostInRounding = range["type"] == "double" && step < 1e-10 * std::max(std::abs(low), std::abs(high));
    return isLostInRounding ? Message{"config.step_too_small", args} : Message{};
}

void checkRange(const YamlNode& node, const Json& range, const std::string& path, ConfigReport& report) {
    const double low = range["minval"];
    const double high = range["maxval"];
    const Location where = node.find("minval")->location;
    if (low >= high) {
        report.error(where, "config.empty_range", {{"key", path}, {"low", range["minval"]}, {"high", range["maxval"]}});
    } else if (range["type"] == "int" && !(isExactlyWhole(low) && isExactlyWhole(high))) {
        report.error(where, "config.int_range", {{"key", path}});
    } else if (low <= 0 && (range["type"] == "loguniform" || valueAt(range, "log") == true)) {
        const bool hasExponents = low < 0 && range["type"] == "loguniform";
        report.error(where, "config.log_needs_positive",
                     {{"key", path},
                      {"low", range["minval"]},
                      {"hint", hasExponents ? Message{"config.real_ends"} : Message{}}});
    } else if (valueAt(range, "step").is_number()) {
        if (const Message flaw = flawOfStep(range, path)) {
            report.errors.push_back({node.find("step")->location, flaw});
        }
    } else if (range["type"] == "log" && node.find("base") == nullptr && low > 0) {
        report.error(where, "config.log_has_real_ends", {{"key", path}});
    } else if (const Json base = valueAt(range, "base"); base.is_number()) {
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

/// Of the keys that make draws uneven.
void checkShape(const YamlNode& node, const Json& entry, const std::string& path, bool isGrid, ConfigReport& report) {
    const auto isPositive = [](const Json& one) { return one.is_number() && one > 0 && one < 1e9; };
    const auto isOdds = [&](const Json& one) { return one == 0 || isPositive(one); };
    const auto isPair = [](const Json& pair) { return pair.size() == 2 && pair[0].is_number() && pair[1].is_number(); };
    for (const std::string key : {"weights", "normal", "beta", "round_to"}) {
        const Json given = valueAt(entry, key);
        if (given.is_null()) {
            continue;
        }
        const Location where = node.find(key)->keyLocation;
        const Json args{{"key", (path + ".").append(key)}};
        if (key == "weights") {
            if (given.size() != valueAt(entry, "vals").size() || !std::ranges::all_of(given, isOdds) ||
                std::ranges::none_of(given, isPositive)) {
                report.error(where, "config.bad_weights", args);
            }
        } else if (isGrid || valueAt(entry, "step").is_number() || (key == "beta" && node.find("normal") != nullptr)) {
            report.error(where, "config.shape_conflict", args);
        } else if (key == "beta" && !(isPair(given) && std::ranges::all_of(given, isPositive))) {
            report.error(where, "config.bad_beta", args);
        } else if (key == "normal") {
            const bool isLog = entry["type"] == "loguniform" || valueAt(entry, "log") == true;
            const Json centre = isPair(given) && isLog ? Json(std::exp(given[0].get<double>())) : given[0];
            if (!isPair(given) || !isPositive(given[1]) || centre < entry["minval"] || centre > entry["maxval"]) {
                report.error(where, "config.bad_normal", args);
            }
        }
    }
}

void checkRanges(const YamlNode& node, const Json& space, const std::string& path, bool isGrid, ConfigReport& report) {
    for (const YamlNode& child : node.children) {
        const Json& entry = space.at(child.key);
        const std::string childPath = path + "." + child.key;
        if (!entry.contains("type")) {
            checkRanges(child, entry, childPath, isGrid, report);
            continue;
        }
        checkShape(child, entry, childPath, isGrid, report);
        if (valueAt(entry, "minval").is_number() && valueAt(entry, "maxval").is_number()) {
            checkRange(child, entry, childPath, report);
            const YamlNode* count = child.find("count");
            const bool hasStep = entry.contains("step") && child.find("step") != nullptr;
            if (isGrid && count == nullptr && !hasStep) {
                report.error(child.keyLocation, "config.grid_needs_count", {{"key", childPath}});
            } else if (!isGrid && count != nullptr) {
                report.warn(count->keyLocation, "config.count_needs_grid", {{"key", childPath}});
            }
        }
    }
}

void checkLengthForRungs(const YamlNode& searcher, ConfigReport& report) {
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
    if (traitsOfMethod(valueAt(searcher, "name")).judgesAtRungs) {
        checkLengthForRungs(node, report);
    }
    const Json sampler = valueAt(searcher, "sampler");
    const bool learns = sampler.is_string() && sampler != "random" && sampler != "sobol";
    if (valueAt(searcher, "metric").is_string() && textIn(searcher, "metric").empty() &&
        (traitsOfMethod(valueAt(searcher, "name")).judgesAtRungs || learns ||
         valueAt(searcher, "target").is_number())) {
        report.error(node.find("metric")->location, "config.needs_metric");
    }
    const auto warnIfOverruled = [&](const std::string& key, const char* by) {
        if (const YamlNode* given = node.find(key); given != nullptr && !valueAt(searcher, by).empty()) {
            report.warn(given->keyLocation, "config.overruled", {{"key", "searcher." + key}, {"by", by}});
        }
    };
    warnIfOverruled("mode", "bracket_rungs");
    warnIfOverruled("max_rungs", "bracket_rungs");
    warnIfOverruled("source_checkpoint_uuid", "source_trial_id");
}

void checkPlainKeys(const YamlNode& root, const Json& config, ConfigReport& report) {
    for (const char* key : {"entrypoint", "checkpoint_pattern", "resume_args"}) {
        std::vector<std::string> known = knownPlaceholders(config);
        if (key == std::string("resume_args")) {
            known.emplace_back("checkpoint");
        }
        for (const std::string& name : placeholdersIn(valueAt(config, key))) {
            if (std::ranges::count(known, name) > 0) {
                continue;
            }
            if (const bool hasAfter = root.find("after") != nullptr; hasAfter && name.starts_with("after.")) {
                report.error(root.find(key)->location, "config.not_of_after", {{"name", name}});
            } else if (name == "after.checkpoint" || name == "after.outputs") {
                report.error(root.find(key)->location, "config.needs_after", {{"name", name}});
            } else {
                report.warn(root.find(key)->location, "config.unknown_placeholder",
                            {{"name", name}, {"hint", suggestion(name, known)}});
            }
        }
    }
    if (const YamlNode* resume = root.find("resume_args");
        resume != nullptr && root.find("checkpoint_pattern") == nullptr) {
        report.error(resume->keyLocation, "config.resume_needs_pattern");
    }
    if (valueAt(config, "args_style") == "optuna" && !isOptunaObjective(config)) {
        report.error(root.find("args_style")->location, "config.optuna_needs_function");
    }
    for (const std::string key : {"args_style", "metrics", "checkpoint_pattern"}) {
        const bool acts = key == "args_style" && isOptunaObjective(config);
        if (root.find(key) != nullptr && namesTrialClass(valueAt(config, "entrypoint")) && !acts) {
            report.warn(root.find(key)->keyLocation, "config.overruled", {{"key", key}, {"by", "entrypoint"}});
        }
    }
}

} // namespace

void checkRules(const YamlNode& root, const Json& config, ConfigReport& report) {
    const Json searcher = valueAt(config, "searcher");
    if (searcher.is_object()) {
        checkSearcher(*root.find("searcher"), searcher, report);
    }
    if (const YamlNode* space = root.find("hyperparameters"); space != nullptr && space->isMap()) {
        const bool isGrid = traitsOfMethod(valueAt(searcher, "name")).coversGrid();
        checkRanges(*space, config["hyperparameters"], "hyperparameters", isGrid, report);
    }
    const Json slots = valueAt(valueAt(config, "resources"), "slots_per_trial");
    const Json mostSlots = valueAt(valueAt(config, "resources"), "max_slots");
    if (slots.is_number() && mostSlots.is_number() && slots > mostSlots) {
        report.error(root.find("resources")->find("max_slots")->location, "config.max_slots_too_small",
                     {{"slots", slots}});
    }
    checkServiceRules(root, config, report);
    checkPlainKeys(root, config, report);
    if (report.ok()) {
        checkSpaceRules(root, config, report);
        checkUntypedRanges(root, config, report);
    }
}

} // namespace thresher
