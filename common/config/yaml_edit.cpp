#include "common/config/yaml_edit.h"

#include <algorithm>

namespace thresher::yaml_edit {

YamlNode* childOf(YamlNode& map, std::string_view name) {
    const auto found = std::ranges::find(map.children, name, &YamlNode::key);
    return map.isMap() && found != map.children.end() && !found->isNull() ? &*found : nullptr;
}

void drop(YamlNode& map, std::initializer_list<std::string_view> names) {
    std::erase_if(map.children, [&](const YamlNode& child) { return std::ranges::count(names, child.key) > 0; });
}

YamlNode nodeFor(const std::string& key, const Json& value, Location where) {
    using enum YamlNode::Kind;
    YamlNode node{.location = where, .key = key, .keyLocation = where};
    if (!value.is_structured()) {
        node.scalar = value;
        node.text = displayText(value);
        node.isQuoted = value.is_string();
        return node;
    }
    node.kind = value.is_object() ? Map : List;
    for (const auto& [name, item] : value.items()) {
        node.children.push_back(nodeFor(value.is_object() ? name : "", item, where));
    }
    return node;
}

void put(YamlNode& map, const std::string& key, const Json& value) {
    const YamlNode* old = map.find(key);
    YamlNode node = nodeFor(key, value, old != nullptr ? old->location : map.keyLocation);
    drop(map, {key});
    map.children.push_back(std::move(node));
}

} // namespace thresher::yaml_edit
