#include "gui/master/client/submission.h"

#include "common/config/experiment_config.h"
#include "common/places.h"
#include "common/process.h"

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
        refuse("config.trial_class", {{"entrypoint", entrypoint}});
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

/// This machine has a link's default folder if it is like the servers, and else the project's own, as on a laptop.
std::map<std::string, std::string> localLinksOf(const Project& project) {
    std::map<std::string, std::string> links;
    for (const auto& [path, folders] : project.report.config.at("links").items()) {
        const std::string usual = folders.value("default", "");
        std::error_code unknowable;
        if (!folders.contains(localAgentName) && !fs::exists(expandHome(usual), unknowable) &&
            fs::exists(project.code.root / path, unknowable)) {
            links[path] = project.code.root / path;
        }
    }
    return links;
}

} // namespace

fs::path demoConfig() {
    return sharedDataFolder() / "demo" / "demo.yaml";
}

Project inspectProject(const fs::path& configFile, const fs::path& codeFolder,
                       const std::vector<std::string>& overrides, const Workspace& workspace) {
    Project project{.configText = readConfigFile(configFile)};
    project.report = checkConfig(project.configText, overrides);
    if (!project.report.ok()) {
        throw Failure(problemsOf(configFile, project.report), true);
    }
    const Json& config = project.report.config;
    std::set<std::string> linked;
    for (const auto& [path, folders] : config.at("links").items()) {
        linked.insert(path);
    }
    const fs::path context =
        fs::absolute(configFile).parent_path() / (config.at("context").is_null() ? "" : expandHome(config["context"]));
    project.code = listCode(codeFolder.empty() ? context : codeFolder, workspace.root(), largestSnapshot, linked);
    checkEntrypoint(config.at("entrypoint"), project.code, linked);
    if (fs::exists(project.code.root / "startup-hook.sh")) {
        project.code.warnings.push_back({"entrypoint.startup_hook"});
    }
    return project;
}

api::Submit prepareSubmission(const fs::path& configFile, const fs::path& codeFolder,
                              const std::vector<std::string>& overrides, const Workspace& workspace) {
    const Project project = inspectProject(configFile, codeFolder, overrides, workspace);
    return {.fileName = configFile.filename(),
            .configText = Bytes(project.configText),
            .overrides = overrides,
            .codeFolder = project.code.root,
            .snapshot = Bytes(packCode(project.code)),
            .warnings = project.code.warnings,
            .localLinks = localLinksOf(project)};
}

} // namespace thresher
