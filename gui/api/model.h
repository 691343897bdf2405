#pragma once

#include "common/config/bucket.h"
#include "common/messages/wording.h"
#include "common/series/point.h"
#include "common/wire/records.h"
#include "common/wire/run_spec.h"
#include "searcher/engine/scoring.h"
#include "searcher/engine/states.h"
#include "searcher/space/candidate.h"
#include "searcher/space/course.h"

#include <algorithm>
#include <map>
#include <set>

/// What the master stores. Clients get the same structs.
namespace thresher {

inline constexpr const char* localAgentName = "local";

/// Trial ids that are set aside for an experiment, so that whoever draws trial n can name it alone.
struct IdBlock {
    TrialId first{};
    std::int64_t count = 0;
    THRESHER_FIELDS(IdBlock, first, count)
};

/// Where in its repository an experiment's code stood. Empty without git.
struct GitState {
    std::string commit;
    std::string branch;
    bool hasChanges = false;
    THRESHER_FIELDS(GitState, commit, branch, hasChanges)
};

/// An experiment's config and code, as they were until they were changed.
struct Revision {
    Json config;
    std::vector<std::string> overrides;
    std::string codeFolder;
    std::string snapshot;
    GitState git;
    THRESHER_FIELDS(Revision, config, overrides, codeFolder, snapshot, git)
};

/// Whether it is known which way an experiment's metric is better.
enum class Direction : std::uint8_t {
    Known,
    /// Its first curves are being watched.
    Guessed,
    /// They go the other way, and the user has been asked.
    Questioned,
    /// The user has turned it round, and may turn it back.
    Changed,
};
constexpr auto enumNames(Direction /*direction*/) {
    return std::array{"known", "guessed", "questioned", "changed"};
}

/// What the trials that run on the submitter's own machine get from it, as a script that is run by hand would.
struct LocalContext {
    /// Names the file with the submitter's variables, which never enter the database.
    std::string environment;
    /// Links to what lies around the project, by path from it.
    std::map<std::string, std::string> neighbours;
    THRESHER_FIELDS(LocalContext, environment, neighbours)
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
    /// The hosts on which its trials kept failing, and how.
    std::map<std::string, Message> barredHosts;
    /// Where its `links` lead on the master's own machine.
    std::map<std::string, std::string> localLinks;
    /// Apart from the config, in which it had no effect for the experiments of format 1.
    std::string agentLabel;
    std::string notes;
    GitState git;
    /// What `--set` changed in `configText`.
    std::vector<std::string> overrides;
    /// Its one trial runs to its first validation and checkpoint, and is resumed once.
    bool isTest = false;
    /// For an experiment that repeats a trial: that trial's seed.
    std::optional<std::int64_t> trialSeed;
    /// Empty for whoever has the workspace.
    std::string owner;
    /// How many runs agents have started without a master.
    std::int64_t offlineRuns = 0;
    /// The one agent that it may run on, if there is one.
    std::string onlyAgent;
    Course course;
    /// The earlier ones, from the first on.
    std::vector<Revision> revisions;
    /// For its budgets: how long it was not active before, since when it is not, and the slot time of its ended runs.
    Millis idleMillis = 0;
    std::optional<Millis> idleSince;
    Millis slotMillis = 0;
    Direction direction = Direction::Known;
    LocalContext local;
    /// Since when it is in the trash.
    std::optional<Millis> trashed;
    /// The one that waits for the user's answer, and the trial that has asked it.
    std::optional<RunQuestion> question;
    TrialId asker{};
    /// `searcher.metric` is the answer to one.
    bool hasChosenObjective = false;
    /// What the steps of its objective count.
    StepAxis axis = StepAxis::Step;

