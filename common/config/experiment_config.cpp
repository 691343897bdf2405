#include "common/config/experiment_config.h"

#include "common/config/keys.h"
#include "common/config/metric_names.h"
#include "common/config/range.h"

#include <algorithm>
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
        if (const Json type = entry.value("type", Json()); type == "loguniform") {
            leaf.type = Hyperparameter::Type::Double;
            leaf.isLog = true;
        } else {
            readIfSet(entry, "type", leaf.type);
            leaf.isLog = type == "log" || entry.value("log", Json()) == true;
        }
        readIfSet(entry, "vals", leaf.values);
        readIfSet(entry, "minval", leaf.minimum);
        readIfSet(entry, "maxval", leaf.maximum);
        readIfSet(entry, "base", leaf.base);
        readIfSet(entry, "step", leaf.step);
        readIfSet(entry, "count", leaf.count);
        readIfSet(entry, "weights", leaf.weights);
        readIfSet(entry, "normal", leaf.normal);
        readIfSet(entry, "beta", leaf.beta);
        readIfSet(entry, "round_to", leaf.roundTo);
        if (const Json when = entry.value("when", Json()); !when.empty()) {
            leaf.parent = when.begin().key();
            leaf.parentValues = when.front().is_array() ? when.front() : Json::array({when.front()});
        }
        leaves.push_back(std::move(leaf));
    }
}

void collectValues(const Space& space, const Json& given, const std::string& prefix, Json& values) {
    for (const auto& [key, value] : given.items()) {
        const std::string name = prefix + key;
        if (const Hyperparameter* leaf = findLeaf(space, name)) {
            const bool isWhole = leaf->type == Hyperparameter::Type::Int && leaf->allows(value);
            values[name] = isWhole ? Json(value.get<std::int64_t>()) : value;
        } else if (value.is_object() && !value.empty()) {
            collectValues(space, value, name + ".", values);
        } else {
            std::vector<std::string> names(space.size());
            std::ranges::transform(space, names.begin(), &Hyperparameter::dottedName);
            refuse("config.no_such_hyperparameter", {{"name", name}, {"hint", suggestion(name, names)}});
        }
    }
}

/// Reads the keys of `group`, at any depth, that name their field.
void readPlainKeys(const Key& group, const Json& values, ExperimentConfig& config) {
    for (const Key& key : group.children) {
        if (!key.readInto && key.children.empty()) {
            continue;
        }
        const auto value = values.find(key.name);
        if (value == values.end() || value->is_null()) {
            continue;
        }
        if (key.readInto) {
            key.readInto(*value, config);
        } else {
            readPlainKeys(key, *value, config);
        }
    }
}

/// The keys whose meaning depends on others. The plain ones have been read.
void readDependentKeys(const Json& keys, SearcherConfig& searcher) {
    searcher.predatesScoring = searcher.drawsIndependently = !keys.contains("score");
    if (keys.value("score", Json()) != "auto") {
        readIfSet(keys, "score", searcher.scoring);
    } else if (isNoisyByName(searcher.metric)) {
        searcher.scoring = SearcherConfig::Scoring::Mean;
    } else {
        searcher.isScoringOpen = true;
    }
    if (!searcher.coversGrid()) {
        readIfSet(keys, "sampler", searcher.sampler);
    }
    if (!searcher.timeMetric.empty()) {
        searcher.length = keys.at("max_time");
    } else if (const Json& length = keys.at("max_length"); length.is_object()) {
        searcher.unit = length.begin().key();
        searcher.length = length.front();
    } else {
        readIfSet(keys, "max_length", searcher.length);
    }
}

} // namespace

std::string Hyperparameter::dottedName() const {
    std::string name = path.front();
    std::for_each(path.begin() + 1, path.end(), [&](const std::string& part) { name += "." + part; });
    return name;
}

Json::json_pointer Hyperparameter::pointer() const {
    Json::json_pointer whole;
    std::ranges::for_each(path, [&](const std::string& name) { whole /= name; });
    return whole;
}

