#pragma once

#include "gui/master/checkpoints/registry.h"
#include "gui/master/experiment/search.h"
#include "gui/master/experiment/trash.h"
#include "gui/master/fleet/agent_slots.h"
#include "gui/master/fleet/transfers.h"

namespace thresher {

/// The master's decisions: requests and agents' messages in, an Outbox out. It opens no socket and reads no clock of
/// its own, and one thread owns it. master.cpp takes in agents' messages,
/// master_placement.cpp decides what runs where, master_plans.cpp sees to what agents do alone, master_clusters.cpp to
/// jobs, and the other master_*.cpp answer clients.
class Master {
public:
    /// Takes up whatever the store holds.
    explicit Master(Surroundings& surroundings);

    /// Refuses what is not the caller's to do. To be called before a request goes anywhere.
    void authorise(const Caller& caller, const api::Request& request);
    /// The answer comes in an Outbox. Subscribe is answered with the present state.
    void onRequest(const Caller& caller, const api::Request& request);
    void onMessage(const std::string& agent, const wire::ToMaster& message);
    /// Silence is not failure: the agent's runs stay as they are.
    void onDisconnected(const std::string& agent, const Message& reason);

    /// What is being done to connect.
    void onActivity(const std::string& agent, const Message& activity) { m_fleet.onActivity(agent, activity); }

    void onFitted(const sampling::Fitted& fitted);

    /// Places trials, commits, and gives what may now be sent.
    Outbox commit();

    /// Adds an experiment that has been put into the store.
    api::ExperimentView takeUp(const Experiment& experiment);
    /// No run starts from now on.
    void stopPlacing() { m_isPlacing = false; }
    /// The runs on the master's own machine are asked to save and exit.
    void evictLocalRuns() { m_evictsLocalRuns = true; }

    /// Whether there may be some. Only a connected agent can tell that there are none.
    [[nodiscard]] bool mayHaveLocalRuns() const;

    /// The names of the files of submitters' variables that some experiment uses.
    [[nodiscard]] std::set<std::string> environmentsInUse() const;

    void setPublicKey(std::string hex) { m_publicKey = std::move(hex); }
    /// The local agent, and the servers to dial.
    [[nodiscard]] std::vector<api::AgentView> agents() const;
    /// Whether some experiment needs a master now.
    [[nodiscard]] bool hasWork() const;

private:
    void handle(const std::string& agent, const wire::Welcome& welcome);
    void handle(const std::string& agent, const wire::Refusal& refusal);
    void handle(const std::string& agent, const wire::Pong& pong);
    void handle(const std::string& agent, const wire::Batch& batch);
    void handle(const std::string& agent, const wire::RunGone& gone);
    void handle(const std::string& agent, const wire::FetchSnapshot& fetch);
    void handle(const std::string& agent, const wire::CheckpointChunk& chunk);
    void handle(const std::string& agent, const wire::CheckpointDeleted& deleted);
    void handle(const std::string& agent, const HostReport& report);
    void handle(const std::string& agent, const wire::FilesHeld& held);
    void handle(const std::string& agent, const wire::Findings& findings);

    void handle(const std::string& agent, const wire::PlanHeld& held);
    void handle(const std::string& agent, const wire::BucketResult& result);
    void handle(const std::string& agent, const wire::JobsReport& report);
    void handle(const std::string& agent, const wire::Relayed& relayed);

    /// Tells each cluster which of its jobs are of use.
    void orderJobs();
    /// The agents of jobs that would get a trial if those ran.
    [[nodiscard]] std::set<std::string> pilotsWorthStarting();
    /// Addresses what is for the agents of jobs to their login nodes.
    void relayLetters();
    void removeSurplusPilots(const std::string& cluster);
    void giveUp(const std::string& agent, const std::string& heir);

    /// Takes in what an agent has done alone.
    void reconcile(const std::string& agent, const wire::Welcome& welcome);
    /// Gives what is missing, or left on the agent.
    std::vector<Message> takeStock(const std::string& agent, std::vector<away::FoundCheckpoint> found,
                                   std::set<TrialId>& incomplete);
    void supplyPlans();
    [[nodiscard]] Custody::Offers offersFor(const Search& search, const std::vector<Host>& hosts) const;

    using SlotsByAgent = std::map<std::string, HostSlots>;
    void place();
    void publishAgents();
    /// True if there may be more to start.
    bool placeSome(const std::vector<Search*>& busy);
    void stageRuns(const std::vector<Search*>& busy);
    /// Launches it or calls it off, or gives the copies of its checkpoint that it waits for.
    std::set<Transfers::Goal> stage(Search& search, const Run& run);
    void switchLocalSlotsIfStuck(const std::vector<Search*>& busy);
    void start(Search& search, TrialId trial, const Allocation& allocation, const SlotsByAgent& slots);
    [[nodiscard]] SlotsByAgent slotsByAgent() const;
    [[nodiscard]] std::vector<Host> hostsOf(const SlotsByAgent& slots) const;
    [[nodiscard]] bool runsLocally(bool asksForIt) const;
    /// Adds where it belongs, among the agents that there are.
    [[nodiscard]] Demand aimed(Demand demand, const std::vector<Host>& hosts) const;
    [[nodiscard]] Demand demandOf(const Search& search, TrialId trial, const std::vector<Host>& hosts) const;
    [[nodiscard]] Job jobOf(Search& search, const SlotsByAgent& slots, const std::vector<Host>& hosts) const;

