#pragma once

#include "common/config/yaml.h"

/// For rewriting a config before it is checked. New nodes take the place in the file of what they stand for.
namespace thresher::yaml_edit {

/// Null if it is absent or null.
YamlNode* childOf(YamlNode& map, std::string_view name);
void drop(YamlNode& map, std::initializer_list<std::string_view> names);
YamlNode nodeFor(const std::string& key, const Json& value, Location where);
void put(YamlNode& map, const std::string& key, const Json& value);

} // namespace thresher::yaml_edit
