#include "thresher/trainer.h"

#include "trainer/torch/schedule.h"

#include <torch/cuda.h>
#include <torch/serialize/archive.h>
#include <torch/utils.h>

#include <random>

namespace thresher::trainer {
namespace {

namespace fs = std::filesystem;

constexpr const char* weightsFile = "model.pt";
constexpr const char* optimizerFile = "optimizer.pt";

enum class Purpose : std::uint8_t { Weights, Order, Step };

void seedFor(const core::Context& context, Purpose purpose, std::int64_t count) {
    std::seed_seq sequence{context.info().seed, static_cast<std::int64_t>(purpose), count};
    std::array<std::uint32_t, 8> words{};
    sequence.generate(words.begin(), words.end());
    torch::manual_seed(words[0]);
}

torch::Device bestDevice() {
    return torch::cuda::is_available() ? torch::kCUDA : torch::kCPU;
}

StepMetrics runStep(const Job& job, const Dataset& data, const torch::Tensor& indices, torch::Device device) {
    Batch batch = data.load(indices);
    for (torch::Tensor& tensor : batch) {
        tensor = tensor.to(device);
    }
    return job.step(batch);
}

/// Means over records. The sums stay on the device, so that a step need not wait for the GPU.
class Means {
public:
    void add(const StepMetrics& metrics, std::int64_t records) {
        for (const auto& [name, value] : metrics) {
            auto& [sum, count] = m_sums[name];
            const torch::Tensor weighted = value.detach().to(torch::kDouble) * records;
            sum = sum.defined() ? sum + weighted : weighted;
            count += records;
        }
    }

    std::map<std::string, double> take() {
        std::map<std::string, double> means;
        for (const auto& [name, total] : std::exchange(m_sums, {})) {
            means[name] = total.first.item<double>() / static_cast<double>(total.second);
        }
        return means;
    }

private:
    std::map<std::string, std::pair<torch::Tensor, std::int64_t>> m_sums;
};

std::vector<core::Metric> asReport(const std::map<std::string, double>& values) {
    std::vector<core::Metric> metrics;
    metrics.reserve(values.size());
    for (const auto& [name, value] : values) {
        metrics.emplace_back(name, value);
    }
    return metrics;
}

template <class Saveable>
void saveTo(const Saveable& object, const fs::path& file) {
    torch::serialize::OutputArchive archive;
    object.save(archive);
    archive.save_to(file.string());
}

template <class Loadable>
void loadFrom(Loadable& object, const fs::path& file) {
    torch::serialize::InputArchive archive;
    archive.load_from(file.string(), bestDevice());
    object.load(archive);
}

class Loop {
public:
    Loop(core::Context& context, const Job& job)
        : m_context(context), m_job(job), m_schedule(context.info(), job.training.size, job.batchSize),
          m_step(context.info().stepsCompleted), m_savedStep(m_step) {
        job.model->to(m_device);
        m_optimizer = job.makeOptimizer(job.model->parameters());
        if (const auto& uuid = context.info().latestCheckpoint) {
            const fs::path checkpoint = context.restorePath(*uuid);
            loadWeights(*job.model, checkpoint);
            // A warm start takes the weights alone: the optimizer's state would bring its old learning rate along.
            if (m_step > 0) {
                loadFrom(*m_optimizer, checkpoint / optimizerFile);
            }
        }
    }

    void run() {
        if (m_schedule.validatesFirst && m_step == 0) {
            validate();
        }
        while (const auto operation = m_context.nextOperation()) {
            if (!trainUntil(m_schedule.stepOf(operation->length))) {
                return;
            }
            const double result = validate();
            // Before the result, which may get the trial paused here and promoted later.
            save();
            m_context.reportCompleted(*operation, result);
        }
    }

private:
    /// False if it was preempted on the way.
    bool trainUntil(std::int64_t target) {
        while (m_step < target) {
            if (m_context.shouldPreempt()) {
                save();
                return false;
            }
            trainOneBatch();
            if (m_schedule.reportsAt(m_step)) {
                reportTraining();
            }
            if (m_step < target && m_schedule.validatesAt(m_step)) {
                // Asked before this validation can have become the best itself.
                const auto best = m_context.experimentBestValidation();
                if (isWorthSaving(validate(), best)) {
                    save();
                }
            }
            if (m_step < target && m_schedule.savesAt(m_step)) {
                save();
            }
        }
        return true;
    }

