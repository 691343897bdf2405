#include "common/config/sweep_parameters.h"

#include "common/config/yaml_edit.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace thresher {
namespace {

/// W&B reads YAML 1.1, in which these words are booleans.
Json sweepValueOf(YamlNode node) {
    const auto convert = [](const auto& self, YamlNode& one) -> void {
        static const std::set<std::string> trues{"yes", "Yes", "YES", "on", "On", "ON"};
        static const std::set<std::string> falses{"no", "No", "NO", "off", "Off", "OFF"};
        if (!one.isQuoted && one.scalar.is_string() && (trues.contains(one.text) || falses.contains(one.text))) {
            one.scalar = trues.contains(one.text);
        }
        std::ranges::for_each(one.children, [&](YamlNode& child) { self(self, child); });
    };
    convert(convert, node);
    return node.toJson();
}

/// One entry of `parameters` that is no group.
class SweepParameter {
public:
    SweepParameter(const YamlNode& node, std::string path, ConfigReport& report)
        : m_node(node), m_path(std::move(path)), m_report(report) {}

    Json translate(bool isGrid) {
        const std::string law = distribution();
        Json range;
        if (law == "constant" || law == "categorical") {
            range = law == "constant" ? constant() : choice(isGrid);
        } else {
            range = rangeOf(law, isGrid);
        }
        for (const YamlNode& child : m_node.children) {
            if (!m_used.contains(child.key) && !child.isNull() && !range.is_null()) {
                m_report.warn(child.keyLocation, "config.no_effect", {{"key", m_path + "." + child.key}});
            }
        }
        return range;
    }

private:
    const YamlNode* take(const std::string& key) {
        m_used.insert(key);
        return m_node.find(key);
    }

    [[nodiscard]] bool has(std::string_view key) const {
        return std::ranges::count(m_node.children, key, &YamlNode::key) > 0;
    }

    std::string distribution() {
        if (const YamlNode* named = take("distribution")) {
            return named->text;
        }
        if (has("value") || has("values")) {
            return has("value") ? "constant" : "categorical";
        }
        const auto isWhole = [&](const char* key) {
            return m_node.find(key) != nullptr && m_node.find(key)->scalar.is_number_integer();
        };
        return isWhole("min") && isWhole("max") ? "int_uniform" : "uniform";
    }

    Json lack(const char* key) {
        m_report.error(m_node.keyLocation, "config.missing_key", {{"key", m_path + "." + key}});
        return {};
    }

    double number(const char* key, std::optional<double> fallback = {}) {
        const YamlNode* given = take(key);
        if (given == nullptr && !fallback) {
            lack(key);
        } else if (given != nullptr && !given->scalar.is_number()) {
            m_report.error(given->location, "sweep.not_a_number", {{"key", m_path + "." + key}});
        } else {
            return given != nullptr ? given->scalar.get<double>() : *fallback;
        }
        m_isSound = false;
        return 1;
    }

    Json constant() {
        const YamlNode* value = take("value");
        return has("value") ? Json{{"type", "const"}, {"val", value != nullptr ? sweepValueOf(*value) : Json()}}
                            : lack("value");
    }

    Json choice(bool isGrid) {
        const YamlNode* values = take("values");
        if (values == nullptr) {
            return lack("values");
        }
        Json range{{"type", "categorical"}, {"vals", sweepValueOf(*values)}};
        if (const YamlNode* weights = isGrid ? nullptr : take("probabilities")) {
            range["weights"] = weights->toJson();
        }
        return range;
    }

    static Json between(const char* type, double low, double high) {
        return {{"type", type}, {"minval", low}, {"maxval", high}};
    }

