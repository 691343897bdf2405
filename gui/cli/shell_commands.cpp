#include "common/config/yaml.h"
#include "common/messages/wording.h"
#include "common/os/log.h"
#include "common/os/process.h"
#include "common/os/terminal.h"
#include "gui/api/ssh_tunnel.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/waiting.h"
#include "gui/client/script_draft.h"

#include <random>

namespace thresher::cli {
namespace {

using ShellWords = std::vector<std::string>;

/// The command of the run that holds the slots. It ends by itself once nobody is inside, as after a lost connection.
constexpr const char* holding = "echo ready; sleep 300; exec flock \"${THRESHER_INFO%/*}/work/held\" true";

Json holderConfig(const std::string& agent, int slots, Json source, const Json& hparams) {
    Json config{{"name", "Shell on " + agent},
                {"entrypoint", holding},
                {"max_restarts", 0},
                {"searcher", {{"name", "single"}, {"metric", "none"}, {"smaller_is_better", true}}},
                {"resources", {{"slots_per_trial", slots}, {"is_single_node", true}}}};
    for (const char* key : {"links", "data", "bind_mounts"}) {
        config[key] = source[key];
    }
    for (const char* key : {"environment_variables", "image", "registry_auth", "requirements"}) {
        config["environment"][key] = source["environment"][key];
    }
    for (const auto& [name, value] : hparams.items()) {
        config["hyperparameters"][name] = {{"type", "const"}, {"val", value}};
    }
    return config;
}

struct PlaceOptions {
    std::string host;
    std::optional<std::int64_t> trial;
    int slots = 0;

    void declare(CLI::App& command) {
        command.add_option("HOST", host, "As in `thresher agent list`; by default the trial's")->type_name("");
        command.add_option("--trial", trial, "With this trial's code and variables")->type_name("ID");
        command.add_option("--slots", slots, "Hold this many slots meanwhile")
            ->check(CLI::Range(0, wire::mostCpuSlots).description(""))
            ->type_name("N");
    }
};

/// A run to enter: a trial's own, or that of an experiment which lasts as long as this and holds the slots.
class Place {
public:
    Place(const Arguments& arguments, const PlaceOptions& options) : m_client(arguments.connectToAgents()) {
        if (m_client.whyCopy()) {
            throw Failure(m_client.whyCopy(), true);
        }
        std::optional<api::TrialDetail> detail;
        if (options.trial) {
            detail = m_client.call(api::GetTrial{TrialId{*options.trial}});
        }
        const api::RunView* last = detail && !detail->runs.empty() ? &detail->runs.back() : nullptr;
        if (options.host.empty() && last == nullptr) {
            refuse("shell.no_place");
        }
        findAgent(options.host.empty() ? last->agent : options.host);
        m_wayThere = m_agent.server.sshHost;
        if (const auto attachment = arguments.open().attachment();
            attachment && m_agent.server.name == localAgentName) {
            m_wayThere = attachment->isOverTcp() ? "" : attachment->address;
        } else if (m_agent.server.name == localAgentName) {
            m_isHere = true;
        }
        if (!m_isHere && m_wayThere.empty()) {
            refuse("shell.needs_ssh", {{"agent", m_agent.server.name}});
        }
        if (last != nullptr && !last->exit && !last->isStaging && last->agent == m_agent.server.name &&
            options.slots == 0) {
            m_run = last->id;
        } else {
            hold(options.slots, detail ? &detail->trial : nullptr);
        }
    }
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;

