#include "thresher/trainer.h"

#include "trainer/torch/schedule.h"
#include "trainer/torch/team.h"
#include "trainer/torch/totals.h"

#include <c10/core/DeviceGuard.h>
#include <torch/cuda.h>
#include <torch/serialize/archive.h>
#include <torch/utils.h>
#include <torch/version.h>

#include <random>

namespace thresher::trainer {
namespace {

namespace fs = std::filesystem;

constexpr const char* weightsFile = "model.pt";
constexpr const char* optimizerFile = "optimizer.pt";

enum class Purpose : std::uint8_t { Weights, Order, Step };

void seedFor(const core::Context& context, Purpose purpose, std::int64_t count) {
    std::vector inputs{context.info().seed, static_cast<std::int64_t>(purpose), count};
    // Ranks agree on the weights and the order of the data, but must not all drop the same units.
    if (const core::Rank rank = core::thisRank(); purpose == Purpose::Step && !rank.isChief()) {
        inputs.push_back(rank.index);
    }
    std::seed_seq sequence(inputs.begin(), inputs.end());
    std::array<std::uint32_t, 8> words{};
    sequence.generate(words.begin(), words.end());
    torch::manual_seed(words[0]);
}

class TeamOfOne final : public Team {
public:
    std::int64_t fromChief(std::int64_t number) override { return number; }
    std::vector<std::string> fromAll(const std::string& bytes) override { return {bytes}; }
    void adopt(torch::nn::Module& /*model*/) override {}
    void shareBuffers() override {}
    void backward(const torch::Tensor& loss, double /*share*/) override { loss.backward(); }
    void disband() override {}
};

std::unique_ptr<Team> makeTeam(const core::TrialInfo& info) {
    if (const core::Rank rank = core::thisRank(); rank.count > 1) {
#ifdef THRESHER_C10D
        return joinTeam(rank, trainingDevice());
#else
        throw std::runtime_error("Training on several slots needs libtorch 2.10 or later, with Gloo");
#endif
    }
    if (info.containerAddrs.size() > 1) {
        throw std::runtime_error("This trial has several hosts: call thresher::core::launchRanks() first in main");
    }
    return std::make_unique<TeamOfOne>();
}

/// A rank's part of a batch. Parts differ by one record at most, and are empty if there are too few.
torch::Tensor partOf(const torch::Tensor& indices, const core::Rank& rank) {
    return indices.tensor_split(rank.count).at(rank.index);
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

    /// Over the records of all ranks.
    std::map<std::string, double> take(Team& team) {
        std::map<std::string, Total> totals;
        for (const auto& [name, total] : std::exchange(m_sums, {})) {
            totals[name] = {total.first.item<double>(), total.second};
        }
        return meansOf(team.fromAll(packTotals(totals)));
    }

private:
    std::map<std::string, std::pair<torch::Tensor, std::int64_t>> m_sums;
};

std::map<std::string, double> evaluateTogether(const Job& job, Team& team, const core::Rank& rank) {
    if (job.validation.size < 1 || job.batchSize < 1) {
        throw std::runtime_error("Validation needs a batch size of 1 or more, and a validation set that is not empty");
    }
    const torch::NoGradGuard noGradients;
    const torch::Device target = trainingDevice();
    const c10::DeviceGuard onTarget(target);
    job.model->to(target);
    job.model->eval();
    team.shareBuffers();
    Means means;
    for (const torch::Tensor& batch : torch::arange(job.validation.size, torch::kInt64).split(job.batchSize)) {
        if (const torch::Tensor indices = partOf(batch, rank); indices.size(0) > 0) {
            means.add(runStep(job, job.validation, indices, target), indices.size(0));
        }
    }
    return means.take(team);
}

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
    archive.load_from(file.string(), trainingDevice());
    object.load(archive);
}

/// Every rank runs it. Only the chief speaks to Thresher, and the others follow its answers.
class Loop {
public:
    Loop(core::Context& context, const Job& job, Team& team)
        : m_context(context), m_job(job), m_team(team), m_schedule(context.info(), job.training.size, job.batchSize),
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
        team.adopt(*job.model);
    }

    void run() {
        if (m_schedule.validatesFirst && m_step == 0) {
            validate();
        }
        const auto nextLength = [&] { return m_context.nextOperation().value_or(core::Operation{}).length; };
        while (const std::int64_t length = askChief(nextLength)) {
            if (!trainUntil(m_schedule.stepOf(length))) {
                return;
            }
            const double result = validate();
            // Before the result, which may get the trial paused here and promoted later.
            save();
            if (m_rank.isChief()) {
                m_context.reportCompleted({length}, result);
            }
        }
    }

private:
    template <class Question, class Answer = std::invoke_result_t<Question>>
    Answer askChief(Question question) {
        return static_cast<Answer>(m_team.fromChief(m_rank.isChief() ? question() : Answer{}));
    }

