#pragma once

#include "common/wire/records.h"
#include "common/wire/run_spec.h"
#include "gui/api/values.h"
#include "searcher/engine/states.h"
#include "searcher/space/course.h"

#include <algorithm>
#include <map>
#include <set>

namespace thresher {

/// Trial ids that are set aside for an experiment, so that whoever draws trial n can name it alone.
struct IdBlock {
    TrialId first{};
    std::int64_t count = 0;
    THRESHER_FIELDS(IdBlock, first, count)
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
    /// The first curves are being watched.
    Guessed,
    /// Those curves go the other way, and the user has been asked.
    Questioned,
    /// The user has turned it round, and may turn it back.
    Changed,
};
constexpr auto enumNames(Direction /*direction*/) {
    return std::array{"known", "guessed", "questioned", "changed"};
}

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
    /// A test's one trial runs to its first validation and checkpoint, and is resumed once.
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
    /// With `after`: set once the experiment before it has completed.
    std::optional<Inheritance> inheritance;
    /// The different lists that its runs have had.
    std::vector<Packages> packageLists;
    /// The hyperparameters that its trials have added to the space.
    std::set<std::string> foundNames;
    /// It is one command, for which nobody has written a config.
    bool isJob = false;

    [[nodiscard]] bool awaitsPredecessor() const { return !inheritance && !config.value("after", Json()).is_null(); }

    /// 0 means the present one.
    [[nodiscard]] Revision revision(int number) const {
        if (number < 0 || number > course.revision) {
            refuse("steer.unknown_revision", {{"id", id}, {"revision", number}});
        }
        return number == 0 || number == course.revision ? Revision{config, overrides, codeFolder, snapshot, git}
                                                        : revisions.at(number - 1);
    }
    /// Nothing for an id that is not set aside for this experiment.
    [[nodiscard]] std::optional<std::int64_t> numberOfTrial(TrialId trial) const {
        std::int64_t before = 0;
        for (const IdBlock& block : idBlocks) {
            if (const auto place = numberOf(trial) - numberOf(block.first); place >= 0 && place < block.count) {
                return before + place;
            }
            before += block.count;
        }
        return std::nullopt;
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
                    direction, local, trashed, question, asker, hasChosenObjective, axis, inheritance, packageLists,
                    foundNames, isJob)
};

} // namespace thresher
