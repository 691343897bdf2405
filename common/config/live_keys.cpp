#include "common/config/live_keys.h"

#include "common/config/check.h"
#include "common/config/keys.h"
#include "common/config/search_methods.h"

#include <algorithm>
#include <map>

namespace thresher {
namespace {

/// The values are judged in a small config of their own, since the stored one may be from another release.
Json judged(const Json& small, const std::vector<std::string>& assignments) {
    const ConfigReport report = checkConfig(writeYaml(small), assignments);
    if (!report.ok()) {
        throw Failure(report.errors.front().message, true);
    }
    return report.config;
}

std::pair<std::string, std::string> liveKeyNamed(std::string name) {
    static const std::map<std::string, std::string> groups{{"weight", "resources"},
                                                           {"priority", "resources"},
                                                           {"max_slots", "resources"},
                                                           {"save_trial_latest", "checkpoint_storage"},
                                                           {"save_trial_best", "checkpoint_storage"},
                                                           {"save_experiment_best", "checkpoint_storage"},
                                                           {"max_trials", "searcher"},
                                                           {"max_concurrent_trials", "searcher"},
                                                           {"max_length", "searcher"},
                                                           {"max_time", "searcher"},
                                                           {"sampler", "searcher"},
                                                           {"budget_hours", "searcher"},
                                                           {"budget_gpu_hours", "searcher"},
                                                           {"target", "searcher"},
                                                           {"smaller_is_better", "searcher"},
                                                           {"score", "searcher"},
                                                           {"output_limit_mb", ""}};
    if (namesKey(name, "searcher", "metric") || namesKey(name, "metrics", "result_every")) {
        refuse("question.not_asked", {{"key", name}});
    }
    std::ranges::replace(name, '-', '_');
    std::vector<std::string> names{"hyperparameters.NAME"};
    for (const auto& [key, group] : groups) {
        const std::string whole = std::string(group).append(".").append(key);
        if (namesKey(name, group, key) ||
            (key == "max_length" && (name.starts_with(key + ".") || name.starts_with(whole + ".")))) {
            return {group, key};
        }
        names.push_back(key);
    }
    refuse("config.not_live", {{"key", name}, {"names", names}});
}

/// `written` is the key as it was typed.
std::string searcherAssignment(const Json& searcher, const std::string& key, const std::string& written,
                               const std::string& value) {
    const bool isOverruled = key == "max_length" && !searcher.value("time_metric", Json()).is_null();
    if (isOverruled) {
        refuse("config.overruled", {{"key", "searcher.max_length"}, {"by", "max_time"}});
    }
    if (!experimentKeys().child("searcher")->child(key)->appliesTo(searcher["name"]) ||
        (key == "sampler" && traitsOfMethod(searcher["name"]).coversGrid())) {
        refuse("config.not_for", {{"key", "searcher." + key}, {"selected", searcher["name"]}});
    }
    std::string unit;
    if (key == "max_length" && !written.ends_with("length")) {
        unit = written.substr(written.rfind('.'));
    } else if (key == "max_length" && searcher[key].is_object() && value.find(':') == std::string::npos) {
        unit = "." + searcher[key].begin().key();
    }
    return "searcher." + key + unit + value;
}

} // namespace

ChangedConfig changeConfig(Json config, const std::vector<std::string>& assignments) {
    const Json bare{{"entrypoint", "true"},
                    {"searcher", {{"name", "single"}, {"metric", config["searcher"]["metric"]}}},
                    {"resources", {{"slots_per_trial", config["resources"]["slots_per_trial"]}}}};
    std::vector<std::string> revising;
    bool namesDirection = false;
    for (const std::string& assignment : assignments) {
        const auto equals = assignment.find('=');
        if (equals == std::string::npos) {
            refuse("setting.not_an_assignment", {{"text", assignment}});
        }
        const std::string name = assignment.substr(0, equals);
        const std::string value = assignment.substr(equals);
        if (name.starts_with("hyperparameters.")) {
            revising.push_back(assignment);
        } else if (const auto [group, key] = liveKeyNamed(name); group.empty()) {
            config[key] = judged(bare, {key + value})[key];
        } else if (group == "searcher" && key != "smaller_is_better" && key != "score") {
            revising.push_back(searcherAssignment(config["searcher"], key, name, value));
        } else {
            namesDirection = namesDirection || key == "smaller_is_better";
            config[group][key] = judged(bare, {std::string(group).append(".").append(key).append(value)})[group][key];
        }
    }
    if (!revising.empty()) {
        const Json revised = judged({{"entrypoint", config["entrypoint"]},
                                     {"searcher", config["searcher"]},
                                     {"after", config.value("after", Json())},
                                     {"hyperparameters", config["hyperparameters"]}},
                                    revising);
        // A config from before `score` goes on ranking by the best.
        const Json score = config["searcher"].value("score", Json("best"));
        config["searcher"] = revised["searcher"];
        config["searcher"]["score"] = score;
        config["hyperparameters"] = revised["hyperparameters"];
    }
    return {std::move(config), std::move(revising), namesDirection};
}

Json checkedSpace(const Json& hyperparameters) {
    return judged({{"entrypoint", "true"},
                   {"searcher", {{"name", "single"}, {"metric", ""}}},
                   {"hyperparameters", hyperparameters}},
                  {})["hyperparameters"];
}

bool namesKey(std::string typed, const std::string& group, const std::string& key) {
    std::ranges::replace(typed, '-', '_');
    return typed == key || typed == group + "." + key;
}

Json resultEveryIn(const std::string& typed) {
    const Json bare{{"entrypoint", "true"}, {"searcher", {{"name", "single"}, {"metric", "loss"}}}};
    Json every = judged(bare, {"metrics.result_every=" + typed})["metrics"]["result_every"];
    if (every.is_null()) {
        refuse("question.no_number");
    }
    return every;
}

Json valuesIn(const std::vector<std::string>& assignments) {
    YamlNode root{.kind = YamlNode::Kind::Map};
    std::vector<Diagnostic> errors;
    for (const std::string& assignment : assignments) {
        applyOverride(root, assignment, errors);
    }
    if (!errors.empty()) {
        throw Failure(errors.front().message, true);
    }
    readNoneAsNull(root);
    return root.toJson();
}

} // namespace thresher
