#pragma once

#include "common/base/ids.h"
#include "common/base/message.h"
#include "common/wire/media.h"
#include "common/wire/run_question.h"
#include "common/wire/step_axis.h"

/// What a run's journal holds, and the master stores exactly once.
namespace thresher {

/// The group in which the searcher looks for its metric.
inline constexpr const char* validationGroup = "validation";

/// Reports that share a group and names: a row of `names.size()` values for each step.
struct MetricsRecord {
    std::string group;
    std::vector<std::string> names;
    Packed<std::int64_t> steps;
    Packed<Millis> times;
    Packed<double> values;
    /// Its first row takes the place of each series' last point in this run, if that has the same step.
    bool replaces = false;
    THRESHER_FIELDS(MetricsRecord, group, names, steps, times, values, replaces)
};

/// The metrics whose axis is new, or has changed.
struct AxesRecord {
    StepAxes axes;
    THRESHER_FIELDS(AxesRecord, axes)
};

/// All that the script's parser has parsed so far, as JSON and without secrets.
struct OptionsRecord {
    std::string options;
    THRESHER_FIELDS(OptionsRecord, options)
};

/// The versions of the Python packages that the script runs with, by name.
using Packages = std::map<std::string, std::string>;

/// Replaces the run's earlier one.
struct PackagesRecord {
    Packages packages;
    THRESHER_FIELDS(PackagesRecord, packages)
};

/// What an Optuna objective has asked for so far, and has got. Both are JSON maps by name.
struct SuggestionsRecord {
    std::string values;
    std::string space;
    THRESHER_FIELDS(SuggestionsRecord, values, space)
};

/// Which of a plain script's quantities a run reports under `searcher.metric`.
struct ObjectiveRecord {
    /// `searcher.metric`, as the run has it.
    std::string metric;
    /// The quantity's full name, which a question would offer.
    std::string name;
    /// Others fit too, so the run may yet ask which is meant.
    bool hasRivals = false;

    /// Whether an answer has changed the metric since the run began.
    [[nodiscard]] bool predates(const std::string& present) const { return !metric.empty() && metric != present; }
    /// Whether the run reports the chosen quantity under its old name.
    [[nodiscard]] bool standsFor(const std::string& present) const { return predates(present) && name == present; }
    /// Whether the results of the run are of a quantity that is no longer the objective.
    [[nodiscard]] bool isOtherThan(const std::string& present) const {
        return predates(present) && !standsFor(present);
    }
    THRESHER_FIELDS(ObjectiveRecord, metric, name, hasRivals)
};

/// Replaces the run's earlier question.
struct QuestionRecord {
    RunQuestion question;
    THRESHER_FIELDS(QuestionRecord, question)
};

/// A hyperparameter has not reached the script as it was drawn.
struct WrongArgumentRecord {
    Message cause;
    THRESHER_FIELDS(WrongArgumentRecord, cause)
};

enum class LogStream : std::uint8_t { Output, Error, System };
constexpr auto enumNames(LogStream /*stream*/) {
    return std::array{"stdout", "stderr", "system"};
}

/// Whole lines, in whatever encoding the script wrote.
struct LogRecord {
    Millis time = 0;
    LogStream stream = LogStream::Output;
    Bytes text;
    THRESHER_FIELDS(LogRecord, time, stream, text)
};

struct ManifestEntry {
    /// Relative. A folder's ends in a slash, and has no hash.
    std::string path;
    std::int64_t size = 0;
    std::string sha256;
    bool executable = false;
    bool operator==(const ManifestEntry&) const = default;
    THRESHER_FIELDS(ManifestEntry, path, size, sha256, executable)
};

inline std::int64_t sizeOf(const std::vector<ManifestEntry>& files) {
    std::int64_t bytes = 0;
    for (const ManifestEntry& file : files) {
        bytes += file.size;
    }
    return bytes;
}

struct CheckpointRecord {
    std::string uuid;
    Millis time = 0;
    std::int64_t steps = 0;
    /// The script's own JSON text.
    std::string metadata;
    std::vector<ManifestEntry> files;
    /// False if the validation at `steps` is of other weights.
    bool mayBeScored = true;
    /// False if no run can go on from it, as when it holds only a script's best weights.
    bool isResumable = true;
    /// It is what a plain script has left in `{{output_dir}}`.
    bool isOutputFolder = false;
    THRESHER_FIELDS(CheckpointRecord, uuid, time, steps, metadata, files, mayBeScored, isResumable, isOutputFolder)
};

/// A checkpoint that was stored ahead of its validation has turned out to belong to the one at `steps`.
struct CheckpointStepRecord {
    std::string uuid;
    std::int64_t steps = 0;
    THRESHER_FIELDS(CheckpointStepRecord, uuid, steps)
};

/// No process of the run is left, so its slots are free. Its outputs and its exit follow.
struct VacatedRecord {
    THRESHER_NO_FIELDS(VacatedRecord)
};

/// What is known of a set of outputs besides its files.
struct OutputFacts {
    /// The rank of its host, in a run that spans several.
    int host = 0;
    std::int64_t count = 0;
    std::int64_t size = 0;
    /// The part of `size` that no other set on its disk had.
    std::int64_t storedBytes = 0;
    /// The set that its run resumed with, of which it holds all that the run has not changed or removed.
    std::string replaces;
    /// If not empty, the set holds these and no outputs. A run stores many such sets while it goes on.
    std::vector<MediaItem> media;
    THRESHER_FIELDS(OutputFacts, host, count, size, storedBytes, replaces, media)
};

/// The files that a run has made or changed. A set of outputs is stored, read and copied like a checkpoint.
struct OutputsRecord {
    std::string uuid;
    Millis time = 0;
    OutputFacts facts;
    /// Each path starts with one of `outputAreas`, but for the file that says how to put them back.
    std::vector<ManifestEntry> files;
    THRESHER_FIELDS(OutputsRecord, uuid, time, facts, files)
};

/// A searcher operation is complete.
struct ResultRecord {
    std::int64_t length = 0;
    double value = 0;
    THRESHER_FIELDS(ResultRecord, length, value)
};

/// How much of its full length the trial has done, from 0 to 1.
struct ProgressRecord {
    double fraction = 0;
    THRESHER_FIELDS(ProgressRecord, fraction)
};

/// A worker has connected, so the run can be asked to save and exit.
struct WorkerRecord {
    /// Of its interpreter and libraries, by name.
    std::map<std::string, std::string> versions;
    THRESHER_FIELDS(WorkerRecord, versions)
};

/// The supervisor's own words, for the log.
struct NoteRecord {
    Millis time = 0;
    Message note;
    THRESHER_FIELDS(NoteRecord, time, note)
};

/// Words for the log that are also a warning of the experiment, which has at most one of each code.
struct WarningRecord {
    Millis time = 0;
    Message warning;
    THRESHER_FIELDS(WarningRecord, time, warning)
};

/// The script's own warning.
struct AlertRecord {
    /// An experiment shows so many distinct alerts among its warnings. The log has all.
    static constexpr int mostShown = 10;

