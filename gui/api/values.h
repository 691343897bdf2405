#pragma once

#include "common/base/ids.h"
#include "common/base/message.h"
#include "common/wire/run_spec.h"
#include "gui/api/series.h"

#include <map>

/// Small values that clients and stored records share. Every field here is public, and is also part of the stored
/// format.
namespace thresher {

inline constexpr const char* localAgentName = "local";

/// Where in its repository an experiment's code stood. Empty without git.
struct GitState {
    std::string commit;
    std::string branch;
    bool hasChanges = false;
    THRESHER_FIELDS(GitState, commit, branch, hasChanges)
};

/// What the trials that run on the submitter's own machine get from it, as a script that is run by hand would.
struct LocalContext {
    /// Names the file with the submitter's variables, which never enter the database.
    std::string environment;
    /// Links to what lies around the project, by path from it.
    std::map<std::string, std::string> neighbours;
    Tracking tracking;
    THRESHER_FIELDS(LocalContext, environment, neighbours, tracking)
};

/// A validation of the searcher's metric.
struct Score {
    std::int64_t step = 0;
    double value = 0;
    THRESHER_FIELDS(Score, step, value)
};

/// What a table shows of a trial's true curve.
struct MetricSummary {
    std::int64_t lastStep = 0;
    Millis lastTime = 0;
    double last = 0;
    /// Of the finite values.
    std::optional<double> min;
    std::optional<double> max;
    /// The last value up to the trial's best validation: by step if the two count alike, else by time.
    std::optional<double> atBest;
    THRESHER_FIELDS(MetricSummary, lastStep, lastTime, last, min, max, atBest)
};

/// By group and name.
using MetricSummaries = std::map<std::string, std::map<std::string, MetricSummary>>;

/// Null if there is no point of that series.
inline const MetricSummary* summaryIn(const MetricSummaries& summaries, const SeriesName& series) {
    const auto group = summaries.find(series.group);
    if (group == summaries.end()) {
        return nullptr;
    }
    const auto found = group->second.find(series.name);
    return found == group->second.end() ? nullptr : &found->second;
}

/// When and where a trial has run.
struct RunTimes {
    /// When its first run began; 0 before that.
    Millis started = 0;
    /// Of all its runs.
    Millis duration = 0;
    /// The chief agent of its last run.
    std::string server;

    void add(const std::string& agent, Millis start, Millis lasted) {
        started = started == 0 ? start : started;
        duration += std::max<Millis>(0, lasted);
        server = agent;
    }
    THRESHER_FIELDS(RunTimes, started, duration, server)
};

/// What users have noted on a trial.
struct TrialMarks {
    std::string name;
    std::string notes;
    std::vector<std::string> tags;
    bool isStarred = false;
    /// Charts leave it out. It still counts in its search.
    bool isHidden = false;
    bool operator==(const TrialMarks&) const = default;
    THRESHER_FIELDS(TrialMarks, name, notes, tags, isStarred, isHidden)
};

/// The metric over those seeds of a setting that have one.
struct SeedSummary {
    double mean = 0;
    /// The sample's standard deviation, and 0 for one seed.
    double spread = 0;
    std::int64_t count = 0;
    THRESHER_FIELDS(SeedSummary, mean, spread, count)
};

inline std::optional<double> valueOf(const std::optional<Score>& score) {
    return score ? std::optional(score->value) : std::nullopt;
}

/// With `repeats`, a setting is judged by the mean over its seeds.
inline std::optional<double> settingScoreOf(const std::optional<SeedSummary>& seeds, std::optional<double> ownScore) {
    return seeds ? seeds->mean : ownScore;
}

enum class ServerState : std::uint8_t {
    Enabled,
    /// It starts nothing new.
    Draining,
    /// Its trials are also asked to leave.
    Disabled,
};
constexpr auto enumNames(ServerState /*state*/) {
    return std::array{"enabled", "draining", "disabled"};
}

/// Whether a server with these settings is a login node, which runs no trial itself.
inline bool describesCluster(const Json& settings) {
    return !textIn(settings, "batch").empty();
}

/// The agents that have a checkpoint's files.
inline std::vector<std::string> holdersOf(const std::string& agent, const std::vector<std::string>& copies,
                                          bool isOnlyInBucket) {
    if (isOnlyInBucket) {
        return {};
    }
    std::vector<std::string> all{agent};
    all.insert(all.end(), copies.begin(), copies.end());
    return all;
}

} // namespace thresher