    /// Null for an unknown one.
    Json continuumOf(const std::string& law) {
        // Less than one draw in a million lies further out.
        constexpr double deviations = 5;
        if (law == "normal" || law == "log_normal") {
            const double mean = number("mu", 0);
            const double spread = number("sigma", 1);
            const double low = mean - (deviations * spread);
            const double high = mean + (deviations * spread);
            Json range =
                law == "normal" ? between("double", low, high) : between("loguniform", std::exp(low), std::exp(high));
            range["normal"] = {mean, spread};
            return range;
        }
        if (law == "beta") {
            Json range = between("double", 0, 1);
            range["beta"] = {number("a", 1), number("b", 1)};
            return range;
        }
        if (law == "uniform" || law == "int_uniform") {
            return between(law == "uniform" ? "double" : "int", number("min"), number("max"));
        }
        if (law == "log_uniform_values" || law == "inv_log_uniform_values") {
            return between("loguniform", number("min"), number("max"));
        }
        if (law == "log_uniform") {
            return between("loguniform", std::exp(number("min")), std::exp(number("max")));
        }
        return law == "inv_log_uniform" ? between("loguniform", std::exp(-number("max")), std::exp(-number("min")))
                                        : Json();
    }

    Json rangeOf(const std::string& law, bool isGrid) {
        const bool isRounded = law.starts_with("q_");
        Json range = law == "q_int_uniform" ? Json() : continuumOf(law.substr(isRounded ? 2 : 0));
        if (range.is_null()) {
            m_report.error(m_node.find("distribution")->location, "sweep.unknown_distribution",
                           {{"key", m_path}, {"name", law}});
            return {};
        }
        const double quantum = isRounded ? number("q", 1) : 1;
        if (!m_isSound) {
            return {};
        }
        if (law.ends_with("log_uniform") && number("min") > 0 && number("max") <= 1) {
            m_report.warn(m_node.keyLocation, "sweep.log_exponents",
                          {{"key", m_path}, {"name", law}, {"low", range["minval"]}, {"high", range["maxval"]}});
        }
        const double low = range["minval"];
        if (low == range["maxval"]) {
            return {{"type", "const"}, {"val", range["type"] == "int" ? Json(std::llround(low)) : Json(low)}};
        }
        if (isGrid && law != "int_uniform" && law != "q_uniform") {
            m_report.error(m_node.keyLocation, "sweep.not_on_grid", {{"key", m_path}, {"name", law}});
            return {};
        }
        if (isGrid) {
            const bool isWhole = std::ranges::all_of(std::array{low, quantum, range["maxval"].get<double>()},
                                                     [](double one) { return one == std::floor(one); });
            range.update({{"type", isWhole ? "int" : "double"}, {"step", quantum}});
        } else if (isRounded) {
            range["round_to"] = quantum;
        }
        return range;
    }

    const YamlNode& m_node;
    std::string m_path;
    ConfigReport& m_report;
    std::set<std::string> m_used;
    bool m_isSound = true;
};

YamlNode groupOfSweep(const YamlNode& parameters, const std::string& path, bool isGrid, ConfigReport& report) {
    YamlNode group = yaml_edit::nodeFor(parameters.key, Json::object(), parameters.keyLocation);
    if (!parameters.isMap()) {
        report.error(parameters.location, "sweep.bad_parameter", {{"key", path}});
        return group;
    }
    for (const YamlNode& child : parameters.children) {
        const std::string childPath = path + "." + child.key;
        if (child.key == "type" && path != "parameters") {
            report.error(child.keyLocation, "sweep.nested_type", {{"key", childPath}});
        } else if (!child.isMap()) {
            report.error(child.location, "sweep.bad_parameter", {{"key", childPath}});
        } else if (const YamlNode* nested = child.find("parameters")) {
            group.children.emplace_back(groupOfSweep(*nested, childPath, isGrid, report)).key = child.key;
        } else {
            const Json range = SweepParameter(child, childPath, report).translate(isGrid);
            group.children.push_back(yaml_edit::nodeFor(child.key, range, child.keyLocation));
        }
    }
    return group;
}

} // namespace

YamlNode hyperparametersOfSweep(const YamlNode& parameters, bool isGrid, ConfigReport& report) {
    YamlNode space = groupOfSweep(parameters, "parameters", isGrid, report);
    space.key = "hyperparameters";
    return space;
}

} // namespace thresher
