#include "thresher/value.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace thresher::core {
namespace {

using Json = nlohmann::json;

const Json& nodeOf(const std::shared_ptr<const void>& node) {
    return *static_cast<const Json*>(node.get());
}

} // namespace

Value::Value() : m_node(std::make_shared<Json>(Json::object())) {}

Value Value::parse(const std::string& json, std::string name) {
    return {std::make_shared<Json>(Json::parse(json)), std::move(name)};
}

Value Value::operator[](const std::string& key) const {
    const std::string name = m_name.empty() ? key : m_name + "." + key;
    if (!nodeOf(m_node).contains(key)) {
        throw std::runtime_error(name + " is missing");
    }
    return {{m_node, &nodeOf(m_node).at(key)}, name};
}

Value Value::at(std::size_t index) const {
    require(nodeOf(m_node).is_array() && index < size(), "a longer list");
    return {{m_node, &nodeOf(m_node).at(index)}, m_name + "[" + std::to_string(index) + "]"};
}

bool Value::contains(const std::string& key) const {
    return nodeOf(m_node).contains(key) && !nodeOf(m_node).at(key).is_null();
}

std::vector<std::string> Value::keys() const {
    require(nodeOf(m_node).is_object(), "a map");
    std::vector<std::string> names;
    for (const auto& item : nodeOf(m_node).items()) {
        names.push_back(item.key());
    }
    return names;
}

std::size_t Value::size() const {
    return nodeOf(m_node).size();
}

std::string Value::json() const {
    return nodeOf(m_node).dump();
}

bool Value::asBool() const {
    require(nodeOf(m_node).is_boolean(), "true or false");
    return nodeOf(m_node).get<bool>();
}

std::int64_t Value::asInteger() const {
    const Json& node = nodeOf(m_node);
    require(node.is_number() && std::floor(node.get<double>()) == node.get<double>() &&
                std::abs(node.get<double>()) < 9e18,
            "a whole number");
    return node.get<std::int64_t>();
}

double Value::asDouble() const {
    const Json& node = nodeOf(m_node);
    // JSON has no NaN or infinity, so the supervisor writes them as {"$float": "NaN"}.
    if (node.contains("$float")) {
        return std::stod(node.at("$float").get<std::string>());
    }
    require(node.is_number(), "a number");
    return node.get<double>();
}

std::string Value::asText() const {
    require(nodeOf(m_node).is_string(), "text");
    return nodeOf(m_node).get<std::string>();
}

void Value::require(bool isRight, const char* expected) const {
    if (!isRight) {
        throw std::runtime_error(m_name + " must be " + expected + ", not " + json());
    }
}

} // namespace thresher::core
