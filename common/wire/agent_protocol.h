#pragma once

#include "common/config/bucket.h"
#include "common/config/server_settings.h"
#include "common/wire/file_fault.h"
#include "common/wire/host_report.h"
#include "common/wire/records.h"
#include "common/wire/run_spec.h"

#include <map>
#include <set>

/// Between master and agent. Each connection opens with Hello and Welcome, after which the master states every run
/// again. Commands say what should be true, so repeating one is harmless.
namespace thresher::wire {

/// Both sides speak exactly this one, so raise it with any change that the other side must know of. Only Hello and
/// Refusal keep their shape from one number to the next: by them, two releases find out that they differ.
inline constexpr int protocolVersion = 2;
inline constexpr int mostCpuSlots = 4096;
/// Files travel in pieces of at most this size, each asked for, so that control messages never queue behind them.
inline constexpr std::size_t chunkSize = std::size_t{1} << 20U;

struct Hello {
    int protocol = protocolVersion;
    std::string workspace;
    std::int64_t epoch = 0;
    /// For the local agent, whose trials inherit the master's environment. It is never written to disk.
    std::optional<std::map<std::string, std::string>> environment;
    THRESHER_FIELDS(Hello, protocol, workspace, epoch, environment)
};

struct Ping {
    /// The next one may come so much later than usual.
    Millis rest = 0;
    THRESHER_FIELDS(Ping, rest)
};

/// The run should exist, and its journal be sent from `position`. The agent starts it only if that is 0.
struct EnsureRun {
    RunSpec spec;
    Directive directive;
    std::int64_t position = 0;
    THRESHER_FIELDS(EnsureRun, spec, directive, position)
};

struct SteerRun {
    RunId run;
    Directive directive;
    THRESHER_FIELDS(SteerRun, run, directive)
};

/// The journal up to `position` is committed.
struct Acknowledge {
    RunId run;
    std::int64_t position = 0;
    THRESHER_FIELDS(Acknowledge, run, position)
};

/// The run should be gone, with its journal: all of it is stored, or it was given up.
struct ForgetRun {
    RunId run;
    THRESHER_FIELDS(ForgetRun, run)
};

/// An empty chunk ends the archive.
struct SnapshotChunk {
    std::string snapshot;
    std::int64_t index = 0;
    Bytes bytes;
    THRESHER_FIELDS(SnapshotChunk, snapshot, index, bytes)
};

struct ReadCheckpoint {
    std::int64_t ticket = 0;
    std::string uuid;
    std::string path;
    std::int64_t offset = 0;
    /// 0 for `chunkSize`.
    std::int64_t size = 0;
    /// A `shared_fs` folder to look in first.
    std::string sharedFolder;
    THRESHER_FIELDS(ReadCheckpoint, ticket, uuid, path, offset, size, sharedFolder)
};

/// Read all of the agent's copy, and answer with CheckpointVerified.
struct VerifyCheckpoint {
    std::int64_t ticket = 0;
    std::string uuid;
    std::vector<ManifestEntry> files;
    std::string sharedFolder;
    THRESHER_FIELDS(VerifyCheckpoint, ticket, uuid, files, sharedFolder)
};

struct DeleteCheckpoint {
    std::string uuid;
    std::string sharedFolder;
    /// Tells whether a later epoch has claimed it. A lone agent deletes only what no master has heard of.
    Millis savedAt = INT64_MAX;
    THRESHER_FIELDS(DeleteCheckpoint, uuid, sharedFolder, savedAt)
};

/// From now on, no workspace of an earlier epoch deletes what is in that `shared_fs` folder. Success is answered as
/// that of a bucket's claim.
struct ClaimShare {
    /// The checkpoint whose record remembers the order.
    std::string uuid;
    std::string sharedFolder;
    THRESHER_FIELDS(ClaimShare, uuid, sharedFolder)
};

/// What an agent keeps for experiments, besides checkpoints and outputs.
struct Belongings {
    std::set<std::string> snapshots;
    /// The trials that have a folder in `tensorboard/`, from the releases before such files were outputs.
    std::set<TrialId> boards;
    THRESHER_FIELDS(Belongings, snapshots, boards)
};

/// Only deleted experiments have used these. An agent that misses this names them again in its next Welcome.
struct DropBelongings {
    Belongings unused;
    THRESHER_FIELDS(DropBelongings, unused)
};

/// The agent should have these files. It answers with FilesHeld, and what is missing follows in WriteFiles.
struct OfferFiles {
    std::int64_t ticket = 0;
    std::string uuid;
    std::vector<ManifestEntry> files;
    std::string sharedFolder;
    /// They are `thresher-train` and its libraries, not a checkpoint.
    bool isTrainer = false;
    /// With `isTrainer`: they are one of these instead.
    bool isRclone = false;
    bool isUv = false;
    THRESHER_FIELDS(OfferFiles, ticket, uuid, files, sharedFolder, isTrainer, isRclone, isUv)
};

/// The next bytes of an offer's files, which are taken one after the other. Each is answered with FilesHeld.
struct WriteFiles {
    std::int64_t ticket = 0;
    Bytes bytes;
    THRESHER_FIELDS(WriteFiles, ticket, bytes)
};

struct Configure {
    ServerSettings settings;
    THRESHER_FIELDS(Configure, settings)
};

/// Look at disk, driver, Python and torch, and answer with Findings.
struct Examine {
    THRESHER_NO_FIELDS(Examine)
};

/// 0 means the slots that the agent started with.
struct SetCpuSlots {
    int count = 0;
    THRESHER_FIELDS(SetCpuSlots, count)
};

/// End every run, then exit.
struct StopAgent {
    /// Also remove its programs, and its folder unless checkpoints are in it.
    bool uninstalls = false;
    THRESHER_FIELDS(StopAgent, uninstalls)
};

/// It goes ahead of the commands that were decided with it, and is answered with PlanHeld once it is on disk.
struct UpdatePlan {
    std::int64_t version = 0;
    /// The Welcome that it answers, if it replaces the whole plan. Until then, the agent takes no command.
    std::optional<std::int64_t> welcome;
    /// An `away::Update`.
    Bytes update;
    THRESHER_FIELDS(UpdatePlan, version, welcome, update)
};

/// Answered with BucketResult. A fetch is tried once, and the others until they succeed.
struct BucketOrder {
    /// A claim is as ClaimShare.
    enum class Kind : std::uint8_t { Store, Fetch, Remove, Claim };
    friend constexpr auto enumNames(Kind /*kind*/) { return std::array{"store", "fetch", "remove", "claim"}; }

