#include "common/config/live_keys.h"

#include "common/config/check.h"

#include <algorithm>
#include <map>

namespace thresher {

Json changeLiveKeys(Json config, const std::vector<std::string>& assignments) {
    static const std::map<std::string, std::string> groups{{"weight", "resources"},
                                                           {"priority", "resources"},
                                                           {"max_slots", "resources"},
                                                           {"save_trial_latest", "checkpoint_storage"},
                                                           {"save_trial_best", "checkpoint_storage"},
                                                           {"save_experiment_best", "checkpoint_storage"}};
    // The values are judged in a config of their own, since the stored one may be from another release.
    const std::string bare = writeYaml({{"entrypoint", "true"},
                                        {"searcher", {{"name", "single"}, {"metric", "any"}}},
                                        {"resources", {{"slots_per_trial", config["resources"]["slots_per_trial"]}}}});
    for (const std::string& assignment : assignments) {
        const auto equals = assignment.find('=');
        if (equals == std::string::npos) {
            refuse("setting.not_an_assignment", {{"text", assignment}});
        }
        std::string name = assignment.substr(0, equals);
        std::ranges::replace(name, '-', '_');
        const auto key = std::ranges::find_if(
            groups, [&](const auto& entry) { return name == entry.first || name == entry.second + "." + entry.first; });
        if (key == groups.end()) {
            std::vector<std::string> names(groups.size());
            std::ranges::transform(groups, names.begin(), [](const auto& entry) { return entry.first; });
            refuse("config.not_live", {{"key", name}, {"names", names}});
        }
        const ConfigReport report = checkConfig(bare, {key->second + "." + key->first + assignment.substr(equals)});
        if (!report.ok()) {
            throw Failure(report.errors.front().message, true);
        }
        config[key->second][key->first] = report.config[key->second][key->first];
    }
    return config;
}

} // namespace thresher
