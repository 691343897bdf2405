#pragma once

#include "common/series/reduce.h"
#include "gui/master/api_checkpoints.h"
#include "gui/master/api_servers.h"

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
    /// Because trial after trial failed at once. `reason` says how.
    bool hasPausedItself = false;

    [[nodiscard]] std::int64_t count(TrialState of) const { return trialCounts.at(static_cast<std::size_t>(of)); }
    [[nodiscard]] std::int64_t endedTrials() const {
        using enum TrialState;
        return count(Stopped) + count(Completed) + count(Canceled) + count(Failed);
    }
    THRESHER_FIELDS(ExperimentView, id, name, description, labels, state, isArchived, reason, warnings, created, ended,
                    searcher, metric, smallerIsBetter, unit, searched, rungSteps, progress, plannedTrials, trialCounts,
                    bestTrial, bestMetric, weight, priority, maxSlots, hasPausedItself)
};

/// The event for subscribers, sent once its changes are committed. As the reply to Subscribe, it holds every
/// experiment and agent.
struct Changes {
    std::vector<ExperimentView> experiments;
    std::vector<ExperimentId> removed;
    /// Also those that only have new metrics or logs.
    std::vector<Trial> trials;
    std::optional<std::vector<AgentView>> agents;
    /// The master is stopping because it was told to.
    bool isShuttingDown = false;

    [[nodiscard]] bool isEmpty() const { return experiments.empty() && removed.empty() && trials.empty() && !agents; }
    THRESHER_FIELDS(Changes, experiments, removed, trials, agents, isShuttingDown)
};

struct Experiments {
    std::vector<ExperimentView> experiments;
    THRESHER_FIELDS(Experiments, experiments)
};

struct Config {
    Json config;
    Bytes text;
    THRESHER_FIELDS(Config, config, text)
};

struct Trials {
    std::vector<Trial> trials;
    THRESHER_FIELDS(Trials, trials)
};

struct TrialDetail {
    Trial trial;
    std::vector<Run> runs;
    THRESHER_FIELDS(TrialDetail, trial, runs)
};

struct SeriesList {
    std::vector<SeriesName> series;
    THRESHER_FIELDS(SeriesList, series)
};

struct Curves {
    std::vector<Curve> curves;
    THRESHER_FIELDS(Curves, curves)
};

struct PointPage {
    Points points;
    /// The offset of the next page; nothing after the last.
    std::optional<std::int64_t> next;
    THRESHER_FIELDS(PointPage, points, next)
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
    /// Refuse it, and not just warn, if the agents of today could never run its trials.
    bool mustFit = false;
    THRESHER_FIELDS(Submit, fileName, configText, overrides, codeFolder, snapshot, isLocal, isPaused, warnings,
                    localLinks, mustFit)
};

struct ListExperiments {
    using Reply = Experiments;
    THRESHER_NO_FIELDS(ListExperiments)
};

struct GetExperiment {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    THRESHER_FIELDS(GetExperiment, experiment)
};

enum class Action : std::uint8_t { Pause, Resume, Cancel, Kill, Archive, Unarchive, Delete };
constexpr auto enumNames(Action /*action*/) {
    return std::array{"pause", "resume", "cancel", "kill", "archive", "unarchive", "delete"};
}

struct ChangeExperiment {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    Action action = Action::Pause;
    THRESHER_FIELDS(ChangeExperiment, experiment, action)
};

/// Changes keys of a config that can change at any time: weight, priority, max_slots and the `save_*` keys.
struct Reconfigure {
    using Reply = ExperimentView;
    ExperimentId experiment{};
    /// `key=value`, with or without the key's group.
    std::vector<std::string> assignments;
    THRESHER_FIELDS(Reconfigure, experiment, assignments)
};

struct GetConfig {
    using Reply = Config;
    ExperimentId experiment{};
    THRESHER_FIELDS(GetConfig, experiment)
};

struct ListTrials {
    using Reply = Trials;
    ExperimentId experiment{};
    THRESHER_FIELDS(ListTrials, experiment)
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

/// The series of one trial if it is given, else of the whole experiment.
struct ListSeries {
    using Reply = SeriesList;
    ExperimentId experiment{};
    std::optional<TrialId> trial;
    THRESHER_FIELDS(ListSeries, experiment, trial)
};

/// The first, lowest, highest and last point in each of `width` columns of `range`, or of all steps without one.
struct GetCurves {
    using Reply = Curves;
    std::vector<TrialId> trials;
    SeriesName series;
    std::optional<StepRange> range;
    int width = 1000;
    THRESHER_FIELDS(GetCurves, trials, series, range, width)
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

struct Shutdown {
    using Reply = Done;
    /// Only a master that was started in the background leaves, for another to take over. The runs go on.
    bool isHandOver = false;
    THRESHER_FIELDS(Shutdown, isHandOver)
};

using Request = std::variant<Subscribe, Submit, ListExperiments, GetExperiment, ChangeExperiment, GetConfig, ListTrials,
                             GetTrial, KillTrial, ListCheckpoints, GetCheckpoint, ReadCheckpoint, ListSeries, GetCurves,
                             GetPoints, GetLogs, ListAgents, AddAgent, RemoveAgent, SetCpuSlots, Shutdown, Reconfigure,
                             ListSlots, GetGpuHistory, ChangeAgent, ExamineAgent, AskUser, AnswerQuestion, OfferTrainer,
                             WriteTrainer, ChangeCheckpoint, DeleteCheckpoint, ListModels, ChangeModel>;
using Reply = std::variant<Done, Error, Changes, ExperimentView, Experiments, Config, Trials, TrialDetail, Checkpoint,
                           Checkpoints, FileChunk, SeriesList, Curves, PointPage, LogPage, Agents, AgentView, Slots,
                           GpuHistory, UsersAnswer, wire::Findings, wire::FilesHeld, Models, Model>;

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
