#include "common/config/untyped_ranges.h"

#include "common/config/experiment_config.h"
#include "common/config/search_methods.h"

#include <algorithm>
#include <set>

namespace thresher {
namespace {

struct Lookalike {
    const YamlNode* node;
    std::string path;
    /// What was probably meant.
    std::string spelling;
};

const YamlNode* firstOf(const YamlNode& group, std::initializer_list<const char*> names,
                        bool (*isOfKind)(const YamlNode&)) {
    for (const char* name : names) {
        if (const YamlNode* child = group.find(name); child != nullptr && isOfKind(*child)) {
            return child;
        }
    }
    return nullptr;
}

const YamlNode* numberUnder(const YamlNode& group, std::initializer_list<const char*> names) {
    return firstOf(group, names, [](const YamlNode& node) { return node.scalar.is_number(); });
}

std::string asWritten(const YamlNode& node) {
    if (!node.isList()) {
        return node.isMap() || node.isQuoted ? toStrictJson(node.toJson()) : node.text;
    }
    std::string items;
    for (const YamlNode& item : node.children) {
        items += (items.empty() ? "" : ", ") + asWritten(item);
    }
    return "[" + items + "]";
}

std::string choiceSpelling(const YamlNode& values) {
    return "{type: categorical, vals: " + asWritten(values) + "}";
}

std::string rangeSpelling(const YamlNode& group, const YamlNode& low, const YamlNode& high, bool isGrid) {
    const std::string law = group.find("distribution") != nullptr ? lowerCase(group.find("distribution")->text) : "";
    const YamlNode* step = numberUnder(group, {"step", "q"});
    const YamlNode* base = numberUnder(group, {"base"});
    const YamlNode* count = numberUnder(group, {"count"});
    const bool hasWholeEnds = low.scalar.is_number_integer() && high.scalar.is_number_integer() && high.scalar != 1;
    const bool isWhole = hasWholeEnds && law != "uniform" && (step == nullptr || step->scalar.is_number_integer());
    const bool saysLog = law.find("log") != std::string::npos || valueAt(group.toJson(), "log") == true;
    const bool isWide = law.empty() && !isWhole && step == nullptr && high.scalar >= 100 * low.scalar.get<double>();
    std::string type = isWhole ? "int" : "double";
    if (base != nullptr || (saysLog && low.scalar <= 0)) {
        // The ends of W&B's `log_uniform` are natural exponents.
        type = "log, base: " + (base != nullptr ? base->text : "2.718281828");
    } else if (saysLog || (isWide && low.scalar > 0)) {
        type = isWhole ? "int, log: true" : "loguniform";
    }
    std::string text = "{type: " + type + ", minval: " + low.text + ", maxval: " + high.text;
    if (step != nullptr && (type == "int" || type == "double")) {
        text += ", step: " + step->text;
    } else if (isGrid) {
        text += ", count: " + (count != nullptr ? count->text : "3");
    }
    return text + "}";
}

/// Empty unless the group is a range or a choice, in our words or in those of W&B, Optuna or Ray.
std::string spellingOf(const YamlNode& group, bool isGrid) {
    static const std::set<std::string> words{"minval", "maxval",       "min",          "max",     "low",  "high",
                                             "lower",  "upper",        "vals",         "values",  "step", "q",
                                             "log",    "base",         "count",        "choices", "when", "mu",
                                             "sigma",  "distribution", "probabilities"};
    const bool hasOurWords =
        group.find("vals") != nullptr || (group.find("minval") != nullptr && group.find("maxval") != nullptr);
    if (!hasOurWords &&
        !std::ranges::all_of(group.children, [](const YamlNode& child) { return words.contains(child.key); })) {
        return {};
    }
    if (const YamlNode* values =
            firstOf(group, {"vals", "values", "choices"}, [](const YamlNode& node) { return node.isList(); })) {
        return choiceSpelling(*values);
    }
    const YamlNode* low = numberUnder(group, {"minval", "min", "low", "lower"});
    const YamlNode* high = numberUnder(group, {"maxval", "max", "high", "upper"});
    if (low != nullptr && high != nullptr) {
        return rangeSpelling(group, *low, *high, isGrid);
    }
    const YamlNode* law = group.find("distribution");
    return law != nullptr && law->scalar.is_string() ? "{type: double, minval: LOW, maxval: HIGH}" : "";
}

void collectLookalikes(const YamlNode& group, const std::string& path, bool isGrid, std::vector<Lookalike>& found) {
    for (const YamlNode& child : group.children) {
        const std::string childPath = path + "." + child.key;
        if (child.isList() && child.children.size() > 1) {
            found.push_back({&child, childPath, choiceSpelling(child)});
        } else if (child.isMap() && child.find("type") == nullptr) {
            const std::string spelling = spellingOf(child, isGrid);
            spelling.empty() ? collectLookalikes(child, childPath, isGrid, found)
                             : found.push_back({&child, childPath, spelling});
        }
    }
}

/// Whether the config asks for a search in which all settings would be the same.
bool hasNothingToVary(const Json& config) {
    const Json& searcher = config["searcher"];
    const bool isForSeeds = searcher["repeats"] > 1 && searcher.value("max_trials", 1) == 1;
    return !traitsOfMethod(searcher["name"]).hasOneSetting() && !isForSeeds &&
           valueAt(searcher, "start_points").is_null() &&
           std::ranges::none_of(spaceOf(config["hyperparameters"]),
                                [](const Hyperparameter& leaf) { return leaf.isRange() || leaf.values.size() > 1; });
}

} // namespace

void checkUntypedRanges(const YamlNode& root, const Json& config, ConfigReport& report) {
    std::vector<Lookalike> found;
    if (const YamlNode* space = root.find("hyperparameters")) {
        collectLookalikes(*space, "hyperparameters", traitsOfMethod(config["searcher"]["name"]).coversGrid(), found);
    }
    const bool isError = hasNothingToVary(config);
    // A list is an everyday constant, so it is only suspected when nothing else is.
    const bool suspectsLists =
        isError && std::ranges::all_of(found, [](const Lookalike& one) { return one.node->isList(); });
    for (const auto& [node, path, spelling] : found) {
        Json args{{"key", path}, {"spelling", spelling}};
        if (suspectsLists) {
            args["constant"] = "{type: const, val: " + asWritten(*node) + "}";
            report.error(node->keyLocation, "config.list_not_searched", args);
        } else if (node->isMap()) {
            isError ? report.error(node->keyLocation, "config.nothing_to_vary", args)
                    : report.warn(node->keyLocation, "config.range_without_type", args);
        }
    }
}

} // namespace thresher