    std::string text;

    [[nodiscard]] Message message() const { return {"script.alert", {{"text", text}}}; }
    THRESHER_FIELDS(AlertRecord, text)
};

/// The script has replaced its trial's metadata.
struct MetadataRecord {
    std::string json;
    THRESHER_FIELDS(MetadataRecord, json)
};

/// The objective is the value of a single batch, so its recent mean is the better score.
struct NoisyObjectiveRecord {
    THRESHER_NO_FIELDS(NoisyObjectiveRecord)
};

/// The script logs through wandb or mlflow. Its objective then comes a moment after the metrics beside it.
struct LoggingRecord {
    THRESHER_NO_FIELDS(LoggingRecord)
};

/// The script no longer wants one of its checkpoints.
struct DeleteCheckpointRecord {
    std::string uuid;
    /// It has been stored again under another UUID, so it may go even while all checkpoints are kept.
    bool isReplaced = false;

    [[nodiscard]] Message message() const {
        return {isReplaced ? "script.replaces" : "script.deletes", {{"uuid", uuid}}};
    }
    THRESHER_FIELDS(DeleteCheckpointRecord, uuid, isReplaced)
};

/// One of the trial's earlier checkpoints has been found damaged on the run's host.
struct DamagedCheckpointRecord {
    std::string uuid;
    Message cause;
    /// The files lie in `shared_fs`, and not in the agent's own folder.
    bool isShared = false;
    THRESHER_FIELDS(DamagedCheckpointRecord, uuid, cause, isShared)
};

/// The host has no runtime for the config's image, so the run goes on without a container.
struct NoContainerRecord {
    std::string image;
    THRESHER_FIELDS(NoContainerRecord, image)
};

/// The lines that are still being written, such as progress bars. It replaces the one before.
struct LiveLinesRecord {
    Bytes text;
    THRESHER_FIELDS(LiveLinesRecord, text)
};

/// Nothing has been reported for so long; 0 when reports come again.
struct StallRecord {
    std::int64_t seconds = 0;
    THRESHER_FIELDS(StallRecord, seconds)
};

/// The chief of a Gang waits for the other hosts.
struct MeetingRecord {
    int port = 0;
    std::string secret;
    THRESHER_FIELDS(MeetingRecord, port, secret)
};

/// The agent sends this in place of a stretch of the journal that it cannot read.
struct DamageRecord {
    std::int64_t size = 0;
    THRESHER_FIELDS(DamageRecord, size)
};

/// The causes of an exit on which a decision hangs.
namespace exit_cause {

struct Other {
    THRESHER_NO_FIELDS(Other)
};

/// The run ended before its command had started.
struct CalledOff {
    THRESHER_NO_FIELDS(CalledOff)
};

/// The checkpoint that the run should start from is damaged or missing on its host, so the command has not started.
struct DamagedStart {
    THRESHER_NO_FIELDS(DamagedStart)
};

struct DiskFull {
    /// How much free room a next try needs; 1 if that is not known.
    std::int64_t neededBytes = 1;
    THRESHER_FIELDS(DiskFull, neededBytes)
};

struct OutOfMemory {
    THRESHER_NO_FIELDS(OutOfMemory)
};

/// By somebody's `kill -9`, and so for no error of the script's. A kill for lack of memory is OutOfMemory.
struct Killed {
    THRESHER_NO_FIELDS(Killed)
};

/// The command needs `thresher-train`, which the host lacks.
struct TrainerMissing {
    static constexpr std::string_view program = "thresher-train";
    THRESHER_NO_FIELDS(TrainerMissing)
};

/// The agent has ended it, for a harm that another run would do again.
struct Condemned {
    THRESHER_NO_FIELDS(Condemned)
};

} // namespace exit_cause

using ExitCause =
    std::variant<exit_cause::Other, exit_cause::CalledOff, exit_cause::DiskFull, exit_cause::OutOfMemory,
                 exit_cause::Killed, exit_cause::DamagedStart, exit_cause::TrainerMissing, exit_cause::Condemned>;

/// Always a journal's last record, written once no process of the run is left.
struct ExitRecord {
    enum class Outcome : std::uint8_t {
        /// Exit status 0.
        Finished,
        /// Exit status 0 after it saw a request to pause, or was told that no operation is left.
        Yielded,
        /// We ended it.
        Interrupted,
        InvalidHyperparameters,
        Crashed,
        /// Trying again cannot help.
        CannotStart,
        /// The supervisor or the machine went away: no fault of the trial's.
        Lost,
    };
    friend constexpr auto enumNames(Outcome /*outcome*/) {
        return std::array{"finished", "yielded", "interrupted", "invalid_hp", "crashed", "cannot_start", "lost"};
    }

