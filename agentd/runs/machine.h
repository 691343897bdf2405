#pragma once

#include "agentd/storage/journal.h"
#include "common/notify/notice.h"
#include "searcher/engine/away_plan.h"
#include "searcher/scheduling/host_slots.h"

namespace thresher {

/// The workspace that an agent belongs to.
struct Owner {
    std::string workspace;
    std::int64_t epoch = 0;
    bool operator==(const Owner&) const = default;
    THRESHER_FIELDS(Owner, workspace, epoch)
};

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

/// The disk, processes and devices that are handed to the Agent. Calls throw when the machine cannot do as asked.
class Machine {
public:
    virtual ~Machine() = default;

    /// The first is for time-outs, and never jumps.
    [[nodiscard]] virtual Millis steadyTime() const = 0;
    [[nodiscard]] virtual Millis wallTime() const = 0;

    /// Empty if there is none. Both writes are synced, and replacing is atomic. Replacing with nothing needs no room.
    [[nodiscard]] virtual std::string readPlan() const = 0;
    virtual void appendToPlan(std::string_view bytes) = 0;
    virtual void replacePlan(std::string_view bytes) = 0;

    [[nodiscard]] virtual std::optional<Owner> owner() const = 0;
    virtual void setOwner(const Owner& owner) = 0;
    [[nodiscard]] virtual wire::Slots slots() const = 0;
    [[nodiscard]] virtual wire::Slots ownSlots() const = 0;
    /// 0 goes back to its own.
    virtual void setCpuSlots(int count) = 0;
    [[nodiscard]] virtual wire::AgentFacts facts() const = 0;
    /// Looks afresh.
    virtual HostReport report() = 0;
    [[nodiscard]] virtual const HostReport& lastReport() const = 0;
    virtual void configure(const ServerSettings& settings) = 0;
    /// Its findings come later.
    virtual void examine() = 0;
    /// What later runs inherit.
    virtual void setEnvironment(Environment environment) = 0;

    /// Asking keeps it for another day.
    [[nodiscard]] virtual bool hasSnapshot(const std::string& hash) const = 0;
    virtual void addSnapshotChunk(const wire::SnapshotChunk& chunk) = 0;

    /// The runs that have a journal here, live or ended.
    [[nodiscard]] virtual std::vector<RunId> runs() const = 0;
    /// Of those that still have processes.
    [[nodiscard]] virtual std::vector<Seat> seats() const = 0;
    virtual void launch(const RunSpec& spec, const Directive& directive) = 0;
    virtual void steer(const RunId& run, const Directive& directive) = 0;
    /// Synced records only.
    virtual JournalSlice readJournal(const RunId& run, std::int64_t position) = 0;
    /// The master has stored the journal up to there.
    virtual void trimJournal(const RunId& run, std::int64_t position) = 0;
    /// Ends the run if it lives, and removes its journal.
    virtual void forget(const RunId& run) = 0;

    [[nodiscard]] virtual std::vector<away::FoundCheckpoint> checkpoints() const = 0;
    virtual std::string readCheckpoint(const wire::ReadCheckpoint& request) = 0;
    virtual void deleteCheckpoint(const std::string& uuid, const std::string& sharedFolder = {}) = 0;
    virtual wire::FilesHeld offerFiles(const wire::OfferFiles& offer) = 0;
    virtual wire::FilesHeld writeFiles(const wire::WriteFiles& write) = 0;
    /// Its result comes later.
    virtual void takeBucketOrder(const wire::BucketOrder& order) = 0;
    /// Never throws or waits.
    virtual void notify(Notice notice) = 0;
};

} // namespace thresher
