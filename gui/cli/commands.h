#pragma once

#include "gui/master/client/client.h"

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
    std::string uuid;
    Server server;
    /// `key=value`
    std::vector<std::string> assignments;
    std::string host;
    bool drain = false;
    bool remote = false;
    bool follow = false;
    std::optional<std::int64_t> head;
    std::optional<std::int64_t> tail;
    api::ChangeModel model;

    [[nodiscard]] Client connect() const { return Client(Workspace(workspace)); }
};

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
int experimentChange(api::Action action, const Arguments& arguments);

int trialList(const Arguments& arguments);
int trialShow(const Arguments& arguments);
int trialKill(const Arguments& arguments);
int trialMetrics(const Arguments& arguments);
int trialLogs(const Arguments& arguments);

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

int agentList(const Arguments& arguments);
int agentAdd(const Arguments& arguments);
int agentRemove(const Arguments& arguments);
int agentShow(const Arguments& arguments);
int agentSet(const Arguments& arguments);
int agentChangeState(Server::State state, const Arguments& arguments);
int agentConnect(const Arguments& arguments);
int agentUpgrade(const Arguments& arguments);
int agentInstall(const Arguments& arguments);
int slotList(const Arguments& arguments);
int doctor(const Arguments& arguments);

/// Prints one of the two, and gives status 0.
int report(const Arguments& arguments, const Json& forScripts, const std::string& forPeople);
/// Once every agent that `matters` has either connected or failed to, or after a few seconds.
std::vector<api::AgentView> settledAgents(Client& client,
                                          const std::function<bool(const api::AgentView&)>& matters = {});

} // namespace thresher::cli
