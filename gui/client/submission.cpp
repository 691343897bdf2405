#include "gui/client/submission.h"

#include "common/config/experiment_config.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "gui/client/git_state.h"
#include "gui/client/neighbours.h"
#include "gui/client/script_draft.h"
#include "gui/client/script_kinds.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace thresher {
namespace {

/// The script that a simple command runs; empty if only running it can tell.
std::string scriptOf(const Json& entrypoint) {
    std::vector<std::string> words;
    if (entrypoint.is_array()) {
        words = entrypoint.get<std::vector<std::string>>();
    } else {
        std::istringstream text(entrypoint.get<std::string>());
        words.assign(std::istream_iterator<std::string>(text), {});
    }
    const std::string program = fs::path(words.at(0)).filename();
    std::string script = words[0].starts_with("./") ? words[0] : "";
    if (script.empty() && (program.starts_with("python") || program == "bash" || program == "sh")) {
        const auto argument =
            std::find_if(words.begin() + 1, words.end(), [](const auto& word) { return word != "-u"; });
        const bool isScript = argument != words.end() && (argument->ends_with(".py") || argument->ends_with(".sh"));
        script = isScript ? *argument : "";
    }
    const bool isLiteral = script.find_first_of("$`'\"\\*?[{~;&|<>()") == std::string::npos && !script.starts_with('-');
    return isLiteral && staysInside(script) ? fs::path(script).lexically_normal().string() : "";
}

void checkEntrypoint(const Json& entrypoint, const CodeListing& code, const std::set<std::string>& linked) {
    if (namesTrialClass(entrypoint)) {
        const std::string text = entrypoint;
        if (const auto end = text.find(".py:");
            end != std::string::npos && fs::is_regular_file(code.root / text.substr(0, end + 3))) {
            refuse("entrypoint.names_file", {{"name", text.substr(0, end) + text.substr(end + 3)}});
        }
        return;
    }
    if (entrypoint.is_string()) {
        const std::string text = entrypoint;
        const std::string program = text.substr(0, text.find(' '));
        if (program.ends_with(".py") && program.find('/') == std::string::npos && fs::exists(code.root / program)) {
            refuse("entrypoint.needs_interpreter", {{"script", program}});
        }
    }
    const std::string script = scriptOf(entrypoint);
    const auto provides = [&](const CodeListing::Entry& entry) {
        return entry.path == script || (entry.type == fs::file_type::symlink && script.starts_with(entry.path + "/"));
    };
    const auto leadsToIt = [&](const std::string& link) { return (script + "/").starts_with(link + "/"); };
    if (script.empty() || std::ranges::any_of(code.entries, provides) || std::ranges::any_of(linked, leadsToIt)) {
        return;
    }
    if (fs::exists(code.root / script)) {
        refuse("entrypoint.ignored", {{"script", script}});
    }
    std::vector<std::string> similar;
    for (const CodeListing::Entry& entry : code.entries) {
        if (fs::path(entry.path).extension() == fs::path(script).extension()) {
            similar.push_back(entry.path);
        }
    }
    refuse("entrypoint.missing",
           {{"script", script}, {"folder", code.root.string()}, {"hint", suggestion(script, similar)}});
}

/// Where the config leaves it open, the code tells whether the script reports by itself. Empty if nothing need be said.
std::string metricsSourceFor(const Project& project) {
    const Json& config = project.report.config;
    const auto isSet = [](const Json& value) { return !value.is_null(); };
    if (std::ranges::any_of(config["metrics"], isSet) || isSet(config["checkpoint_pattern"])) {
        return "";
    }
    const std::string script = scriptOf(config["entrypoint"]);
    const bool isPython = script.ends_with(".py");
    if (isPlain(config)) {
        return usesCoreApi(project.code, isPython ? script : "") ? "none" : "";
    }
    if (isPython && std::ranges::count(project.code.entries, script, &CodeListing::Entry::path) > 0) {
        return usesCoreApi(project.code, script) ? "" : "auto";
    }
    const bool isWatched = project.isJob || (!namesTrialClass(config["entrypoint"]) && mentionsTracker(project.code));
    return isWatched && !usesCoreApi(project.code, "") ? "auto" : "";
}

/// This machine has a link's default folder if it is like the servers, and else the project's own, as on a laptop.
std::map<std::string, std::string> localLinksOf(const Project& project) {
    std::map<std::string, std::string> links;
    for (const auto& [path, folders] : project.report.config.at("links").items()) {
        const std::string usual = folders.value("default", "");
        std::error_code unknowable;
        if (!folders.contains(localAgentName) && !fs::exists(expandHome(usual), unknowable) &&
            fs::exists(project.code.root / path, unknowable)) {
            links[path] = (project.code.root / path).lexically_normal();
        }
    }
    return links;
}

api::Submitter submitterOf(const Project& project) {
    if (project.isAttached) {
        return {};
    }
    return {currentEnvironment(), {.neighbours = neighboursOf(project.code, toStrictJson(project.report.config))}};
}

/// Without defaults. The text has passed its check.
Json writtenConfig(const std::string& text, const std::vector<std::string>& overrides) {
    std::vector<Diagnostic> errors;
    YamlNode root = parseYaml(text, errors).value();
    std::ranges::for_each(overrides, [&](const std::string& one) { applyOverride(root, one, errors); });
    return root.toJson();
}

CodeListing codeFor(const Json& config, const fs::path& folder, const Workspace& workspace) {
    std::set<std::string> linked;
    for (const auto& [path, folders] : config.at("links").items()) {
        linked.insert(path);
    }
    CodeListing code = listCode(folder, workspace.root(), largestSnapshot, linked);
    checkEntrypoint(config.at("entrypoint"), code, linked);
    return code;
}

} // namespace

