#pragma once

#include "common/wire/agent_protocol.h"
#include "gui/api/trials.h"
#include "gui/api/values.h"

/// The part of the API that is about agents.
namespace thresher::api {

struct Done {
    THRESHER_NO_FIELDS(Done)
};

/// What ssh wants to know: a password, a second factor, or whether to trust a host key.
struct Question {
    std::int64_t id = 0;
    std::string prompt;
    bool isSecret = true;
    bool operator==(const Question&) const = default;
    THRESHER_FIELDS(Question, id, prompt, isSecret)
};

/// How the master reaches an agent: through ssh, or over TCP.
struct ServerView {
    std::string name;
    /// For TCP, with the agent's public key in hexadecimal.
    std::string address;
    std::string key;
    /// What follows `ssh`.
    std::string sshHost;
    /// As `serverKeys` describes them. Only an admin gets the secrets in them.
    Json settings;
    ServerState state = ServerState::Enabled;
    /// It is only being tried or examined: it is not stored, gets no work, and lapses unless it is given a state.
    bool isProvisional = false;

    // The master finds out the rest, so AddAgent ignores it.
    /// Of the agent that last answered there.
    std::string agentId;
    std::string folder;
    /// What it showed to be missing after the last restore.
    std::vector<Message> losses;
    /// For the agent on a node of a cluster's job: the server that is the login node.
    std::string cluster;

    [[nodiscard]] bool isCluster() const { return describesCluster(settings); }
    bool operator==(const ServerView&) const = default;
    THRESHER_FIELDS(ServerView, name, address, key, sshHost, settings, state, isProvisional, agentId, folder, losses,
                    cluster)
};

struct AgentView {
    ServerView server;
    bool isConnected = false;
    /// Why the agent is not connected.
    Message problem;
    SlotKind kind = SlotKind::Cpu;
    int slots = 0;
    int busySlots = 0;
    /// What the master is doing to connect.
    Message activity;
    std::optional<Question> question;
    /// A question was declined, so it is not dialled again until the user asks.
    bool isDismissed = false;
    /// How often the user has asked for a new connection.
    int redials = 0;
    wire::AgentFacts facts;
    HostReport report;
    /// For a cluster, once its login node has reported.
    std::optional<wire::JobsReport> batch;
    /// For the agent of a cluster's job, while there is one.
    std::optional<BatchJob> job;

