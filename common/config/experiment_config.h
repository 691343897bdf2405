#pragma once

#include "common/base/ids.h"
#include "common/config/bucket.h"
#include "common/config/entrypoint.h"
#include "common/config/search_methods.h"
#include "common/config/webhook.h"

#include <map>

namespace thresher {

/// One leaf of the search space.
struct Hyperparameter {
    /// The ends of a Log are exponents. A `loguniform` is a Double with `isLog`.
    enum class Type : std::uint8_t { Const, Int, Double, Log, Categorical };
    friend constexpr auto enumNames(Type /*type*/) {
        return std::array{"const", "int", "double", "log", "categorical"};
    }

    /// The names from the outermost group inward.
    std::vector<std::string> path;
    Type type = Type::Const;
    /// For Const (one value) and Categorical.
    std::vector<Json> values;
    double minimum = 0;
    double maximum = 0;
    double base = 0;
    /// Between the values of an Int or a Double; 0 if it is not given.
    double step = 0;
    /// A range on a log scale, of any type.
    bool isLog = false;
    std::int64_t count = 0;
    /// The odds of a Categorical's values; empty if they are even.
    std::vector<double> weights;
    /// Two numbers each, or none: the mean and deviation of a Double's draws, or of their logarithms; or the two
    /// shapes.
    std::vector<double> normal;
    std::vector<double> beta;
    /// A Double's draws are rounded to multiples of this; 0 if they are not.
    double roundTo = 0;
    /// A conditional hyperparameter applies only to trials whose `parent` has one of `parentValues`.
    std::string parent;
    std::vector<Json> parentValues;

    bool operator==(const Hyperparameter&) const = default;
    [[nodiscard]] std::string dottedName() const;
    [[nodiscard]] Json::json_pointer pointer() const;
    [[nodiscard]] bool isRange() const { return type != Type::Const && type != Type::Categorical; }
    /// Whether a draw could give that value.
    [[nodiscard]] bool allows(const Json& value) const;
};

/// The hyperparameters of a search, in sorted order.
using Space = std::vector<Hyperparameter>;

/// Reads the `hyperparameters` of a checked config.
Space spaceOf(const Json& checked);
/// Null if it has none of that name.
const Hyperparameter* findLeaf(const Space& space, std::string_view dottedName);

/// A user's values, nested or under dotted names, as a map by dotted name. Refuses a name that the space lacks.
Json valuesByLeaf(const Space& space, const Json& given);

enum class Sampler : std::uint8_t { Random, Sobol, Tpe, Forest, Gp, Auto };
constexpr auto enumNames(Sampler /*sampler*/) {
    return std::array{"random", "sobol", "tpe", "forest", "gp", "auto"};
}

/// Lower is better. Anything that is not finite gives +infinity, so it ranks last whichever way the metric goes.
double rankKey(double value, bool smallerIsBetter);

struct SearcherConfig {
    using Method = MethodName;
    enum class Mode : std::uint8_t { Aggressive, Standard, Conservative };
    friend constexpr auto enumNames(Mode /*mode*/) { return std::array{"aggressive", "standard", "conservative"}; }

    /// What a trial is ranked by.
    enum class Scoring : std::uint8_t { Best, Last, Mean };
    friend constexpr auto enumNames(Scoring /*scoring*/) { return std::array{"best", "last", "mean"}; }

    Method method = Method::Single;
    /// Empty for runs that are only recorded, and not ranked.
    std::string metric;
    bool smallerIsBetter = true;
    Scoring scoring = Scoring::Best;
    /// `score` is `auto`, so a script that shows its metric to be noisy may yet change `scoring`.
    bool isScoringOpen = false;
    /// The experiment is from format 3 or before, when `save_experiment_best` ignored how far a trial had come.
    bool predatesScoring = false;
    /// From `max_time` or `max_length`; 0 when the script decides.
    std::int64_t length = 0;
    /// "batches", "records" or "epochs"; empty for a bare number.
    std::string unit;
    std::string timeMetric;
    std::int64_t maxTrials = 1;
    std::int64_t maxConcurrentTrials = 0;
    double divisor = 4;
    bool stopOnce = false;
    int numRungs = 1;
    Mode mode = Mode::Standard;
    int maxRungs = 5;
    std::vector<int> bracketRungs;
    Sampler sampler = Sampler::Random;
    /// The experiment is from format 3 or before, when `random` drew each trial without regard to the others.
    bool drawsIndependently = false;
    /// The trials of each setting, which differ in their seeds.
    std::int64_t repeats = 1;
    std::vector<Json> startPoints;
    std::optional<double> budgetHours;
    std::optional<double> budgetGpuHours;
    std::optional<double> target;
    /// The trials say which hyperparameters they have, so the space may yet grow.
    bool findsSpace = false;

    [[nodiscard]] bool learns() const { return sampler > Sampler::Sobol; }
    [[nodiscard]] bool meetsTarget(double value) const { return target && rankKey(value) <= rankKey(*target); }
    [[nodiscard]] bool judgesAtRungs() const { return traitsOf(method).judgesAtRungs; }
    /// The script must train to each length that it is told, because no `time_metric` says how far it has come.
    [[nodiscard]] bool needsOperations() const { return judgesAtRungs() && timeMetric.empty(); }
    /// A trial pauses at a rung, and goes on from its checkpoint if it is promoted.
    [[nodiscard]] bool resumesTrials() const { return needsOperations() && !stopOnce; }
    /// All settings are known from the start, so nothing replaces an invalid one.
    [[nodiscard]] bool hasFixedSettings() const { return !traitsOf(method).drawsSettings(); }
    [[nodiscard]] bool coversGrid() const { return traitsOf(method).coversGrid(); }
    [[nodiscard]] double rankKey(double value) const { return thresher::rankKey(value, smallerIsBetter); }
};

struct RetentionConfig {
    std::int64_t trialLatest = 1;
    std::int64_t trialBest = 1;
    std::int64_t experimentBest = 0;
};

/// The typed view of a config that `checkConfig` passed.
struct ExperimentConfig {
    std::vector<std::string> command;
    Space space;
    SearcherConfig searcher;
    RetentionConfig retention;
    std::uint32_t seed = 0;
    int maxRestarts = 0;
    int slotsPerTrial = 1;
    std::optional<int> maxSlots;
    std::int64_t preemptionTimeoutSeconds = 0;
    /// `NAME=value`
    std::vector<std::string> cpuVariables;
    std::vector<std::string> gpuVariables;
    double weight = 1;
    int priority = 42;
    std::string agentLabel;
    bool isSingleHost = false;
    /// Empty unless checkpoints go to `shared_fs`.
    std::string sharedFolder;
    /// For each path in the project, its folder by server, or under "default".
    std::map<std::string, std::map<std::string, std::string>> links;
    std::optional<std::int64_t> stallSeconds;
    std::int64_t logLimit = 16'000'000;
    std::optional<std::int64_t> outputLimit;
    /// A plain script without `resume_args`.
    bool cannotResume = false;
    std::optional<Bucket> bucket;
    std::optional<Webhook> webhook;
    /// The experiment that must complete before this one starts, and what the entrypoint takes from it.
    std::optional<ExperimentId> after;
    bool takesCheckpoint = false;
    bool takesOutputs = false;

    static ExperimentConfig from(const Json& checked);
};

/// The folder that a config's `checkpoint_storage` names; empty if it names none.
std::string sharedFolderOf(const Json& storage);

} // namespace thresher
