#include "common/config/yaml.h"

#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace thresher {
namespace {

/// YAML 1.1 wants a dot in every float and a sign on every exponent; `exactText` gives the sign.
std::string floatText(double value) {
    if (std::isnan(value)) {
        return ".nan";
    }
    if (std::isinf(value)) {
        return value > 0 ? ".inf" : "-.inf";
    }
    std::string text = exactText(value);
    if (text.find('.') == std::string::npos) {
        text.insert(std::min(text.find('e'), text.size()), ".0");
    }
    return text;
}

void emitText(YAML::Emitter& out, const std::string& text) {
    static const std::set<std::string> keywords{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
    const std::string lower = lowerCase(text);
    const bool isPlain = !text.empty() && lower.front() >= 'a' && lower.front() <= 'z' && lower.back() != ' ' &&
                         lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./ ") == std::string::npos &&
                         !keywords.contains(lower) && text != "None";
    if (!isPlain) {
        out << YAML::DoubleQuoted;
    }
    out << text;
}

void emitValue(YAML::Emitter& out, const Json& value) {
    if (value.is_object()) {
        out << (value.empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
        for (const auto& [key, child] : value.items()) {
            emitText(out, key);
            emitValue(out, child);
        }
        out << YAML::EndMap;
    } else if (value.is_array()) {
        out << YAML::Flow << YAML::BeginSeq;
        for (const Json& child : value) {
            emitValue(out, child);
        }
        out << YAML::EndSeq;
    } else if (value.is_string()) {
        emitText(out, value.get<std::string>());
    } else if (value.is_null()) {
        out << YAML::Null;
    } else {
        out << (value.is_number_float() ? floatText(value.get<double>()) : value.dump());
    }
}

} // namespace

std::string writeYaml(const Json& value) {
    YAML::Emitter out;
    emitValue(out, value);
    return std::string(out.c_str()) + "\n";
}

} // namespace thresher