    ~Place() {
        logIfFails("giving back the slots", [this] {
            if (m_holder) {
                m_client.call(api::ChangeExperiment{*m_holder, api::Action::Kill});
                waitUntil([this] { return hasEnded(m_client.call(api::GetExperiment{*m_holder}).state); }, 10'000);
                const api::TrialView trial = m_client.call(api::ListTrials{*m_holder}).trials.at(0);
                if (trial.state == TrialState::Running || !m_client.call(api::ListOutputs{trial.id}).files.empty()) {
                    printNotice("What you wrote there is kept: thresher trial outputs " + displayText(trial.id));
                } else {
                    m_client.call(api::ChangeExperiment{*m_holder, api::Action::Purge});
                }
            }
        });
    }

    /// The command that runs a text for `sh` there, with those arguments.
    ShellWords commandFor(const std::string& script, const ShellWords& words, bool wantsTerminal) {
        const bool isOwn = awaitStart();
        const fs::path scratch = fs::path(m_agent.facts.folder) / "runs" / m_run.text() / "work";
        ShellWords command{"flock", "-s", "-o", scratch / "held", "sh", scratch / "enter.sh"};
        if (!isOwn) {
            // What is tried out there must not report as that trial.
            command.insert(command.end(), {"env", "-u", "THRESHER_SOCKET", "-u", "THRESHER_INFO"});
        }
        command.insert(command.end(), {"sh", "-c", script, "sh"});
        command.insert(command.end(), words.begin(), words.end());
        if (m_isHere) {
            return command;
        }
        checkSshHost(m_wayThere);
        ShellWords ssh = sshForCommand();
        ssh.insert(ssh.end(), {wantsTerminal ? "-t" : "-T", "--", m_wayThere, "exec " + shellLine(command)});
        return ssh;
    }

private:
    void findAgent(const std::string& name) {
        const auto agents =
            settledAgents(m_client, [&](const api::AgentView& agent) { return agent.server.name == name; });
        const auto found =
            std::ranges::find(agents, name, [](const api::AgentView& agent) { return agent.server.name; });
        if (found == agents.end()) {
            refuse("agent.unknown", {{"agent", name}});
        }
        if (!found->isConnected) {
            fail("agent.not_connected", {{"agent", name}, {"cause", found->problem}});
        }
        m_agent = *found;
    }

    void hold(int slots, const api::TrialView* trial) {
        const std::string& name = m_agent.server.name;
        const Json source = trial != nullptr ? m_client.call(api::GetConfig{trial->experiment}).config : Json::object();
        const Json config = holderConfig(name, slots, source, trial != nullptr ? trial->hparams : Json::object());
        m_holder = m_client
                       .call(api::Submit{.fileName = "shell",
                                         .configText = Bytes(writeYaml(config)),
                                         .snapshot = Bytes(packCode({})),
                                         .isLocal = name == localAgentName,
                                         .mustFit = true,
                                         .codeOf = trial != nullptr ? std::optional(trial->experiment) : std::nullopt,
                                         .onlyAgent = name})
                       .id;
    }

    /// False for a trial's own run.
    bool awaitStart() {
        if (!m_holder) {
            return false;
        }
        const TrialId id = m_client.call(api::ListTrials{*m_holder}).trials.at(0).id;
        Message told;
        waitUntil(
            [&] {
                const auto [trial, runs, packages] = m_client.call(api::GetTrial{id});
                if (hasEnded(trial.state) || stopSignal().take()) {
                    fail("shell.not_started", {{"cause", trial.reason}});
                }
                if (trial.reason && std::exchange(told, trial.reason) != trial.reason) {
                    printNotice(wording(told));
                }
                m_run = runs.empty() ? m_run : runs.back().id;
                return std::ranges::any_of(
                    m_client.call(api::GetLogs{.trial = id, .fromEnd = true}).chunks,
                    [](const LogChunk& chunk) { return chunk.lines.view().ends_with("ready\n"); });
            },
            INT64_MAX);
        return true;
    }

    Client m_client;
    api::AgentView m_agent;
    bool m_isHere = false;
    std::string m_wayThere;
    std::optional<ExperimentId> m_holder;
    RunId m_run;
};

struct ShellArguments : Arguments {
    PlaceOptions place;
    std::string script;

    void declare(CLI::App& command) {
        place.declare(command);
        command.add_option("-c,--command", script, "Run this text for `sh` instead")->type_name("TEXT");
    }
};

int shell(const ShellArguments& arguments) {
    Place place(arguments, arguments.place);

    const std::string start = arguments.place.trial ? "" : "cd && ";
    // A login's or an interactive shell's own files would undo the environment.
    const std::string interactive = R"(export PS1='\h:\W (thresher)\$ ' && exec bash --norc)";
    return runInTerminal(place.commandFor(start + (arguments.script.empty() ? interactive : arguments.script), {},
                                          isTerminal(standardInput)));
}

struct NotebookArguments : Arguments {
    PlaceOptions place;
    std::optional<int> port;

    void declare(CLI::App& command) {
        place.declare(command);
        addPort(command, port);
    }
};

int notebook(const NotebookArguments& arguments) {
    Place place(arguments, arguments.place);
    std::random_device random;
    const int port = arguments.port.value_or(std::uniform_int_distribution(20'000, 32'000)(random));
    // Notebooks must outlast the run's folder.
    const std::string script = R"sh(export PYTHONPATH=$PYTHONPATH:$PWD
code=$PWD
mkdir -p "$HOME/$1" && cd "$HOME/$1" || exit
[ -z "$1" ] || ln -sfn "$code" code
exec python3 -m thresher._notebook far "$2")sh";
    const std::string folder =
        arguments.place.trial ? "thresher-notebooks/trial-" + std::to_string(*arguments.place.trial) : "";
    ShellWords command = pythonModule("thresher._notebook");
    command.insert(command.end(), {"near", std::to_string(port)});
    std::ranges::copy(place.commandFor(script, {folder, std::to_string(port)}, false), std::back_inserter(command));
    printNotice("Open the address with the token that Jupyter prints. Ctrl+C ends it.");
    return runInTerminal(command) == 0 || stopSignal().take() ? 0 : 1;
}

} // namespace

void addShellCommands(CommandGroup& program) {
    program.add("shell", "Open a shell in a trial's environment", shell);
    program.add("notebook", "Start the server's Jupyter in a trial's environment, through ssh", notebook);
}

} // namespace thresher::cli
