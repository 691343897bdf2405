#include "common/config/key_checker.h"

#include "common/config/output_areas.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

using namespace key_types;

std::string join(const std::string& path, const std::string& name) {
    return path.empty() ? name : path + "." + name;
}

bool holds(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

/// For a normal path. It may lie beside the project, but not be one of the folders above it.
bool mayBeLinked(std::string_view path) {
    for (int level = 0; level < levelsAboveProject && path.starts_with("../"); ++level) {
        path.remove_prefix(3);
    }
    return staysInside(path) && path != ".";
}

/// Bounds are kept as doubles, and should not read as "1e+06".
Json bound(double value) {
    return static_cast<std::int64_t>(value);
}

/// A right key in the wrong place is as common as a misspelt one.
Message whereItBelongs(const std::string& name, const Key& group) {
    const Key& root = experimentKeys();
    if (&group == &hyperparameterKeys()) {
        return {};
    }
    if (holds(root.childNames(), name)) {
        return {"config.belongs_at_top"};
    }
    for (const Key& other : root.children) {
        if (other.acts && holds(other.childNames(), name)) {
            return {"general.did_you_mean", {{"name", join(other.name, name)}}};
        }
    }
    return {};
}

/// Without a space after its colon, `{type:double}` is one key with no value.
bool isSqueezed(const YamlNode& entry) {
    return entry.isNull() && entry.key.find(':') != std::string::npos;
}

/// The first such entry of a hyperparameter, or itself. Lines that are written so run together into one text.
const YamlNode* squeezedIn(const YamlNode& hyperparameter) {
    const bool isRunTogether = !hyperparameter.isQuoted &&
                               std::ranges::any_of(hyperparameterKeys().child("type")->choices, [&](const auto& type) {
                                   return hyperparameter.text.starts_with("type:" + type + " ");
                               });
    if (isRunTogether || isSqueezed(hyperparameter)) {
        return &hyperparameter;
    }
    const auto found = std::ranges::find_if(hyperparameter.children, isSqueezed);
    return found != hyperparameter.children.end() ? &*found : nullptr;
}

Message spacedOut(const std::string& squeezed) {
    const std::string written = squeezed.substr(0, squeezed.find(' ', squeezed.find(':')));
    return {"config.space_after_colon",
            {{"written", written}, {"spelling", std::string(written).insert(written.find(':') + 1, " ")}}};
}

class KeyChecker {
public:
    KeyChecker(ConfigReport& report, bool isExperiment) : m_report(report), m_isExperiment(isExperiment) {}

    Json value(const Key& key, const YamlNode& node, const std::string& path) {
        switch (key.type) {
        case Text:
            return text(node, path);
        case Boolean:
            return boolean(node, path);
        case Integer:
        case Number:
            return number(key, node, path, key.type == Integer);
        case Choice:
            return choice(key, node, path);
        case Length:
            return length(key, node, path);
        case TextList:
            return list(node, path, [&](const YamlNode& item) { return text(item, path); });
        case IntegerList:
            return list(node, path, [&](const YamlNode& item) { return number(key, item, path, true); });
        case ValueList:
            return node.isList() && !node.children.empty() ? node.toJson() : wrongType(node, path, {"type.values"});
        case Command:
            return command(node, path);
        case Variables:
            return variables(node, path);
        case Group:
            return node.isMap() ? group(key, node, path) : wrongType(node, path, {"type.map"});
        case FreeMap:
            return node.isMap() ? node.toJson() : wrongType(node, path, {"type.map"});
        case Hyperparameters:
            return node.isMap() ? hyperparameters(node, path) : wrongType(node, path, {"type.map"});
        case Links:
            return node.isMap() ? links(node, path) : wrongType(node, path, {"type.map"});
        case Any:
            break;
        }
        return node.toJson();
    }

private:
    Json wrongType(const YamlNode& node, const std::string& path, const Message& expected) {
        Message found{"found.value", {{"value", toStrictJson(node.toJson()).substr(0, 60)}}};
        if (node.scalar.is_string()) {
            found = {"found.text", {{"value", node.text.substr(0, 60)}}};
        }
        m_report.error(node.location, "config.wrong_type", {{"key", path}, {"expected", expected}, {"found", found}});
        return {};
    }

    Json text(const YamlNode& node, const std::string& path) {
        const bool isText = node.kind == YamlNode::Kind::Scalar && !node.isNull();
        return isText && node.text.find('\0') == std::string::npos ? Json(node.text)
                                                                   : wrongType(node, path, {"type.text"});
    }

    /// Where only true or false can stand, YAML 1.1's words are not ambiguous.
    Json boolean(const YamlNode& node, const std::string& path) {
        const std::string word = lowerCase(node.text);
        const bool isTrue = holds({"true", "yes", "on"}, word);
        return isTrue || holds({"false", "no", "off"}, word) ? Json(isTrue) : wrongType(node, path, {"type.boolean"});
    }

    Json number(const Key& key, const YamlNode& node, const std::string& path, bool whole) {
        const double given = node.scalar.is_number() ? node.scalar.get<double>() : std::nan("");
        if (!std::isfinite(given) || (whole && given != std::floor(given))) {
            return wrongType(node, path, whole ? Message{"type.integer"} : Message{"type.number"});
        }
        const auto outOfRange = [&](std::string code, double limit) {
            m_report.error(node.location, std::move(code),
                           {{"key", path}, {"value", node.text}, {"limit", bound(limit)}});
            return Json();
        };
        if (key.minimum && given < *key.minimum) {
            return outOfRange("config.too_small", *key.minimum);
        }
        if (key.above && given <= *key.above) {
            return outOfRange("config.not_above", *key.above);
        }
        if (key.maximum && given > *key.maximum) {
            return outOfRange("config.too_big", *key.maximum);
        }
        return whole ? Json(static_cast<std::int64_t>(given)) : node.scalar;
    }

    Json choice(const Key& key, const YamlNode& node, const std::string& path) {
        for (const std::string& known : key.choices) {
            if (lowerCase(known) == lowerCase(node.text)) {
                return known;
            }
        }
        m_report.error(node.location, "config.bad_choice",
                       {{"key", path},
                        {"value", displayText(node.toJson())},
                        {"choices", key.choices},
                        {"hint", suggestion(node.text, key.choices)}});
        return {};
    }

    Json length(const Key& key, const YamlNode& node, const std::string& path) {
        if (node.scalar.is_number()) {
            return number(key, node, path, true);
        }
        if (!node.isMap() || node.children.size() != 1) {
            return wrongType(node, path, {"type.length"});
        }
        const YamlNode& amount = node.children.front();
        if (!holds(lengthUnits(), amount.key)) {
            unknownKey(amount, path, suggestion(amount.key, lengthUnits()));
            return {};
        }
        const Json units = number(key, amount, join(path, amount.key), true);
        return units.is_null() ? units : Json{{amount.key, units}};
    }

    Json list(const YamlNode& node, const std::string& path, const std::function<Json(const YamlNode&)>& item) {
        if (!node.isList()) {
            return wrongType(node, path, {"type.list"});
        }
        Json items = Json::array();
        for (const YamlNode& child : node.children) {
            items.push_back(item(child));
        }
        return std::ranges::any_of(items, &Json::is_null) ? Json() : items;
    }

    Json command(const YamlNode& node, const std::string& path) {
        if (node.isList() && !node.children.empty()) {
            return list(node, path, [&](const YamlNode& item) { return text(item, path); });
        }
        const bool isBlank = node.text.find_first_not_of(" \t\n") == std::string::npos;
        return isBlank ? wrongType(node, path, {"type.command"}) : text(node, path);
    }

    Json variables(const YamlNode& node, const std::string& path) {
        const auto assignment = [&](const YamlNode& item) {
            const auto equals = item.text.find('=');
            return equals == 0 || equals == std::string::npos ? wrongType(item, path, {"type.assignment"})
                                                              : text(item, path);
        };
        if (!node.isMap()) {
            return list(node, path, assignment);
        }
        Json byDevice = Json::object();
        for (const YamlNode& device : node.children) {
            if (!holds(deviceNames(), device.key)) {
                unknownKey(device, path, {"config.variables_form"});
            } else if (!device.isNull()) {
                byDevice[device.key] = list(device, join(path, device.key), assignment);
                if (device.key == "rocm") {
                    m_report.warn(device.keyLocation, "config.no_effect", {{"key", join(path, device.key)}});
                }
            }
        }
        return byDevice;
    }

    /// In the result, each path has a map of servers, and no slash at its end.
    Json links(const YamlNode& node, const std::string& path) {
        Json all = Json::object();
        for (const YamlNode& link : node.children) {
            const std::string linkPath = join(path, link.key);
            const std::string name = (fs::path(link.key) / "").lexically_normal().parent_path();
            if (link.key.find('\0') != std::string::npos || !mayBeLinked(name)) {
                m_report.error(link.keyLocation, "config.link_outside", {{"path", link.key}});
                continue;
            }
            const auto folder = [&](const YamlNode& given) {
                if (!given.text.starts_with('/') && !given.text.starts_with("~/")) {
                    return wrongType(given, linkPath, {"type.absolute_path"});
                }
                return text(given, linkPath);
            };
            all[name] = link.isMap() ? Json::object() : Json{{"default", folder(link)}};
            for (const YamlNode& server : link.isMap() ? link.children : std::vector<YamlNode>()) {
                all[name][server.key] = folder(server);
            }
        }
        return all;
    }

    Json hyperparameters(const YamlNode& node, const std::string& path) {
        Json space = Json::object();
        for (const YamlNode& child : node.children) {
            const std::string childPath = join(path, child.key);
            if (const YamlNode* squeezed = squeezedIn(child)) {
                m_report.error(
                    squeezed->keyLocation, "config.colon_needs_space",
                    {{"key", childPath}, {"hint", spacedOut(squeezed->isNull() ? squeezed->key : squeezed->text)}});
                space[child.key] = {{"type", "const"}};
            } else if (!child.isMap()) {
                space[child.key] = {{"type", "const"}, {"val", child.toJson()}};
            } else if (std::ranges::find(child.children, "type", &YamlNode::key) != child.children.end()) {
                space[child.key] = group(hyperparameterKeys(), child, childPath);
            } else {
                space[child.key] = hyperparameters(child, childPath);
            }
        }
        return space;
    }

    void unknownKey(const YamlNode& node, const std::string& path, const Message& hint) {
        m_report.error(node.keyLocation, "config.unknown_key", {{"key", join(path, node.key)}, {"hint", hint}});
    }

    /// Reports the unknown keys of a group, and gives the known names that they seem to stand for.
    std::vector<std::string> unknownKeys(const Key& key, const YamlNode& node, const std::string& path) {
        const auto names = key.childNames();
        std::vector<std::string> misspelt;
        for (const YamlNode& child : node.children) {
            if (holds(names, child.key)) {
                continue;
            }
            Message hint = m_isExperiment ? whereItBelongs(child.key, key) : Message{};
            if (isSqueezed(child)) {
                hint = spacedOut(child.key);
                misspelt.push_back(child.key.substr(0, child.key.find(':')));
            } else if (!hint) {
                hint = suggestion(child.key, names);
                if (hint) {
                    misspelt.push_back(hint.args.at("name"));
                }
            }
            unknownKey(child, path, hint);
        }
        return misspelt;
    }

    Json group(const Key& key, const YamlNode& node, const std::string& path) {
        const auto misspelt = unknownKeys(key, node, path);
        Json result = Json::object();
        std::string selected;
        for (const Key& child : key.children) {
            const std::string childPath = join(path, child.name);
            const YamlNode* given = node.find(child.name);
            // `val: null` is a value, where null elsewhere means the default.
            const bool isWritten = child.type == Any && holds(keysOf(node), child.name);
            if (!child.appliesTo(selected)) {
                if (given != nullptr && !selected.empty()) {
                    m_report.warn(given->keyLocation, "config.not_for", {{"key", childPath}, {"selected", selected}});
                } else if (given != nullptr) {
                    value(child, *given, childPath);
                }
            } else if (given != nullptr) {
                result[child.name] = value(child, *given, childPath);
                if (!child.acts) {
                    m_report.warn(given->keyLocation, "config.no_effect", {{"key", childPath}});
                }
            } else if (child.required && !isWritten) {
                if (!holds(misspelt, child.name)) {
                    m_report.error(node.keyLocation, "config.missing_key", {{"key", childPath}});
                }
                result[child.name] = nullptr;
            } else if (child.acts && key.acts) {
                result[child.name] =
                    child.type == Group ? group(child, {.kind = YamlNode::Kind::Map}, childPath) : child.fallback;
            }
            if (child.name == key.selector && result[child.name].is_string()) {
                selected = result[child.name];
            }
        }
        return result;
    }

    static std::vector<std::string> keysOf(const YamlNode& node) {
        std::vector<std::string> names(node.children.size());
        std::ranges::transform(node.children, names.begin(), &YamlNode::key);
        return names;
    }

    ConfigReport& m_report;
    bool m_isExperiment;
};

} // namespace

Json checkAgainstKeys(const YamlNode& root, ConfigReport& report, const Key& keys) {
    return KeyChecker(report, &keys == &experimentKeys()).value(keys, root, "");
}

} // namespace thresher
