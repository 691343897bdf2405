#include "gui/client/job.h"

#include "common/os/process.h"
#include "gui/client/git_state.h"
#include "gui/client/submission.h"

#include <algorithm>
#include <regex>

namespace thresher {
namespace {

constexpr const char* jobFileName = "job";

/// Arguments stay out of it, since one may be a secret.
std::string nameOfJob(const std::vector<std::string>& words) {
    const auto isScript = [](const std::string& word) { return word.ends_with(".py") || word.ends_with(".sh"); };
    const auto module = std::ranges::find(words.begin(), words.end() - 1, "-m");
    const auto script = std::ranges::find_if(words, isScript);
    if (module < script && module != words.end() - 1) {
        return module[1];
    }
    return fs::path(script != words.end() ? *script : words.front()).filename();
}

/// The first word that is no `NAME=value`.
std::vector<std::string>::const_iterator programIn(const std::vector<std::string>& command) {
    static const std::regex assignment(R"([A-Za-z_]\w{0,200}=)");
    return std::ranges::find_if(command, [&](const std::string& word) {
        return command.size() == 1 || !std::regex_search(word, assignment, std::regex_constants::match_continuous);
    });
}

bool isForShell(const JobOrder& order) {
    std::error_code tooLong;
    return order.command.size() == 1 && order.command[0].find_first_of(" \t\n;|&<>$") != std::string::npos &&
           !fs::exists(order.folder / order.command[0], tooLong);
}

Json configOfJob(const JobOrder& order) {
    const auto program = programIn(order.command);
    std::vector<std::string> words(program, order.command.end());
    if (words.empty() || words.front().find_first_not_of(" \t\n") == std::string::npos) {
        refuse("job.no_command");
    }
    const bool isShellText = isForShell(order);
    Json config{{"entrypoint", isShellText ? Json(words.front()) : Json(words)},
                {"searcher", {{"name", "single"}, {"metric", order.metric}}},
                {"resources", {{"slots_per_trial", order.slots}, {"is_single_node", true}}},
                {"max_restarts", 0}};
    if (isShellText) {
        words = fieldsOf(words.front(), ' ');
        std::erase_if(words,
                      [](const std::string& word) { return word.empty() || word.find('=') != std::string::npos; });
    }
    config["name"] = !order.name.empty() || words.empty() ? order.name : nameOfJob(words);
    if (program != order.command.begin()) {
        config["environment"]["environment_variables"] = std::vector(order.command.begin(), program);
    }
    if (order.after) {
        config["after"] = *order.after;
    }
    return config;
}

} // namespace

std::string shellWord(const std::string& text) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-=:,+@").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    return !text.empty() && std::ranges::all_of(text, isPlain) ? text : shellQuoted(text);
}

std::string JobOrder::commandText() const {
    std::string text;
    for (const std::string& word : command) {
        // Only a value may be in quotes, or the shell would take an assignment for a program.
        const std::size_t value = word.find('=') + 1;
        const bool isSplit = value > 1 && shellWord(word.substr(0, value)) == word.substr(0, value);
        text += (text.empty() ? "" : " ") +
                (isSplit ? word.substr(0, value) + shellWord(word.substr(value)) : shellWord(word));
    }
    return command.size() == 1 ? command.front() : text;
}

std::vector<std::string> JobOrder::arguments() const {
    if (isForShell(*this)) {
        return {"sh", "-c", command[0]};
    }
    std::vector<std::string> words = command;
    words.insert(words.begin(), programIn(command) == command.begin() ? 0 : 1, "env");
    return words;
}

JobOrder jobOrderOf(const api::Config& config) {
    std::vector<Diagnostic> errors;
    const Json written = parseYaml(std::string(config.text.view()), errors).value_or(YamlNode{}).toJson();
    const Json variables = valueAt(written, "environment.environment_variables");
    JobOrder order{.folder = config.codeFolder,
                   .name = textIn(config.config, "name"),
                   .slots = valueAt(config.config, "resources.slots_per_trial"),
                   .metric = textIn(config.config.at("searcher"), "metric"),
                   .overrides = config.overrides};
    for (const Json& list : {variables, config.config.at("entrypoint")}) {
        std::ranges::copy(list, std::back_inserter(order.command));
    }
    if (const Json after = valueAt(config.config, "after"); !after.is_null()) {
        order.after = after.get<ExperimentId>();
    }
    // Submission adds these by itself.
    std::erase_if(order.overrides, [](const std::string& one) {
        return one == "metrics.source=auto" || one.starts_with("webhook.url=");
    });
    return order;
}

api::Submit prepareJob(const JobOrder& order, const Workspace& workspace) {
    Project project =
        inspectProjectText(writeYaml(configOfJob(order)), jobFileName, order.folder, order.overrides, workspace);
    project.isJob = true;
    api::Submit request = packProject(project, jobFileName, order.overrides);
    request.mustFit = true;
    return request;
}

api::Submit prepareTracking(JobOrder order, const fs::path& socket, const Workspace& workspace) {
    if (workspace.attachment()) {
        refuse("job.needs_own_master");
    }
    order.slots = 0;
    Json config = configOfJob(order);
    config["metrics"]["source"] = "auto";
    Project project{.configText = writeYaml(config), .webhook = workspace.webhook(), .isJob = true};
    project.report = checkConfig(project.configText, order.overrides);
    if (!project.report.ok()) {
        throw Failure(problemsOf(jobFileName, project.report), true);
    }
    project.code.root = order.folder;
    // Any other folder may be a home, of which nobody expects a copy.
    if (!trackedFilesIn(order.folder).empty()) {
        if (const Message cause = errorOf([&] { project.code = listCode(order.folder, workspace.root()); })) {
            project.code.warnings = {{"job.code_not_kept", {{"cause", cause}}}};
        }
    }
    api::Submit request = packProject(project, jobFileName, order.overrides);
    request.isLocal = true;
    request.submitter.context = {.tracking = {socket, order.folder}};
    return request;
}

} // namespace thresher
