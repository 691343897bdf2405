#pragma once

#include "common/msgpack.h"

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
#define THRESHER_VISIT_FIELD(name) visit(std::string_view(#name), self.name);
#define THRESHER_NO_FIELDS(Type) static constexpr std::string_view typeName = #Type;

namespace thresher {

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

template <class... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};

/// Structs go to and from msgpack directly, which takes a fraction of the time of building a Json on the way. The
/// shapes are those of the JSON library, with the serialisers below.
namespace packing {

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

template <class T>
concept Struct = requires { T::typeName; };
template <class T>
concept Binary = std::derived_from<T, Packed<typename T::value_type>>;
template <class T>
concept NamedValues = isA<T, std::map> && std::same_as<typename T::key_type, std::string>;
/// Any other map is a list of pairs.
template <class T>
concept List = isA<T, std::vector> || isA<T, std::set> || isA<T, std::map>;

template <class T>
void write(MsgpackWriter& out, const T& value);
template <class T>
T read(MsgpackItem in);

template <Struct T>
void writeFields(MsgpackWriter& out, const T& value, bool isNamed) {
    std::size_t count = isNamed ? 1 : 0;
    if constexpr (!std::is_empty_v<T>) {
        T::visitFields(value, [&](std::string_view /*name*/, const auto& /*field*/) { ++count; });
    }
    out.map(count);
    if (isNamed) {
        out.text("$");
        out.text(T::typeName);
    }
    if constexpr (!std::is_empty_v<T>) {
        T::visitFields(value, [&](std::string_view name, const auto& field) {
            out.text(name);
            write(out, field);
        });
    }
}

template <Struct T>
void readFields(MsgpackItem in, T& value) {
    if constexpr (!std::is_empty_v<T>) {
        std::size_t cursor = 0;
        T::visitFields(value, [&]<class Field>(std::string_view name, Field& field) {
            if (const auto item = in.isNull() ? std::nullopt : in.find(name, cursor)) {
                field = read<Field>(*item);
            }
        });
    }
}

template <class T>
void write(MsgpackWriter& out, const T& value) {
    if constexpr (Struct<T>) {
        writeFields(out, value, false);
    } else if constexpr (isA<T, std::variant>) {
        std::visit([&](const auto& alternative) { writeFields(out, alternative, true); }, value);
    } else if constexpr (isA<T, std::optional>) {
        value ? write(out, *value) : out.null();
    } else if constexpr (Binary<T>) {
        out.binary({reinterpret_cast<const char*>(value.data()), value.size() * sizeof(typename T::value_type)});
    } else if constexpr (NamedValues<T>) {
        out.map(value.size());
        for (const auto& [name, element] : value) {
            out.text(name);
            write(out, element);
        }
    } else if constexpr (List<T>) {
        out.list(value.size());
        for (const auto& element : value) {
            write(out, element);
        }
    } else if constexpr (isA<T, std::pair>) {
        out.list(2);
        write(out, value.first);
        write(out, value.second);
    } else if constexpr (NamedEnum<T>) {
        out.text(nameOf(value));
    } else if constexpr (std::same_as<T, std::string>) {
        out.text(value);
    } else if constexpr (std::same_as<T, bool>) {
        out.boolean(value);
    } else if constexpr (std::is_signed_v<IntegerOf<T>> && JsonInteger<T>) {
        out.integer(static_cast<std::int64_t>(value));
    } else {
        out.json(value);
    }
}

template <class T>
T read(MsgpackItem in) {
    T value{};
    if constexpr (Struct<T>) {
        readFields(in, value);
    } else if constexpr (isA<T, std::variant>) {
        chooseAlternative(value, in.at("$").text(), [&](auto& alternative) { readFields(in, alternative); });
    } else if constexpr (isA<T, std::optional>) {
        if (!in.isNull()) {
            value.emplace(read<typename T::value_type>(in));
        }
    } else if constexpr (Binary<T>) {
        value.resize(in.binary().size() / sizeof(typename T::value_type));
        in.binary().copy(reinterpret_cast<char*>(value.data()), value.size() * sizeof(typename T::value_type));
    } else if constexpr (NamedValues<T>) {
        for (std::size_t index = 0; index < in.mapSize(); ++index) {
            const auto [name, item] = in.entry(index);
            value.emplace_hint(value.end(), name, read<typename T::mapped_type>(item));
        }
    } else if constexpr (List<T>) {
        for (std::size_t index = 0; index < in.listSize(); ++index) {
            value.insert(value.end(), read<typename T::value_type>(in.element(index)));
        }
    } else if constexpr (isA<T, std::pair>) {
        return {read<std::remove_const_t<typename T::first_type>>(in.element(0)),
                read<typename T::second_type>(in.element(1))};
    } else if constexpr (NamedEnum<T>) {
        value = enumNamed<T>(in.text());
    } else if constexpr (std::same_as<T, std::string>) {
        value = in.text();
    } else if constexpr (std::same_as<T, Json>) {
        value = in.json();
    } else {
        value = in.json().get<T>();
    }
    return value;
}

} // namespace packing

template <class T>
std::string pack(const T& value) {
    MsgpackWriter out;
    packing::write(out, value);
    return out.take();
}

template <class T>
T unpack(std::string_view bytes) {
    return packing::read<T>(MsgpackDocument(bytes).root());
}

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
