#include "common/config/secrets.h"

#include "common/config/command_values.h"

#include <algorithm>
#include <cctype>
#include <regex>

namespace thresher {
namespace {

/// A shorter value is a switch or a count, and would be found in every other line.
constexpr std::size_t shortestSecret = 8;
/// No name of a secret is longer, and a regex takes stack for each letter.
constexpr std::size_t mostLetters = 100;

/// The password of `scheme://user:password@host`; empty if there is none.
std::string passwordIn(const std::string& url) {
    const auto scheme = url.find("://");
    const auto at = scheme == std::string::npos ? scheme : url.find_first_of("@/ ", scheme + 3);
    const auto colon = at == std::string::npos || url[at] != '@' ? at : url.find(':', scheme + 3);
    return colon < at ? url.substr(colon + 1, at - colon - 1) : "";
}

/// In lower case, with `_` between its words and before the first.
std::string wordsOf(const std::string& name) {
    std::string words = "_";
    for (std::size_t at = 0; at < name.size(); ++at) {
        const auto letter = static_cast<unsigned char>(name[at]);
        if (at > 0 && std::isupper(letter) != 0 && std::islower(static_cast<unsigned char>(name[at - 1])) != 0) {
            words += '_';
        }
        words += std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : '_';
    }
    return words;
}

/// Unlike the name of a column or a file, which may stand under `sort_key` or `password_file`.
bool looksGenerated(const std::string& value) {
    constexpr std::size_t shortestKey = 16;
    return value.size() >= shortestKey && value.find_first_of("0123456789") != std::string::npos &&
           value.find(' ') == std::string::npos && !value.starts_with('/') && std::ranges::count(value, '_') < 3;
}

bool isSecret(const std::string& name, const std::string& value) {
    static const std::regex ofTokenizer("_(bos|eos|unk|pad|sep|cls|mask|sos|eot|eod|start|end|stop|blank|special|image|"
                                        "placeholder|initializer|class|prefix|suffix|delimiter|per)_token$");
    static const std::regex certain(
        "(token|secrets?|passwords?|passwd|passphrase|connection_string|_auth|_authorization|"
        "_webhooks?(_urls?)?|(api|access|auth)_tokens|"
        "(api|access|secret|private|account|license|wandb|openai|anthropic)_?keys?)$");
    static const std::regex possible("(keys?|credentials?)$|_(secret|password|passwd)_");
    const std::string words = wordsOf(name.substr(name.size() - std::min(name.size(), mostLetters)));
    return std::regex_search(words, certain) ? !std::regex_search(words, ofTokenizer)
                                             : looksGenerated(value) && std::regex_search(words, possible);
}

/// Stricter than for a config's keys: an option's name may be a switch's, and `--metric_key` or `--s3-key` name data.
bool isSecretOption(const CommandValue& option) {
    static const std::regex ofSwitch("^_+(no|use|skip|disable|enable|with|without|add|ask|prompt|require)_");
    static const std::regex ofPassword("(password|passwd|passphrase)$");
    static const std::regex plainWord("[a-z_-]{1,15}(\\.[a-z]{1,4})?|[0-9]{1,15}");
    const std::string words = wordsOf(option.name.substr(0, mostLetters));
    if (!isSecret(option.name, "") || (!option.isAssigned && std::regex_search(words, ofSwitch))) {
        return false;
    }
    return std::regex_search(words, ofPassword) || !std::regex_match(option.value, plainWord);
}

/// Under other secret names, such as `video_token`, a number is just that.
bool isNumericPassword(const std::string& key, const Json& value) {
    return value.is_number_integer() && (lowerCase(key).ends_with("password") || lowerCase(key).ends_with("passwd"));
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
    if (value.size() < shortestSecret) {
        return;
    }
    if (std::string secret = isSecret(name, value) ? value : passwordIn(value); secret.size() >= shortestSecret) {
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
