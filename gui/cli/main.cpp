#include "common/wire/agent_protocol.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace thresher::cli {
namespace {

using Command = std::function<int(const Arguments&)>;

/// Describes the command line, and maps it to a command and its Arguments.
class CommandLine {
public:
    CommandLine() {
        m_app.set_version_flag("--version", THRESHER_VERSION);
        m_app.footer("Start with `thresher demo`, or `thresher run search.yaml` for your own code.\n"
                     "Exit status: 0 done, 1 the work failed, 2 bad input.");
        addCommonOptions(m_app);
        addSubmissionOptions(add(m_app, "run", "Submit an experiment, wait for it, and print the result", run));
        auto& demoCommand = add(m_app, "demo", "Run an ASHA search over small networks on Fashion-MNIST", demo);
        addOverrides(demoCommand);
        addCpuSlots(demoCommand);
        addConfigCommands(group("config", "Check and preview a config without running it"));
        addExperimentCommands(group("experiment", "Create, watch and steer experiments"));
        addTrialCommands(group("trial", "Read trials, their metrics and their logs"));
        addCheckpointCommands(group("checkpoint", "List and download checkpoints"));
        addAgentCommands(group("agent", "The machines that run trials"));
        auto& serve = add(m_app, "serve", "Run the master in the foreground", serveMaster);
        addCpuSlots(serve);
        serve.add_flag("--background", m_arguments.background)->group("");
        add(m_app, "shutdown", "Stop the master, the local agent and its runs", shutDown);
        add(m_app, "key", "Print the master's public key, for `thresher-agentd --allow`", printKey);
    }

    int execute(int argc, char** argv) {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() == 0) {
                return m_app.exit(error);
            }
            const auto [command, name] = deepestCommand();
            std::vector<std::string> known;
            for (const CLI::App* child : command->get_subcommands([](const CLI::App*) { return true; })) {
                known.push_back(child->get_name());
            }
            const auto unknown = m_app.remaining(true);
            const Message hint = unknown.empty() ? Message{} : suggestion(unknown.front(), known);
            refuse("cli.usage", {{"cause", error.what()}, {"hint", hint}, {"command", name}});
        }
        if (!m_command) {
            refuse("cli.no_command", {{"help", m_app.help()}});
        }
        return m_command(m_arguments);
    }