    /// The agent's own settings, with the master's over them.
    [[nodiscard]] ServerSettings settings() const { return ServerSettings::from(server.settings, facts.settings); }
    /// What keeps the agent from being connected, or from taking trials although it is connected.
    [[nodiscard]] Message trouble() const;
    bool operator==(const AgentView&) const = default;
    THRESHER_FIELDS(AgentView, server, isConnected, problem, kind, slots, busySlots, activity, question, isDismissed,
                    redials, facts, report, batch, job)
};

struct Agents {
    std::vector<AgentView> agents;
    /// The master's own public key, in hexadecimal.
    std::string key;
    /// Why the workspace can only be read, and reaches none of them. Empty in the original.
    Message whyCopy;
    THRESHER_FIELDS(Agents, agents, key, whyCopy)
};

struct SlotView {
    std::string agent;
    int slot = 0;
    std::optional<GpuStatus> gpu;
    std::optional<TrialId> trial;
    /// Why no trial can have the slot.
    Message reason;
    THRESHER_FIELDS(SlotView, agent, slot, gpu, trial, reason)
};

struct Slots {
    std::vector<SlotView> slots;
    THRESHER_FIELDS(Slots, slots)
};

/// Columns of equal length, with NaN for what the card does not tell.
struct GpuTrace {
    Packed<Millis> times;
    Packed<float> utilization;
    Packed<float> memoryPercent;
    Packed<float> temperature;
    THRESHER_FIELDS(GpuTrace, times, utilization, memoryPercent, temperature)
};

struct GpuHistory {
    /// By UUID.
    std::map<std::string, GpuTrace> traces;
    THRESHER_FIELDS(GpuHistory, traces)
};

struct UsersAnswer {
    std::string text;
    THRESHER_FIELDS(UsersAnswer, text)
};

struct Runs {
    std::vector<RunView> runs;
    THRESHER_FIELDS(Runs, runs)
};

struct DiskUse {
    /// The bytes of stored checkpoints, by agent and then by experiment.
    std::map<std::string, std::map<ExperimentId, std::int64_t>> checkpoints;
    /// The same for outputs, of which equal files count once.
    std::map<std::string, std::map<ExperimentId, std::int64_t>> outputs;
    /// The experiments among those that are in the trash, with their names.
    std::map<ExperimentId, std::string> trashed;
    /// Metrics, logs and code, in the workspace.
    std::int64_t databaseBytes = 0;
    THRESHER_FIELDS(DiskUse, checkpoints, outputs, trashed, databaseBytes)
};

/// The runs that are live, or have ended since then: the newest few thousand.
struct ListRuns {
    using Reply = Runs;
    Millis since = 0;
    THRESHER_FIELDS(ListRuns, since)
};

struct GetDiskUse {
    using Reply = DiskUse;
    THRESHER_NO_FIELDS(GetDiskUse)
};

struct ListAgents {
    using Reply = Agents;
    THRESHER_NO_FIELDS(ListAgents)
};

struct ListSlots {
    using Reply = Slots;
    THRESHER_NO_FIELDS(ListSlots)
};

/// The last hour, as far as this master has seen it.
struct GetGpuHistory {
    using Reply = GpuHistory;
    std::string name;
    THRESHER_FIELDS(GetGpuHistory, name)
};

/// Adding a name again mends how it is reached, and keeps its runs. It keeps its settings too, unless some are given.
struct AddAgent {
    using Reply = Done;
    ServerView server;
    THRESHER_FIELDS(AddAgent, server)
};

/// An agent with runs or checkpoints is removed only if `isForced` is set, which gives those up. Its trials start again
/// elsewhere. An agent that came through ssh is uninstalled, if it is connected.
struct RemoveAgent {
    using Reply = Done;
    std::string name;
    bool isForced = false;
    THRESHER_FIELDS(RemoveAgent, name, isForced)
};

struct ChangeAgent {
    using Reply = AgentView;
    std::string name;
    /// For `changeServerSettings`.
    std::vector<std::string> assignments;
    std::optional<ServerState> state;
    /// Close the connection and make a new one, which over ssh also brings the agent up to this build.
    bool redials = false;
    THRESHER_FIELDS(ChangeAgent, name, assignments, state, redials)
};

struct ExamineAgent {
    using Reply = wire::Findings;
    std::string name;
    THRESHER_FIELDS(ExamineAgent, name)
};

/// A prompt of ssh. The reply comes when some client has answered the Question.
struct AskUser {
    using Reply = UsersAnswer;
    std::string name;
    std::string prompt;
    bool isSecret = true;
    THRESHER_FIELDS(AskUser, name, prompt, isSecret)
};

/// The text is passed on to ssh, and never stored. An absent text declines the question.
struct AnswerQuestion {
    using Reply = Done;
    std::string name;
    std::int64_t id = 0;
    std::optional<std::string> text;
    THRESHER_FIELDS(AnswerQuestion, name, id, text)
};

/// Begins an upload of `thresher-train`. A client has one at a time.
struct OfferTrainer {
    using Reply = wire::FilesHeld;
    std::string name;
    std::string uuid;
    std::vector<ManifestEntry> files;
    /// The files are those of one of these instead.
    bool isRclone = false;
    bool isUv = false;
    THRESHER_FIELDS(OfferTrainer, name, uuid, files, isRclone, isUv)
};

struct WriteTrainer {
    using Reply = wire::FilesHeld;
    Bytes bytes;
    THRESHER_FIELDS(WriteTrainer, bytes)
};

struct SetCpuSlots {
    using Reply = Done;
    int count = 0;
    /// Otherwise, on a machine with GPUs, only for the experiments that are submitted with `cpuSlots`.
    bool isForAll = false;
    THRESHER_FIELDS(SetCpuSlots, count, isForAll)
};

} // namespace thresher::api
