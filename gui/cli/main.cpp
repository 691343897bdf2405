#include "common/wire/agent_protocol.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/prompts.h"
#include "gui/master/server/agent_link.h"

#include <CLI/CLI.hpp>

#include <climits>
#include <iostream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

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
        demoCommand.add_flag("--remote", m_arguments.remote, "Run it on the servers, after `thresher agent install`")
            ->excludes("--cpu-slots");
        addConfigCommands(group("config", "Check and preview a config without running it"));
        addExperimentCommands(group("experiment", "Create, watch and steer experiments"));
        addTrialCommands(group("trial", "Read trials, their metrics and their logs"));
        addCheckpointCommands(group("checkpoint", "List, download and pin checkpoints"));
        addModelCommands(group("model", "The registry: names and versions for checkpoints"));
        addAgentCommands(group("agent", "The machines that run trials"));
        addCsv(add(group("slot", "The GPUs and CPU shares of the agents"), "list", "List slots, and whose they are",
                   slotList));
        addWord(add(m_app, "doctor", "Check a server's link, logout, disk, driver, Python and torch", doctor), "HOST",
                m_arguments.host, "An agent's name, or what you type after ssh");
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

    static CLI::App& addWord(CLI::App& command, const char* name, std::string& target, const char* help) {
        command.add_option(name, target, help)->type_name("")->required();
        return command;
    }

    void addAssignments(CLI::App& command, const char* help) {
        command.add_option("SETTING", m_arguments.assignments, help)->type_name("KEY=VALUE")->required();
    }

    void addCsv(CLI::App& command) { command.add_flag("--csv", m_arguments.csv, "Print CSV"); }

    void addDownloadOptions(CLI::App& command) {
        command.add_option("-o,--output", m_arguments.folder, "Where its files go; by default checkpoints/UUID")
            ->type_name("DIR");
        command.add_flag("--overwrite", m_arguments.overwrite, "Replace files that are there with other contents");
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
        addAssignments(addWithId(experiment, "set", "Change its share of the slots, or which checkpoints it keeps",
                                 experimentSet, "ID"),
                       "weight, priority, max_slots, save_trial_latest, save_trial_best or save_experiment_best");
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
        auto& logs =
            addWithId(trial, "logs", "Print what it wrote to standard output and standard error", trialLogs, "ID");
        logs.add_flag("-f,--follow", m_arguments.follow, "Go on printing until the trial ends");
        logs.add_option("--head", m_arguments.head, "Only the first N lines")
            ->type_name("N")
            ->check(CLI::Range(0, INT_MAX).description(""));
        logs.add_option("--tail", m_arguments.tail, "Only the last N lines")
            ->type_name("N")
            ->check(CLI::Range(0, INT_MAX).description(""))
            ->excludes("--head");
        addWithId(trial, "kill", "End one trial at once; the search goes on", trialKill, "ID");
    }

    void addCheckpointCommands(CLI::App& checkpoint) {
        addWithId(checkpoint, "list", "List an experiment's checkpoints", checkpointList, "EXPERIMENT")
            .add_flag("--best", m_arguments.best, "Only the stored one with the best metric");
        const auto addOne = [&](const char* name, const char* help, const Command& command) -> CLI::App& {
            return addWord(add(checkpoint, name, help, command), "UUID", m_arguments.uuid,
                           "From `thresher checkpoint list`");
        };
        addOne("show", "Show where it lies, and its metadata", checkpointShow);
        addDownloadOptions(
            addOne("download", "Fetch a checkpoint's files, and check their hashes", checkpointDownload));
        addOne("pin", "Keep it whatever the policy says", std::bind_front(checkpointPin, true));
        addOne("unpin", "Leave it to the policy again, which may delete it at once",
               std::bind_front(checkpointPin, false));
        addAssignments(addOne("set", "Add to its metadata", checkpointSet),
                       "The value is JSON, or else text; none removes the key");
        addOne("delete", "Remove every copy of it", checkpointDelete)
            .add_flag("--force", m_arguments.force, "Even if a waiting trial would resume from it");
    }

    void addModelCommands(CLI::App& models) {
        using Kind = api::ChangeModel::Kind;
        api::ChangeModel& request = m_arguments.model;
        const auto addOne = [&](const char* name, const char* help, const Command& command) -> CLI::App& {
            return addWord(add(models, name, help, command), "NAME", request.model, "The model's name");
        };
        const auto annotated = [&](CLI::App& command) -> CLI::App& {
            command.add_option("--label", request.addedLabels, "Add a label; may be repeated")->allow_extra_args(false);
            command.add_option("--notes", request.notes, "Free text");
            return command;
        };
        const auto versioned = [&](CLI::App& command, const char* help) -> CLI::App& {
            command.add_option("VERSION", request.version, help)->type_name("");
            return command;
        };
        add(models, "list", "List models", modelList);
        addOne("show", "Show a model and its versions", std::bind_front(modelChange, Kind::Get));
        annotated(addOne("create", "Make a model that has no version yet", std::bind_front(modelChange, Kind::Create)));
        auto& version = addOne("register", "Add a checkpoint as the next version; a new model is made",
                               std::bind_front(modelChange, Kind::Register));
        annotated(addWord(version, "UUID", request.checkpoint, "The checkpoint"))
            .add_option("--name", request.name, "A name for the version");
        auto& edit = annotated(addOne("set", "Change name, labels or notes", std::bind_front(modelChange, Kind::Edit)));
        versioned(edit, "Of this version, not of the model").add_option("--name", request.name, "A new name");
        edit.add_option("--remove-label", request.removedLabels, "May be repeated")->allow_extra_args(false);
        addDownloadOptions(
            versioned(addOne("download", "Fetch a version's files", modelDownload), "By default the newest"));
        versioned(addOne("delete", "Remove a model or a version, and leave its checkpoints to their policy",
                         std::bind_front(modelChange, Kind::Delete)),
                  "Only this version");
    }

    void addAgentCommands(CLI::App& agent) {
        using State = Server::State;
        Server& server = m_arguments.server;
        const auto addOne = [&](const char* name, const char* help, const Command& command) -> CLI::App& {
            return addWord(add(agent, name, help, command), "NAME", server.name, "As in `thresher agent list`");
        };
        addCsv(add(agent, "list", "List agents and their slots", agentList));
        auto& added = addWord(add(agent, "add", "Put an agent on a server, through ssh, and use it", agentAdd), "HOST",
                              m_arguments.host, "What you type after ssh; with --address, just a name");
        added.add_option("--name", server.name, "What to call it; by default HOST");
        added.add_option("--set", m_arguments.assignments, "A setting, as for `agent set`; may be repeated")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
        auto* address = added.add_option("--address", server.address,
                                         "Not through ssh: an agent that listens, as at tcp://gpu-a:7070");
        address->needs(added.add_option("--key", server.key, "With --address: from `thresher-agentd --print-key`")
                           ->needs(address));
        addOne("show", "Show its GPUs, folder and settings", agentShow);
        addAssignments(
            addOne("set", "Change its settings", agentSet),
            "data_folder, storage_budget_gb, python, setup, env.NAME, proxy, label, gpus, leave_free, slots_per_gpu, "
            "gpu_cooldown, cpu_slots or interface. No value removes it");
        addOne("drain", "Start nothing new there, and let its trials finish",
               std::bind_front(agentChangeState, State::Draining));
        addOne("disable", "Start nothing new there, and have its trials save and move",
               std::bind_front(agentChangeState, State::Disabled))
            .add_flag("--drain", m_arguments.drain, "The same as `agent drain`");
        addOne("enable", "Use it again", std::bind_front(agentChangeState, State::Enabled));
        addOne("connect", "Connect now, and answer ssh's questions here", agentConnect);
        addOne("upgrade", "Replace its agent with this build's; its trials go on", agentUpgrade);
        addOne("install", "Copy thresher-train and libtorch to it", agentInstall);
        addOne("remove", "Stop using it, and uninstall an agent that came through ssh", agentRemove)
            .add_flag("--force", m_arguments.force, "Give up its runs and checkpoints");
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
#ifdef __GLIBC__
    // Or each piece of a checkpoint would be given back to the system and faulted in again, at a second a gigabyte.
    ::mallopt(M_MMAP_THRESHOLD, 2 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
    try {
        const char* asksFor = argc == 2 ? std::getenv(askingVariable) : nullptr;
        const int status =
            asksFor != nullptr ? cli::askForSsh(asksFor, argv[1]) : cli::CommandLine().execute(argc, argv);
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