    /// 0 means the present one.
    [[nodiscard]] Revision revision(int number) const {
        if (number < 0 || number > course.revision) {
            refuse("steer.unknown_revision", {{"id", id}, {"revision", number}});
        }
        return number == 0 || number == course.revision ? Revision{config, overrides, codeFolder, snapshot, git}
                                                        : revisions.at(number - 1);
    }
    [[nodiscard]] std::set<std::string> snapshots() const {
        std::set<std::string> all{snapshot};
        std::ranges::transform(revisions, std::inserter(all, all.end()), &Revision::snapshot);
        return all;
    }
    THRESHER_FIELDS(Experiment, id, name, state, ending, isKilled, isArchived, isLocal, reason, warnings, created,
                    ended, config, configText, codeFolder, snapshot, warmStart, slotKind, slotCount, idBlocks,
                    hasSeenObjective, rungSteps, barredHosts, localLinks, agentLabel, notes, git, overrides, isTest,
                    trialSeed, owner, offlineRuns, onlyAgent, course, revisions, idleMillis, idleSince, slotMillis,
                    direction, local, trashed, question, asker, hasChosenObjective, axis)
};

/// A validation of the searcher's metric.
struct Score {
    std::int64_t step = 0;
    double value = 0;
    THRESHER_FIELDS(Score, step, value)
};

/// How much of a trial's log is stored. Its middle goes when it outgrows its limit.
struct LogExtent {
    std::int64_t bytes = 0;
    /// The last chunk that is always kept; 0 until the first half of the limit is used.
    std::int64_t headEnd = 0;
    THRESHER_FIELDS(LogExtent, bytes, headEnd)
};

/// The metric over those seeds of a setting that have one.
struct SeedSummary {
    double mean = 0;
    /// The sample's standard deviation, and 0 for one seed.
    double spread = 0;
    std::int64_t count = 0;
    THRESHER_FIELDS(SeedSummary, mean, spread, count)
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
    /// The last reported step, of the metrics that count as `axis` says.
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
    LogExtent log;
    /// The end of its log that is still being written, such as a progress bar. Only clients get it.
    Bytes liveLines;
    /// The checkpoints that an agent has saved and removed alone, until the journal that tells of them is stored.
    std::set<std::string> deletedOffline;
    /// What its script has set, as JSON.
    std::string metadata;
    /// Of the config and code of its last run.
    int revision = 1;
    /// Only with `repeats`.
    std::optional<SeedSummary> seeds;

    ScoreTrack track;
    /// Its last validation or a mean, where `searcher.score` asks for that.
    std::optional<double> recentScore;
    /// As `reachOf` gives it; -1 for one that is not to be ranked.
    std::int64_t reach = 0;

    StepAxes axes;
    /// That of its objective.
    StepAxis axis = StepAxis::Step;
    /// What its script's parser has parsed, as JSON. Clients get it only with a single trial.
    std::string options;
    /// It has not run with the values that it was drawn, so its results say nothing about them.
    bool hasWrongArgument = false;
    /// It has started over since its first so many runs, and nothing of them counts.
    int voidAttempts = 0;
    /// Of its last run. It has rivals only until that ends.
    ObjectiveRecord objective;

    [[nodiscard]] bool isVoid(const RunId& run) const { return run.attempt <= voidAttempts; }

    [[nodiscard]] std::optional<double> bestValidation() const { return best ? best->value : result; }

    /// Its own score.
    [[nodiscard]] std::optional<double> metric() const { return recentScore ? recentScore : bestValidation(); }
    /// That of its setting.
    [[nodiscard]] std::optional<double> score() const { return seeds ? seeds->mean : metric(); }
    /// Every view ranks by this, and then by id.
    [[nodiscard]] TrialRank rank(bool smallerIsBetter) const { return TrialRank::of(reach, score(), smallerIsBetter); }

