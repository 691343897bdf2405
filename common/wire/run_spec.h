#pragma once

#include "common/base/ids.h"
#include "common/wire/records.h"

#include <map>
#include <set>

namespace thresher {

enum class SlotKind : std::uint8_t { Cpu, Gpu };
constexpr auto enumNames(SlotKind /*kind*/) {
    return std::array{"cpu", "gpu"};
}

/// What should be true of a run now. It replaces the one before, so repeating it is harmless.
struct Directive {
    enum class Stop : std::uint8_t {
        No,
        /// Asked to save and exit; it will be resumed.
        Pause,
        /// Asked to save and exit for good. A script that cannot be asked gets SIGTERM.
        End,
        Kill,
    };
    friend constexpr auto enumNames(Stop /*stop*/) { return std::array{"no", "pause", "end", "kill"}; }

    /// The length to train to; 0 when there is nothing to do, or the script decides.
    std::int64_t target = 0;
    /// The length of the newest result that the searcher has ruled on.
    std::int64_t judged = 0;
    Stop stop = Stop::No;
    std::optional<double> experimentBest;
    /// Shortens the wait for a stop, where somebody else needs the machine.
    std::optional<std::int64_t> patienceSeconds;
    /// The run's job is ending, and the next job is no longer. Without progress saved, the stop counts as a crash.
    bool mustHaveSaved = false;
    /// Somebody, or a limit, has ended the trial for good. Only then is a process that the run merely tracks ended.
    bool isOver = false;

    bool operator==(const Directive&) const = default;
    THRESHER_FIELDS(Directive, target, judged, stop, experimentBest, patienceSeconds, mustHaveSaved, isOver)
};

/// How long a colleague who has asked for a GPU back waits for its trial to save.
inline constexpr std::int64_t reclaimPatienceSeconds = 300;

/// The hosts of a run that spans several. The chief, which is the first, starts alone and says where to meet.
struct Gang {
    /// Which of `hosts` this is.
    int rank = 0;
    std::vector<std::string> hosts;
    std::vector<int> slotCounts;
    /// For the other nodes: where the chief may be found, and what proves that they belong.
    std::vector<std::string> chiefAddresses;
    int port = 0;
    std::string secret;
    THRESHER_FIELDS(Gang, rank, hosts, slotCounts, chiefAddresses, port, secret)
};

/// What a run takes from the experiment that it comes after.
struct Inheritance {
    /// Empty unless the entrypoint names it.
    std::string checkpoint;
    /// Sets of outputs, and a checkpoint that `{{output_dir}}` has become. Of two files with one path, the first
    /// counts.
    std::vector<std::string> outputs;
    /// The `shared_fs` folder in which checkpoints among these may lie.
    std::string sharedFolder;

    [[nodiscard]] std::vector<std::string> all() const {
        std::vector<std::string> uuids = outputs;
        uuids.insert(uuids.end(), checkpoint.empty() ? 0 : 1, checkpoint);
        return uuids;
    }
    THRESHER_FIELDS(Inheritance, checkpoint, outputs, sharedFolder)
};

/// For a run that only records a process which its user has started.
struct Tracking {
    /// Where the two meet; empty for any other run.
    std::string socket;
    std::string folder;
    THRESHER_FIELDS(Tracking, socket, folder)
};

/// All that an agent needs to start a run.
struct RunSpec {
    RunId id;
    ExperimentId experiment{};
    /// The SHA-256 of the code's archive.
    std::string snapshot;
    std::vector<std::string> command;
    /// `NAME=value`
    std::vector<std::string> variables;
    std::vector<int> slots;
    Json config;
    Json hparams;
    std::int64_t seed = 0;
    /// Empty for a fresh start.
    std::string checkpoint;
    std::int64_t stepsCompleted = 0;
    /// 0 when the config gives no length.
    std::int64_t fullLength = 0;
    std::string unit;
    std::string metric;
    bool smallerIsBetter = true;
    std::int64_t preemptionTimeoutSeconds = 0;
    /// The UUID of each slot's GPU.
    std::vector<std::string> gpus;
    /// From a path in the project to a folder of this host.
    std::map<std::string, std::string> links;
    /// The `shared_fs` folders for new checkpoints, and of the one that it starts from.
    std::string sharedFolder;
    std::string resumeFolder;
    /// After a full disk: the room that `sharedFolder` must have.
    std::int64_t neededBytes = 0;
    /// In bytes; 0 for none.
    std::int64_t logLimit = 0;
    /// Without a report for so long, the run is ended. Nothing, or 0, means never.
    std::optional<std::int64_t> stallSeconds;
    std::optional<Gang> gang;
    std::string timeMetric;
    /// What the trial's earlier runs have set, as JSON.
    std::string metadata;
    /// The set of outputs that it resumes with; empty for none.
    std::string outputs;
    /// The most bytes of outputs to keep.
    std::optional<std::int64_t> outputLimit;
    /// On the submitter's machine: the name of the file with their variables, and links to what lies around the
    /// project.
    std::string environment;
    std::map<std::string, std::string> neighbours;
    bool isTest = false;
    /// The files of `checkpoint`, as the master knows them. A lone agent has only the manifest.
    std::vector<ManifestEntry> checkpointFiles;
    /// The checkpoints that the trial keeps so far.
    std::vector<std::string> keptCheckpoints;
    /// For a run that an agent starts alone: its trial's entry in the away plan, in case that is damaged.
    Bytes planEntry;
    Inheritance inheritance;
    Tracking tracking;
    /// Of the trial in its experiment, from 0.
    std::int64_t number = 0;
    /// The hyperparameters that earlier trials have added to the space.
    std::set<std::string> foundNames;
    THRESHER_FIELDS(RunSpec, id, experiment, snapshot, command, variables, slots, config, hparams, seed, checkpoint,
                    stepsCompleted, fullLength, unit, metric, smallerIsBetter, preemptionTimeoutSeconds, gpus, links,
                    sharedFolder, resumeFolder, neededBytes, logLimit, stallSeconds, gang, timeMetric, metadata,
                    outputs, outputLimit, environment, neighbours, isTest, checkpointFiles, keptCheckpoints, planEntry,
                    inheritance, tracking, number, foundNames)
};

} // namespace thresher
