#include "common/config/eras.h"

#include "common/config/entrypoint.h"
#include "common/config/yaml_edit.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

using namespace yaml_edit;

/// The amount of a number, or of a length with its unit. A value that is neither is left for the check to report.
std::optional<double> amountOf(const YamlNode& map, std::string_view name) {
    const YamlNode* node = map.find(name);
    node = node != nullptr && node->isMap() && node->children.size() == 1 ? node->children.data() : node;
    const double amount = node != nullptr && node->scalar.is_number() ? node->scalar.get<double>() : -1;
    return amount >= 0 && amount < 1e15 ? std::optional(amount) : std::nullopt;
}

/// Until 0.13, lengths were counted in steps of `batches_per_step` batches.
void convertSteps(YamlNode& root, YamlNode& searcher) {
    const double batches = amountOf(root, "batches_per_step").value_or(100);
    bool countsSteps = false;
    const auto convert = [&](YamlNode& map, std::string_view name, const std::string& newName) {
        YamlNode* node = childOf(map, name);
        if (node != nullptr && (name == newName || map.find(newName) == nullptr) && !node->isMap()) {
            const auto steps = amountOf(map, name);
            *node = steps ? nodeFor(newName, {{"batches", *steps * batches}}, node->location) : *node;
            node->key = newName;
            countsSteps = true;
        }
    };
    convert(searcher, "max_steps", "max_length");
    convert(searcher, "target_trial_steps", "max_length");
    convert(searcher, "step_budget", "budget");
    convert(searcher, "steps_per_round", "length_per_round");
    if (YamlNode* unit = childOf(root, "batches_per_step");
        unit != nullptr && root.find("scheduling_unit") == nullptr) {
        unit->key = "scheduling_unit";
        countsSteps = true;
    }
    if (countsSteps) {
        convert(root, "min_validation_period", "min_validation_period");
        convert(root, "min_checkpoint_period", "min_checkpoint_period");
        if (const YamlNode* description = root.find("description");
            description != nullptr && root.find("name") == nullptr) {
            put(root, "name", std::string(description->text));
        }
    }
}

/// How many trials one bracket of synchronous halving starts with, for that budget.
double trialsWithin(double budget, double length, double divisor, int rungs) {
    double cost = 0;
    double trained = 0;
    for (int above = rungs - 1; above >= 0; --above) {
        const double survivors = std::max(1.0, std::floor(std::pow(divisor, above)));
        const double rung = std::max(1.0, std::floor(length / std::pow(divisor, above)));
        cost += survivors * (rung - std::exchange(trained, rung));
    }
    return std::max(1.0, std::floor(std::floor(std::pow(divisor, rungs - 1)) * budget / cost));
}

std::vector<int> bracketsOf(const YamlNode& searcher) {
    const auto clamped = [](double rungs) { return static_cast<int>(std::clamp(rungs, 1.0, 32.0)); };
    std::vector<int> brackets;
    if (const YamlNode* given = searcher.find("bracket_rungs")) {
        for (const YamlNode& rungs : given->children) {
            brackets.push_back(rungs.scalar.is_number() && rungs.scalar >= 1 ? clamped(rungs.scalar) : 1);
        }
    }
    const int most = clamped(amountOf(searcher, "max_rungs").value_or(5));
    const std::string mode = searcher.find("mode") != nullptr ? lowerCase(searcher.find("mode")->text) : "standard";
    const int gentlest = mode == "conservative" ? 1 : ((most - 1) / 2) + 1;
    const int fewest = mode == "aggressive" ? most : gentlest;
    for (int rungs = brackets.empty() ? most : 0; rungs >= fewest; --rungs) {
        brackets.push_back(rungs);
    }
    return brackets;
}

