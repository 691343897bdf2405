#pragma once

#include "common/base/json.h"

#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <variant>
#include <vector>

/// Makes a struct serialisable. The type's and the fields' names go on the wire and on disk, so they are part of the
/// format. An absent field keeps its default and an unknown one is skipped: fields can be added freely.
#define THRESHER_FIELDS(Type, ...)                                                                                     \
    THRESHER_NO_FIELDS(Type)                                                                                           \
    static void visitFields(auto& self, auto visit){NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(                          \
        THRESHER_VISIT_FIELD, __VA_ARGS__))} NLOHMANN_DEFINE_TYPE_INTRUSIVE_WITH_DEFAULT(Type, __VA_ARGS__)
/// The same for a struct whose states are stored as the booleans of its `Flags`, by `flags()` and `setFlags()`.
#define THRESHER_FIELDS_AND_FLAGS(Type, ...)                                                                           \
    THRESHER_NO_FIELDS(Type)                                                                                           \
    static void visitFields(auto& self, auto visit) {                                                                  \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(THRESHER_VISIT_FIELD, __VA_ARGS__))                                   \
        visitFlags(self, visit);                                                                                       \
    }
#define THRESHER_VISIT_FIELD(name) visit(std::string_view(#name), self.name);
#define THRESHER_NO_FIELDS(Type) static constexpr std::string_view typeName = #Type;

namespace thresher {

template <class Record>
void visitFlags(Record& record, auto visit) {
    auto flags = record.flags();
    Record::Flags::visitFields(flags, visit);
    if constexpr (!std::is_const_v<Record>) {
        record.setFlags(flags);
    }
}

/// An enum with an `enumNames` overload beside it is serialised by name.
template <class E>
concept NamedEnum = std::is_enum_v<E> && requires(E value) { enumNames(value); };

template <NamedEnum E>
std::string nameOf(E value) {
    return enumNames(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum E>
E enumNamed(std::string_view name) {
    const auto names = enumNames(E{});
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (name == names[index]) {
            return static_cast<E>(index);
        }
    }
    throw std::invalid_argument("unknown name " + std::string(name));
}

/// `read` fills the alternative of that name.
template <class... Types>
void chooseAlternative(std::variant<Types...>& value, std::string_view name, auto read) {
    if (!((name == Types::typeName && (read(value.template emplace<Types>()), true)) || ...)) {
        throw std::invalid_argument("unknown message type " + std::string(name));
    }
}

/// Numbers or bytes that travel as one binary string, in the little-endian layout of every machine we run on.
template <class T>
struct Packed : std::vector<T> {
    using std::vector<T>::vector;
};

struct Bytes : Packed<char> {
    Bytes() = default;
    explicit Bytes(std::string_view text) : Packed<char>(text.begin(), text.end()) {}
    [[nodiscard]] std::string_view view() const { return {data(), size()}; }
};

template <class T, class... Types>
concept OneOf = (std::same_as<T, Types> || ...);

template <class... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};

} // namespace thresher

// NOLINTBEGIN(readability-identifier-naming): the JSON library fixes these names.
namespace nlohmann {

template <thresher::NamedEnum E>
struct adl_serializer<E> {
    static void to_json(json& out, E value) { out = thresher::nameOf(value); }
    static void from_json(const json& in, E& value) { value = thresher::enumNamed<E>(thresher::displayText(in)); }
};

template <class T>
struct adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<T>& value) {
        value = in.is_null() ? std::nullopt : std::optional<T>(in.get<T>());
    }
};

template <class T>
struct adl_serializer<thresher::Packed<T>> {
    static void to_json(json& out, const thresher::Packed<T>& values) {
        const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
        out = json::binary(std::vector<std::uint8_t>(first, first + (values.size() * sizeof(T))));
    }
    static void from_json(const json& in, thresher::Packed<T>& values) {
        const auto& bytes = in.get_binary();
        values.resize(bytes.size() / sizeof(T));
        if (!values.empty()) {
            std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
        }
    }
};

template <>
struct adl_serializer<thresher::Bytes> : adl_serializer<thresher::Packed<char>> {};

/// A variant is a map of its alternative's fields, plus that alternative's name under "$".
template <class... Types>
struct adl_serializer<std::variant<Types...>> {
    static void to_json(json& out, const std::variant<Types...>& value) {
        std::visit(
            [&]<class T>(const T& alternative) {
                if constexpr (!std::is_empty_v<T>) {
                    out = alternative;
                }
                out["$"] = T::typeName;
            },
            value);
    }
    static void from_json(const json& in, std::variant<Types...>& value) {
        thresher::chooseAlternative(value, in.at("$").get_ref<const std::string&>(), [&]<class T>(T& alternative) {
            if constexpr (!std::is_empty_v<T>) {
                in.get_to(alternative);
            }
        });
    }
};

} // namespace nlohmann
// NOLINTEND(readability-identifier-naming)
