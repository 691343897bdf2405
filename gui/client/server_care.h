#pragma once

#include "gui/client/client.h"

namespace thresher {

/// The steps of looking after a server that take several requests and some waiting. Its calls block.
class ServerCare {
public:
    struct Attendant {
        /// Told each new step.
        std::function<void(const Message&)> onStep;
        /// Answers ssh, or declines. Without it, some other client must.
        std::function<std::optional<std::string>(const api::Question&)> onQuestion;
        /// Asked now and then. True gives up the wait.
        std::function<bool()> isCanceled;
    };
    struct Added {
        api::AgentView agent;
        /// Set if its agent does not survive a logout, or if a cluster would refuse its jobs.
        Message warning;
    };

    ServerCare(Client& client, Attendant attendant) : m_client(client), m_attendant(std::move(attendant)) {}

    /// Nothing is added unless it connects: a mistyped server would draw all work away from this machine.
    Added add(api::ServerView server, const std::vector<std::string>& assignments);
    /// Dials it now unless it is connected, and waits. Fails with the reason if it does not connect.
    api::AgentView connect(const std::string& name);
    /// Makes a new connection, and so brings an agent that came over ssh up to this build.
    api::AgentView reconnect(const std::string& name);
    /// A host that has not been added is added for the examination only.
    std::vector<Finding> examine(const std::string& name);
    /// The part of `examine` that needs no new login: disk, driver, Python and torch.
    std::vector<Finding> examineHost(const api::AgentView& agent);
    /// Copies `thresher-train` and its libraries, and gives their size. It continues an earlier try.
    std::int64_t installTrainer(const std::string& name);
    /// The same for this machine's rclone.
    std::int64_t installRclone(const std::string& name);
    /// The same for the uv that came with Thresher.
    std::int64_t installUv(const std::string& name);
    /// Gives uv to each connected server, if the experiment is to build an environment there. One that refuses it may
    /// have its own, and else its trials say what to do.
    void supplyUvFor(const api::Submit& request);

    [[nodiscard]] std::optional<api::AgentView> find(const std::string& name);

private:
    api::AgentView awaitOutcome(const std::string& name);
    /// Closes the login, logs in again, and looks whether the same agent answers.
    Finding checkSurvival(const api::AgentView& before);
    void step(const Message& message);
    /// Waits for a cluster to say whether it would take a job, and gives the reason if not.
    Message awaitRehearsal(const std::string& name);
    /// `sources` has each file's place on the server, and its place here.
    std::int64_t install(api::OfferTrainer offer, const std::map<std::string, fs::path>& sources);

    Client& m_client;
    Attendant m_attendant;
    Message m_lastStep;
};

/// What to call a server unless the user says: its ssh name, without a user.
std::string serverNameFor(const std::string& sshHost);

} // namespace thresher
