#pragma once

#include "thresher/ranks.h"
#include "thresher/value.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

/// The Core API: metrics, checkpoints, preemption and searcher operations for any C++ program.
namespace thresher::core {

struct TrialInfo {
    std::int64_t experimentId = 0;
    std::int64_t trialId = 0;
    std::int64_t seed = 0;
    Value hparams;
    /// The config's `data`.
    Value userData;
    /// The whole config, with defaults.
    Value config;
    /// What to resume or warm-start from.
    std::optional<std::string> latestCheckpoint;
    /// The step of that checkpoint; 0 for a warm start.
    std::int64_t stepsCompleted = 0;
    /// Of operations' lengths: "batches", "records", "epochs", or empty for a bare number.
    std::string unit = "epochs";
    /// 0 if the config gives none.
    std::int64_t fullLength = 1;
    /// This host's place in the two lists below. The chief's host is first.
    int containerRank = 0;
    /// The IP address of each of the trial's hosts.
    std::vector<std::string> containerAddrs{"127.0.0.1"};
    std::vector<int> containerSlotCounts{1};
    /// Where reported media wait for the supervisor.
    std::filesystem::path mediaFolder;
};

/// A name and a number, or a libtorch tensor of one element.
struct Metric {
    Metric(std::string_view metricName, double number) : name(metricName), value(number) {}
    template <class Tensor>
        requires requires(const Tensor& tensor) { tensor.template item<double>(); }
    Metric(std::string_view metricName, const Tensor& tensor)
        : name(metricName), value(tensor.template item<double>()) {}

    std::string_view name;
    double value;
};

/// One report's metrics: `{{"loss", 0.3}}`, or a vector. It does not own them.
struct Metrics : std::span<const Metric> {
    Metrics(std::initializer_list<Metric> metrics) : span(metrics.begin(), metrics.size()) {}
    Metrics(const std::vector<Metric>& metrics) : span(metrics) {}
};

/// Train until `length`, counted from the start of the trial, then pass this to `Context::reportCompleted`.
struct Operation {
    std::int64_t length = 0;
};

class Backend;

/// A program's connection to Thresher. Outside Thresher it prints its reports, is never preempted, and offers one
/// operation of one epoch. Any thread may report. Errors throw std::runtime_error.
class Context {
public:
    Context();
    ~Context();

    /// False outside Thresher.
    [[nodiscard]] bool isManaged() const { return m_isManaged; }
    [[nodiscard]] const TrialInfo& info() const { return m_info; }

    /// Reports go into shared memory, and never wait on the network.
    void reportTrainingMetrics(std::int64_t stepsCompleted, Metrics metrics);
    void reportValidationMetrics(std::int64_t stepsCompleted, Metrics metrics);
    void reportMetrics(std::string_view group, std::int64_t stepsCompleted, Metrics metrics);
    /// How much of its whole length the trial has done, from 0 to 1.
    void reportProgress(double fraction);
    std::optional<double> experimentBestValidation();
    /// Then exit. The searcher draws other hyperparameters, at no cost.
    void reportInvalidHyperparameters();
    /// For the record of what the trial ran on.
    void reportVersion(const std::string& library, const std::string& version);

    /// Media, by step and name. `pixels` go row by row, with 1 to 4 channels each, and `samples` lie from -1 to 1.
    void reportImage(std::int64_t step, std::string_view name, std::span<const std::uint8_t> pixels, int width,
                     int height, int channels);
    void reportAudio(std::int64_t step, std::string_view name, std::span<const float> samples, int sampleRate);
    void reportHistogram(std::int64_t step, std::string_view name, std::span<const float> values);
    using Cell = std::variant<std::int64_t, double, std::string>;
    void reportTable(std::int64_t step, std::string_view name, const std::vector<std::string>& columns,
                     const std::vector<std::vector<Cell>>& rows);
    void reportText(std::int64_t step, std::string_view name, std::string_view text);
    /// Copies a file, such as a video. `kind` is "image", "audio", "video", "histogram", "table" or "text".
    void reportMediaFile(std::int64_t step, std::string_view name, std::string_view kind,
                         const std::filesystem::path& file);

    /// Calls `write` with an empty folder, and gives the checkpoint's uuid. If `write` throws, nothing is stored.
    /// `metadata` is a map, and goes into metadata.json with `steps_completed`.
    std::string storePath(std::int64_t stepsCompleted, const std::function<void(const std::filesystem::path&)>& write,
                          const Value& metadata = {});
    /// The stored folder itself: read it, and leave it as it is.
    std::filesystem::path restorePath(const std::string& uuid);

    /// Whether to save a checkpoint and exit with status 0. Cheap enough for every batch, and it stays true.
    bool shouldPreempt();

    /// Nothing once the trial is finished, cut or paused. It waits for the verdict on the operation just completed.
    std::optional<Operation> nextOperation();
    void reportCompleted(Operation operation, double searcherMetric);

private:
    void reportMediaBytes(std::int64_t step, std::string_view name, std::string_view kind, std::string_view bytes);
    void reportMedia(std::int64_t step, std::string_view name, std::string_view kind,
                     const std::function<void(const std::filesystem::path&)>& write);

    bool m_isManaged = false;
    TrialInfo m_info;
    std::unique_ptr<Backend> m_backend;
    bool m_owesResult = false;
};

} // namespace thresher::core
