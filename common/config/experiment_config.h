#pragma once

#include "common/serial.h"

#include <map>

namespace thresher {

/// One leaf of the search space.
struct Hyperparameter {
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
    std::int64_t count = 0;

    [[nodiscard]] std::string dottedName() const;
};

/// Lower is better. Anything that is not finite gives +infinity, so it ranks last whichever way the metric goes.
double rankKey(double value, bool smallerIsBetter);

struct SearcherConfig {
    enum class Method : std::uint8_t { Single, Random, Grid, AsyncHalving, AdaptiveAsha };
    friend constexpr auto enumNames(Method /*method*/) {
        return std::array{"single", "random", "grid", "async_halving", "adaptive_asha"};
    }
    enum class Mode : std::uint8_t { Aggressive, Standard, Conservative };
    friend constexpr auto enumNames(Mode /*mode*/) { return std::array{"aggressive", "standard", "conservative"}; }

    Method method = Method::Single;
    std::string metric;
    bool smallerIsBetter = true;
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

    [[nodiscard]] bool isAsha() const { return method == Method::AsyncHalving || method == Method::AdaptiveAsha; }
    [[nodiscard]] bool promotes() const { return isAsha() && !stopOnce && timeMetric.empty(); }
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
    /// In sorted order.
    std::vector<Hyperparameter> space;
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

    static ExperimentConfig from(const Json& checked);
};

/// The folder that a config's `checkpoint_storage` names; empty if it names none.
std::string sharedFolderOf(const Json& storage);

/// Whether an entrypoint has Determined's `module:Class` form.
bool namesTrialClass(const Json& entrypoint);

} // namespace thresher
