#pragma once

#include "common/wire/records.h"
#include "gui/api/values.h"
#include "searcher/engine/trial_core.h"

#include <algorithm>
#include <map>
#include <set>

namespace thresher {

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

/// A run's `agent`, `slots`, `gpus` and `position` are those of its chief host, which for most runs is the only one.
struct Run : RunCore {
    /// Until its `exit` is stored.
    enum class Phase : std::uint8_t {
        /// No agent has heard of it yet, because its checkpoint is still on its way.
        Staging,
        Launched,
        /// The run has ended and left its slots, but its journal is still on the way.
        EndedOffline,
    };

    Phase phase = Phase::Launched;
    std::string agent;
    /// Of the metrics that count as the objective does.
    std::optional<std::int64_t> firstStep;
    std::optional<Score> lastScore;
    std::int64_t position = 0;
    std::optional<ExitRecord> exit;
    std::vector<RunPart> followers;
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
    /// The agent has started the run without a master.
    bool isOffline = false;

    /// By agent: the set of outputs that it resumes with.
    std::map<std::string, std::string> outputs;
    /// The hosts on which its processes have ended, and only its outputs are still being stored.
    std::set<std::string> vacatedHosts;
    /// When the last host did that.
    std::optional<Millis> vacated;
    /// Known once it has ended.
    Millis lasted = 0;
    std::int64_t stepsDone = 0;
    /// Its place among the experiment's `packageLists`.
    std::optional<std::int64_t> packages;

    [[nodiscard]] bool isStaging() const { return phase == Phase::Staging; }
    [[nodiscard]] bool hasEndedOffline() const { return phase == Phase::EndedOffline; }

    /// How far it has trained, if its trial stands at that step.
    [[nodiscard]] std::int64_t stepsUpTo(std::int64_t step) const {
        return firstStep ? std::max<std::int64_t>(0, step - resumeStep.value_or(0)) : 0;
    }

    /// The chief's comes first.
    [[nodiscard]] std::vector<RunPart> parts() const {
        std::vector<RunPart> all{{agent, slots, gpus, position, hasChiefEnded}};
        all.insert(all.end(), followers.begin(), followers.end());
        return all;
    }

    struct Flags {
        bool isStaging = false;
        bool hasEndedOffline = false;
        THRESHER_FIELDS(Flags, isStaging, hasEndedOffline)
    };
    [[nodiscard]] Flags flags() const { return {isStaging(), hasEndedOffline()}; }
    void setFlags(const Flags& stored) {
        phase = stored.isStaging ? Phase::Staging : Phase::Launched;
        phase = stored.hasEndedOffline ? Phase::EndedOffline : phase;
    }
    THRESHER_FIELDS_AND_FLAGS(Run, id, agent, slots, started, checkpoint, resumeStep, firstStep, lastScore, position,
                              exit, gpus, followers, hasWorker, stalledSeconds, chiefAddresses, meeting, hasChiefEnded,
                              decidingExit, facts, isOffline, revision, outputs, vacatedHosts, vacated, lasted,
                              stepsDone, packages)

    /// An export masks the run's secrets in its JSON.
    friend void to_json(Json& json, const Run& run) {
        visitFields(run, [&](std::string_view name, const auto& field) { json[name] = field; });
    }
    friend void from_json(const Json& json, Run& run) {
        visitFields(run, [&](std::string_view name, auto& field) { field = json.value(name, field); });
    }
};

} // namespace thresher