bool Hyperparameter::allows(const Json& value) const {
    if (!isRange()) {
        return std::ranges::count(values, value) > 0;
    }
    const double number = value.is_number() ? value.get<double>() : NAN;
    if (const std::int64_t levels = levelsOf(*this); levels > 0) {
        const double level = levelOf(*this, number);
        return level >= 0 && level == std::floor(level) && level < static_cast<double>(levels);
    }
    const double position = type == Type::Log ? std::log(number) / std::log(base) : number;
    const double slack = type == Type::Log ? 1e-9 : roundTo / 2;
    return position >= minimum - slack && position <= maximum + slack;
}

Space spaceOf(const Json& checked) {
    Space space;
    collectLeaves(checked, {}, space);
    return space;
}

const Hyperparameter* findLeaf(const Space& space, std::string_view dottedName) {
    const auto found = std::ranges::find(space, dottedName, &Hyperparameter::dottedName);
    return found == space.end() ? nullptr : &*found;
}

Json valuesByLeaf(const Space& space, const Json& given) {
    if (!given.is_object()) {
        refuse("config.not_a_point", {{"value", displayText(given).substr(0, 60)}});
    }
    Json values = Json::object();
    collectValues(space, given, "", values);
    return values;
}

double rankKey(double value, bool smallerIsBetter) {
    if (!std::isfinite(value)) {
        return std::numeric_limits<double>::infinity();
    }
    return smallerIsBetter ? value : -value;
}

ExperimentConfig ExperimentConfig::from(const Json& checked) {
    ExperimentConfig config;
    config.command = commandOf(checked);
    config.space = spaceOf(checked.at("hyperparameters"));
    readPlainKeys(experimentKeys(), checked, config);
    readDependentKeys(checked.at("searcher"), config.searcher);
    // With `metrics.source: none`, a script only gets its arguments, and reports by itself.
    config.cannotResume = isPlain(checked) && checked.value("resume_args", Json()).is_null() &&
                          checked.value("metrics", Json::object()).value("source", Json()) != "none";
    config.searcher.findsSpace = isOptunaObjective(checked);
    config.cannotResume = config.cannotResume || config.searcher.findsSpace;
    if (config.after) {
        const std::vector<std::string> named = placeholdersIn(checked.at("entrypoint"));
        config.takesCheckpoint = std::ranges::count(named, "after.checkpoint") > 0;
        config.takesOutputs = std::ranges::count(named, "after.outputs") > 0;
    }
    if (SearcherConfig& searcher = config.searcher; config.cannotResume && searcher.needsOperations()) {
        // The script's length is reported beside its results, which selects the stopping rule.
        searcher.timeMetric = searcher.unit.empty() ? "length" : searcher.unit;
    }
    const Json& storage = checked.at("checkpoint_storage");
    const Json& resources = checked.at("resources");
    config.weight = std::max(1e-9, valueOfKind(resources, "weight", config.weight).get<double>());
    config.priority = valueOfKind(resources, "priority", config.priority);
    config.agentLabel = valueOfKind(resources, "agent_label", "");
    config.isSingleHost = valueOfKind(resources, "is_single_node", false);
    config.sharedFolder = sharedFolderOf(storage);
    if (checked.contains("log_limit_mb")) {
        config.logLimit = std::max(1000LL, std::llround(checked["log_limit_mb"].get<double>() * 1e6));
    }
    if (const Json limit = checked.value("output_limit_mb", Json()); limit.is_number()) {
        config.outputLimit = std::llround(limit.get<double>() * 1e6);
    }
    if (const Json& variables = checked.at("environment").at("environment_variables"); variables.is_array()) {
        config.cpuVariables = config.gpuVariables = variables.get<std::vector<std::string>>();
    } else {
        readIfSet(variables, "cpu", config.cpuVariables);
        readIfSet(variables, "gpu", config.gpuVariables);
        readIfSet(variables, "cuda", config.gpuVariables);
    }
    config.bucket = Bucket::of(storage, config.gpuVariables.empty() ? config.cpuVariables : config.gpuVariables);
    config.webhook = Webhook::of(checked.value("webhook", Json()));
    return config;
}

std::string sharedFolderOf(const Json& storage) {
    const std::string root = valueOfKind(storage, "host_path", "");
    if (valueOfKind(storage, "type", "") != "shared_fs" || !(root.starts_with('/') || root.starts_with("~/"))) {
        return {};
    }
    return std::filesystem::path(root) / valueOfKind(storage, "storage_path", "").get<std::string>();
}

} // namespace thresher