void replaceHalving(YamlNode& searcher, const std::string& name, ConfigReport& report) {
    const Location where = searcher.find("name")->location;
    const bool isOneBracket = name == "sync_halving";
    const auto budget = amountOf(searcher, "budget");
    if (name != "adaptive_simple" && budget) {
        const auto rungs = static_cast<int>(std::clamp(amountOf(searcher, "num_rungs").value_or(1), 1.0, 32.0));
        const std::vector<int> brackets = isOneBracket ? std::vector{rungs} : bracketsOf(searcher);
        const double divisor = std::clamp(amountOf(searcher, "divisor").value_or(4), 1.0, 1e6);
        double trials = 0;
        for (const int count : brackets) {
            trials += trialsWithin(std::floor(*budget / static_cast<double>(brackets.size())),
                                   amountOf(searcher, "max_length").value_or(1), divisor, count);
        }
        put(searcher, "max_trials", static_cast<std::int64_t>(std::min(trials, 1e9)));
        if (!isOneBracket) {
            // Otherwise ASHA would use fewer rungs for few trials, and spend more.
            drop(searcher, {"mode", "max_rungs"});
            put(searcher, "bracket_rungs", brackets);
        }
    } else if (name != "adaptive_simple") {
        report.error(searcher.keyLocation, "config.missing_key", {{"key", "searcher.budget"}});
        put(searcher, "max_trials", 1);
    }
    drop(searcher, {"budget", "train_stragglers"});
    const char* successor = isOneBracket ? "async_halving" : "adaptive_asha";
    put(searcher, "name", successor);
    const auto trials = static_cast<std::int64_t>(amountOf(searcher, "max_trials").value_or(0));
    report.warn(where, "config.retired_searcher", {{"name", name}, {"by", successor}, {"trials", trials}});
}

/// So that the rest of its config can be checked.
void replacePbt(YamlNode& searcher, ConfigReport& report) {
    report.warn(searcher.find("name")->location, "config.pbt");
    put(searcher, "name", "random");
    put(searcher, "max_trials", amountOf(searcher, "population_size").value_or(1));
    drop(searcher, {"population_size", "num_rounds", "length_per_round", "replace_function", "explore_function"});
}

} // namespace

bool modernise(YamlNode& root, ConfigReport& report) {
    if (YamlNode* storage = childOf(root, "checkpoint_storage");
        storage != nullptr && storage->find("type") != nullptr) {
        childOf(*storage, "type")->text = lowerCase(storage->find("type")->text);
    }
    if (root.find("searcher") == nullptr || !root.find("searcher")->isMap()) {
        return true;
    }
    // Apart, since keys are added to the root.
    YamlNode searcher = *root.find("searcher");
    const std::string name = searcher.find("name") != nullptr ? lowerCase(searcher.find("name")->text) : "";
    if (name == "custom") {
        report.error(searcher.find("name")->location, "config.foreign_searcher", {{"name", name}});
        return false;
    }
    convertSteps(root, searcher);
    if (name == "adaptive" || name == "adaptive_simple" || name == "sync_halving") {
        replaceHalving(searcher, name, report);
    } else if (name == "pbt") {
        replacePbt(searcher, report);
    }
    // DeepHyper maximises what a function returns, and Optuna minimises it.
    if (const YamlNode* entrypoint = root.find("entrypoint");
        entrypoint != nullptr && namesFunction(entrypoint->text)) {
        const bool isOptuna =
            root.find("args_style") != nullptr && lowerCase(root.find("args_style")->text) == "optuna";
        for (const auto& [key, value] : {std::pair<const char*, Json>{"metric", "objective"},
                                         {"smaller_is_better", isOptuna},
                                         {"score", isOptuna ? "last" : "auto"}}) {
            if (searcher.find(key) == nullptr) {
                put(searcher, key, value);
            }
        }
    }
    *childOf(root, "searcher") = std::move(searcher);
    return true;
}

Message whyNotRunnable(const ConfigReport& report) {
    const auto isPbt = [](const Diagnostic& warning) { return warning.message.code == "config.pbt"; };
    return std::ranges::any_of(report.warnings, isPbt) ? Message{"config.pbt"} : Message{};
}

} // namespace thresher