private:
    [[nodiscard]] std::pair<const CLI::App*, std::string> deepestCommand() const {
        const CLI::App* command = &m_app;
        std::string name = m_app.get_name();
        while (!command->get_subcommands().empty()) {
            command = command->get_subcommands().front();
            name += " " + command->get_name();
        }
        return {command, name};
    }

    CLI::App& group(const char* name, const char* help, CLI::App* parent = nullptr) {
        CLI::App& command = *(parent != nullptr ? parent : &m_app)->add_subcommand(name, help);
        command.footer("");
        addCommonOptions(command);
        return command;
    }

    CLI::App& add(CLI::App& parent, const char* name, const char* help, const Command& command) {
        return *group(name, help, &parent).callback([this, command] { m_command = command; });
    }

    CLI::App& addWithId(CLI::App& parent, const char* name, const char* help, const Command& command, const char* id) {
        CLI::App& added = add(parent, name, help, command);
        added.add_option(id, m_arguments.id, "Its number")->type_name("")->required();
        return added;
    }

    void addCommonOptions(CLI::App& command) {
        command.require_subcommand(0, 1);
        command
            .add_option("--workspace", m_arguments.workspace,
                        "The data folder; else THRESHER_WORKSPACE, else ~/.local/share/thresher")
            ->type_name("DIR");
        command.add_flag("--json", m_arguments.json, "Print one JSON document, for scripts");
    }

    void addOverrides(CLI::App& command) {
        command
            .add_option("--set", m_arguments.overrides, "Override a key, as in searcher.max_trials=8; may be repeated")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
    }

    void addCpuSlots(CLI::App& command) {
        command.add_option("--cpu-slots", m_arguments.cpuSlots, "Run up to N trials at once on this machine's CPUs")
            ->check(CLI::Range(1, wire::mostCpuSlots).description(""))
            ->type_name("N");
    }

    void addConfigFile(CLI::App& command) {
        command.add_option("FILE", m_arguments.file, "The experiment's YAML config")->type_name("")->required();
        addOverrides(command);
    }

    void addSubmissionOptions(CLI::App& command) {
        addConfigFile(command);
        command.add_option("DIR", m_arguments.folder, "The code's folder; by default the config's")->type_name("");
        addCpuSlots(command);
        command.add_flag("--local", m_arguments.local, "Run on this machine even if servers have been added");
    }

    void addConfigCommands(CLI::App& config) {
        addConfigFile(add(config, "check", "Report every error and warning, with line and column", configCheck));
        addConfigFile(add(config, "preview", "Show the brackets, rungs and expected cost", configPreview));
        add(config, "schema", "Print the JSON Schema of configs, for editors", configSchema);
        add(config, "reference", "Print the reference of all keys", configReferencePage);
    }

    void addExperimentCommands(CLI::App& experiment) {
        using enum api::Action;
        auto& create = add(experiment, "create", "Submit an experiment, and return at once", experimentCreate);
        addSubmissionOptions(create);
        create.add_flag("--paused", m_arguments.paused, "Start nothing until it is resumed");
        add(experiment, "list", "List experiments", experimentList)
            .add_flag("-a,--all", m_arguments.all, "Archived ones too");
        addWithId(experiment, "show", "Show state, best trial and warnings", experimentShow, "ID");
        addWithId(experiment, "wait", "Wait for its end; exit 1 unless it completes", experimentWait, "ID");
        addWithId(experiment, "config", "Print its config with defaults and seed filled in", experimentConfig, "ID")
            .add_flag("--original", m_arguments.original, "The file as it was written");
        for (const auto& [action, help] :
             {std::pair{Pause, "Ask its trials to save and exit, until it is resumed"},
              {Resume, "Go on after a pause"},
              {Cancel, "Ask its trials to save and exit, and end it"},
              {Kill, "End it and its trials at once"},
              {Archive, "Hide an ended experiment from lists"},
              {Unarchive, "Show it in lists again"},
              {Delete, "Remove an ended experiment for good, with its metrics, logs and checkpoints"}}) {
            addWithId(experiment, nameOf(action).c_str(), help, std::bind_front(experimentChange, action), "ID");
        }
    }

    void addTrialCommands(CLI::App& trial) {
        addWithId(trial, "list", "List an experiment's trials", trialList, "EXPERIMENT");
        addWithId(trial, "show", "Show a trial and its runs", trialShow, "ID");
        auto& metrics = addWithId(trial, "metrics", "Sum up its metrics, or export every point", trialMetrics, "ID");
        metrics.add_flag("--csv", m_arguments.csv, "Every point of the true curve, as group,name,step,value");
        metrics.add_flag("--superseded", m_arguments.superseded, "The points that a resumed run replaced, instead");
        addWithId(trial, "logs", "Print what it wrote to standard output and standard error", trialLogs, "ID");
        addWithId(trial, "kill", "End one trial at once; the search goes on", trialKill, "ID");
    }

    void addCheckpointCommands(CLI::App& checkpoint) {
        addWithId(checkpoint, "list", "List an experiment's checkpoints", checkpointList, "EXPERIMENT")
            .add_flag("--best", m_arguments.best, "Only the stored one with the best metric");
        auto& download =
            add(checkpoint, "download", "Fetch a checkpoint's files, and check their hashes", checkpointDownload);
        download.add_option("UUID", m_arguments.uuid, "From `thresher checkpoint list`")->type_name("")->required();
        download.add_option("-o,--output", m_arguments.folder, "Where its files go; by default checkpoints/UUID")
            ->type_name("DIR");
        download.add_flag("--overwrite", m_arguments.overwrite, "Replace files that are there with other contents");
    }

    void addAgentCommands(CLI::App& agent) {
        Server& server = m_arguments.server;
        add(agent, "list", "List agents and their slots", agentList);
        auto& addOne = add(agent, "add", "Connect to a thresher-agentd that listens on TCP", agentAdd);
        addOne.add_option("NAME", server.name, "What to call it")->type_name("")->required();
        addOne.add_option("--address", server.address, "As in tcp://gpu-a:7070")->required();
        addOne.add_option("--key", server.key, "From `thresher-agentd --print-key`")->required();
        auto& remove = add(agent, "remove", "Stop using an agent", agentRemove);
        remove.add_option("NAME", server.name, "As in `thresher agent list`")->type_name("")->required();
        remove.add_flag("--force", m_arguments.force, "Give up its runs and checkpoints");
    }

    CLI::App m_app{"Thresher runs hyperparameter searches, and keeps their metrics and checkpoints.", "thresher"};
    Arguments m_arguments;
    Command m_command;
};

} // namespace
} // namespace thresher::cli

int main(int argc, char** argv) {
    using namespace thresher;
    std::ios::sync_with_stdio(false);
    try {
        const int status = cli::CommandLine().execute(argc, argv);
        if (!std::cout.flush()) {
            fail("cli.cannot_write");
        }
        return status;
    } catch (const std::exception& error) {
        const Message message = messageOf(error);
        cli::printNotice(wording(message));
        // Read from argv, since the error may be that the command line could not be parsed.
        if (std::find(argv, argv + argc, std::string_view("--json")) != argv + argc) {
            cli::printJson({{"error", {{"code", message.code}, {"message", wording(message)}}}});
        }
        return exitStatusOf(error);
    }
}
