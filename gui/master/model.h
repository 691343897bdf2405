#pragma once

#include "common/series/point.h"
#include "common/wire/records.h"
#include "common/wire/run_spec.h"
#include "searcher/candidate.h"
#include "searcher/policy/states.h"

#include <map>

/// What the master stores. Clients get the same structs.
namespace thresher {

inline constexpr const char* localAgentName = "local";

/// Trial ids that are set aside for an experiment, so that whoever draws trial n can name it alone.
struct IdBlock {
    TrialId first{};
    std::int64_t count = 0;
    THRESHER_FIELDS(IdBlock, first, count)
};

struct Experiment {
    ExperimentId id{};
    std::string name;
    ExperimentState state = ExperimentState::Active;
    /// While stopping: the state that it will end in.
    ExperimentState ending = ExperimentState::Canceled;
    bool isKilled = false;
    bool isArchived = false;
    /// Whether it asked for the master's own machine.
    bool isLocal = false;
    Message reason;
    std::vector<Message> warnings;
    Millis created = 0;
    Millis ended = 0;
    /// With defaults and the seed filled in.
    Json config;
    /// As the user wrote it.
    Bytes configText;
    std::string codeFolder;
    std::string snapshot;
    std::string warmStart;
    /// The slots of the agent on which it began.
    std::optional<SlotKind> slotKind;
    int slotCount = 0;
    std::vector<IdBlock> idBlocks;
    bool hasSeenObjective = false;
    /// The step at which a trial was first seen to reach each rung's length.
    std::map<std::int64_t, std::int64_t> rungSteps;
    THRESHER_FIELDS(Experiment, id, name, state, ending, isKilled, isArchived, isLocal, reason, warnings, created,
                    ended, config, configText, codeFolder, snapshot, warmStart, slotKind, slotCount, idBlocks,
                    hasSeenObjective, rungSteps)
};

/// A validation of the searcher's metric.
struct Score {
    std::int64_t step = 0;
    double value = 0;
    THRESHER_FIELDS(Score, step, value)
};

struct Trial {
    TrialId id{};
    ExperimentId experiment{};
    Json hparams;
    std::int64_t seed = 0;
    Candidate candidate;
    TrialState state = TrialState::Queued;
    /// Set when something other than the searcher has ended it.
    std::optional<TrialState> ending;
    Message reason;
    /// The last reported step.
    std::int64_t steps = 0;
    double progress = 0;
    /// On the true curve. `best` is finite whenever any score is.
    std::optional<Score> best;
    std::optional<Score> last;
    /// The best value that it gave the searcher directly.
    std::optional<double> result;
    int restarts = 0;
    int lostInARow = 0;
    int attempts = 0;
    int grant = 0;
    std::string holder;

    /// What it is ranked by.
    [[nodiscard]] std::optional<double> metric() const { return best ? best->value : result; }
    THRESHER_FIELDS(Trial, id, experiment, hparams, seed, candidate, state, ending, reason, steps, progress, best, last,
                    result, restarts, lostInARow, attempts, grant, holder)
};

struct Run {
    RunId id;
    std::string agent;
    std::vector<int> slots;
    Millis started = 0;
    /// What it started from; empty for nothing.
    std::string checkpoint;
    /// That checkpoint's step, if it was the trial's own.
    std::optional<std::int64_t> resumeStep;
    std::optional<std::int64_t> firstStep;
    std::optional<Score> lastScore;
    /// How much of its journal is stored.
    std::int64_t position = 0;
    std::optional<ExitRecord> exit;
    THRESHER_FIELDS(Run, id, agent, slots, started, checkpoint, resumeStep, firstStep, lastScore, position, exit)
};

struct Checkpoint {
    std::string uuid;
    ExperimentId experiment{};
    TrialId trial{};
    RunId run;
    std::string agent;
    Millis time = 0;
    std::int64_t steps = 0;
    /// The searcher's metric at exactly `steps`.
    std::optional<double> score;
    std::string metadata;
    std::vector<ManifestEntry> files;
    bool isWarmStartSource = false;
    bool isDeleted = false;
    /// The agent has confirmed the deletion.
    bool isGone = false;

    [[nodiscard]] std::int64_t size() const {
        std::int64_t bytes = 0;
        for (const ManifestEntry& file : files) {
            bytes += file.size;
        }
        return bytes;
    }
    THRESHER_FIELDS(Checkpoint, uuid, experiment, trial, run, agent, time, steps, score, metadata, files,
                    isWarmStartSource, isDeleted, isGone)
};

/// An agent that the master dials over TCP.
struct Server {
    std::string name;
    std::string address;
    /// In hexadecimal.
    std::string key;
    bool operator==(const Server&) const = default;
    THRESHER_FIELDS(Server, name, address, key)
};

struct SeriesName {
    std::string group;
    std::string name;
    auto operator<=>(const SeriesName&) const = default;
    THRESHER_FIELDS(SeriesName, group, name)
};

/// The script's lines, or a note of the master's.
struct LogChunk {
    std::int64_t id = 0;
    Millis time = 0;
    LogStream stream = LogStream::Output;
    Bytes lines;
    Message note;

    [[nodiscard]] std::string text(const Translator& translate = {}) const {
        return note ? "[thresher] " + wording(note, translate) + "\n" : std::string(lines.view());
    }
    THRESHER_FIELDS(LogChunk, id, time, stream, lines, note)
};

/// A series reduced for a chart.
struct Curve {
    TrialId trial{};
    Points points;
    /// What a resumed run has reported anew, or abandoned: a piece for each earlier run.
    std::vector<Points> superseded;
    THRESHER_FIELDS(Curve, trial, points, superseded)
};

} // namespace thresher
