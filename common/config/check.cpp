#include "common/config/check.h"

#include "common/base/limits.h"
#include "common/config/eras.h"
#include "common/config/key_checker.h"
#include "common/config/metric_names.h"
#include "common/config/rules.h"
#include "common/config/sweeps.h"

#include <algorithm>

namespace thresher {
namespace {

void settleDirection(ConfigReport& report) {
    if (Json& searcher = report.config["searcher"]; searcher["smaller_is_better"].is_null()) {
        const std::string metric = searcher["metric"];
        searcher["smaller_is_better"] = smallerIsBetterByDefault(metric);
        report.isDirectionGuessed = !metric.empty() && !smallerIsBetterByName(metric).has_value();
    }
}

} // namespace

ConfigReport checkConfig(const std::string& text, const std::vector<std::string>& overrides) {
    ConfigReport report;
    if (std::ssize(text) > largestConfig) {
        report.error({1, 1}, "limit.config", {{"limit", sizeText(largestConfig)}});
        return report;
    }
    auto root = parseYaml(text, report.errors);
    if (root && !root->isMap()) {
        report.error(root->location, "config.not_a_map");
    } else if (root) {
        for (const std::string& assignment : overrides) {
            applyOverride(*root, assignment, report.errors);
        }
        readNoneAsNullInConfig(*root);
        root->keyLocation = root->location;
        if (translateSweep(*root, report) && modernise(*root, report)) {
            Json config = checkAgainstKeys(*root, report);
            checkRules(*root, config, report);
            if (report.ok()) {
                report.config = std::move(config);
                settleDirection(report);
            }
        }
    }
    std::ranges::stable_sort(report.errors, {}, &Diagnostic::location);
    std::ranges::stable_sort(report.warnings, {}, &Diagnostic::location);
    return report;
}

std::string readConfigFile(const fs::path& file) {
    std::error_code error;
    if (const auto size = fs::file_size(file, error); !error && size > largestConfig) {
        refuse("config.too_large", {{"path", file.string()}, {"limit", sizeText(largestConfig)}});
    }
    return readNamedFile(file);
}

std::string readNamedFile(const fs::path& file) {
    try {
        return readFile(file);
    } catch (const Failure& failure) {
        throw Failure(failure.message(), true);
    }
}

Message located(const std::string& fileName, const Diagnostic& diagnostic) {
    const auto [line, column] = diagnostic.location;
    if (line == 0) {
        return {"config.in_override", {{"problem", diagnostic.message}}};
    }
    return {"config.in_file",
            {{"file", fileName}, {"line", line}, {"column", column}, {"problem", diagnostic.message}}};
}

Message problemsOf(const std::string& fileName, const ConfigReport& report) {
    Json lines = Json::array();
    for (const Diagnostic& error : report.errors) {
        lines.push_back(located(fileName, error));
    }
    return {"config.problems", {{"lines", lines}}};
}

} // namespace thresher
