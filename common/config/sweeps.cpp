#include "common/config/sweeps.h"

#include "common/config/keys.h"
#include "common/config/range.h"
#include "common/config/sweep_parameters.h"
#include "common/config/yaml_edit.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace thresher {
namespace {

using namespace yaml_edit;

void warnOfOtherKeys(const YamlNode& map, const std::string& path, const std::vector<std::string>& known,
                     ConfigReport& report) {
    for (const YamlNode& child : map.children) {
        if (std::ranges::count(known, child.key) == 0) {
            report.warn(child.keyLocation, "sweep.unsupported",
                        {{"key", path + child.key}, {"hint", suggestion(child.key, known)}});
        }
    }
}

void checkChoice(Location place, const std::string& key, const std::string& value,
                 const std::vector<std::string>& choices, ConfigReport& report) {
    if (std::ranges::count(choices, value) == 0) {
        report.error(place, "config.bad_choice",
                     {{"key", key}, {"value", value}, {"choices", choices}, {"hint", suggestion(value, choices)}});
    }
}

std::string textAt(const YamlNode& map, std::string_view key) {
    return map.find(key) != nullptr ? map.find(key)->text : "";
}

void replaceAll(std::string& text, const std::string& old, const std::string& replacement) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + replacement.size())) {
        text.replace(at, old.size(), replacement);
    }
}

class Sweep {
public:
    Sweep(const YamlNode& root, ConfigReport& report) : m_root(root), m_report(report) {}

    /// Thresher's keys that say the same.
    YamlNode translate() {
        const std::string method = textAt(m_root, "method");
        checkChoice(placeOf("method"), "method", method, {"grid", "random", "bayes"}, m_report);
        if (const YamlNode* parameters = m_root.find("parameters")) {
            m_keys.children.push_back(hyperparametersOfSweep(*parameters, method == "grid", m_report));
        } else {
            m_report.error(m_root.location, "config.missing_key", {{"key", "parameters"}});
        }
        translateCommand();
        translateMetric();
        translateStopping();
        if (m_report.ok()) {
            translateMethod(method);
        }
        add("searcher", m_searcher, "method");
        add("metrics", {{"source", "logged"}}, "metric");
        Json variables = Json::array();
        for (const auto& [key, name] : {std::pair{"entity", "WANDB_ENTITY="}, {"project", "WANDB_PROJECT="}}) {
            if (m_root.find(key) != nullptr) {
                variables.push_back(name + textAt(m_root, key));
            }
        }
        add("environment", {{"environment_variables", variables}}, "project");
        if (m_root.find("project") != nullptr) {
            add("project", textAt(m_root, "project"), "project");
        }
        return std::move(m_keys);
    }

private:
    [[nodiscard]] Location placeOf(std::string_view key) const {
        return m_root.find(key) != nullptr ? m_root.find(key)->location : m_root.location;
    }

    void add(const std::string& key, const Json& value, std::string_view source) {
        m_keys.children.push_back(nodeFor(key, value, placeOf(source)));
    }

    void translateCommand() {
        const YamlNode usual = nodeFor("", {"${env}", "${interpreter}", "${program}", "${args}"}, placeOf("program"));
        const YamlNode& command = m_root.find("command") != nullptr ? *m_root.find("command") : usual;
        if (!command.isList()) {
            m_report.error(command.location, "sweep.bad_command");
            return;
        }
        Json words = Json::array();
        for (const YamlNode& word : command.children) {
            // It is /usr/bin/env, which adds nothing unless variables or options follow it.
            const bool isIdle = word.text == "${env}" && &word != &command.children.back() &&
                                (&word)[1].text.find_first_of("=-") == std::string::npos;
            if (!isIdle) {
                words.push_back(withoutMacros(word));
            }
        }
        add("entrypoint", words, m_root.find("command") != nullptr ? "command" : "program");
    }

