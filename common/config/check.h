#pragma once

#include "common/config/yaml.h"
#include "common/os/files.h"

namespace thresher {

struct ConfigReport {
    /// Both in the order of the file.
    std::vector<Diagnostic> errors;
    std::vector<Diagnostic> warnings;
    /// The config with its defaults filled in; null when there are errors.
    Json config;
    /// Neither the config nor the metric's name says which way is better.
    bool isDirectionGuessed = false;

    [[nodiscard]] bool ok() const { return errors.empty(); }
    void error(Location where, std::string code, Json args = {}) {
        errors.push_back({where, {std::move(code), std::move(args)}});
    }
    void warn(Location where, std::string code, Json args = {}) {
        warnings.push_back({where, {std::move(code), std::move(args)}});
    }
};

/// Judges the text alone, and finds all of its errors at once. `overrides` are `a.b=value`.
ConfigReport checkConfig(const std::string& text, const std::vector<std::string>& overrides = {});

/// Refuses a file that cannot be read, or is too large to be a config.
std::string readConfigFile(const fs::path& file);
/// One that a user has named, so that a failure is bad input.
std::string readNamedFile(const fs::path& file);

/// The diagnostic with its file, line and column.
Message located(const std::string& fileName, const Diagnostic& diagnostic);

/// All of the report's errors as one message, a line each.
Message problemsOf(const std::string& fileName, const ConfigReport& report);

} // namespace thresher
