#pragma once

#include "gui/api/analysis.h"
#include "gui/api/curves.h"
#include "gui/api/media.h"
#include "gui/api/series.h"
#include "gui/api/trials.h"
#include "gui/api/workspace_requests.h"
#include "searcher/space/course.h"

/// The typed requests and change events that the window and the command line share. Each request names its Reply.
namespace thresher::api {

inline constexpr int version = 1;

struct Error {
    Message message;
    bool isBadInput = false;
    THRESHER_FIELDS(Error, message, isBadInput)
};

struct ExperimentView {
    ExperimentId id{};
    std::string name;
    std::string description;
    std::vector<std::string> labels;
    ExperimentState state = ExperimentState::Active;
    bool isArchived = false;
    /// Why it ended as it did, or why nothing of it runs.
    Message reason;
    std::vector<Message> warnings;
    Millis created = 0;
    Millis ended = 0;
    std::string searcher;
    std::string metric;
    bool smallerIsBetter = true;
    std::string unit;
    /// The dotted names of the hyperparameters that vary.
    std::vector<std::string> searched;
    std::map<std::int64_t, std::int64_t> rungSteps;
    double progress = 0;
    std::int64_t plannedTrials = 0;
    /// By TrialState.
    std::array<std::int64_t, enumNames(TrialState{}).size()> trialCounts{};
    std::optional<TrialId> bestTrial;
    std::optional<double> bestMetric;
    double weight = 1;
    int priority = 0;
    std::optional<int> maxSlots;
    /// No user paused the experiment, as when trial after trial has failed at once. `reason` says why.
    bool hasPausedItself = false;
    std::string notes;
    /// At the pace since it last became active; nothing until there is one.
    std::optional<double> secondsLeft;
    bool isTest = false;
    std::string owner;
    /// The agents that would carry it on without a master.
    std::vector<std::string> goesOnAloneOn;
    /// The agents that have not heard that it is paused or stopping.
    std::vector<std::string> pendingOn;
    std::int64_t offlineRuns = 0;
    /// The journals of runs that have ended meanwhile are still arriving.
    bool isCatchingUp = false;
    /// Its script is a plain one without `resume_args`.
    bool cannotResume = false;
    std::string sampler;
    int revision = 1;
    std::int64_t repeats = 1;
    /// The last is for the trials that are added by hand.
    std::vector<BracketPlan> brackets;
    double gpuHours = 0;
    SearcherConfig::Scoring scoring = SearcherConfig::Scoring::Best;
    /// It waits to be told which way its metric is better.
    bool asksForDirection = false;
    /// For one in the trash: when it goes for good.
    std::optional<Millis> expires;
    /// Only in the reply to a change of its config: the checkpoints that this has deleted.
    std::vector<std::string> deletedCheckpoints;
    /// While a question is open, no trial is ranked.
    std::optional<RunQuestion> question;
    /// What its trials' `steps` and its `rungSteps` count.
    StepAxis axis = StepAxis::Step;
    /// As in Submit.
    bool isJob = false;
    /// Empty for none.
    std::string project;
    /// Where its code was taken from.
    std::string folder;

    [[nodiscard]] std::int64_t count(TrialState of) const { return trialCounts.at(static_cast<std::size_t>(of)); }
    [[nodiscard]] std::int64_t endedTrials() const {
        using enum TrialState;
        return count(Stopped) + count(Completed) + count(Canceled) + count(Failed);
    }
    THRESHER_FIELDS(ExperimentView, id, name, description, labels, state, isArchived, reason, warnings, created, ended,
                    searcher, metric, smallerIsBetter, unit, searched, rungSteps, progress, plannedTrials, trialCounts,
                    bestTrial, bestMetric, weight, priority, maxSlots, hasPausedItself, notes, secondsLeft, isTest,
                    owner, goesOnAloneOn, pendingOn, offlineRuns, isCatchingUp, cannotResume, sampler, revision,
                    repeats, brackets, gpuHours, scoring, asksForDirection, expires, deletedCheckpoints, question, axis,
                    isJob, project, folder)
};

/// The event for subscribers, sent once its changes are committed. As the reply to Subscribe, it holds every
/// experiment and agent.
struct Changes {
    std::vector<ExperimentView> experiments;
    std::vector<ExperimentId> removed;
    /// Also the trials that only have new metrics or logs.
    std::vector<TrialView> trials;
    std::optional<std::vector<AgentView>> agents;
    /// The master is stopping because it was told to.
    bool isShuttingDown = false;
    /// Why the workspace can only be read: in the answer to Subscribe, and when it becomes so.
    Message whyCopy;

