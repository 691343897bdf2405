#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <stdexcept>

/// The JSON library reads a float into an integer by a cast, which is undefined if it does not fit. This refuses it.
/// This serializer must be declared before the library itself is, so include common/base/json.h.
namespace thresher {

template <class T>
using IntegerOf = std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>, std::type_identity<T>>::type;

/// The enums among them are ids.
template <class T>
concept JsonInteger =
    (std::integral<T> && !std::same_as<T, bool>) || (std::is_enum_v<T> && std::same_as<IntegerOf<T>, std::int64_t>);

} // namespace thresher

// NOLINTBEGIN(readability-identifier-naming): the JSON library fixes these names.
template <thresher::JsonInteger T>
struct nlohmann::adl_serializer<T> {
    template <class Value>
    static void to_json(Value& out, T number);
    template <class Value>
    static void from_json(const Value& in, T& number);
};

#include <nlohmann/json.hpp>

template <thresher::JsonInteger T>
template <class Value>
void nlohmann::adl_serializer<T>::to_json(Value& out, T number) {
    nlohmann::to_json(out, number);
}

template <thresher::JsonInteger T>
template <class Value>
void nlohmann::adl_serializer<T>::from_json(const Value& in, T& number) {
    using Limits = std::numeric_limits<thresher::IntegerOf<T>>;
    if (const auto* real = in.template get_ptr<const double*>();
        real != nullptr &&
        (std::isnan(*real) || *real < static_cast<double>(Limits::min()) || *real >= std::ldexp(1.0, Limits::digits))) {
        throw std::invalid_argument(in.dump() + " is out of range for a whole number");
    }
    nlohmann::from_json(in, number);
}
// NOLINTEND(readability-identifier-naming)
