#pragma once

#include "common/base/message.h"

namespace thresher {

/// Counted from 1. Line 0 is a value from the command line.
struct Location {
    int line = 0;
    int column = 0;
    auto operator<=>(const Location&) const = default;
};

struct Diagnostic {
    Location location;
    Message message;
};

/// A YAML value that remembers where it was written. Aliases and merge keys are already resolved.
struct YamlNode {
    enum class Kind : std::uint8_t { Scalar, List, Map };

    Kind kind = Kind::Scalar;
    Location location{1, 1};
    Json scalar;
    /// A scalar as it was written, for keys that take text.
    std::string text;
    /// A quoted scalar is text, whatever it spells.
    bool isQuoted = false;
    std::vector<YamlNode> children;
    /// Set on the children of a map.
    std::string key;
    Location keyLocation{1, 1};

    [[nodiscard]] bool isNull() const { return kind == Kind::Scalar && scalar.is_null(); }
    [[nodiscard]] bool isMap() const { return kind == Kind::Map; }
    [[nodiscard]] bool isList() const { return kind == Kind::List; }
    /// The child under `name`, unless it is absent or null.
    [[nodiscard]] const YamlNode* find(std::string_view name) const;
    [[nodiscard]] Json toJson() const;
};

/// Reads YAML 1.2. Gives nothing after a syntax error; a repeated key is reported and reading goes on.
std::optional<YamlNode> parseYaml(std::string text, std::vector<Diagnostic>& errors);

/// Applies `a.b=value`, where the value is YAML.
void applyOverride(YamlNode& root, const std::string& assignment, std::vector<Diagnostic>& errors);

/// For the values of hyperparameters, where people write Python's `None`. In quotes it stays text.
void readNoneAsNull(YamlNode& values);
/// The same for those parts of an experiment's config that hold such values.
void readNoneAsNullInConfig(YamlNode& root);

/// YAML that readers of version 1.1, such as PyYAML, and of 1.2 both load as `value`.
std::string writeYaml(const Json& value);

} // namespace thresher