    Kind kind = Kind::Store;
    std::string uuid;
    Bucket bucket;
    /// For a fetch.
    std::int64_t ticket = 0;
    std::vector<ManifestEntry> files;
    /// For a removal, as in DeleteCheckpoint.
    Millis savedAt = INT64_MAX;
    THRESHER_FIELDS(BucketOrder, kind, uuid, bucket, ticket, files, savedAt)
};

/// For the agent on a cluster's login node. It replaces the one before.
struct WantJobs {
    BatchSettings settings;
    /// The agents to pass messages to, by `pilotKey`. One whose number changes is dialled afresh.
    std::map<std::string, std::int64_t> pilots;
    /// The jobs that have, or would get, something to run.
    std::set<int> wanted;
    /// After a refusal, nothing is submitted until this or the settings change.
    int attempt = 0;
    bool operator==(const WantJobs&) const = default;
    THRESHER_FIELDS(WantJobs, settings, pilots, wanted, attempt)
};

/// A message on its way through a login node, to or from the agent of a job.
struct Relayed {
    std::string pilot;
    /// Counts the login node's connections to that agent. What is meant for an earlier one is dropped.
    std::int64_t connection = 0;
    Bytes message;
    /// In place of a message, for the master: why there is no connection.
    Message end;
    THRESHER_FIELDS(Relayed, pilot, connection, message, end)
};

using ToAgent =
    std::variant<Hello, Ping, EnsureRun, SteerRun, Acknowledge, ForgetRun, SnapshotChunk, ReadCheckpoint,
                 VerifyCheckpoint, DeleteCheckpoint, SetCpuSlots, StopAgent, OfferFiles, WriteFiles, Configure, Examine,
                 UpdatePlan, BucketOrder, WantJobs, Relayed, DropBelongings, ClaimShare>;

struct Slots {
    SlotKind kind = SlotKind::Cpu;
    int count = 0;
    THRESHER_FIELDS(Slots, kind, count)
};

/// What does not change while an agent runs.
struct AgentFacts {
    /// Differs after each start.
    std::string instance;
    /// Made once, and kept in its folder.
    std::string id;
    /// The release, and the hash of the programs if a master copied them.
    std::string build;
    std::string folder;
    /// From its own config file. The master's settings go over them.
    Json settings;
    /// The machine's own name, and its kernel.
    std::string host;
    std::string system;
    bool operator==(const AgentFacts&) const = default;
    THRESHER_FIELDS(AgentFacts, instance, id, build, folder, settings, host, system)
};

/// Also sent unasked, when an agent that has acted alone hears from its master again.
struct Welcome {
    Slots slots;
    std::vector<RunId> runs;
    /// What it offers without SetCpuSlots.
    Slots ownSlots;
    AgentFacts facts;
    HostReport report;
    std::int64_t number = 0;
    /// An `away::Report`.
    Bytes awayReport;
    Belongings belongings;
    THRESHER_FIELDS(Welcome, slots, runs, ownSlots, facts, report, number, awayReport, belongings)
};

struct Refusal {
    Message reason;

