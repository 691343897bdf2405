#pragma once

#include "common/wire/agent_protocol.h"
#include "searcher/engine/trial_core.h"
#include "searcher/space/candidate.h"
#include "searcher/space/course.h"

#include <set>

/// What lets an agent carry searches on without its master. It travels and is stored as a series of Updates.
namespace thresher::away {

struct HeldRun : RunCore {
    enum class Phase : std::uint8_t {
        Live,
        /// The run is known to have ended, but its exit has not been read yet.
        Ended,
        /// Its exit is accounted for.
        Settled,
    };

    Phase phase = Phase::Live;
    /// What its journal says before this is accounted for.
    std::int64_t position = 0;
    /// The agent has started the run alone.
    bool isOwn = false;
    /// The run's newest validation that the agent has read.
    std::optional<std::int64_t> scoredStep;
    double score = 0;
    /// Known once the run is settled.
    Millis lasted = 0;
    /// The run's processes have ended, and its outputs are being stored.
    bool hasLeftSlots = false;
    /// The config's full length when the run started.
    std::optional<std::int64_t> toldLength;

    [[nodiscard]] bool hasEnded() const { return phase != Phase::Live; }
    [[nodiscard]] bool isSettled() const { return phase == Phase::Settled; }
    /// Known only for the step of the newest validation.
    [[nodiscard]] std::optional<double> scoreAt(std::int64_t step) const {
        return scoredStep == step ? std::optional(score) : std::nullopt;
    }

    struct Flags {
        bool hasEnded = false;
        bool isSettled = false;
        THRESHER_FIELDS(Flags, hasEnded, isSettled)
    };
    [[nodiscard]] Flags flags() const { return {hasEnded(), isSettled()}; }
    void setFlags(const Flags& stored) {
        phase = stored.hasEnded ? Phase::Ended : Phase::Live;
        phase = stored.isSettled ? Phase::Settled : phase;
    }
    THRESHER_FIELDS_AND_FLAGS(HeldRun, id, slots, gpus, checkpoint, resumeStep, started, position, isOwn, scoredStep,
                              score, revision, lasted, hasLeftSlots, toldLength)
};

struct SavedCheckpoint {
    std::string uuid;
    std::int64_t steps = 0;
    std::string sharedFolder;
    std::optional<double> score;
    /// The master may know the checkpoint, and a user may have pinned it since.
    bool isKept = false;
    std::optional<ValueRange> nearby;
    std::int64_t size = 0;
    bool mayBeScored = true;
    bool isResumable = true;
    RunId run;
    THRESHER_FIELDS(SavedCheckpoint, uuid, steps, sharedFolder, score, isKept, nearby, size, mayBeScored, isResumable,
                    run)
};

/// A trial that has begun, and that nobody but this agent may run.
/// The candidate is as its results alone have left it: the master draws its own conclusions from an exit.
struct HeldTrial : TrialCore {
    int grant = 1;
    /// The trial is not to run again, whatever its standing.
    bool isClosed = false;
    /// What the master has asked of its live run, besides a target.
    Directive steering;
    /// Oldest first. From the master come only the one where it resumes, one to fall back on, and a job's best.
    std::vector<SavedCheckpoint> checkpoints;
    std::set<std::string> deletedCheckpoints;
    /// The runs whose journals the master has not stored in full, oldest first.
    std::vector<HeldRun> runs;
    /// The agent has something to report.
    bool isTouched = false;
    /// The trial's best validation.
    std::optional<double> best;

    /// The set of outputs that goes with its checkpoints.
    std::string outputs;
    /// The agent has read an exit that completes the trial.
    bool hasSucceeded = false;

    [[nodiscard]] const SavedCheckpoint* resumePoint() const {
        const auto found =
            std::find_if(checkpoints.rbegin(), checkpoints.rend(), std::mem_fn(&SavedCheckpoint::isResumable));
        return found == checkpoints.rend() ? nullptr : &*found;
    }

    [[nodiscard]] bool isRunning() const { return !runs.empty() && !runs.back().hasEnded(); }

