#include "gui/cli/command_line.h"

#include "gui/cli/commands.h"
#include "gui/cli/completion.h"
#include "gui/cli/det_spellings.h"

#include <iostream>

namespace thresher::cli {
namespace {

void addAllCommands(CommandGroup program) {
    addRunAndDemo(program);
    addInit(program);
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
    const Message hint = unknown.empty() ? Message{} : suggestion(unknown.front(), known);
    refuse("cli.usage", {{"cause", error.what()}, {"hint", hint}, {"command", name}});
}

} // namespace

int execute(int argc, char** argv) {
    CLI::App app("Thresher runs hyperparameter searches, and keeps their metrics and checkpoints.", "thresher");
    app.set_version_flag("--version", THRESHER_VERSION);
    app.footer("Start with `thresher demo`, or `thresher run search.yaml` for your own code.\n"
               "Exit status: 0 done, 1 the work failed, 2 bad input.");
    Invocation invocation;
    addAllCommands({app, invocation});

    if (argc > 1 && std::string_view(argv[1]) == "--complete") {
        for (const std::string& offer : completionsOf(app, {argv + 2, argv + argc})) {
            std::cout << offer << '\n';
        }
        return 0;
    }
    std::vector<std::string> words = fromDetSpellings({argv + 1, argv + argc});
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
