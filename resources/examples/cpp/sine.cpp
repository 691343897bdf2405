// Fits a sine with the libtorch trainer. A program gives it a model, data and a step.
#include <thresher/trainer.h>

#include <torch/nn/modules/activation.h>
#include <torch/nn/modules/container/sequential.h>
#include <torch/nn/modules/linear.h>
#include <torch/optim/adam.h>

#include <iostream>

namespace trainer = thresher::trainer;

int main() try {
    thresher::core::launchRanks();
    thresher::core::Context context;
    const auto& hparams = context.info().hparams;
    trainer::seed(context);

    const int width = hparams.get("width", 32);
    torch::nn::Sequential model(torch::nn::Linear(1, width), torch::nn::Tanh(), torch::nn::Linear(width, 1));
    const auto sine = [](int count) {
        const torch::Tensor x = torch::linspace(-3, 3, count).unsqueeze(1);
        return trainer::tensorDataset({x, x.sin()});
    };

    trainer::Job job{.model = model.ptr(), .training = sine(2048), .validation = sine(301), .batchSize = 32};
    job.makeOptimizer = [&](const std::vector<torch::Tensor>& parameters) {
        return std::make_unique<torch::optim::Adam>(parameters, hparams.get("learning_rate", 0.01));
    };
    job.step = [&](const trainer::Batch& batch) {
        return trainer::StepMetrics{{"loss", torch::mse_loss(model->forward(batch[0]), batch[1])}};
    };
    trainer::fit(context, job);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
