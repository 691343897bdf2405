#pragma once

#include "thresher/core.h"

#include <torch/nn/module.h>
#include <torch/optim/optimizer.h>

#include <map>

/// Trains a libtorch model under Thresher: the loop, validation, checkpoints and preemption.
namespace thresher::trainer {

using Batch = std::vector<torch::Tensor>;
/// Scalars, each a mean over the batch. The one called "loss" is minimised.
using StepMetrics = std::map<std::string, torch::Tensor>;

struct Dataset {
    std::int64_t size = 0;
    /// The records at the given indices, a 1-D int64 tensor. The trainer moves them to the device.
    std::function<Batch(const torch::Tensor& indices)> load;
};

/// Tensors whose first dimension counts the records.
Dataset tensorDataset(Batch tensors);

struct Job {
    std::shared_ptr<torch::nn::Module> model;
    /// Called once the model is on its device.
    std::function<std::unique_ptr<torch::optim::Optimizer>(std::vector<torch::Tensor> parameters)> makeOptimizer;
    Dataset training;
    Dataset validation;
    /// Of all ranks together.
    std::int64_t batchSize = 64;
    /// The forward pass, for training and for validation.
    std::function<StepMetrics(const Batch& batch)> step;
    /// Optional, between the backward pass and the update: clip gradients, or set the learning rate for this step.
    std::function<void(std::int64_t step, torch::optim::Optimizer& optimizer)> beforeUpdate;
    /// Added to each checkpoint's metadata.json.
    core::Value metadata;
};

/// Where `fit` trains: this rank's GPU if there is one, else the CPU.
torch::Device trainingDevice();

/// Seeds libtorch from the trial. Call it before making the model.
void seed(const core::Context& context);

/// Trains until the searcher has no more work or the trial is paused, on CUDA where there is one.
/// The order of the data and the random numbers of a step follow from the trial's seed and the step alone, so a
/// resumed trial ends with the same weights as one that never stopped.
/// After `core::launchRanks`, every rank calls it, and takes its part of each batch.
void fit(core::Context& context, const Job& job);

/// The metrics on the validation set, as `fit` reports them. It needs no other rank.
std::map<std::string, double> evaluate(const Job& job);

/// Loads the weights from a checkpoint's folder.
void loadWeights(torch::nn::Module& model, const std::filesystem::path& checkpoint);

} // namespace thresher::trainer
