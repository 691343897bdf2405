#pragma once

#include "agentd/away/lone_scheduler.h"

#include <set>

namespace thresher {

/// The agent's decisions: messages and news of journals in, messages out. All else goes through its Machine.
class Agent {
public:
    using Send = std::function<void(const wire::ToMaster&)>;

    Agent(const Machine& machine, Send send) : m_machine(machine), m_send(std::move(send)) {}

    /// Why this master may not connect; empty if it may.
    [[nodiscard]] Message objectionTo(const wire::Hello& hello) const;
    /// From the connected master. A Hello starts the connection afresh.
    void receive(const wire::ToAgent& message);
    void onJournalGrew(const RunId& run);
    /// `error` is empty if the snapshot is now ready.
    void onUnpacked(const std::string& snapshot, const Message& error);
    void onLinkClosed() { m_masterDue = m_machine.clock.steadyTime(); }
    /// Acts alone if the master is overdue. To be called after other events, and every second or two.
    void tend();

    /// The fits that the agent needs while it is alone. They are to be run on another thread, and their results go to
    /// `onFitted`.
    std::vector<sampling::Order> takeFits() {
        return m_loneScheduler ? m_loneScheduler->takeFits() : std::vector<sampling::Order>();
    }
    void onFitted(const sampling::Fitted& fitted);

    [[nodiscard]] bool isLed() const { return m_isLed; }
    [[nodiscard]] bool isAlone() const { return m_loneScheduler.has_value(); }
    [[nodiscard]] away::PlanDamage planDamage() const { return m_planFile.damage(); }
    /// Whether the agent has trials to start without a master.
    [[nodiscard]] bool hasWorkAlone() const { return m_loneScheduler && m_loneScheduler->hasWork(); }

    /// Whether the agent was told to end its runs and exit.
    [[nodiscard]] bool isStopping() const { return m_isStopping; }
    [[nodiscard]] bool isUninstalling() const { return m_isUninstalling; }

private:
    static constexpr Millis longestSilence = 5000;

    struct JournalCursor {
        std::int64_t sent = 0;
        std::int64_t acknowledged = 0;

        [[nodiscard]] std::int64_t underWay() const { return sent - acknowledged; }
    };

    void handle(const wire::Hello& hello);
    void handle(const wire::Ping& ping);
    void handle(const wire::EnsureRun& ensure);
    void handle(const wire::SteerRun& steer);
    void handle(const wire::Acknowledge& acknowledge);
    void handle(const wire::ForgetRun& forget);
    void handle(const wire::SnapshotChunk& chunk);
    void handle(const wire::ReadCheckpoint& request);
    void handle(const wire::VerifyCheckpoint& request) { m_machine.files.queueVerification(request); }
    void handle(const wire::DeleteCheckpoint& request);
    void handle(const wire::ClaimShare& request) { m_machine.files.queueClaim(request); }
    void handle(const wire::DropBelongings& request);
    void handle(const wire::SetCpuSlots& request);
    void handle(const wire::StopAgent& request);
    void handle(const wire::OfferFiles& offer);
    void handle(const wire::WriteFiles& write);
    void handle(const wire::Configure& request);
    void handle(const wire::Examine& request);
    void handle(const wire::UpdatePlan& request);
    void handle(const wire::BucketOrder& order) { m_machine.files.queueBucketOrder(order); }
    /// Stops acting alone, and tells the master what it has done.
    void welcome();
    void confirmPlan();
    void sendJournal(const RunId& run);
    [[nodiscard]] bool isCongested() const;
    void sendHeldBack();
    void unfollow(const RunId& run);
    void unfollowAll();
    /// True if the snapshot is ready. Otherwise it is on its way, from the master or from its archive.
    bool obtain(const std::string& snapshot);
    void launch(const wire::EnsureRun& ensure);
    void launchWaiting(const std::string& snapshot, const Message& error);

    Machine m_machine;
    Send m_send;
    away::PlanFile m_planFile{m_machine.plan};
    std::optional<away::LoneScheduler> m_loneScheduler;
    /// The master's commands count only once it has answered the last Welcome with a plan.
    bool m_isLed = false;
    std::int64_t m_welcomes = 0;
    std::optional<std::int64_t> m_unconfirmedPlan;
    Millis m_welcomePatience = longestSilence;
    Millis m_masterDue = m_machine.clock.steadyTime() + longestSilence;
    std::map<RunId, JournalCursor> m_cursors;
    /// The unacknowledged bytes of all journals, the runs that have some, and those that wait for there to be fewer.
    std::int64_t m_underWay = 0;
    std::set<RunId> m_journalsUnderWay;
    std::set<RunId> m_heldBack;
    /// Runs whose code is still on its way.
    std::map<RunId, wire::EnsureRun> m_waiting;
    /// The snapshots that have been asked of the master, until they are unpacked.
    std::set<std::string> m_fetching;
    bool m_isStopping = false;
    bool m_isUninstalling = false;
};

} // namespace thresher
