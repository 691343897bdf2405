#pragma once

#include "common/base/fields.h"
#include "common/serial/msgpack.h"

namespace thresher {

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
        if (value) {
            write(out, *value);
        } else {
            out.null();
        }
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
