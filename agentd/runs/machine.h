#pragma once

#include "agentd/storage/journal.h"
#include "common/notify/notice.h"
#include "common/wire/owner.h"
#include "searcher/engine/away_plan.h"
#include "searcher/scheduling/host_slots.h"

namespace thresher {

/// The machine will not start a run now, through no fault of the trial's.
class Declined : public Failure {
public:
    static Declined slotsUnavailable(Message why) { return {wire::RunGone::Reason::SlotsUnavailable, std::move(why)}; }
    static Declined hostTrouble(Message why) { return {wire::RunGone::Reason::HostTrouble, std::move(why)}; }

    [[nodiscard]] wire::RunGone::Reason reason() const { return m_reason; }

private:
    Declined(wire::RunGone::Reason reason, Message why) : Failure(std::move(why), false), m_reason(reason) {}

    wire::RunGone::Reason m_reason;
};

class AgentClock {
public:
    virtual ~AgentClock() = default;

    /// For time-outs. It never jumps.
    [[nodiscard]] virtual Millis steadyTime() const = 0;
    [[nodiscard]] virtual Millis wallTime() const = 0;
};

/// Keeps the away plan, and a spare of it. Each write goes to the plan first, and is synced only there.
class PlanStorage {
public:
    virtual ~PlanStorage() = default;

    /// Empty if there is no plan.
    [[nodiscard]] virtual std::string readPlan() const = 0;
    /// The same bytes as the plan, or the first of them, unless one of the two is damaged.
    [[nodiscard]] virtual std::string readSparePlan() const = 0;
    virtual void appendToPlan(std::string_view bytes) = 0;
    /// Atomic. Replacing the plan with nothing works on a full disk too.
    virtual void replacePlan(std::string_view bytes) = 0;
};

class OwnerStorage {
public:
    virtual ~OwnerStorage() = default;

    /// Nothing if the agent has never had one. Throws if it has had one, but cannot tell which.
    [[nodiscard]] virtual std::optional<Owner> owner() const = 0;
    virtual void setOwner(const Owner& owner) = 0;
};

/// The machine's slots, health and settings.
class HostControl {
public:
    virtual ~HostControl() = default;

    [[nodiscard]] virtual wire::Slots slots() const = 0;
    /// What the host offers without `setCpuSlots`.
    [[nodiscard]] virtual wire::Slots ownSlots() const = 0;
    /// 0 goes back to `ownSlots`.
    virtual void setCpuSlots(int count) = 0;
    [[nodiscard]] virtual wire::AgentFacts facts() const = 0;
    /// Looks at the GPUs and the disk afresh.
    virtual HostReport report() = 0;
    [[nodiscard]] virtual const HostReport& lastReport() const = 0;
    virtual void configure(const ServerSettings& settings) = 0;
    /// Starts the checks of `thresher doctor`, whose findings are sent later.
    virtual void examine() = 0;
    /// What later runs inherit.
    virtual void setEnvironment(Environment environment) = 0;
};

class Launcher {
public:
    virtual ~Launcher() = default;

    /// Throws Declined, or whatever else keeps the run from starting.
    virtual void launch(const RunSpec& spec, const Directive& directive) = 0;
};

/// The runs that have a journal here, live or ended.
class RunTable {
public:
    virtual ~RunTable() = default;

    [[nodiscard]] virtual std::vector<RunId> ids() const = 0;
    [[nodiscard]] virtual bool has(const RunId& run) const = 0;
    /// As the run's spec had it.
    [[nodiscard]] virtual Bytes planEntryOf(const RunId& run) const = 0;
    /// The slots of the runs that still have processes.
    [[nodiscard]] virtual std::vector<Seat> seats() const = 0;
    virtual void steer(const RunId& run, const Directive& directive) = 0;
    /// Synced records only.
    virtual JournalSlice readJournal(const RunId& run, std::int64_t position) = 0;
    /// The master has stored the journal up to `position`.
    virtual void trimJournal(const RunId& run, std::int64_t position) = 0;
    /// Ends the run if it lives, and removes its journal.
    virtual void forget(const RunId& run) = 0;
};

/// Code snapshots, checkpoints, and their way to and from buckets.
class FileStorage {
public:
    virtual ~FileStorage() = default;

    /// Asking keeps the snapshot for another day, and starts unpacking it if only its archive is left.
    [[nodiscard]] virtual bool hasSnapshot(const std::string& hash) = 0;
    /// If so, the agent's `onUnpacked` is called later.
    [[nodiscard]] virtual bool isUnpacking(const std::string& hash) const = 0;
    virtual void addSnapshotChunk(const wire::SnapshotChunk& chunk) = 0;
    [[nodiscard]] virtual std::vector<away::FoundCheckpoint> checkpoints() const = 0;
    virtual std::string readCheckpoint(const wire::ReadCheckpoint& request) = 0;
    /// The answer is sent later.
    virtual void queueVerification(const wire::VerifyCheckpoint& request) = 0;
    virtual void deleteCheckpoint(const wire::DeleteCheckpoint& request) = 0;
    virtual void queueClaim(const wire::ClaimShare& request) = 0;
    [[nodiscard]] virtual wire::Belongings belongings() const = 0;
    virtual void drop(const wire::Belongings& unused) = 0;
    virtual wire::FilesHeld offerFiles(const wire::OfferFiles& offer) = 0;
    virtual wire::FilesHeld writeFiles(const wire::WriteFiles& write) = 0;
    /// The order's result is sent later.
    virtual void queueBucketOrder(const wire::BucketOrder& order) = 0;
};

class NoticeSender {
public:
    virtual ~NoticeSender() = default;

    /// Never throws or waits.
    virtual void notify(Notice notice) = 0;
};

/// The seams through which an Agent reaches the world. Their calls throw when the machine cannot do as asked.
struct Machine {
    const AgentClock& clock;
    PlanStorage& plan;
    OwnerStorage& ownership;
    HostControl& host;
    Launcher& launcher;
    RunTable& runs;
    FileStorage& files;
    NoticeSender& notices;
};

} // namespace thresher
