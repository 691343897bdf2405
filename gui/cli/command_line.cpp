#include "common/wire/agent_protocol.h"
#include "gui/cli/commands.h"
#include "gui/cli/completion.h"
#include "gui/cli/det_spellings.h"

#include <CLI/CLI.hpp>

#include <climits>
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
        demoCommand.add_flag("--remote", m_arguments.remote, "Run it on the servers, after `thresher agent install`")
            ->excludes("--cpu-slots");
        addAdoptionCommands();
        addConfigCommands(group("config", "Check and preview a config without running it"));
        addExperimentCommands(group("experiment", "Create, watch and steer experiments"));
        addSearchCommands(group("search", "Try a searcher without training anything"));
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
        serve
            .add_option("--listen", m_arguments.listen,
                        "Let the people of `thresher person list` attach, as at tcp://0.0.0.0:7071")
            ->type_name("ADDRESS");
        serve.add_flag("--background", m_arguments.background)->group("");
        add(m_app, "shutdown", "Let the local trials save, then stop the local agent and the master", shutDown)
            .add_flag("--now", m_arguments.now, "End the trials at once, without saving");
        add(m_app, "key", "Print this workspace's public key, for `thresher-agentd --allow` or `person add`", printKey);
        auto& attach = addRemote(add(m_app, "attach", "Use a master on another machine from now on", attachToMaster),
                                 "What you type after ssh, or tcp://host:port");
        attach.add_option("--key", m_arguments.attachment.key, "For tcp: that master's, from `thresher key` there");
        add(m_app, "detach", "Use this workspace's own master again", detachFromMaster);
        add(m_app, "bridge", "", bridge).group("");
        addPersonCommands(group("person", "Who may attach to this master over TCP"));
        addWorkspaceCommands(group("workspace", "Back up, restore, check or move all of the data"));
        addWebhookCommands(group("webhook", "Where to be told that a search has ended, failed or stalled"));
    }

    int execute(int argc, char** argv) {
        if (argc > 1 && std::string_view(argv[1]) == "--complete") {
            for (const std::string& offer : completionsOf(m_app, {argv + 2, argv + argc})) {
                std::cout << offer << '\n';
            }
            return 0;
        }
        std::vector<std::string> words = fromDetSpellings({argv + 1, argv + argc});
        std::ranges::reverse(words);
        try {
            m_app.parse(words);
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
        command
            .add_option("-o,--output,--output-dir", m_arguments.folder,
                        "Where its files go; by default checkpoints/UUID")
            ->type_name("DIR");
        command.add_flag("--overwrite", m_arguments.overwrite, "Replace files that are there with other contents");
    }

    /// Gives the option that deletes.
    CLI::Option* addOutputOptions(CLI::App& command) {
        auto* folder =
            command.add_option("-o,--output,--output-dir", m_arguments.folder, "Fetch them into this folder")
                ->type_name("DIR");
        command.add_flag("--overwrite", m_arguments.overwrite, "Replace files that are there with other contents")
            ->needs(folder);
        auto* deletes = command.add_flag("--delete", m_arguments.deletes, "Remove them for good")->excludes(folder);
        command.add_flag("--force", m_arguments.force, "Even those that a trial would resume with")->needs(deletes);
        return deletes;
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
        command.add_flag("-t,--test,--test-mode", m_arguments.test,
                         "Only try one trial: to its first validation and checkpoint, then resumed");
    }

    CLI::App& addRemote(CLI::App& command, const char* help) {
        addWord(command, "HOST", m_arguments.attachment.address, help);
        command
            .add_option("--program", m_arguments.attachment.program, "Where `thresher` is there, if not on the PATH")
            ->type_name("PATH");
        command
            .add_option("--remote-workspace", m_arguments.attachment.workspace,
                        "The workspace there, if not the default")
            ->type_name("DIR");
        return command;
    }

    CLI::App& addParcel(CLI::App& command, bool isWritten) {
        command.add_option("FILE", m_arguments.file, isWritten ? "The file to write" : "The file to read")
            ->type_name("")
            ->required();
        if (isWritten) {
            command.add_flag("--overwrite", m_arguments.overwrite, "Replace the file if it is there");
        }
        return command;
    }

    void addPlace(CLI::App& command) {
        command.add_option("HOST", m_arguments.host, "As in `thresher agent list`; by default the trial's")
            ->type_name("");
        command.add_option("--trial", m_arguments.trials, "With this trial's code and variables")
            ->type_name("ID")
            ->expected(1)
            ->allow_extra_args(false);
        command.add_option("--slots", m_arguments.slots, "Hold this many slots meanwhile")
            ->check(CLI::Range(0, wire::mostCpuSlots).description(""))
            ->type_name("N");
    }

    void addPort(CLI::App& command) {
        command.add_option("--port", m_arguments.port, "On this machine")
            ->check(CLI::Range(1, 65535).description(""))
            ->type_name("N");
    }

    void addAdoptionCommands() {
        auto& draft = add(m_app, "init", "Draft a config for a script, or for a problem of DeepHyper's", init);
        draft.add_option("SCRIPT", m_arguments.file, "A Python file")->type_name("")->required();
        draft.add_option("-o,--output", m_arguments.folder, "By default search.yaml beside it")->type_name("FILE");
        draft.add_flag("--overwrite", m_arguments.overwrite, "Replace the file if it is there");
        auto& board = add(m_app, "tensorboard", "Open TensorBoard on trials, or export their event files", tensorboard);
        board.add_option("EXPERIMENT", m_arguments.experiments, "All trials of these")->type_name("");
        board.add_option("-t,--trial", m_arguments.trials, "And these trials")->type_name("ID");
        board.add_option("-o,--output", m_arguments.folder, "Only write the event files, into this folder")
            ->type_name("DIR");
        addPort(board);
        auto& terminal = add(m_app, "shell", "Open a shell in a trial's environment", shell);
        addPlace(terminal);
        terminal.add_option("-c,--command", m_arguments.command, "Run this text for `sh` instead")->type_name("TEXT");
        auto& jupyter =
            add(m_app, "notebook", "Start the server's Jupyter in a trial's environment, through ssh", notebook);
        addPlace(jupyter);
        addPort(jupyter);
    }

    void addLogOptions(CLI::App& logs) {
        logs.add_flag("-f,--follow", m_arguments.follow, "Go on printing until the trial ends");
        logs.add_option("--head", m_arguments.head, "Only the first N lines")
            ->type_name("N")
            ->check(CLI::Range(0, INT_MAX).description(""));
        logs.add_option("--tail", m_arguments.tail, "Only the last N lines")
            ->type_name("N")
            ->check(CLI::Range(0, INT_MAX).description(""))
            ->excludes("--head");
    }

    void addResultCommands(CLI::App& experiment) {
        addLogOptions(addWithId(experiment, "logs", "Print its first trial's log", experimentLogs, "ID"));
        const auto addTable = [&](const char* name, const char* help, const Command& command) {
            auto& table = addWithId(experiment, name, help, command, "ID");
            table.add_option("-o,--output", m_arguments.file, "Write this CSV file instead")->type_name("FILE");
            table.add_flag("--overwrite", m_arguments.overwrite, "Replace the file if it is there");
        };
        addTable("results", "Print its ended trials in DeepHyper's columns", experimentResults);
        addTable("table", "Print its trials' curves, for `thresher search replay`", experimentTable);
        addWithId(experiment, "insights", "Show which hyperparameters matter, and what is in doubt", experimentInsights,
                  "ID");
        auto& download = addWithId(experiment, "download", "Fetch the best checkpoints, each into a folder",
                                   experimentDownload, "ID");
        download.add_option("--top-n", m_arguments.count, "Of this many trials")->type_name("N");
        addDownloadOptions(download);
        addOutputOptions(addWithId(experiment, "outputs", "Sum up, fetch or delete the outputs of its trials",
                                   experimentOutputs, "ID"));
        CLI::App& label = group("label", "Add or remove one label", &experiment);
        for (const auto& [name, adds] : {std::pair{"add", true}, {"remove", false}}) {
            addWord(addWithId(label, name, "", std::bind_front(experimentLabel, adds), "ID"), "LABEL",
                    m_arguments.label, "Free text");
        }
    }

    void addSearchCommands(CLI::App& search) {
        auto& replay = add(search, "replay", "Run a config's searcher on a table of learning curves", searchReplay);
        addConfigFile(replay);
        replay.add_option("--table", m_arguments.table, "A column for each hyperparameter, and columns METRIC@STEP")
            ->type_name("CSV")
            ->required();
        replay.add_option("--workers", m_arguments.workers, "How many trials train at once")
            ->check(CLI::Range(1, 1'000'000).description(""))
            ->type_name("N");
        replay.add_option("--seed", m_arguments.seed, "By default the config's, or 0")->type_name("S");
    }

    void addSteeringCommands(CLI::App& experiment) {
        const char* keys =
            "hyperparameters.NAME.KEY, max_trials, max_length, max_time, max_concurrent_trials, sampler, "
            "budget_hours, budget_gpu_hours, target, smaller_is_better, score, weight, priority, max_slots, "
            "output_limit_mb or a save_* key";
        addAssignments(addWithId(experiment, "set", "Change its ranges, size, budget, share of the slots or clean-up",
                                 experimentSet, "ID"),
                       keys);
        auto& next =
            addWithId(experiment, "continue", "Go on after its end, or with fixed code", experimentContinue, "ID");
        next.add_option("SETTING", m_arguments.assignments, keys)->type_name("KEY=VALUE");
        next.add_flag("--retry-failed", m_arguments.retriesFailed, "Run its failed trials again");
        next.add_flag("--new-code", m_arguments.takesNewCode, "Take the code anew from the experiment's folder");
        next.add_option("--code", m_arguments.folder, "Take the code from this folder")->type_name("DIR");
        auto& recheck = addWithId(experiment, "recheck", "Train its best settings in full with fresh seeds, and wait",
                                  experimentRecheck, "ID");
        recheck.add_option("--top", m_arguments.recheck.top, "So many settings; 5 by default")->type_name("N");
        recheck.add_option("--seeds", m_arguments.recheck.seeds, "So many seeds each; 5 by default")->type_name("N");
    }

    void addPersonCommands(CLI::App& people) {
        api::PersonView& person = m_arguments.person;
        add(people, "list", "List them and their keys", personList);
        auto& added = addWord(
            add(people, "add", "Let somebody attach, or replace their key", std::bind_front(personChange, false)),
            "NAME", person.name, "The owner of what they submit");
        addWord(added, "KEY", person.key, "From `thresher key` on their machine")
            .add_flag("--admin", person.isAdmin, "They may change servers, people and everybody's experiments");
        addWord(add(people, "revoke", "Shut somebody out, at once", std::bind_front(personChange, true)), "NAME",
                person.name, "As in `thresher person list`");
    }

    void addWorkspaceCommands(CLI::App& workspace) {
        addParcel(add(workspace, "backup", "Write all but the checkpoints into one file, while searches run",
                      workspaceBackup),
                  true);
        auto& restore = addParcel(
            add(workspace, "restore", "Go back to a backup, and take in what the agents still hold", workspaceRestore),
            false);
        restore.add_flag("--force", m_arguments.force,
                         "Take over its servers, and the place of a database, which is kept");
        restore.add_flag("--ignore-checksum", m_arguments.ignoresChecksum,
                         "Use a backup that can be read, though it has changed");
        add(workspace, "check", "Read all that is stored, and report damage", workspaceCheck)
            .add_option("BACKUP", m_arguments.file, "Check this file instead; it touches no server");
        addRemote(add(workspace, "move", "Move it to a server that reaches its agents, and attach to it there",
                      workspaceMove),
                  "What you type after ssh");
        add(workspace, "reach", "", workspaceReach).group("");
        add(workspace, "receive", "", workspaceReceive).group("");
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
        create.add_flag("-f,--follow-first-trial", m_arguments.follow,
                        "Then print its first trial's log until that ends");
        auto& list = add(experiment, "list", "List experiments", experimentList);
        list.add_flag("-a,--all", m_arguments.all, "Archived ones too");
        list.add_flag("--trash", m_arguments.trash, "The deleted ones that can still be restored, instead");
        addCsv(list);
        addResultCommands(experiment);
        addWithId(experiment, "show", "Show state, best trial and warnings", experimentShow, "ID");
        addWithId(experiment, "wait", "Wait for its end; exit 1 unless it completes", experimentWait, "ID")
            .add_option("--polling-interval")
            ->group("");
        auto& config = addWithId(experiment, "config", "Print its config with defaults and seed filled in",
                                 experimentConfig, "ID");
        config.add_option("--revision", m_arguments.revision, "As it was then, counted from 1")
            ->type_name("N")
            ->excludes(config.add_flag("--original", m_arguments.original, "The file as it was written"));
        addParcel(addWithId(experiment, "export", "Write its config, code, metrics and logs into one file",
                            experimentExport, "ID"),
                  true);
        addParcel(add(experiment, "import", "Add an exported experiment to this workspace", experimentImport), false);
        auto& annotate =
            addWithId(experiment, "annotate", "Change its name, labels or notes", experimentAnnotate, "ID");
        annotate.add_option("--name", m_arguments.annotation.name, "A new name");
        annotate.add_option("--labels", m_arguments.annotation.labels, "All of its labels, with commas")
            ->delimiter(',')
            ->allow_extra_args(false);
        annotate.add_option("--notes", m_arguments.annotation.notes, "Free text");
        addSteeringCommands(experiment);
        for (const auto& [action, help] : {std::pair{Pause, "Ask its trials to save and exit, until it is resumed"},
                                           {Resume, "Go on after a pause"},
                                           {Cancel, "Ask its trials to save and exit, and end it"},
                                           {Kill, "End it and its trials at once"},
                                           {Archive, "Hide an ended experiment from lists"},
                                           {Unarchive, "Show it in lists again"},
                                           {Delete, "Move an ended experiment to the trash, for a week"},
                                           {Restore, "Bring it back from the trash"}}) {
            auto& change =
                addWithId(experiment, nameOf(action).c_str(), help, std::bind_front(experimentChange, action), "ID");
            change.add_flag("-y,--yes", m_arguments.yes, "Ask nothing");
            if (action == Delete) {
                change.add_flag("--now", m_arguments.now,
                                "Remove it for good, with its metrics, logs, checkpoints and outputs");
            }
        }
    }

    void addTrialCommands(CLI::App& trial) {
        addCsv(addWithId(trial, "list", "List an experiment's trials", trialList, "EXPERIMENT"));
        addWithId(trial, "show", "Show a trial and its runs", trialShow, "ID");
        auto& metrics = addWithId(trial, "metrics", "Sum up its metrics, or export every point", trialMetrics, "ID");
        metrics.add_flag("--csv", m_arguments.csv, "Every point of the true curve, as group,name,step,value");
        auto* group = metrics.add_option("--group", m_arguments.metricGroup, "Only this group, such as training");
        auto* name = metrics.add_option("--name", m_arguments.metricName, "Only the metric of this name");
        metrics.add_flag("--raw", m_arguments.raw, "One metric in binary: step and time as int64, value as float64")
            ->needs(group, name)
            ->excludes("--csv", "--json");
        metrics.add_flag("--superseded", m_arguments.superseded, "The points that a resumed run replaced, instead");
        addLogOptions(
            addWithId(trial, "logs", "Print what it wrote to standard output and standard error", trialLogs, "ID"));
        auto& outputs =
            addWithId(trial, "outputs", "List, fetch or delete the files that it has written", trialOutputs, "ID");
        outputs.add_option("PATH", m_arguments.paths, "Only these files or folders")
            ->type_name("")
            ->excludes(addOutputOptions(outputs));
        outputs.add_option("--run", m_arguments.attempt, "Only those of its Nth run")->type_name("N");
        auto& download = addWithId(trial, "download", "Fetch one of its checkpoints", trialDownload, "ID");
        auto* best = download.add_flag("--best", m_arguments.best, "The one with the best metric");
        download.add_flag("--latest", "The newest, which is the default")->excludes(best);
        download.add_option("--uuid", m_arguments.uuid, "That one");
        addDownloadOptions(download);
        addWithId(trial, "reproduce", "Train it again in full, with its code, hyperparameters and seed", trialReproduce,
                  "ID")
            .add_flag("--local", m_arguments.local, "Run on this machine even if servers have been added");
        addWithId(trial, "kill", "End one trial at once; the search goes on", trialKill, "ID");
        addWithId(trial, "stop", "Ask one trial to save and end; the search goes on", trialStop, "ID");
        addWithId(trial, "revive", "Train on a trial that was cut or stopped, to full length", trialRevive, "ID");
        auto& added = addWithId(trial, "add", "Add a trial by hand, which trains in full", trialAdd, "EXPERIMENT");
        added.add_option("VALUE", m_arguments.assignments, "Of a hyperparameter; the others are drawn")
            ->type_name("NAME=VALUE");
        added.add_option("--like", m_arguments.trials, "Take the others from this trial")
            ->type_name("ID")
            ->expected(1)
            ->allow_extra_args(false);
    }

    void addCheckpointCommands(CLI::App& checkpoint) {
        auto& list = addWithId(checkpoint, "list", "List an experiment's checkpoints", checkpointList, "EXPERIMENT");
        list.add_flag_callback("--best", [this] { m_arguments.bestCount = 1; }, "Only the best trial's best");
        list.add_option("--top", m_arguments.bestCount, "Only the best N")->type_name("N");
        addCsv(list);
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

    void addWebhookCommands(CLI::App& webhook) {
        add(webhook, "show", "Print its URL", webhookShow);
        addWord(add(webhook, "set", "Use it for every config that names none", webhookSet), "URL", m_arguments.url,
                "Of Slack, ntfy, or anything that takes JSON");
        add(webhook, "clear", "Stop using it", webhookClear);
        add(webhook, "test", "Send it a message now", webhookTest)
            .add_option("URL", m_arguments.url, "Another one")
            ->type_name("");
    }

    void addAgentCommands(CLI::App& agent) {
        using State = ServerState;
        api::ServerView& server = m_arguments.server;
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
        added.add_flag("--slurm", m_arguments.isSlurm, "HOST is a Slurm cluster's login node, and trials run in jobs");
        auto* address = added.add_option("--address", server.address,
                                         "Not through ssh: an agent that listens, as at tcp://gpu-a:7070");
        address->needs(added.add_option("--key", server.key, "With --address: from `thresher-agentd --print-key`")
                           ->needs(address));
        addOne("show", "Show its GPUs, folder and settings", agentShow);
        addAssignments(
            addOne("set", "Change its settings", agentSet),
            "data_folder, storage_budget_gb, python, setup, env.NAME, proxy, label, gpus, leave_free, slots_per_gpu, "
            "gpu_cooldown, cpu_slots, interface or containers. For a cluster also partition, account, time_limit, "
            "max_jobs, job_nodes, job_gpus, gpu_type, job_cpus, job_memory, batch_args, save_seconds and idle_seconds. "
            "No value removes it");
        addOne("drain", "Start nothing new there, and let its trials finish",
               std::bind_front(agentChangeState, State::Draining));
        addOne("disable", "Start nothing new there, and have its trials save and move",
               std::bind_front(agentChangeState, State::Disabled))
            .add_flag("--drain", m_arguments.drain, "The same as `agent drain`");
        addOne("enable", "Use it again, also after a cluster has refused a job",
               std::bind_front(agentChangeState, State::Enabled));
        addOne("connect", "Connect now, and answer ssh's questions here", agentConnect);
        addOne("upgrade", "Replace its agent with this build's; its trials go on", agentUpgrade);
        addOne("install", "Copy thresher-train and libtorch to it", agentInstall)
            .add_flag("--rclone", m_arguments.installsRclone, "Copy rclone instead, for checkpoints in a bucket");
        addOne("remove", "Stop using it, and uninstall an agent that came through ssh", agentRemove)
            .add_flag("--force", m_arguments.force, "Give up its runs and checkpoints");
    }

    CLI::App m_app{"Thresher runs hyperparameter searches, and keeps their metrics and checkpoints.", "thresher"};
    Arguments m_arguments;
    Command m_command;
};

} // namespace

int execute(int argc, char** argv) {
    return CommandLine().execute(argc, argv);
}

} // namespace thresher::cli