    api::Changes answer(const api::Subscribe& request);
    api::ExperimentView answer(const api::Submit& request);
    api::Experiments answer(const api::ListExperiments& request);
    api::ExperimentView answer(const api::GetExperiment& request);
    api::ExperimentView answer(const api::ChangeExperiment& request);
    api::Config answer(const api::GetConfig& request);
    api::Trials answer(const api::ListTrials& request);
    api::TrialDetail answer(const api::GetTrial& request);
    api::TrialDetail answer(const api::KillTrial& request);
    api::Checkpoints answer(const api::ListCheckpoints& request);
    api::CheckpointView answer(const api::GetCheckpoint& request);
    api::Agents answer(const api::ListAgents& request);
    api::Done answer(const api::AddAgent& request);
    api::Done answer(const api::RemoveAgent& request);
    api::Done answer(const api::SetCpuSlots& request);
    api::ExperimentView answer(const api::Reconfigure& request);
    api::Slots answer(const api::ListSlots& request);
    api::GpuHistory answer(const api::GetGpuHistory& request);
    api::AgentView answer(const api::ChangeAgent& request);
    api::Done answer(const api::AnswerQuestion& request);
    api::CheckpointView answer(const api::ChangeCheckpoint& request);
    api::CheckpointView answer(const api::DeleteCheckpoint& request);
    api::Models answer(const api::ListModels& request);
    api::ModelView answer(const api::ChangeModel& request);
    api::ExperimentView answer(const api::Reproduce& request);
    api::ExperimentView answer(const api::Annotate& request);
    api::Trials answer(const api::ListQueue& request);
    api::DiskUse answer(const api::GetDiskUse& request);
    api::People answer(const api::ListPeople& request);
    api::People answer(const api::ChangePerson& request);
    api::ExperimentView answer(const api::Continue& request);
    api::TrialDetail answer(const api::AddTrial& request);
    api::TrialDetail answer(const api::StopTrial& request);
    api::TrialDetail answer(const api::ReviveTrial& request);
    api::ExperimentView answer(const api::Recheck& request);
    api::Lessons answer(const api::GetLessons& request);
    api::Outputs answer(const api::ListOutputs& request);
    api::OutputsDeleted answer(const api::DeleteOutputs& request);

    /// Its view after `change`, which says what checkpoints that has cost.
    api::ExperimentView reportChange(Search& search, const std::function<Message()>& change);

    /// Refuses one that is unknown, deleted, in the trash, or a set of outputs.
    [[nodiscard]] const Checkpoint& usableCheckpoint(const std::string& uuid) const;
    /// With its code and its config, but for the searcher.
    [[nodiscard]] Experiment offshootOf(const Experiment& source, int revision) const;
    /// From the experiments that its config names.
    void learnFromOthers(Experiment& experiment);
    /// Refuses it if `mustFit` is set and no agent of today could run it. `code` is stored unless it has a snapshot.
    api::ExperimentView begin(Experiment experiment, bool mustFit, std::string_view code);
    [[nodiscard]] bool isInUse(const std::string& agent) const;
    void cleanUpAround(const std::string& checkpoint);
    [[nodiscard]] std::string warmStartFor(const Json& searcher) const;
    void refuseUnlessDeletable(const Search& search);
    void purge(const Search& search);

    /// Also of one in the trash.
    const Experiment& experimentOf(ExperimentId id);

    Search& searchOf(ExperimentId id);
    Search& searchOf(TrialId id);
    Search* findSearch(TrialId id);

    Surroundings& m_surroundings;
    CheckpointLedger m_checkpoints;
    Fleet m_fleet{m_surroundings};
    Transfers m_transfers{m_surroundings, m_checkpoints, m_fleet};
    Registry m_registry{m_surroundings, m_checkpoints};
    std::map<ExperimentId, Search> m_searches;
    Trash m_trash{m_searches};
    std::vector<api::AgentView> m_publishedAgents;
    Millis m_agentsPublishedAt = 0;
    /// What each connected agent was last told. One that is absent here is due a whole plan.
    std::map<std::string, away::Setup> m_setups;
    /// Whose request is being answered.
    std::string m_person;
    std::int64_t m_lastTurn = 0;
    std::string m_publicKey;
    bool m_isPlacing = true;
    bool m_evictsLocalRuns = false;
};

} // namespace thresher
