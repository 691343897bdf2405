#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace thresher::core {

/// A read-only piece of a config: hyperparameters, user data, or a checkpoint's metadata.
/// A wrong type or a missing key throws std::runtime_error with the value's name.
class Value {
public:
    /// An empty map.
    Value();
    /// `name` is what error messages call it.
    static Value parse(const std::string& json, std::string name = {});

    Value operator[](const std::string& key) const;
    [[nodiscard]] Value at(std::size_t index) const;
    /// Whether it is a map with a value other than null under `key`.
    [[nodiscard]] bool contains(const std::string& key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::string json() const;

    /// As bool, a number type or std::string.
    template <class T>
    [[nodiscard]] T as() const {
        if constexpr (std::is_same_v<T, bool>) {
            return asBool();
        } else if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(asInteger());
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(asDouble());
        } else {
            return asText();
        }
    }

    /// The value under `key`, or `fallback` if there is none, as when the program runs outside Thresher.
    template <class T>
    [[nodiscard]] T get(const std::string& key, T fallback) const {
        return contains(key) ? (*this)[key].as<T>() : std::move(fallback);
    }
    [[nodiscard]] std::string get(const std::string& key, const char* fallback) const {
        return get<std::string>(key, fallback);
    }

private:
    Value(std::shared_ptr<const void> node, std::string name) : m_node(std::move(node)), m_name(std::move(name)) {}

    [[nodiscard]] bool asBool() const;
    [[nodiscard]] std::int64_t asInteger() const;
    [[nodiscard]] double asDouble() const;
    [[nodiscard]] std::string asText() const;
    void require(bool isRight, const char* expected) const;

    /// Untyped, so that programs which use this header need no JSON library.
    std::shared_ptr<const void> m_node;
    std::string m_name;
};

} // namespace thresher::core