    THRESHER_FIELDS(HeldTrial, id, candidate, grant, attempts, restarts, lostInARow, isClosed, steering, checkpoints,
                    deletedCheckpoints, runs, isTouched, best, track, outputs, objective, result, hasSucceeded)
};

/// As far as a plan tells: a trial that has left between rungs with an outcome has completed too.
inline bool hasCompleted(const Candidate& trial) {
    return trial.standing == Candidate::Standing::Finished || trial.outcome.has_value();
}

/// What all runs of an experiment have in common on one agent.
struct Terms {
    /// With the warm start for its checkpoint.
    RunSpec spec;
    std::optional<std::int64_t> trialSeed;
    bool hasSeenObjective = false;
    Course course;
    /// When `budget_hours` is spent.
    std::optional<Millis> deadline;
    bool isDirectionInDoubt = false;
    /// A run has asked what only the user can answer.
    bool hasQuestion = false;
    /// Nothing starts before that experiment has completed.
    std::optional<ExperimentId> awaits;

    [[nodiscard]] Doubts doubts() const { return {hasQuestion, isDirectionInDoubt}; }
    THRESHER_FIELDS(Terms, spec, trialSeed, hasSeenObjective, course, deadline, isDirectionInDoubt, hasQuestion, awaits)
};

/// The part of an experiment's plan that comes with each change.
struct Allowance {
    /// The agent's share of `max_slots` and `max_concurrent_trials`. With 0 it starts nothing.
    int runs = 0;
    std::int64_t checkpointBytes = 0;
    std::optional<double> best;
    /// The agent's share of `budget_gpu_hours`, for all the runs in its plan.
    std::optional<Millis> slotMillis;
    THRESHER_FIELDS(Allowance, runs, checkpointBytes, best, slotMillis)
};

struct Change {
    ExperimentId experiment{};
    bool isDropped = false;
    std::optional<Terms> terms;
    Allowance allowance;
    /// Anybody's, for the rungs.
    std::vector<Candidate> candidates;
    Packed<TrialNumber> recalled;
    Packed<Lot> lots;
    std::vector<HeldTrial> trials;
    THRESHER_FIELDS(Change, experiment, isDropped, terms, allowance, candidates, recalled, lots, trials)
};

/// What the agent would otherwise forget when it restarts.
struct Setup {
    /// Differs once the agent has been given up, which voids all that it held.
    std::int64_t grant = 0;
    std::int64_t epoch = 0;
    ServerSettings settings;
    int cpuSlots = 0;
    bool operator==(const Setup&) const = default;
    THRESHER_FIELDS(Setup, grant, epoch, settings, cpuSlots)
};

/// What an agent has found wrong with its stored plan, since a master last gave it a whole one.
enum class PlanDamage : std::uint8_t {
    None,
    /// The spare had all that was damaged.
    Mended,
    /// Some updates are gone. One may have taken a trial away, so the agent decides nothing more alone.
    Lossy,
};
constexpr auto enumNames(PlanDamage /*damage*/) {
    return std::array{"none", "mended", "lossy"};
}

struct Update {
    std::optional<Setup> setup;
    std::vector<Change> changes;
    PlanDamage damage = PlanDamage::None;
    THRESHER_FIELDS(Update, setup, changes, damage)
};

/// A checkpoint on the agent's disk. Of a copy, or one of an earlier release, only the UUID is known.
struct FoundCheckpoint {
    RunId run;
    CheckpointRecord record;
    /// If it is a set of outputs.
    std::optional<OutputFacts> outputs;
    THRESHER_FIELDS(FoundCheckpoint, run, record, outputs)
};

/// What an agent has done alone. To a master of a new epoch it tells all that it has.
struct Report {
    std::int64_t grant = 0;
    std::vector<Change> changes;
    std::optional<std::vector<FoundCheckpoint>> checkpoints;
    PlanDamage damage = PlanDamage::None;
    THRESHER_FIELDS(Report, grant, changes, checkpoints, damage)
};

} // namespace thresher::away
