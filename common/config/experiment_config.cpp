#include "common/config/experiment_config.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>

namespace thresher {
namespace {

template <class T>
void readIfSet(const Json& map, const char* name, T& target) {
    if (const auto found = map.find(name); found != map.end() && !found->is_null()) {
        target = found->get<T>();
    }
}

/// For keys that stored configs may hold with any value, from when they had no effect.
Json valueOfKind(const Json& map, const char* name, const Json& fallback) {
    const Json value = map.value(name, Json());
    return value.type() == fallback.type() || (value.is_number() && fallback.is_number() && value > 0) ? value
                                                                                                       : fallback;
}

void collectLeaves(const Json& group, const std::vector<std::string>& path, std::vector<Hyperparameter>& leaves) {
    for (const auto& [name, entry] : group.items()) {
        Hyperparameter leaf{.path = path};
        leaf.path.push_back(name);
        if (entry.empty()) {
            leaf.values.push_back(entry);
        } else if (!entry.contains("type")) {
            collectLeaves(entry, leaf.path, leaves);
            continue;
        } else if (entry.contains("val")) {
            leaf.values.push_back(entry["val"]);
        }
        readIfSet(entry, "type", leaf.type);
        readIfSet(entry, "vals", leaf.values);
        readIfSet(entry, "minval", leaf.minimum);
        readIfSet(entry, "maxval", leaf.maximum);
        readIfSet(entry, "base", leaf.base);
        readIfSet(entry, "count", leaf.count);
        leaves.push_back(std::move(leaf));
    }
}

SearcherConfig readSearcher(const Json& keys) {
    SearcherConfig searcher;
    readIfSet(keys, "name", searcher.method);
    readIfSet(keys, "metric", searcher.metric);
    readIfSet(keys, "smaller_is_better", searcher.smallerIsBetter);
    readIfSet(keys, "time_metric", searcher.timeMetric);
    readIfSet(keys, "max_trials", searcher.maxTrials);
    readIfSet(keys, "max_concurrent_trials", searcher.maxConcurrentTrials);
    readIfSet(keys, "divisor", searcher.divisor);
    readIfSet(keys, "stop_once", searcher.stopOnce);
    readIfSet(keys, "num_rungs", searcher.numRungs);
    readIfSet(keys, "mode", searcher.mode);
    readIfSet(keys, "max_rungs", searcher.maxRungs);
    readIfSet(keys, "bracket_rungs", searcher.bracketRungs);
    if (!searcher.timeMetric.empty()) {
        searcher.length = keys.at("max_time");
    } else if (const Json& length = keys.at("max_length"); length.is_object()) {
        searcher.unit = length.begin().key();
        searcher.length = length.front();
    } else {
        readIfSet(keys, "max_length", searcher.length);
    }
    return searcher;
}

} // namespace

std::string Hyperparameter::dottedName() const {
    std::string name = path.front();
    std::for_each(path.begin() + 1, path.end(), [&](const std::string& part) { name += "." + part; });
    return name;
}

double rankKey(double value, bool smallerIsBetter) {
    if (!std::isfinite(value)) {
        return std::numeric_limits<double>::infinity();
    }
    return smallerIsBetter ? value : -value;
}

ExperimentConfig ExperimentConfig::from(const Json& checked) {
    ExperimentConfig config;
    const Json& entrypoint = checked.at("entrypoint");
    config.command = entrypoint.is_array() ? entrypoint.get<std::vector<std::string>>()
                                           : std::vector<std::string>{"/bin/sh", "-c", entrypoint.get<std::string>()};
    collectLeaves(checked.at("hyperparameters"), {}, config.space);
    config.searcher = readSearcher(checked.at("searcher"));
    const Json& storage = checked.at("checkpoint_storage");
    readIfSet(storage, "save_trial_latest", config.retention.trialLatest);
    readIfSet(storage, "save_trial_best", config.retention.trialBest);
    readIfSet(storage, "save_experiment_best", config.retention.experimentBest);
    readIfSet(checked.at("reproducibility"), "experiment_seed", config.seed);
    readIfSet(checked, "max_restarts", config.maxRestarts);
    readIfSet(checked, "preemption_timeout", config.preemptionTimeoutSeconds);
    readIfSet(checked.at("resources"), "slots_per_trial", config.slotsPerTrial);
    readIfSet(checked.at("resources"), "max_slots", config.maxSlots);
    const Json& resources = checked.at("resources");
    config.weight = std::max(1e-9, valueOfKind(resources, "weight", config.weight).get<double>());
    config.priority = valueOfKind(resources, "priority", config.priority);
    config.agentLabel = valueOfKind(resources, "agent_label", "");
    config.isSingleHost = valueOfKind(resources, "is_single_node", false);
    config.sharedFolder = sharedFolderOf(storage);
    readIfSet(checked, "links", config.links);
    readIfSet(checked, "stall_timeout", config.stallSeconds);
    if (checked.contains("log_limit_mb")) {
        config.logLimit = std::max(1000LL, std::llround(checked["log_limit_mb"].get<double>() * 1e6));
    }
    if (const Json& variables = checked.at("environment").at("environment_variables"); variables.is_array()) {
        config.cpuVariables = config.gpuVariables = variables.get<std::vector<std::string>>();
    } else {
        readIfSet(variables, "cpu", config.cpuVariables);
        readIfSet(variables, "gpu", config.gpuVariables);
        readIfSet(variables, "cuda", config.gpuVariables);
    }
    return config;
}

std::string sharedFolderOf(const Json& storage) {
    const std::string root = valueOfKind(storage, "host_path", "");
    if (valueOfKind(storage, "type", "") != "shared_fs" || !(root.starts_with('/') || root.starts_with("~/"))) {
        return {};
    }
    return std::filesystem::path(root) / valueOfKind(storage, "storage_path", "").get<std::string>();
}

bool namesTrialClass(const Json& entrypoint) {
    const std::string text = entrypoint.is_string() ? entrypoint.get<std::string>() : "";
    return std::ranges::count(text, ':') == 1 && std::ranges::all_of(text, [](unsigned char c) {
               return std::isalnum(c) != 0 || c == '_' || c == '.' || c == ':';
           });
}

} // namespace thresher
