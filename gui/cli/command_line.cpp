#include "gui/cli/command_line.h"

#include "gui/cli/commands.h"
#include "gui/cli/completion.h"
#include "gui/cli/det_spellings.h"

#include <algorithm>
#include <iostream>

namespace thresher::cli {
namespace {

void addAllCommands(CommandGroup program) {
    addRunAndDemo(program);
    addInit(program);
    addTrackAndImport(program);
    addTensorboard(program);
    addShellCommands(program);
    addConfigCommands(program);
    addExperimentCommands(program);
    addSearchCommands(program);
    addTrialCommands(program);
    addCheckpointCommands(program);
    addModelCommands(program);
    addAgentCommands(program);
    addMasterCommands(program);
    addAttachCommands(program);
    addPersonCommands(program);
    addWorkspaceCommands(program);
    addWebhookCommands(program);
}

/// The user's own command must not pass through the parser, which would take `[a,b]` apart.
std::optional<std::vector<std::string>> takeCommand(std::vector<std::string>& words) {
    const auto dashes = std::ranges::find(words, "--");
    auto name = words.begin();
    while (name < dashes && name->starts_with('-')) {
        name += *name == "--workspace" && name + 1 < dashes ? 2 : 1;
    }
    if (dashes == words.end() || name == dashes || (*name != "run" && *name != "track")) {
        return std::nullopt;
    }
    std::vector<std::string> command(dashes + 1, words.end());
    // No program's name ends like this.
    if (*name == "run" && !command.empty() && (command[0].ends_with(".yaml") || command[0].ends_with(".yml"))) {
        return std::nullopt;
    }
    words.erase(dashes, words.end());
    return command;
}

/// Names the last command that was understood, and suggests one of those under it.
[[noreturn]] void refuseUsage(const CLI::App& app, const CLI::ParseError& error) {
    const CLI::App* command = &app;
    std::string name = app.get_name();
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
        name += " " + command->get_name();
    }
    std::vector<std::string> known;
    for (const CLI::App* child : command->get_subcommands([](const CLI::App*) { return true; })) {
        known.push_back(child->get_name());
    }
    const auto unknown = app.remaining(true);
    Message hint = unknown.empty() ? Message{} : suggestion(unknown.front(), known);
    if (!unknown.empty() && (name == "thresher run" || name == "thresher track")) {
        hint = {"job.after_hyphens", {{"command", name}}};
    }
    refuse("cli.usage", {{"cause", error.what()}, {"hint", hint}, {"command", name}});
}

} // namespace

int execute(int argc, char** argv) {
    CLI::App app("Thresher runs hyperparameter searches, and keeps their metrics and checkpoints.", "thresher");
    app.set_version_flag("--version", THRESHER_VERSION);
    app.footer("Start with `thresher demo`. For your own code: `thresher run -- python3 train.py`, or `thresher run "
               "search.yaml`.\n"
               "Exit status: 0 done, 1 the work failed, 2 bad input.");
    Invocation invocation;
    addAllCommands({app, invocation});

    if (argc > 1 && std::string_view(argv[1]) == "--complete") {
        for (const std::string& offer : completionsOf(app, {argv + 2, argv + argc})) {
            std::cout << offer << '\n';
        }
        return 0;
    }
    std::vector<std::string> words(argv + 1, argv + argc);
    invocation.common.command = takeCommand(words);
    words = fromDetSpellings(std::move(words));
    std::ranges::reverse(words);
    try {
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) {
            return app.exit(error);
        }
        refuseUsage(app, error);
    }
    if (!invocation.run) {
        refuse("cli.no_command", {{"help", app.help()}});
    }
    return invocation.run();
}

} // namespace thresher::cli
