#pragma once

#include <optional>
#include <string>

/// What the whole words in a metric's name say of it.
namespace thresher {

/// Nothing unless the name plainly says which way is better.
std::optional<bool> smallerIsBetterByName(const std::string& metric);

/// For a config that does not say.
inline bool smallerIsBetterByDefault(const std::string& metric) {
    return smallerIsBetterByName(metric).value_or(true);
}

/// Whether each value is that of one episode or batch, and so says little by itself.
bool isNoisyByName(const std::string& metric);

} // namespace thresher
