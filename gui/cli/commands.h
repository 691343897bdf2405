#pragma once

#include "gui/client/client.h"

/// The subcommands of `thresher`. Each gives the exit status: 0 done, 1 the work failed, 2 bad input.
namespace thresher::cli {

/// What the command line said. Each command reads the fields that it has options for.
struct Arguments {
    fs::path workspace;
    bool json = false;
    std::int64_t id = 0;
    fs::path file;
    fs::path folder;
    std::vector<std::string> overrides;
    std::optional<int> cpuSlots;
    bool local = false;
    bool paused = false;
    bool all = false;
    bool csv = false;
    bool superseded = false;
    bool overwrite = false;
    bool background = false;
    bool original = false;
    bool best = false;
    bool force = false;
    bool ignoresChecksum = false;
    std::string uuid;
    api::ServerView server;
    /// `key=value`
    std::vector<std::string> assignments;
    std::string host;
    bool drain = false;
    bool remote = false;
    bool follow = false;
    std::optional<std::int64_t> head;
    std::optional<std::int64_t> tail;
    api::ChangeModel model;
    bool test = false;
    api::Annotate annotation;
    std::string listen;
    Attachment attachment;
    api::PersonView person;
    std::vector<std::int64_t> experiments;
    std::vector<std::int64_t> trials;
    std::int64_t count = 1;
    std::optional<std::int64_t> bestCount;
    int slots = 0;
    std::optional<int> port;
    std::string command;
    bool yes = false;
    std::string label;
    int revision = 0;
    bool retriesFailed = false;
    bool takesNewCode = false;
    api::Recheck recheck;
    fs::path table;
    int workers = 1;
    std::optional<std::uint32_t> seed;
    bool isSlurm = false;
    bool installsRclone = false;
    std::string url;
    bool raw = false;
    bool now = false;
    bool trash = false;
    bool deletes = false;
    std::optional<int> attempt;
    std::vector<std::string> paths;
    std::optional<std::string> metricGroup;
    std::optional<std::string> metricName;

    [[nodiscard]] Client connect() const { return Client(Workspace(workspace)); }
};

/// Parses the command line, and runs the command that it names.
int execute(int argc, char** argv);

int init(const Arguments& arguments);
int configCheck(const Arguments& arguments);
int configPreview(const Arguments& arguments);
int configSchema(const Arguments& arguments);
int configReferencePage(const Arguments& arguments);

int run(const Arguments& arguments);
int demo(const Arguments& arguments);
int experimentCreate(const Arguments& arguments);
int experimentList(const Arguments& arguments);
int experimentShow(const Arguments& arguments);
int experimentWait(const Arguments& arguments);
int experimentConfig(const Arguments& arguments);
int experimentSet(const Arguments& arguments);
int experimentContinue(const Arguments& arguments);
int experimentRecheck(const Arguments& arguments);
int experimentAnnotate(const Arguments& arguments);
int experimentChange(api::Action action, const Arguments& arguments);

int experimentLabel(bool adds, const Arguments& arguments);
/// Those of its first trial.
int experimentLogs(const Arguments& arguments);

int experimentResults(const Arguments& arguments);
int experimentTable(const Arguments& arguments);
int experimentDownload(const Arguments& arguments);
int trialDownload(const Arguments& arguments);
int tensorboard(const Arguments& arguments);

int experimentInsights(const Arguments& arguments);
int searchReplay(const Arguments& arguments);

int shell(const Arguments& arguments);
int notebook(const Arguments& arguments);

int trialList(const Arguments& arguments);
int trialShow(const Arguments& arguments);
int trialKill(const Arguments& arguments);
int trialStop(const Arguments& arguments);
int trialRevive(const Arguments& arguments);
int trialAdd(const Arguments& arguments);
int trialReproduce(const Arguments& arguments);
int trialMetrics(const Arguments& arguments);
int trialLogs(const Arguments& arguments);
int trialOutputs(const Arguments& arguments);
int experimentOutputs(const Arguments& arguments);

int checkpointList(const Arguments& arguments);
int checkpointDownload(const Arguments& arguments);
int checkpointShow(const Arguments& arguments);
int checkpointPin(bool isPinned, const Arguments& arguments);
int checkpointSet(const Arguments& arguments);
int checkpointDelete(const Arguments& arguments);

int modelList(const Arguments& arguments);
int modelChange(api::ChangeModel::Kind kind, const Arguments& arguments);
int modelDownload(const Arguments& arguments);

int serveMaster(const Arguments& arguments);
int shutDown(const Arguments& arguments);
int printKey(const Arguments& arguments);

int attachToMaster(const Arguments& arguments);
int detachFromMaster(const Arguments& arguments);
int bridge(const Arguments& arguments);
int personList(const Arguments& arguments);
int personChange(bool revokes, const Arguments& arguments);
int workspaceMove(const Arguments& arguments);
/// The two steps of a move on the other machine. They read standard input.
int workspaceReach(const Arguments& arguments);
int workspaceReceive(const Arguments& arguments);

int workspaceBackup(const Arguments& arguments);
int workspaceRestore(const Arguments& arguments);
int workspaceCheck(const Arguments& arguments);
int experimentExport(const Arguments& arguments);
int experimentImport(const Arguments& arguments);

int agentList(const Arguments& arguments);
int agentAdd(const Arguments& arguments);
int agentRemove(const Arguments& arguments);
int agentShow(const Arguments& arguments);
int agentSet(const Arguments& arguments);
int agentChangeState(ServerState state, const Arguments& arguments);
int agentConnect(const Arguments& arguments);
int agentUpgrade(const Arguments& arguments);
int agentInstall(const Arguments& arguments);
int slotList(const Arguments& arguments);
int doctor(const Arguments& arguments);

int webhookShow(const Arguments& arguments);
int webhookSet(const Arguments& arguments);
int webhookClear(const Arguments& arguments);
int webhookTest(const Arguments& arguments);

/// Of FILE with its overrides. It prints the warnings, and refuses errors.
Json checkedConfig(const Arguments& arguments);
/// Prints one of the two, and gives status 0.
int report(const Arguments& arguments, const Json& forScripts, const std::string& forPeople);
/// With the local agent and its runs. False if nothing was running.
bool stopEverything(const Workspace& workspace, bool letsRunsSave = false);

/// False if it is still untrue after `patience`.
bool waitUntil(const std::function<bool()>& condition, Millis patience);

/// Makes an accepted backup the workspace's database. A master that runs starts afresh from it.
void restoreFrom(const Workspace& workspace, const fs::path& parcel, bool isCurrent);

/// Once every agent that `matters` has either connected or failed to, or after a few seconds.
std::vector<api::AgentView> settledAgents(Client& client,
                                          const std::function<bool(const api::AgentView&)>& matters = {});

} // namespace thresher::cli
