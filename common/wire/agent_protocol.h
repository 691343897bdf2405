#pragma once

#include "common/message.h"
#include "common/wire/run_spec.h"

#include <map>

/// Between master and agent. Each connection opens with Hello and Welcome, after which the master states every run
/// again. Commands say what should be true, so repeating one is harmless.
namespace thresher::wire {

inline constexpr int protocolVersion = 1;
inline constexpr int mostCpuSlots = 4096;
/// Files travel in pieces of this size, each asked for, so that control messages never queue behind them.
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
    THRESHER_NO_FIELDS(Ping)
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
    THRESHER_FIELDS(ReadCheckpoint, ticket, uuid, path, offset)
};

struct DeleteCheckpoint {
    std::string uuid;
    THRESHER_FIELDS(DeleteCheckpoint, uuid)
};

/// 0 means the slots that the agent started with.
struct SetCpuSlots {
    int count = 0;
    THRESHER_FIELDS(SetCpuSlots, count)
};

/// End every run, then exit.
struct StopAgent {
    THRESHER_NO_FIELDS(StopAgent)
};

using ToAgent = std::variant<Hello, Ping, EnsureRun, SteerRun, Acknowledge, ForgetRun, SnapshotChunk, ReadCheckpoint,
                             DeleteCheckpoint, SetCpuSlots, StopAgent>;

struct Slots {
    SlotKind kind = SlotKind::Cpu;
    int count = 0;
    THRESHER_FIELDS(Slots, kind, count)
};

struct Welcome {
    Slots slots;
    std::vector<RunId> runs;
    /// What it offers without SetCpuSlots.
    Slots ownSlots;
    THRESHER_FIELDS(Welcome, slots, runs, ownSlots)
};

struct Refusal {
    Message reason;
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
    RunId run;
    /// Why it cannot start; empty when the run once existed.
    Message cause;
    THRESHER_FIELDS(RunGone, run, cause)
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
    THRESHER_FIELDS(CheckpointChunk, ticket, bytes, error)
};

struct CheckpointDeleted {
    std::string uuid;
    THRESHER_FIELDS(CheckpointDeleted, uuid)
};

using ToMaster =
    std::variant<Welcome, Refusal, Pong, Batch, RunGone, FetchSnapshot, CheckpointChunk, CheckpointDeleted>;

std::string encode(const ToAgent& message);
std::string encode(const ToMaster& message);
ToAgent decodeToAgent(std::string_view bytes);
ToMaster decodeToMaster(std::string_view bytes);

} // namespace thresher::wire