    std::string withoutMacros(const YamlNode& word) {
        static const std::map<std::string, std::string> styles{{"${args}", "equals"},
                                                               {"${args_no_boolean_flags}", "switches"},
                                                               {"${args_no_equals}", "spaced"},
                                                               {"${args_no_hyphens}", "bare"},
                                                               {"${args_append_hydra}", "hydra_append"},
                                                               {"${args_override_hydra}", "hydra_override"},
                                                               {"${args_json}", "json_text"},
                                                               {"${args_json_file}", "json"}};
        if (const auto style = styles.find(word.text); style != styles.end()) {
            if (m_keys.find("args_style") != nullptr) {
                m_report.error(word.location, "sweep.two_macros");
            }
            add("args_style", style->second, "command");
            return style->second == "json" ? "{{hparams_file}}" : "{{args}}";
        }
        std::string text = word.text;
        if (text.find("${program}") != std::string::npos && m_root.find("program") == nullptr) {
            m_report.error(word.location, "sweep.needs_program");
        }
        replaceAll(text, "${env}", "env");
        replaceAll(text, "${interpreter}", "python3");
        replaceAll(text, "${program}", textAt(m_root, "program"));
        constexpr std::string_view variable = "${envvar:";
        for (auto at = text.find(variable); text.find('}', at) != std::string::npos; at = text.find(variable, at)) {
            text.replace(text.find('}', at), 1, "}}").replace(at, variable.size(), "{{env.");
        }
        if (text.find("${args") != std::string::npos) {
            m_report.error(word.location, "sweep.unknown_macro", {{"text", word.text}});
        }
        return text;
    }

    void translateMetric() {
        const YamlNode* metric = m_root.find("metric");
        if (metric == nullptr) {
            return;
        }
        warnOfOtherKeys(*metric, "metric.", {"name", "goal", "target"}, m_report);
        if (metric->find("name") == nullptr) {
            m_report.error(metric->keyLocation, "config.missing_key", {{"key", "metric.name"}});
        }
        const std::string goal = textAt(*metric, "goal");
        if (!goal.empty()) {
            checkChoice(metric->find("goal")->location, "metric.goal", goal, {"minimize", "maximize"}, m_report);
        }
        // A run's summary is the last value that it has logged.
        m_searcher.update({{"metric", textAt(*metric, "name")}, {"score", "last"}});
        m_searcher["smaller_is_better"] = goal != "maximize";
        if (const YamlNode* target = metric->find("target")) {
            m_searcher["target"] = target->toJson();
        }
    }

    /// Nothing if it is absent. `least` is excluded.
    std::optional<double> numberAbove(double least, const YamlNode& map, const std::string& path, const char* key) {
        const YamlNode* given = map.find(key);
        if (given != nullptr && !(given->scalar.is_number() && given->scalar > least && given->scalar < 1e9)) {
            m_report.error(given->location, "config.not_above",
                           {{"key", path + key}, {"value", given->text}, {"limit", std::llround(least)}});
            return std::nullopt;
        }
        return given != nullptr ? std::optional(given->scalar.get<double>()) : std::nullopt;
    }

    /// Hyperband's bands are the rungs below the top one, at which nothing is cut.
    void translateStopping() {
        const YamlNode* rule = m_root.find("early_terminate");
        if (rule == nullptr) {
            return;
        }
        const std::string path = "early_terminate.";
        if (textAt(*rule, "type") != "hyperband") {
            m_report.warn(rule->location, "sweep.unsupported",
                          {{"key", path + "type: " + textAt(*rule, "type")}, {"hint", Message{}}});
            return;
        }
        warnOfOtherKeys(*rule, path, {"type", "min_iter", "max_iter", "s", "eta"}, m_report);
        const double divisor = numberAbove(1, *rule, path, "eta").value_or(3);
        const auto first = numberAbove(0, *rule, path, "min_iter");
        auto last = numberAbove(0, *rule, path, "max_iter");
        auto bands = numberAbove(0, *rule, path, "s");
        if (first && !(last && bands)) {
            constexpr double widestSpan = 1000;
            bands = std::clamp(std::floor(std::log(widestSpan) / std::log(divisor)), 1.0, 31.0);
            last = std::ceil(*first * std::pow(divisor, *bands));
        }
        if (!last || !bands) {
            m_report.error(rule->keyLocation, "sweep.needs_bands");
            return;
        }
        m_searcher.update({{"name", "async_halving"},
                           {"time_metric", sweepTimeMetric},
                           {"max_time", *last},
                           {"divisor", divisor},
                           {"num_rungs", *bands + 1}});
    }