    THRESHER_FIELDS(Trial, id, experiment, hparams, seed, candidate, state, ending, reason, steps, progress, best, last,
                    result, restarts, lostInARow, attempts, grant, holder, log, liveLines, deletedOffline, metadata,
                    revision, seeds, track, recentScore, reach, axes, axis, options, hasWrongArgument, voidAttempts,
                    objective)
};

/// What a run has on one host.
struct RunPart {
    std::string agent;
    std::vector<int> slots;
    /// The UUID of each slot's GPU.
    std::vector<std::string> gpus;
    /// How much of its journal is stored.
    std::int64_t position = 0;
    bool hasEnded = false;
    THRESHER_FIELDS(RunPart, agent, slots, gpus, position, hasEnded)
};

/// Its own `agent`, `slots`, `gpus` and `position` are those of its chief host, which for most runs is the only one.
struct Run {
    RunId id;
    std::string agent;
    std::vector<int> slots;
    Millis started = 0;
    /// What it started from; empty for nothing.
    std::string checkpoint;
    /// That checkpoint's step, if it was the trial's own.
    std::optional<std::int64_t> resumeStep;
    /// Of the metrics that count as the objective does.
    std::optional<std::int64_t> firstStep;
    std::optional<Score> lastScore;
    std::int64_t position = 0;
    std::optional<ExitRecord> exit;
    std::vector<std::string> gpus;
    std::vector<RunPart> followers;
    /// No agent has heard of it yet, because its checkpoint is still on its way.
    bool isStaging = false;
    bool hasWorker = false;
    std::int64_t stalledSeconds = 0;
    /// For the followers, which start once there is a meeting.
    std::vector<std::string> chiefAddresses;
    std::optional<MeetingRecord> meeting;
    bool hasChiefEnded = false;
    /// The exit that will be the run's, once the other hosts have ended too.
    std::optional<ExitRecord> decidingExit;
    /// What it ran on: `host`, `system`, `agent`, `gpu` and `driver`, and the versions that its worker named.
    std::map<std::string, std::string> facts;
    /// Its agent has started it without a master.
    bool isOffline = false;
    /// It has ended and left its slots, but its journal is still on the way.
    bool hasEndedOffline = false;
    int revision = 1;

    /// By agent: the set of outputs that it resumes with.
    std::map<std::string, std::string> outputs;
    /// The hosts on which its processes have ended, and only its outputs are still being stored.
    std::set<std::string> vacatedHosts;
    /// When the last host did that.
    std::optional<Millis> vacated;

    /// The chief's comes first.
    [[nodiscard]] std::vector<RunPart> parts() const {
        std::vector<RunPart> all{{agent, slots, gpus, position, hasChiefEnded}};
        all.insert(all.end(), followers.begin(), followers.end());
        return all;
    }
    THRESHER_FIELDS(Run, id, agent, slots, started, checkpoint, resumeStep, firstStep, lastScore, position, exit, gpus,
                    followers, isStaging, hasWorker, stalledSeconds, chiefAddresses, meeting, hasChiefEnded,
                    decidingExit, facts, isOffline, hasEndedOffline, revision, outputs, vacatedHosts, vacated)
};

/// Also the record of a set of outputs, which lies on agents and travels in the same way.
struct Checkpoint {
    std::string uuid;
    ExperimentId experiment{};
    TrialId trial{};
    RunId run;
    std::string agent;
    Millis time = 0;
    std::int64_t steps = 0;
    /// The searcher's metric, as these very weights had it.
    std::optional<double> score;
    std::string metadata;
    std::vector<ManifestEntry> files;
    bool isWarmStartSource = false;
    bool isDeleted = false;
    /// Every agent has confirmed the deletion.
    bool isGone = false;
    /// The agents that have it too, besides `agent`.
    std::vector<std::string> copies;
    /// The agents that may have some of it: a copy under way, or one whose deletion is not yet confirmed.
    std::set<std::string> remnants;
    /// The `shared_fs` folder that it was meant for.
    std::string sharedFolder;
    bool isPinned = false;
    bool isRegistered = false;
    /// Its only copy is not whole. What is left of it is kept, but nothing resumes from it.
    bool isDamaged = false;
    /// It counts as deleted because its server was removed.
    bool wasGivenUp = false;
    /// It was found on an agent after a restore. Its score is lost, so only a user removes it.
    bool isRecovered = false;
    /// The URL that it has, or is to have, in a bucket.
    std::string url;
    bool isInBucket = false;
    /// No agent has it any more. `agent` is then only the one that will remove it from the bucket.
    bool isOnlyInBucket = false;
    bool awaitsRemovalFromBucket = false;
    /// For that removal, once its experiment has gone. Clients never get it.
    std::optional<Bucket> orphanIn;
    /// The validations between the checkpoints before and after it.
    std::optional<ValueRange> nearby;
    /// As in CheckpointRecord.
    bool mayBeScored = true;
    bool isResumable = true;
    bool isOutputFolder = false;
    /// For a set of outputs. Its `files` are stored apart, since they may be many.
    std::optional<OutputFacts> outputs;
    /// A later set holds what it held.
    bool isReplaced = false;

