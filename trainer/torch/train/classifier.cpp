#include "trainer/torch/train/classifier.h"

#include "thresher/trainer.h"
#include "trainer/torch/train/idx.h"

#include <torch/nn/modules/activation.h>
#include <torch/nn/modules/container/sequential.h>
#include <torch/nn/modules/conv.h>
#include <torch/nn/modules/dropout.h>
#include <torch/nn/modules/linear.h>
#include <torch/optim/adamw.h>
#include <torch/optim/sgd.h>

#include <fstream>
#include <iostream>
#include <set>
#include <sstream>

namespace thresher::train {
namespace {

namespace nn = torch::nn;

void warnOfUnknown(const core::Value& hparams) {
    const std::set<std::string> known{"model",     "hidden",        "layers",   "channels",     "dropout",
                                      "optimizer", "learning_rate", "momentum", "weight_decay", "global_batch_size"};
    for (const std::string& name : hparams.keys()) {
        if (!known.contains(name)) {
            std::cerr << "Warning: thresher-train has no hyperparameter '" << name << "', so it has no effect.\n";
        }
    }
}

std::int64_t positive(const core::Value& hparams, const std::string& name, std::int64_t fallback) {
    const auto value = hparams.get(name, fallback);
    if (value < 1) {
        throw std::runtime_error("hyperparameters." + name + " must be 1 or more");
    }
    return value;
}

nn::Sequential makeNetwork(const core::Value& hparams, const IdxArray& images, std::int64_t classes) {
    const std::string kind = hparams.get("model", "mlp");
    std::int64_t rows = images.shape[1];
    std::int64_t columns = images.shape[2];
    std::int64_t channels = 1;
    nn::Sequential network;
    if (kind == "cnn") {
        for (const std::int64_t widening : {1, 2}) {
            const std::int64_t next = positive(hparams, "channels", 8) * widening;
            network->push_back(nn::Conv2d(nn::Conv2dOptions(channels, next, 5).stride(2).padding(2)));
            network->push_back(nn::ReLU());
            channels = next;
            rows = (rows + 1) / 2;
            columns = (columns + 1) / 2;
        }
    } else if (kind != "mlp") {
        throw std::runtime_error("hyperparameters.model must be mlp or cnn, not " + kind);
    }
    network->push_back(nn::Flatten());
    std::int64_t width = channels * rows * columns;
    for (std::int64_t layer = positive(hparams, "layers", 1); layer > 0; --layer) {
        const std::int64_t hidden = positive(hparams, "hidden", 128);
        network->push_back(nn::Linear(std::exchange(width, hidden), hidden));
        network->push_back(nn::ReLU());
        network->push_back(nn::Dropout(hparams.get("dropout", 0.0)));
    }
    network->push_back(nn::Linear(width, classes));
    return network;
}

std::unique_ptr<torch::optim::Optimizer> makeOptimizer(const core::Value& hparams,
                                                       std::vector<torch::Tensor> parameters) {
    using namespace torch::optim;
    const std::string kind = hparams.get("optimizer", "adam");
    const double rate = hparams.get("learning_rate", 1e-3);
    const double decay = hparams.get("weight_decay", 0.0);
    if (kind == "sgd") {
        return std::make_unique<SGD>(std::move(parameters),
                                     SGDOptions(rate).momentum(hparams.get("momentum", 0.9)).weight_decay(decay));
    }
    if (kind != "adam") {
        throw std::runtime_error("hyperparameters.optimizer must be adam or sgd, not " + kind);
    }
    return std::make_unique<AdamW>(std::move(parameters), AdamWOptions(rate).weight_decay(decay));
}

trainer::Dataset toDataset(LabelledImages& set) {
    const auto tensorOf = [](IdxArray& array) {
        return torch::from_blob(array.values.data(), array.shape, torch::kUInt8);
    };
    return trainer::tensorDataset({tensorOf(set.images).clone(), tensorOf(set.labels).to(torch::kInt64)});
}

trainer::Job makeJob(const core::Value& hparams, LabelledImages& heldOut, std::int64_t classes) {
    nn::Sequential network = makeNetwork(hparams, heldOut.images, classes);
    return {.model = network.ptr(),
            .makeOptimizer = std::bind_front(makeOptimizer, hparams),
            .validation = toDataset(heldOut),
            .batchSize = positive(hparams, "global_batch_size", 64),
            .step = [network](const trainer::Batch& batch) mutable -> trainer::StepMetrics {
                const torch::Tensor logits = network->forward((batch[0].unsqueeze(1).to(torch::kFloat) / 127.5) - 1);
                return {{"loss", torch::cross_entropy_loss(logits, batch[1])},
                        {"accuracy", logits.argmax(1).eq(batch[1]).to(torch::kDouble).mean()}};
            }};
}

/// libtorch's `what` ends in a stack trace, which would bury the cause.
template <class Work>
auto withPlainErrors(Work work) {
    try {
        return work();
    } catch (const c10::Error& error) {
        throw std::runtime_error(error.what_without_backtrace());
    }
}

} // namespace

void trainClassifier(core::Context& context, const std::filesystem::path& data) {
    const core::Value& hparams = context.info().hparams;
    LabelledImages training = readSplit(data, Split::Training);
    LabelledImages heldOut = readSplit(data, Split::HeldOut);
    if (training.images.shape[1] != heldOut.images.shape[1] || training.images.shape[2] != heldOut.images.shape[2]) {
        throw std::runtime_error(data.string() + ": the training and held-out images differ in size");
    }
    const int classes = 1 + std::max(std::ranges::max(training.labels.values), std::ranges::max(heldOut.labels.values));
    if (core::thisRank().isChief()) {
        warnOfUnknown(hparams);
        std::cout << "Training on " << training.labels.values.size() << " images of " << classes << " classes, with "
                  << heldOut.labels.values.size() << " held out: " << hparams.json() << '\n'
                  << std::flush;
    }
    withPlainErrors([&] {
        trainer::seed(context);
        trainer::Job job = makeJob(hparams, heldOut, classes);
        job.training = toDataset(training);
        job.metadata =
            core::Value::parse(R"({"classes": )" + std::to_string(classes) + R"(, "hparams": )" + hparams.json() + "}");
        trainer::fit(context, job);
    });
}

std::map<std::string, double> evaluateClassifier(const std::filesystem::path& checkpoint,
                                                 const std::filesystem::path& data) {
    std::ifstream file(checkpoint / "metadata.json");
    if (!file) {
        throw std::runtime_error(checkpoint.string() + " is not a checkpoint: it has no metadata.json");
    }
    const auto metadata = core::Value::parse((std::ostringstream() << file.rdbuf()).str(), "metadata");
    LabelledImages heldOut = readSplit(data, Split::HeldOut);
    return withPlainErrors([&] {
        const trainer::Job job = makeJob(metadata["hparams"], heldOut, metadata["classes"].as<std::int64_t>());
        trainer::loadWeights(*job.model, checkpoint);
        return trainer::evaluate(job);
    });
}

} // namespace thresher::train
