#pragma once

#include "common/base/json.h"

#include <functional>
#include <optional>
#include <vector>

namespace thresher {

struct ExperimentConfig;

/// The one description of a config key. Checking, defaults, the JSON Schema, the reference page and ExperimentConfig
/// all read it.
struct Key {
    enum class Type : std::uint8_t {
        Text,
        Boolean,
        Integer,
        Number,
        Choice,
        Length,
        TextList,
        IntegerList,
        ValueList,
        Command,
        Variables,
        Group,
        FreeMap,
        Hyperparameters,
        Any,
        Links,
    };

    std::string name;
    Type type = Type::Any;
    std::string help;
    /// The default; null when there is none.
    Json fallback;
    bool required = false;
    /// False for a key of Determined's that does nothing here: it loads, with a warning.
    bool acts = true;
    std::optional<double> minimum;
    /// A bound that the value must exceed.
    std::optional<double> above;
    std::optional<double> maximum;
    std::vector<std::string> choices;
    /// In a group with a selector, the selector's values under which this key has a meaning. Empty means all.
    std::vector<std::string> onlyFor;
    /// For a group: the child whose value decides which of the others apply.
    std::string selector;
    std::vector<Key> children;
    /// Copies a checked value to its field. Empty for a key that has no field, or whose reading takes more than that.
    std::function<void(const Json&, ExperimentConfig&)> readInto;

    [[nodiscard]] bool appliesTo(const std::string& selected) const;
    [[nodiscard]] std::vector<std::string> childNames() const;
    /// Null if it has none of that name.
    [[nodiscard]] const Key* child(std::string_view childName) const;
};

/// So that the files which describe and read keys can name the types plainly.
namespace key_types {
using enum Key::Type;
}

/// The root of an experiment config.
const Key& experimentKeys();
/// A hyperparameter that is written with a `type`.
const Key& hyperparameterKeys();

const std::vector<std::string>& lengthUnits();
/// The keys of the form of `environment_variables` that differs by device.
const std::vector<std::string>& deviceNames();

} // namespace thresher
