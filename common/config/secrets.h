#pragma once

#include "common/base/fields.h"

#include <filesystem>
#include <map>

namespace thresher {

/// Values that must stay out of logs and exports. They are told by their names, such as HF_TOKEN or secret_key.
class Secrets {
public:
    static constexpr std::string_view mask = "SECRET_REMOVED";

    void addVariables(const std::map<std::string, std::string>& variables);
    /// Those under such keys, in `NAME=value` texts and options of the entrypoint, and the passwords in URLs.
    void addConfig(const Json& config);
    /// Those of a `.env` file, and the private keys in any file.
    void addFile(const std::filesystem::path& file, std::string_view contents);
    void add(const Secrets& others);

    /// For code and configs, where a word that a `.env` file has as a password, such as `training`, means itself.
    [[nodiscard]] Secrets withoutPlainWords() const;

    [[nodiscard]] std::string masked(std::string text) const;
    [[nodiscard]] Bytes masked(const Bytes& text) const;
    /// Each text in it.
    [[nodiscard]] Json maskedJson(Json value) const;
    /// The same text, unless it has a secret.
    [[nodiscard]] std::string maskedJsonText(const std::string& text) const;
    /// Also whatever stands under a secret's name, however short it is.
    [[nodiscard]] Json maskedOptions(Json options, const std::string& name = "") const;
    [[nodiscard]] bool isEmpty() const { return m_values.empty(); }

private:
    /// Where a value is masked. The wider one wins, in whatever order the sources are added.
    enum class Scope : std::uint8_t { NotInCode, Everywhere };

    void consider(const std::string& name, const std::string& value);
    void keep(const std::string& secret);

    /// Backwards, so that one which another begins with comes after that.
    std::map<std::string, Scope, std::greater<>> m_values;
};

} // namespace thresher