    void trainOneBatch() {
        const std::int64_t size = m_job.training.size;
        const std::int64_t batchesPerPass = (size + m_job.batchSize - 1) / m_job.batchSize;
        const std::int64_t first = m_step % batchesPerPass * m_job.batchSize;
        if (first == 0 || !m_order.defined()) {
            seedFor(m_context, Purpose::Order, m_step / batchesPerPass);
            m_order = torch::randperm(size, torch::kInt64);
        }
        const torch::Tensor indices = m_order.slice(0, first, first + m_job.batchSize);
        seedFor(m_context, Purpose::Step, m_step);
        m_job.model->train();
        m_optimizer->zero_grad();
        const StepMetrics metrics = runStep(m_job, m_job.training, indices, m_device);
        if (!metrics.contains("loss")) {
            throw std::runtime_error("The step function must give a metric called \"loss\"");
        }
        metrics.at("loss").backward();
        if (m_job.beforeUpdate) {
            m_job.beforeUpdate(m_step, *m_optimizer);
        }
        m_optimizer->step();
        m_training.add(metrics, indices.size(0));
        ++m_step;
    }

    void reportTraining() {
        if (const auto means = m_training.take(); !means.empty()) {
            m_context.reportTrainingMetrics(m_step, asReport(means));
            const auto lastStep = m_schedule.stepOf(m_context.info().fullLength);
            m_context.reportProgress(static_cast<double>(m_step) / static_cast<double>(lastStep));
        }
    }

    /// Gives the searcher's metric.
    double validate() {
        reportTraining();
        seedFor(m_context, Purpose::Step, -1);
        auto metrics = evaluate(m_job);
        if (!metrics.contains(m_schedule.metric)) {
            std::string names;
            for (const auto& [name, value] : metrics) {
                names += " " + name;
            }
            throw std::runtime_error("searcher.metric is '" + m_schedule.metric + "', but validation gives:" + names);
        }
        if (!m_schedule.timeMetric.empty()) {
            metrics[m_schedule.timeMetric] = m_schedule.timeAt(m_step);
        }
        m_context.reportValidationMetrics(m_step, asReport(metrics));
        return metrics.at(m_schedule.metric);
    }

    [[nodiscard]] bool isWorthSaving(double result, std::optional<double> best) const {
        if (m_schedule.policy != Schedule::Policy::Best) {
            return m_schedule.policy == Schedule::Policy::All;
        }
        // Equal counts, since a tie goes to the trial with the lower id.
        return std::isfinite(result) && (!best || (m_schedule.smallerIsBetter ? result <= *best : result >= *best));
    }

    void save() {
        if (std::exchange(m_savedStep, m_step) == m_step) {
            return;
        }
        reportTraining();
        const auto write = [&](const fs::path& folder) {
            saveTo(*m_job.model, folder / weightsFile);
            saveTo(*m_optimizer, folder / optimizerFile);
        };
        m_context.storePath(m_step, write, m_job.metadata);
    }

    core::Context& m_context;
    const Job& m_job;
    Schedule m_schedule;
    torch::Device m_device = bestDevice();
    std::unique_ptr<torch::optim::Optimizer> m_optimizer;
    std::int64_t m_step;
    std::int64_t m_savedStep;
    torch::Tensor m_order;
    Means m_training;
};

} // namespace

Dataset tensorDataset(Batch tensors) {
    const std::int64_t size = tensors.empty() ? 0 : tensors.front().size(0);
    for (const torch::Tensor& tensor : tensors) {
        if (tensor.size(0) != size) {
            throw std::runtime_error("The tensors of a data set must hold the same number of records");
        }
    }
    return {size, [tensors = std::move(tensors)](const torch::Tensor& indices) {
                Batch batch;
                for (const torch::Tensor& tensor : tensors) {
                    batch.push_back(tensor.index_select(0, indices.to(tensor.device())));
                }
                return batch;
            }};
}

void seed(const core::Context& context) {
    seedFor(context, Purpose::Weights, 0);
}

void fit(core::Context& context, const Job& job) {
    if (!job.model || !job.makeOptimizer || !job.step || !job.training.load) {
        throw std::runtime_error("A Job needs a model, makeOptimizer, a step and training data");
    }
    Loop(context, job).run();
}

std::map<std::string, double> evaluate(const Job& job) {
    if (job.validation.size < 1 || job.batchSize < 1) {
        throw std::runtime_error("Validation needs a batch size of 1 or more, and a validation set that is not empty");
    }
    const torch::NoGradGuard noGradients;
    const torch::Device device = bestDevice();
    job.model->to(device);
    job.model->eval();
    Means means;
    for (const torch::Tensor& indices : torch::arange(job.validation.size, torch::kInt64).split(job.batchSize)) {
        means.add(runStep(job, job.validation, indices, device), indices.size(0));
    }
    return means.take();
}

void loadWeights(torch::nn::Module& model, const fs::path& checkpoint) {
    model.to(bestDevice());
    loadFrom(model, checkpoint / weightsFile);
}

} // namespace thresher::trainer
