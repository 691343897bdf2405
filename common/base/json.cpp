#include "common/base/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace thresher {
namespace {

std::string dumpReplacingNonFinite(Json value, int indent, Json (*replacement)(double)) {
    std::vector<Json*> pending{&value};
    while (!pending.empty()) {
        Json& next = *pending.back();
        pending.pop_back();
        if (next.is_structured()) {
            for (Json& child : next) {
                pending.push_back(&child);
            }
        } else if (next.is_number_float() && !std::isfinite(next.get<double>())) {
            next = replacement(next.get<double>());
        }
    }
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void flattenInto(Json& flat, const std::string& prefix, const Json& map) {
    for (const auto& [key, child] : map.items()) {
        if (child.is_object() && !child.empty()) {
            flattenInto(flat, prefix + key + ".", child);
        } else {
            flat[prefix + key] = child;
        }
    }
}

} // namespace

std::string exactText(double value) {
    if (std::isnan(value)) {
        return "NaN";
    }
    if (std::isinf(value)) {
        return value > 0 ? "Infinity" : "-Infinity";
    }
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.begin(), text.end(), value).ptr};
}

std::string toStrictJson(Json value, int indent) {
    return dumpReplacingNonFinite(std::move(value), indent, [](double number) { return Json(exactText(number)); });
}

std::string toTaggedJson(Json value) {
    return dumpReplacingNonFinite(std::move(value), -1,
                                  [](double number) { return Json{{"$float", exactText(number)}}; });
}

std::string displayText(const Json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    if (!value.is_number_float()) {
        return toStrictJson(value);
    }
    const auto number = value.get<double>();
    if (!std::isfinite(number)) {
        return exactText(number);
    }
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.begin(), text.end(), number, std::chars_format::general, 6).ptr};
}

Json flattenMaps(const Json& value) {
    Json flat = Json::object();
    flattenInto(flat, "", value);
    return flat;
}

Json valueAt(const Json& map, std::string_view dottedName) {
    for (auto dot = dottedName.find('.'); !map.contains(dottedName); dot = dottedName.find('.', dot + 1)) {
        if (dot == std::string_view::npos) {
            return {};
        }
        if (const auto group = map.find(dottedName.substr(0, dot)); group != map.end() && group->is_object()) {
            return valueAt(*group, dottedName.substr(dot + 1));
        }
    }
    return map.at(dottedName);
}

std::string textIn(const Json& map, const char* name) {
    const auto found = map.find(name);
    return found != map.end() && found->is_string() ? found->get<std::string>() : "";
}

std::string lowerCase(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

} // namespace thresher