    /// False if it was preempted on the way.
    bool trainUntil(std::int64_t target) {
        while (m_step < target) {
            if (askChief([&] { return m_context.shouldPreempt(); })) {
                save();
                return false;
            }
            trainOneBatch();
            if (m_schedule.reportsAt(m_step)) {
                reportTraining();
            }
            if (m_step < target && m_schedule.validatesAt(m_step)) {
                // Asked before this validation can have become the best itself.
                const auto best = m_rank.isChief() ? m_context.experimentBestValidation() : std::nullopt;
                const double result = validate();
                if (askChief([&] { return isWorthSaving(result, best); })) {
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
        const torch::Tensor batch = m_order.slice(0, first, first + m_job.batchSize);
        const torch::Tensor indices = partOf(batch, m_rank);
        const std::int64_t records = indices.size(0);
        seedFor(m_context, Purpose::Step, m_step);
        m_job.model->train();
        m_optimizer->zero_grad();
        m_team.shareBuffers();
        // A rank with no records must still join in the backward pass. It borrows some, which count for nothing.
        const StepMetrics metrics = runStep(m_job, m_job.training, records > 0 ? indices : batch, m_device);
        if (!metrics.contains("loss")) {
            throw std::runtime_error("The step function must give a metric called \"loss\"");
        }
        m_team.backward(metrics.at("loss"), static_cast<double>(records) / static_cast<double>(batch.size(0)));
        if (m_job.beforeUpdate) {
            m_job.beforeUpdate(m_step, *m_optimizer);
        }
        m_optimizer->step();
        if (records > 0) {
            m_training.add(metrics, records);
        }
        ++m_step;
    }

    void reportTraining() {
        if (const auto means = m_training.take(m_team); m_rank.isChief() && !means.empty()) {
            m_context.reportTrainingMetrics(m_step, asReport(means));
            const auto lastStep = m_schedule.stepOf(m_context.info().fullLength);
            m_context.reportProgress(static_cast<double>(m_step) / static_cast<double>(lastStep));
        }
    }

    /// Gives the searcher's metric.
    double validate() {
        reportTraining();
        seedFor(m_context, Purpose::Step, -1);
        auto metrics = evaluateTogether(m_job, m_team, m_rank);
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
        if (m_rank.isChief()) {
            m_context.reportValidationMetrics(m_step, asReport(metrics));
        }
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
        if (m_rank.isChief()) {
            m_context.storePath(m_step, write, m_job.metadata);
        }
    }

    core::Context& m_context;
    const Job& m_job;
    Team& m_team;
    core::Rank m_rank = core::thisRank();
    Schedule m_schedule;
    torch::Device m_device = trainingDevice();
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

torch::Device trainingDevice() {
    if (!torch::cuda::is_available()) {
        return torch::kCPU;
    }
    const core::Rank rank = core::thisRank();
    const auto index = static_cast<torch::DeviceIndex>(rank.localIndex % torch::cuda::device_count());
    return rank.count == 1 ? torch::Device(torch::kCUDA) : torch::Device(torch::kCUDA, index);
}

void seed(const core::Context& context) {
    seedFor(context, Purpose::Weights, 0);
}

void fit(core::Context& context, const Job& job) {
    if (!job.model || !job.makeOptimizer || !job.step || !job.training.load) {
        throw std::runtime_error("A Job needs a model, makeOptimizer, a step and training data");
    }
    context.reportVersion("libtorch", TORCH_VERSION);
    const c10::DeviceGuard onDevice(trainingDevice());
    std::unique_ptr<Team> team = makeTeam(context.info());
    try {
        Loop(context, job, *team).run();
        team->disband();
    } catch (...) {
        // Its end could wait for a collective that never completes, or fail the others before this rank has said why.
        if (core::thisRank().count > 1) {
            [[maybe_unused]] const Team* const keptUntilExit = team.release();
        }
        throw;
    }
}

std::map<std::string, double> evaluate(const Job& job) {
    TeamOfOne alone;
    return evaluateTogether(job, alone, {});
}

void loadWeights(torch::nn::Module& model, const fs::path& checkpoint) {
    model.to(trainingDevice());
    loadFrom(model, checkpoint / weightsFile);
}

} // namespace thresher::trainer