    Millis time = 0;
    Outcome outcome = Outcome::Finished;
    /// For people. Logic looks at `kind`.
    Message cause;
    ExitCause kind;

    template <class Cause>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<Cause>(kind);
    }
    THRESHER_FIELDS(ExitRecord, time, outcome, cause, kind)
};

inline bool isClean(const ExitRecord& exit) {
    return exit.outcome == ExitRecord::Outcome::Finished || exit.outcome == ExitRecord::Outcome::Yielded;
}

/// Neither of its own accord, nor by our doing.
inline bool isFailure(const ExitRecord& exit) {
    return !isClean(exit) && exit.outcome != ExitRecord::Outcome::Interrupted;
}

using Record = std::variant<MetricsRecord, LogRecord, CheckpointRecord, ResultRecord, ProgressRecord, ExitRecord,
                            WorkerRecord, NoteRecord, LiveLinesRecord, StallRecord, MeetingRecord, CheckpointStepRecord,
                            VacatedRecord, OutputsRecord, AxesRecord, OptionsRecord, QuestionRecord,
                            WrongArgumentRecord, ObjectiveRecord, WarningRecord, AlertRecord, MetadataRecord,
                            NoisyObjectiveRecord, DeleteCheckpointRecord, NoContainerRecord, DamageRecord,
                            DamagedCheckpointRecord, PackagesRecord, SuggestionsRecord, LoggingRecord>;

/// Gives an exit that an earlier release has written the kind that its message shows.
void inferKind(ExitRecord& exit);

std::string encodeRecord(const Record& record);
/// Nothing for a kind of record that a later release has added, which readers skip. Throws if the bytes are no record.
/// What earlier supervisors wrote as a note, or as an exit without a kind, comes back typed.
std::optional<Record> decodeRecord(std::string_view bytes);
/// The records of known kinds. All are decoded before any is given, so that a bad one leaves nothing half done.
std::vector<Record> decodeRecords(const std::vector<Bytes>& encoded);
/// Nothing for any other record, whose fields are then not read.
std::optional<ExitRecord> decodeExit(std::string_view bytes);

} // namespace thresher