    /// The reason's code is the one mark of this that all releases share.
    [[nodiscard]] bool isOfOtherProtocol() const { return reason.code == "link.other_protocol"; }
    THRESHER_FIELDS(Refusal, reason)
};

struct Pong {
    THRESHER_NO_FIELDS(Pong)
};

/// The synced records between two journal positions.
struct Batch {
    RunId run;
    std::int64_t from = 0;
    std::int64_t to = 0;
    std::vector<Bytes> records;
    THRESHER_FIELDS(Batch, run, from, to, records)
};

/// The agent has no journal of the run, and will not start it.
struct RunGone {
    enum class Reason : std::uint8_t {
        /// The run once existed, or was stopped before it began. Only this reason has no `cause`.
        NoJournal,
        CannotStart,
        /// A GPU has just been taken, or the cluster's job is ending. The agent's report says when that has passed.
        SlotsUnavailable,
        /// The host's disk or shared folder is at fault, so the master should wait before it tries there again.
        HostTrouble,
    };
    friend constexpr auto enumNames(Reason /*reason*/) {
        return std::array{"no_journal", "cannot_start", "slots_unavailable", "host_trouble"};
    }

    RunId run;
    Reason reason = Reason::NoJournal;
    Message cause;

    /// Whether the cause is no fault of the trial's.
    [[nodiscard]] bool isDeclined() const {
        return reason == Reason::SlotsUnavailable || reason == Reason::HostTrouble;
    }
    THRESHER_FIELDS(RunGone, run, reason, cause)
};

struct FetchSnapshot {
    std::string snapshot;
    std::int64_t index = 0;
    THRESHER_FIELDS(FetchSnapshot, snapshot, index)
};

struct CheckpointChunk {
    std::int64_t ticket = 0;
    Bytes bytes;
    Message error;
    FileFault fault = FileFault::Other;
    THRESHER_FIELDS(CheckpointChunk, ticket, bytes, error, fault)
};

struct CheckpointVerified {
    std::int64_t ticket = 0;
    std::string uuid;
    Message error;
    FileFault fault = FileFault::Other;
    THRESHER_FIELDS(CheckpointVerified, ticket, uuid, error, fault)
};

struct CheckpointDeleted {
    std::string uuid;
    THRESHER_FIELDS(CheckpointDeleted, uuid)
};

struct FilesHeld {
    enum class State : std::uint8_t {
        /// It is still reading what an earlier transfer left: offer again.
        Checking,
        Receiving,
        /// Verified and synced.
        Complete,
    };
    friend constexpr auto enumNames(State /*state*/) { return std::array{"checking", "receiving", "complete"}; }

    std::int64_t ticket = 0;
    std::int64_t bytes = 0;
    State state = State::Receiving;
    Message error;
    FileFault fault = FileFault::Other;
    THRESHER_FIELDS(FilesHeld, ticket, bytes, state, error, fault)
};

struct Findings {
    std::vector<Finding> findings;
    THRESHER_FIELDS(Findings, findings)
};

struct PlanHeld {
    std::int64_t version = 0;
    THRESHER_FIELDS(PlanHeld, version)
};

struct BucketResult {
    BucketOrder::Kind kind = BucketOrder::Kind::Store;
    std::string uuid;
    std::int64_t ticket = 0;
    Message error;
    FileFault fault = FileFault::Other;
    THRESHER_FIELDS(BucketResult, kind, uuid, ticket, error, fault)
};

struct JobsReport {
    /// By the numbers of WantJobs. A job that is ending gives way to the one that follows it.
    std::map<int, BatchJob> jobs;
    /// Why none is submitted.
    Message problem;
    bool operator==(const JobsReport&) const = default;
    THRESHER_FIELDS(JobsReport, jobs, problem)
};

using ToMaster =
    std::variant<Welcome, Refusal, Pong, Batch, RunGone, FetchSnapshot, CheckpointChunk, CheckpointVerified,
                 CheckpointDeleted, HostReport, FilesHeld, Findings, PlanHeld, BucketResult, JobsReport, Relayed>;

std::string encode(const ToAgent& message);
std::string encode(const ToMaster& message);
ToAgent decodeToAgent(std::string_view bytes);
ToMaster decodeToMaster(std::string_view bytes);

} // namespace thresher::wire