    [[nodiscard]] std::vector<std::string> holders() const {
        if (isOnlyInBucket) {
            return {};
        }
        std::vector<std::string> all{agent};
        all.insert(all.end(), copies.begin(), copies.end());
        return all;
    }
    [[nodiscard]] bool isOn(const std::string& name) const {
        return !isOnlyInBucket && (name == agent || std::ranges::count(copies, name) > 0);
    }
    [[nodiscard]] std::int64_t size() const { return outputs ? outputs->size : sizeOf(files); }

    /// Equal outputs are stored once on the disk where they were made.
    [[nodiscard]] std::int64_t bytesOn(const std::string& name) const {
        return outputs && name == agent ? outputs->storedBytes : size();
    }
    THRESHER_FIELDS(Checkpoint, uuid, experiment, trial, run, agent, time, steps, score, metadata, files,
                    isWarmStartSource, isDeleted, isGone, copies, remnants, sharedFolder, isPinned, isRegistered,
                    isDamaged, wasGivenUp, isRecovered, url, isInBucket, isOnlyInBucket, awaitsRemovalFromBucket,
                    orphanIn, nearby, mayBeScored, isResumable, isOutputFolder, outputs, isReplaced)
};

/// An agent that the master dials: through ssh, or over TCP.
struct Server {
    enum class State : std::uint8_t {
        Enabled,
        /// It starts nothing new.
        Draining,
        /// Its trials are also asked to leave.
        Disabled,
    };
    friend constexpr auto enumNames(State /*state*/) { return std::array{"enabled", "draining", "disabled"}; }

    std::string name;
    /// For TCP, with the agent's key in hexadecimal.
    std::string address;
    std::string key;
    /// What follows `ssh`.
    std::string sshHost;
    /// As `serverKeys` describes them.
    Json settings;
    State state = State::Enabled;
    /// It is only being tried or examined: it is not stored, gets no work, and lapses unless it is given a state.
    bool isProvisional = false;
    /// Of the agent that last answered there.
    std::string agentId;
    std::string folder;
    /// Names the plans that it has been given since it was added. What it does under any other counts for nothing.
    std::int64_t grant = 0;
    /// What it showed to be missing after the last restore.
    std::vector<Message> losses;
    /// For the agent on a node of a cluster's job: the server that is the login node, and the two numbers.
    std::string cluster;
    int job = 0;
    int node = 0;

    /// Whether it is a login node, which runs no trial itself.
    [[nodiscard]] bool isCluster() const { return !textIn(settings, "batch").empty(); }
    bool operator==(const Server&) const = default;
    THRESHER_FIELDS(Server, name, address, key, sshHost, settings, state, isProvisional, agentId, folder, grant, losses,
                    cluster, job, node)
};

struct ModelVersion {
    std::int64_t number = 0;
    std::string checkpoint;
    std::string name;
    std::vector<std::string> labels;
    std::string notes;
    Millis created = 0;
    THRESHER_FIELDS(ModelVersion, number, checkpoint, name, labels, notes, created)
};

/// An entry of the registry: a name for a line of checkpoints, which clean-up leaves alone.
struct Model {
    std::string name;
    std::vector<std::string> labels;
    std::string notes;
    Millis created = 0;
    std::vector<ModelVersion> versions;
    /// A number is never given twice, since somebody may have written it down.
    std::int64_t lastNumber = 0;
    std::string owner;
    THRESHER_FIELDS(Model, name, labels, notes, created, versions, lastNumber, owner)
};

/// Somebody who may attach over TCP.
struct Person {
    std::string name;
    /// The public one, in hexadecimal.
    std::string key;
    bool isAdmin = false;
    THRESHER_FIELDS(Person, name, key, isAdmin)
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
    /// Where smoothing was asked for.
    Points smoothed;
    /// The first step of each run that followed a failure.
    std::vector<std::int64_t> restarts;
    THRESHER_FIELDS(Curve, trial, points, superseded, smoothed, restarts)
};

/// A group of curves reduced for a chart: their mean, a standard deviation to each side, and how many there are.
struct Band {
    Points mean;
    Points lower;
    Points upper;
    Points count;
    THRESHER_FIELDS(Band, mean, lower, upper, count)
};

} // namespace thresher
