#include "common/config/secrets.h"

#include "common/config/secret_files.h"
#include "common/config/secret_names.h"

#include <algorithm>
#include <ranges>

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

bool isPlainWord(const std::string& value) {
    constexpr std::size_t longestWord = 15;
    return value.size() >= shortestSecret && value.size() <= longestWord &&
           std::ranges::all_of(value, [](char one) { return one >= 'a' && one <= 'z'; });
}

/// With a zero byte between its letters, which fits either byte order.
std::string inUtf16(const std::string& ascii) {
    std::string wide;
    for (const char letter : ascii) {
        wide.append(wide.empty() ? 0 : 1, '\0').push_back(letter);
    }
    return wide;
}

} // namespace

void Secrets::addVariables(const std::map<std::string, std::string>& variables) {
    for (const auto& [name, value] : variables) {
        consider(name, value);
    }
}

void Secrets::addConfig(const Json& config) {
    for (const auto& [key, value] : config.items()) {
        if (key == "entrypoint" || key == "resume_args") {
            for (const CommandValue& option : valuesInCommand(value)) {
                consider(isSecretOption(option) ? option.name : "", option.value);
            }
        } else if (value.is_structured()) {
            if (key == "webhook") {
                consider("secret", textIn(value, "url"));
            }
            for (const Json& item : value) {
                if (value.is_array() && item.is_string()) {
                    consider(key, item.get<std::string>());
                }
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

void Secrets::addFile(const std::filesystem::path& file, std::string_view contents) {
    for (const std::string& line : privateKeyLinesIn(contents)) {
        keep(line);
    }
    if (!isEnvFile(file)) {
        return;
    }
    const bool isUtf16 = contents.find('\0') != std::string_view::npos;
    for (const auto& [name, value] : variablesInEnvFile(contents)) {
        const bool isWhole = isSecretInEnvFile(name, value);
        const std::string secret = isWhole ? value : passwordIn(value);
        // As in postgres://postgres:postgres@db, which hides nothing.
        if (!isWhole && value.find(secret) != value.rfind(secret)) {
            continue;
        }
        if (isPlainWord(secret)) {
            m_values.try_emplace(secret, Scope::NotInCode);
        } else {
            keep(secret);
            keep(passwordIn(value));
        }
        if (isUtf16 && secret.size() >= shortestSecret) {
            m_values[inUtf16(secret)] = Scope::Everywhere;
        }
    }
}

void Secrets::add(const Secrets& others) {
    for (const auto& [value, scope] : others.m_values) {
        Scope& own = m_values[value];
        own = std::max(own, scope);
    }
}

Secrets Secrets::withoutPlainWords() const {
    Secrets rest = *this;
    std::erase_if(rest.m_values, [](const auto& entry) { return entry.second == Scope::NotInCode; });
    return rest;
}

Bytes Secrets::masked(const Bytes& text) const {
    return Bytes(masked(std::string(text.view())));
}

std::string Secrets::masked(std::string text) const {
    for (const std::string& secret : std::views::keys(m_values)) {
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

std::string Secrets::maskedJsonText(const std::string& text) const {
    return masked(text) == text ? text : toStrictJson(maskedJson(parseJson(text)));
}

Json Secrets::maskedOptions(Json options, const std::string& name) const {
    if (options.is_structured()) {
        // What a map such as `api_keys` holds is secret, whatever its own keys are.
        const bool passesNameOn = options.is_array() || isSecret(name, "");
        for (const auto& [key, child] : options.items()) {
            child = maskedOptions(std::move(child), passesNameOn ? name : key);
        }
        return options;
    }
    const std::string text = options.is_string() ? options.get<std::string>() : "";
    const bool isHidden = text.empty() ? isNumericPassword(name, options) : isSecret(name, text);
    return isHidden ? Json(mask) : maskedJson(std::move(options));
}

void Secrets::consider(const std::string& name, const std::string& value) {
    if (value.size() >= shortestSecret) {
        keep(isSecret(name, value) ? value : passwordIn(value));
    }
}

void Secrets::keep(const std::string& secret) {
    if (secret.size() < shortestSecret) {
        return;
    }
    m_values[secret] = Scope::Everywhere;
    // Also as it stands between YAML's double and single quotes.
    const std::string escaped = Json(secret).dump(-1, ' ', false, Json::error_handler_t::replace);
    m_values[escaped.substr(1, escaped.size() - 2)] = Scope::Everywhere;
    std::string doubled;
    std::ranges::for_each(secret, [&](char letter) { doubled.append(letter == '\'' ? 2 : 1, letter); });
    m_values[std::move(doubled)] = Scope::Everywhere;
    // A log is masked line by line. A line with spaces is a key's frame, which other texts have too.
    for (const auto part : std::views::split(secret, '\n')) {
        std::string line(part.begin(), part.end());
        std::erase(line, '\r');
        if (line.size() >= shortestSecret && line.find(' ') == std::string::npos) {
            m_values[std::move(line)] = Scope::Everywhere;
        }
    }
}

} // namespace thresher