    void translateMethod(const std::string& method) {
        constexpr int usualTrials = 50;
        const auto cap = numberAbove(0, m_root, "", "run_cap");
        if (method == "grid" && !cap && !m_searcher.contains("name")) {
            m_searcher["name"] = "grid";
            return;
        }
        m_searcher.emplace("name", "random");
        m_searcher["sampler"] = method == "bayes" ? "auto" : "random";
        if (method == "grid") {
            // Random draws give no setting twice, and so cover a grid in as many trials as it has points.
            m_searcher["max_trials"] = std::min(pointsOf(*m_keys.find("hyperparameters")), cap.value_or(INFINITY));
            return;
        }
        m_searcher["max_trials"] = cap.value_or(usualTrials);
        const YamlNode* own = m_root.find("searcher");
        if (!cap && (own == nullptr || own->find("max_trials") == nullptr)) {
            m_report.warn(placeOf("method"), "sweep.no_cap", {{"count", usualTrials}});
        }
    }

    static double pointsOf(const YamlNode& node) {
        if (node.find("type") == nullptr || node.find("type")->isMap()) {
            double points = 1;
            std::ranges::for_each(node.children, [&](const YamlNode& child) { points *= pointsOf(child); });
            return points;
        }
        if (const YamlNode* values = node.find("vals")) {
            return static_cast<double>(values->children.size());
        }
        const Json range = node.toJson();
        const bool isRange = range.contains("step") && range["step"] > 0 && range["maxval"] > range["minval"] &&
                             range["maxval"].get<double>() - range["minval"].get<double>() < 1e15;
        const Hyperparameter levels{.type = Hyperparameter::Type::Double,
                                    .minimum = range.value("minval", 0.0),
                                    .maximum = range.value("maxval", 0.0),
                                    .step = range.value("step", 0.0)};
        return isRange ? static_cast<double>(levelsOf(levels)) : 1;
    }

    const YamlNode& m_root;
    ConfigReport& m_report;
    YamlNode m_keys{.kind = YamlNode::Kind::Map};
    Json m_searcher{{"metric", ""}};
};

/// What `root` says itself stands.
void addMissing(YamlNode& root, YamlNode keys) {
    for (YamlNode& key : keys.children) {
        if (YamlNode* own = childOf(root, key.key); own == nullptr) {
            drop(root, {key.key});
            root.children.push_back(std::move(key));
        } else if (own->isMap() && key.isMap() && own->find("type") == nullptr) {
            addMissing(*own, std::move(key));
        }
    }
}

} // namespace

bool translateSweep(YamlNode& root, ConfigReport& report) {
    const auto has = [&](const char* key) { return root.find(key) != nullptr; };
    if (!has("method") && !(has("parameters") && (has("program") || has("command")))) {
        return true;
    }
    if (has("entrypoint") && !has("parameters")) {
        return true;
    }
    YamlNode keys = Sweep(root, report).translate();
    const std::vector<std::string> ofSweeps{"program", "command", "method", "parameters", "early_terminate",
                                            "metric",  "run_cap", "entity", "project"};
    std::vector<std::string> known = experimentKeys().childNames();
    known.insert(known.end(), ofSweeps.begin(), ofSweeps.end());
    warnOfOtherKeys(root, "", known, report);
    std::erase_if(root.children, [&](const YamlNode& child) {
        return std::ranges::count(ofSweeps, child.key) > 0 || std::ranges::count(known, child.key) == 0;
    });
    addMissing(root, std::move(keys));
    return report.ok();
}

} // namespace thresher
