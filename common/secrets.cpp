#include "common/secrets.h"

#include <algorithm>
#include <array>

namespace thresher {
namespace {

/// A shorter value is a switch or a count, and would be found in every other line.
constexpr std::size_t shortestSecret = 8;

/// The password of `scheme://user:password@host`; empty if there is none.
std::string passwordIn(const std::string& url) {
    const auto scheme = url.find("://");
    const auto at = scheme == std::string::npos ? scheme : url.find_first_of("@/ ", scheme + 3);
    const auto colon = at == std::string::npos || url[at] != '@' ? at : url.find(':', scheme + 3);
    return colon < at ? url.substr(colon + 1, at - colon - 1) : "";
}

/// Under other secret names, such as `eos_token`, a number is just that.
bool isNumericPassword(const std::string& key, const Json& value) {
    return value.is_number_integer() && (key.ends_with("password") || key.ends_with("passwd"));
}

} // namespace

void Secrets::addVariables(const std::map<std::string, std::string>& variables) {
    for (const auto& [name, value] : variables) {
        consider(name, value);
    }
}

void Secrets::addConfig(const Json& config) {
    for (const auto& [key, value] : config.items()) {
        if (value.is_structured()) {
            if (key == "webhook") {
                consider("secret", textIn(value, "url"));
            }
            // A hyperparameter such as `pad_token` is a result.
            if (key != "hyperparameters") {
                addConfig(value);
            }
        } else if (isNumericPassword(key, value)) {
            consider(key, value.dump());
        } else if (value.is_string()) {
            const auto& text = value.get_ref<const std::string&>();
            const auto equals = config.is_array() ? text.find('=') : std::string::npos;
            equals == std::string::npos ? consider(key, text)
                                        : consider(text.substr(0, equals), text.substr(equals + 1));
        }
    }
}

std::string Secrets::masked(std::string text) const {
    for (const std::string& secret : m_values) {
        for (auto at = text.find(secret); at != std::string::npos; at = text.find(secret, at + mask.size())) {
            text.replace(at, secret.size(), mask);
        }
    }
    return text;
}

Json Secrets::maskedJson(Json value) const {
    if (value.is_string()) {
        return masked(value.get<std::string>());
    }
    if (value.is_structured()) {
        for (const auto& [key, child] : value.items()) {
            const bool isSecretNumber = isNumericPassword(key, child) && m_values.contains(child.dump());
            child = maskedJson(isSecretNumber ? Json(child.dump()) : std::move(child));
        }
    }
    return value;
}

void Secrets::consider(std::string name, const std::string& value) {
    name = lowerCase(std::move(name));
    constexpr std::array endings{"token",       "secret",      "password",         "passwd",
                                 "apikey",      "api_key",     "access_key",       "secret_key",
                                 "private_key", "account_key", "connection_string"};
    const bool isSecret = std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
    if (std::string secret = isSecret ? value : passwordIn(value); secret.size() >= shortestSecret) {
        // Also as it stands between YAML's double and single quotes.
        const std::string escaped = Json(secret).dump(-1, ' ', false, Json::error_handler_t::replace);
        m_values.insert(escaped.substr(1, escaped.size() - 2));
        std::string doubled;
        std::ranges::for_each(secret, [&](char letter) { doubled.append(letter == '\'' ? 2 : 1, letter); });
        m_values.insert(std::move(doubled));
        m_values.insert(std::move(secret));
    }
}

} // namespace thresher