fs::path demoConfig() {
    const bool hasTrainer = fs::exists(programFolder() / "thresher-train");
    return sharedDataFolder() / "demo" / (hasTrainer ? "demo.yaml" : "light.yaml");
}

Project inspectProject(const fs::path& configFile, const fs::path& codeFolder,
                       const std::vector<std::string>& overrides, const Workspace& workspace) {
    return inspectProjectText(readConfigFile(configFile), configFile, codeFolder, overrides, workspace);
}

Project inspectProjectText(std::string configText, const fs::path& configFile, const fs::path& codeFolder,
                           const std::vector<std::string>& overrides, const Workspace& workspace) {
    Project project{.configText = std::move(configText)};
    project.report = checkConfig(project.configText, overrides);
    if (!project.report.ok()) {
        throw Failure(problemsOf(configFile, project.report), true);
    }
    const Json& config = project.report.config;
    const fs::path context =
        fs::absolute(configFile).parent_path() / (config.at("context").is_null() ? "" : expandHome(config["context"]));
    project.code = codeFor(config, codeFolder.empty() ? context : codeFolder, workspace);
    if (namesTrialClass(config.at("entrypoint"))) {
        project.findings = optunaAssignments(writtenConfig(project.configText, overrides), project.code);
    }
    project.isAttached = workspace.attachment().has_value();
    project.webhook = valueAt(config, "webhook.url").is_null() ? workspace.webhook() : "";
    return project;
}

api::Code packCodeFor(const Json& config, const fs::path& codeFolder, const Workspace& workspace) {
    const Project project{.report = {.config = config},
                          .code = codeFor(config, codeFolder, workspace),
                          .isAttached = workspace.attachment().has_value()};
    return {project.code.root,    Bytes(packCode(project.code)), localLinksOf(project), gitStateOf(project.code.root),
            submitterOf(project), project.code.warnings};
}

api::Submit prepareSubmission(const fs::path& configFile, const fs::path& codeFolder,
                              const std::vector<std::string>& overrides, const Workspace& workspace) {
    return packProject(inspectProject(configFile, codeFolder, overrides, workspace), configFile, overrides);
}

api::Submit packProject(const Project& project, const fs::path& configFile, std::vector<std::string> overrides) {
    if (const std::string source = metricsSourceFor(project); !source.empty()) {
        overrides.push_back("metrics.source=" + source);
    }
    overrides.insert(overrides.end(), project.findings.begin(), project.findings.end());
    if (!project.webhook.empty()) {
        overrides.push_back("webhook.url=" + toStrictJson(project.webhook));
    }
    return {.fileName = configFile.filename(),
            .configText = Bytes(project.configText),
            .overrides = std::move(overrides),
            .codeFolder = project.code.root,
            .snapshot = Bytes(packCode(project.code)),
            .warnings = project.code.warnings,
            .localLinks = localLinksOf(project),
            .git = gitStateOf(project.code.root),
            .submitter = submitterOf(project),
            .isJob = project.isJob};
}

} // namespace thresher
