#pragma once

#include "common/base/json.h"

#include <algorithm>
#include <array>

namespace thresher {

/// What `searcher.name` may say. Outside searcher/methods, ask for a method's traits, and not for its name.
enum class MethodName : std::uint8_t { Single, Random, Grid, AsyncHalving, AdaptiveAsha };

struct MethodTraits {
    enum class Settings : std::uint8_t {
        /// One setting.
        One,
        /// Every point of the space, which must be finite and cannot be changed later.
        Grid,
        /// `max_trials` settings from a sampler. An invalid one is replaced by another.
        Drawn,
    };

    const char* name = "";
    Settings settings = Settings::Drawn;
    /// It compares trials before their end, and may cut them. So it needs a length, and the metric at each rung.
    bool judgesAtRungs = false;

    [[nodiscard]] bool hasOneSetting() const { return settings == Settings::One; }
    [[nodiscard]] bool coversGrid() const { return settings == Settings::Grid; }
    [[nodiscard]] bool drawsSettings() const { return settings == Settings::Drawn; }
};

/// In the order of MethodName.
inline constexpr std::array methodTraits{
    MethodTraits{.name = "single", .settings = MethodTraits::Settings::One},
    MethodTraits{.name = "random"},
    MethodTraits{.name = "grid", .settings = MethodTraits::Settings::Grid},
    MethodTraits{.name = "async_halving", .judgesAtRungs = true},
    MethodTraits{.name = "adaptive_asha", .judgesAtRungs = true},
};

constexpr auto enumNames(MethodName /*method*/) {
    std::array<const char*, methodTraits.size()> names{};
    std::ranges::transform(methodTraits, names.begin(), &MethodTraits::name);
    return names;
}

inline const MethodTraits& traitsOf(MethodName method) {
    return methodTraits.at(static_cast<std::size_t>(method));
}

/// By the value of `searcher.name` in a config that may not have been checked. An unknown name gets the defaults.
inline MethodTraits traitsOfMethod(const Json& name) {
    for (const MethodTraits& traits : methodTraits) {
        if (name == traits.name) {
            return traits;
        }
    }
    return {};
}

} // namespace thresher