    [[nodiscard]] bool isEmpty() const {
        return experiments.empty() && removed.empty() && trials.empty() && !agents && !whyCopy;
    }
    THRESHER_FIELDS(Changes, experiments, removed, trials, agents, isShuttingDown, whyCopy)
};

struct Experiments {
    std::vector<ExperimentView> experiments;
    THRESHER_FIELDS(Experiments, experiments)
};

struct Config {
    Json config;
    Bytes text;
    std::vector<std::string> overrides;
    std::string codeFolder;
    GitState git;
    THRESHER_FIELDS(Config, config, text, overrides, codeFolder, git)
};

struct Trials {
    std::vector<TrialView> trials;
    THRESHER_FIELDS(Trials, trials)
};

struct TrialDetail {
    TrialView trial;
    std::vector<RunView> runs;
    /// Of the last run that has recorded any.
    Packages packages;
    THRESHER_FIELDS(TrialDetail, trial, runs, packages)
};

struct PointPage {
    Points points;
    /// The offset of the next page; nothing after the last.
    std::optional<std::int64_t> next;
    /// Names each damaged block whose points are missing.
    std::vector<Message> losses;
    THRESHER_FIELDS(PointPage, points, next, losses)
};

struct LogPage {
    std::vector<LogChunk> chunks;
    /// There was more than fits a page.
    bool isPartial = false;
    THRESHER_FIELDS(LogPage, chunks, isPartial)
};

struct Subscribe {
    using Reply = Changes;
    THRESHER_NO_FIELDS(Subscribe)
};

/// What only the workspace's own master is told, and only from its own machine.
struct Submitter {
    std::map<std::string, std::string> variables;
    LocalContext context;
    THRESHER_FIELDS(Submitter, variables, context)
};

struct Submit {
    using Reply = ExperimentView;
    std::string fileName;
    Bytes configText;
    std::vector<std::string> overrides;
    std::string codeFolder;
    Bytes snapshot;
    bool isLocal = false;
    bool isPaused = false;
    /// What packing the code found.
    std::vector<Message> warnings;
    std::map<std::string, std::string> localLinks;
    /// Refuse the experiment, and not just warn, if the agents of today could never run its trials.
    bool mustFit = false;
    GitState git;
    bool isTest = false;
    /// Take that experiment's code, in place of `codeFolder`, `snapshot`, `localLinks` and `git`.
    std::optional<ExperimentId> codeOf;
    /// Run on that agent alone, whatever that agent's label.
    std::string onlyAgent;
    Submitter submitter;
    /// If not 0, it runs on that many CPU slots of the master's machine.
    int cpuSlots = 0;
    /// It is one command, for which nobody has written a config.
    bool isJob = false;
    THRESHER_FIELDS(Submit, fileName, configText, overrides, codeFolder, snapshot, isLocal, isPaused, warnings,
                    localLinks, mustFit, git, isTest, codeOf, onlyAgent, submitter, cpuSlots, isJob)
};

/// A new experiment of one trial, with that trial's code, config, hyperparameters and seed. It trains in full.
struct Reproduce {
    using Reply = ExperimentView;
    TrialId trial{};
    bool isLocal = false;
    THRESHER_FIELDS(Reproduce, trial, isLocal)
};

/// Adds an exported experiment, which gets new ids, and ends if it had not.
struct ImportParcel {
    using Reply = ExperimentView;
    std::string name;
    /// For messages.
    std::string fileName;
    THRESHER_FIELDS(ImportParcel, name, fileName)
};

/// Changes those of an experiment's name, labels, notes and project that are given.
struct Annotate {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    std::optional<std::string> name;
    std::optional<std::vector<std::string>> labels;
    std::optional<std::string> notes;
    std::optional<std::string> project;
    THRESHER_FIELDS(Annotate, experiment, name, labels, notes, project)
};

/// Changes the labels that an experiment has when the request arrives, so two clients cannot undo each other's change.
struct ChangeLabels {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    std::vector<std::string> removedLabels;
    std::vector<std::string> addedLabels;
    THRESHER_FIELDS(ChangeLabels, experiment, removedLabels, addedLabels)
};

/// A piece of the archive of an experiment's code, counted from 0.
struct ReadCode {
    using Reply = FileChunk;
    ExperimentId experiment{};
    std::int64_t index = 0;
    /// 0 for the present revision.
    int revision = 0;
    THRESHER_FIELDS(ReadCode, experiment, index, revision)
};

/// The trials that wait for slots, with their reasons: the first few of each experiment.
struct ListQueue {
    using Reply = Trials;
    THRESHER_NO_FIELDS(ListQueue)
};

struct ListExperiments {
    using Reply = Experiments;
    /// List the experiments in the trash instead.
    bool inTrash = false;
    THRESHER_FIELDS(ListExperiments, inTrash)
};

struct GetExperiment {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    THRESHER_FIELDS(GetExperiment, experiment)
};

/// Delete moves an experiment to the trash, Restore brings it back, and Purge removes it for good.
enum class Action : std::uint8_t { Pause, Resume, Cancel, Kill, Archive, Unarchive, Delete, Restore, Purge };
constexpr auto enumNames(Action /*action*/) {
    return std::array{"pause", "resume", "cancel", "kill", "archive", "unarchive", "delete", "restore", "purge"};
}

struct ChangeExperiment {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    Action action = Action::Pause;
    THRESHER_FIELDS(ChangeExperiment, experiment, action)
};

/// Changes the keys that `changeConfig` allows. A search that had completed goes on if that gives it more to do.
struct Reconfigure {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    /// `key=value`, with or without the key's group.
    std::vector<std::string> assignments;
    THRESHER_FIELDS(Reconfigure, experiment, assignments)
};

struct Code {
    std::string folder;
    Bytes snapshot;
    std::map<std::string, std::string> localLinks;
    GitState git;
    Submitter submitter;
    /// What packing the code found.
    std::vector<Message> warnings;
    THRESHER_FIELDS(Code, folder, snapshot, localLinks, git, submitter, warnings)
};

/// The search goes on, also after a pause or its end, with the trials that its end had cut off.
struct Continue {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    std::vector<std::string> assignments;
    bool retriesFailed = false;
    /// For the runs that start from now on.
    std::optional<Code> code;
    THRESHER_FIELDS(Continue, experiment, assignments, retriesFailed, code)
};

/// A setting beyond `max_trials`, which trains in full. A search that has ended runs only that.
struct AddTrial {
    using Reply = TrialDetail;
    ExperimentId experiment{};
    /// Nested or by dotted name. The others are those of `like`, or are drawn.
    Json values = Json::object();
    std::optional<TrialId> like;
    THRESHER_FIELDS(AddTrial, experiment, values, like)
};

/// Asks a trial to end, and lets it save first.
struct StopTrial {
    using Reply = TrialDetail;
    TrialId trial{};
    THRESHER_FIELDS(StopTrial, trial)
};

/// Trains a trial that was cut or stopped on to full length. A search that has ended runs only that.
struct ReviveTrial {
    using Reply = TrialDetail;
    TrialId trial{};
    THRESHER_FIELDS(ReviveTrial, trial)
};

/// A new experiment, which trains the best settings in full with fresh seeds.
struct Recheck {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    std::int64_t top = 5;
    std::int64_t seeds = 5;
    THRESHER_FIELDS(Recheck, experiment, top, seeds)
};

struct Lessons {
    std::vector<Lesson> lessons;
    THRESHER_FIELDS(Lessons, lessons)
};

struct GetLessons {
    using Reply = Lessons;
    ExperimentId experiment{};
    THRESHER_FIELDS(GetLessons, experiment)
};

struct GetConfig {
    using Reply = Config;
    ExperimentId experiment{};
    /// 0 for the present revision.
    int revision = 0;
    THRESHER_FIELDS(GetConfig, experiment, revision)
};

struct ListTrials {
    using Reply = Trials;
    ExperimentId experiment{};
    /// For one page of the list. Trials stand by id, and new ones come last.
    std::int64_t offset = 0;
    std::int64_t most = INT64_MAX;
    THRESHER_FIELDS(ListTrials, experiment, offset, most)
};

struct GetTrial {
    using Reply = TrialDetail;
    TrialId trial{};
    THRESHER_FIELDS(GetTrial, trial)
};

struct KillTrial {
    using Reply = TrialDetail;
    TrialId trial{};
    THRESHER_FIELDS(KillTrial, trial)
};

/// Every point of the true curve, or every superseded one, in the order of reporting.
struct GetPoints {
    using Reply = PointPage;
    TrialId trial{};
    SeriesName series;
    bool superseded = false;
    std::int64_t offset = 0;
    THRESHER_FIELDS(GetPoints, trial, series, superseded, offset)
};

/// About a megabyte of the log between the chunks `after` and `before`: its start, or its end.
struct GetLogs {
    using Reply = LogPage;
    TrialId trial{};
    std::int64_t after = 0;
    bool fromEnd = false;
    std::int64_t before = INT64_MAX;
    THRESHER_FIELDS(GetLogs, trial, after, fromEnd, before)
};

/// The end of the master's own log.
struct GetMasterLog {
    using Reply = FileChunk;
    THRESHER_NO_FIELDS(GetMasterLog)
};

struct Shutdown {
    using Reply = Done;
    /// Only a master that was started in the background leaves, for another to take over. The runs go on.
    bool isHandOver = false;
    /// The master starts afresh from what its workspace now holds: a restored database, or an attachment. The runs go
    /// on.
    bool isReload = false;
    /// With a reload: the local agent and its runs are ended first.
    bool stopsAgent = false;
    /// The local runs are first asked to save and exit.
    bool letsRunsSave = false;
    /// With a reload: if the workspace is a copy, it becomes the original.
    bool takesOver = false;
    THRESHER_FIELDS(Shutdown, isHandOver, isReload, stopsAgent, letsRunsSave, takesOver)
};

using Request =
    std::variant<Subscribe, Submit, ListExperiments, GetExperiment, ChangeExperiment, GetConfig, ListTrials, GetTrial,
                 KillTrial, ListCheckpoints, GetCheckpoint, ReadCheckpoint, VerifyCheckpoint, ListSeries, GetCurves,
                 GetPoints, GetLogs, ListAgents, AddAgent, RemoveAgent, SetCpuSlots, Shutdown, Reconfigure, ListSlots,
                 GetGpuHistory, ChangeAgent, ExamineAgent, AskUser, AnswerQuestion, OfferTrainer, WriteTrainer,
                 ChangeCheckpoint, DeleteCheckpoint, ListModels, ChangeModel, Reproduce, Annotate, ChangeLabels,
                 ReadCode, ListQueue, GetRecords, ListRuns, GetDiskUse, GetMasterLog, ListPeople, ChangePerson,
                 PackParcel, ReadParcel, AppendToParcel, ImportParcel, CheckWorkspace, Continue, AddTrial, StopTrial,
                 ReviveTrial, Recheck, GetLessons, ListOutputs, DeleteOutputs, GetCheckpoints, ListMedia, MarkTrials,
                 GetValuesAt, GetTrialColumns, ListViews, SaveView, ListTrialsWithMedia>;
using Reply =
    std::variant<Done, Error, Changes, ExperimentView, Experiments, Config, Trials, TrialDetail, CheckpointView,
                 Checkpoints, FileChunk, SeriesList, Curves, PointPage, LogPage, Agents, AgentView, Slots, GpuHistory,
                 UsersAnswer, wire::Findings, wire::FilesHeld, Models, ModelView, Records, Runs, DiskUse, People,
                 Parcel, Lessons, Outputs, OutputsDeleted, Media, Values, TrialColumns, Views, TrialsWithMedia>;

/// Pairs a reply with its request. Events have ticket 0.
using Ticket = std::int64_t;

struct Call {
    int apiVersion = version;
    Ticket ticket = 0;
    Request request;
    THRESHER_FIELDS(Call, apiVersion, ticket, request)
};

struct Answer {
    Ticket ticket = 0;
    Reply reply;
    THRESHER_FIELDS(Answer, ticket, reply)
};

std::string encode(const Call& call);
std::string encode(const Answer& answer);
/// Refuses a call from another version of the API. `ticket` is set even then.
Request decodeCall(std::string_view bytes, Ticket& ticket);
Answer decodeAnswer(std::string_view bytes);

Error errorOf(const std::exception& error);

} // namespace thresher::api
