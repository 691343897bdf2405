#include "gui/client/importing.h"

#include "common/config/secrets.h"
#include "common/config/yaml.h"
#include "common/os/process.h"
#include "gui/client/script_draft.h"

#include <algorithm>

namespace thresher {
namespace {

/// The hyperparameter that tells a trial which run it is.
constexpr const char* sourceName = "imported_from";

Json scanRuns(const fs::path& path) {
    if (!fs::exists(path)) {
        refuse("import.failed", {{"path", path.string()}, {"cause", Message{"import.absent"}}});
    }
    const std::string answer = askPython({.moduleName = "thresher.importing",
                                          .arguments = {"scan", path},
                                          .mark = "@thresher runs\n",
                                          .failure = "import.failed",
                                          .subject = path});
    return parseJson(fieldsOf(answer, '\n').at(0));
}

/// A config with a mask in it would pass for one that lacks something which its trials need.
Json withoutSecrets(const Json& config) {
    Secrets secrets;
    secrets.addConfig(config);
    const Json masked = secrets.maskedOptions(config);
    Json kept = Json::object();
    for (const auto& [key, value] : masked.items()) {
        if (toStrictJson(value).find(Secrets::mask) == std::string::npos) {
            kept[key] = value;
        }
    }
    return kept;
}

/// One that allows all of these values. A range lets charts treat numbers as numbers.
Json hyperparameterFor(const std::set<Json>& values) {
    if (values.size() == 1) {
        return {{"type", "const"}, {"val", *values.begin()}};
    }
    const auto isModest = [](const Json& value) { return value.is_number() && std::abs(value.get<double>()) < 1e15; };
    if (!std::ranges::all_of(values, isModest)) {
        return {{"type", "categorical"}, {"vals", values}};
    }
    const double low = *values.begin();
    const double high = *values.rbegin();
    const bool isWhole = std::ranges::all_of(values, &Json::is_number_integer);
    constexpr double wideRatio = 30;
    return {{"type", isWhole ? "int" : "double"},
            {"minval", *values.begin()},
            {"maxval", *values.rbegin()},
            {"log", low > 0 && high / low >= wideRatio}};
}

} // namespace

api::Submit prepareImport(const fs::path& path, const std::string& name, const std::string& metric,
                          const Workspace& workspace) {
    if (workspace.attachment()) {
        refuse("job.needs_own_master");
    }
    const fs::path source = fs::weakly_canonical(fs::absolute(path));
    const Json found = scanRuns(source);
    std::vector<Json> points;
    std::map<std::string, std::set<Json>> values;
    for (const Json& run : found.at("runs")) {
        Json& point = points.emplace_back(withoutSecrets(run.at("config")));
        point[sourceName] = run.at("run");
        for (const auto& [key, value] : point.items()) {
            values[key].insert(value);
        }
    }
    Json space = Json::object();
    for (auto& [key, known] : values) {
        // What a start point leaves out would be drawn.
        for (Json& point : points) {
            known.insert(point[key]);
        }
        space[key] = hyperparameterFor(known);
        if (known.size() == 1) {
            std::ranges::for_each(points, [&](Json& point) { point.erase(key); });
        }
    }
    std::vector<std::string> command = pythonModule("thresher.importing");
    command.emplace_back("replay");
    const Json config{{"name", name.empty() ? (source / "").parent_path().filename().string() : name},
                      {"entrypoint", command},
                      {"data", {{"path", source.string()}}},
                      {"metrics", {{"source", "none"}}},
                      {"hyperparameters", space},
                      {"searcher",
                       {{"name", "random"},
                        {"metric", metric},
                        {"max_trials", points.size()},
                        {"max_concurrent_trials", 4},
                        {"start_points", points}}},
                      {"resources", {{"slots_per_trial", 0}}},
                      {"max_restarts", 0}};
    api::Submit request{.fileName = "import",
                        .configText = Bytes(writeYaml(config)),
                        .snapshot = Bytes(packCode({})),
                        .isLocal = true,
                        .submitter = {currentEnvironment()}};
    for (const Json& warning : found.value("warnings", Json::array())) {
        request.warnings.push_back({"import.warning", {{"text", warning}}});
    }
    return request;
}

} // namespace thresher
